#include "decode/bmp.h"

#include "decode/raster.h"

#include <stdlib.h>
#include <string.h>

enum {
    FILE_HEADER_SIZE = 14,
    OS2_HEADER_SIZE = 12,
    WINDOWS_HEADER_SIZE = 40
};

enum compression {
    PLAIN,
    RUNS_OF_8_BITS,
    RUNS_OF_4_BITS,
    MASKED,
    MASKED_WITH_ALPHA = 6
};

/* What follows a count of 0 among the runs. Any other byte counts the pixels that follow it. */
enum escape {
    END_OF_ROW,
    END_OF_PICTURE,
    JUMP
};

struct decoder {
    struct graderd_bytes file;
    struct graderd_bytes rest; /* of the pixels */
    uint32_t bits;
    uint32_t compression;
    struct raster raster;
};

static uint32_t number_at(const struct decoder *decoder, size_t offset, size_t size)
{
    return format_little_endian(format_skip(decoder->file, offset), size);
}

static struct samples read_palette(const struct decoder *decoder, int bits)
{
    size_t header_size = number_at(decoder, FILE_HEADER_SIZE, 4);
    size_t entry_size = header_size == OS2_HEADER_SIZE ? 3 : 4;
    struct samples samples = samples_new(SAMPLES_GREY, bits, 1, false);
    for (unsigned i = 0; i < 1U << decoder->bits; i++) {
        uint32_t colour = number_at(decoder, FILE_HEADER_SIZE + header_size + i * entry_size, 3);
        samples_set_colour(&samples, i, colour >> 16, colour >> 8 & 0xFF, colour & 0xFF, UINT8_MAX);
    }
    return samples;
}

static void unmask_row(const struct decoder *decoder, const uint8_t *stored, uint8_t *colours)
{
    static const uint32_t USUAL_MASKS[][3] = {{0x7C00, 0x3E0, 0x1F}, {0xFF0000, 0xFF00, 0xFF}};
    size_t size = decoder->bits / 8;
    for (size_t i = 0; i < 3; i++) {
        uint32_t mask = decoder->compression == PLAIN
                            ? USUAL_MASKS[size > 2][i]
                            : number_at(decoder, FILE_HEADER_SIZE + WINDOWS_HEADER_SIZE + 4 * i, 4);
        float scale = UINT8_MAX / greater((float)mask, 1);
        for (size_t x = 0; x < (size_t)decoder->raster.width; x++) {
            uint32_t pixel =
                format_little_endian((struct graderd_bytes){stored + x * size, size}, size);
            colours[3 * x + i] = (uint8_t)((float)(pixel & mask) * scale + 0.5F);
        }
    }
}

static bool read_rows(struct decoder *decoder, struct error *error)
{
    struct raster *raster = &decoder->raster;
    size_t row_size = ((size_t)raster->width * decoder->bits + 31) / 32 * 4;
    if (decoder->rest.length / row_size < (size_t)raster->height) {
        return format_cut_off("BMP", error);
    }
    bool has_palette = decoder->bits <= 8;
    struct samples samples = has_palette ? read_palette(decoder, (int)decoder->bits)
                                         : samples_new(SAMPLES_RGB, 8, 3, false);
    raster_start(raster, raster->width, raster->height, &samples);
    uint8_t *colours = arena_raw(&raster->scratch, (size_t)raster->width, 3);
    for (size_t y = 0; y < (size_t)raster->height; y++) {
        const uint8_t *stored = decoder->rest.data + y * row_size;
        if (!has_palette) {
            unmask_row(decoder, stored, colours);
        }
        raster_add_row(raster, has_palette ? stored : colours);
    }
    return true;
}

/* Of the run that starts the rest: one byte repeated, or else literal ones. */
static uint8_t sample_of_run(const struct decoder *decoder, size_t index)
{
    const uint8_t *run = decoder->rest.data;
    uint8_t byte = run[run[0] > 0 ? 1 : 2 + index * decoder->bits / 8];
    return (uint8_t)(decoder->bits == 8 ? byte : byte >> (index % 2 == 0 ? 4 : 0) & 0xF);
}

static bool read_runs(struct decoder *decoder, struct error *error)
{
    struct raster *raster = &decoder->raster;
    struct samples samples = read_palette(decoder, 8);
    size_t width = (size_t)raster->width;
    size_t height = (size_t)raster->height;
    size_t per_byte = 8 / decoder->bits;
    uint8_t *row = ARENA_NEW(&raster->scratch, uint8_t, width);
    raster_start(raster, raster->width, raster->height, &samples);
    for (size_t x = 0, y = 0; y < height;) {
        uint32_t code = format_little_endian(decoder->rest, 4);
        size_t repeats = code & 0xFF;
        size_t escape = code >> 8 & 0xFF;
        size_t literals = repeats == 0 && escape > JUMP ? escape : 0;
        bool jumps = repeats == 0 && escape == JUMP;
        size_t size = jumps ? 4 : 2 + (literals + 2 * per_byte - 1) / (2 * per_byte) * 2;
        size_t step = jumps ? code >> 24 : 1;
        if (decoder->rest.length < size) {
            return format_cut_off("BMP", error);
        }
        for (size_t i = 0; i < repeats + literals && x < width; i++) {
            row[x++] = sample_of_run(decoder, i);
        }
        if (repeats + literals == 0) {
            size_t next_y = escape == END_OF_PICTURE ? height : y + step;
            x = jumps ? x + (code >> 16 & 0xFF) : 0;
            for (; y < next_y && y < height; y++) {
                raster_add_row(raster, row);
                memset(row, 0, width);
            }
        }
        decoder->rest = format_skip(decoder->rest, size);
    }
    return true;
}

static bool is_known(const struct decoder *decoder)
{
    uint32_t bits = decoder->bits;
    switch (decoder->compression) {
    case PLAIN:
        return bits == 1 || bits == 2 || bits == 4 || (bits % 8 == 0 && bits >= 8 && bits <= 32);
    case RUNS_OF_8_BITS:
        return bits == 8;
    case RUNS_OF_4_BITS:
        return bits == 4;
    case MASKED:
    case MASKED_WITH_ALPHA:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

static bool decode(struct decoder *decoder, struct error *error)
{
    decoder->rest = format_skip(decoder->file, number_at(decoder, 10, 4));
    if (decoder->file.length <= FILE_HEADER_SIZE + OS2_HEADER_SIZE || decoder->rest.length == 0) {
        return format_cut_off("BMP", error);
    }
    bool is_os2 = number_at(decoder, FILE_HEADER_SIZE, 4) == OS2_HEADER_SIZE;
    size_t side_size = is_os2 ? 2 : 4;
    int64_t height = (int32_t)number_at(decoder, 18 + side_size, side_size);
    struct view view = {.orientation.flips_y = height > 0};
    decoder->bits = number_at(decoder, 20 + 2 * side_size, 2);
    if (!is_os2) {
        decoder->compression = number_at(decoder, 30, 4);
        view.x_density = number_at(decoder, 38, 4);
        view.y_density = number_at(decoder, 42, 4);
    }
    if (!is_known(decoder)) {
        return error_status(error, GRADERD_BAD_INPUT,
                            "this kind of BMP can't be read; save it as JPEG or PNG");
    }
    bool has_runs =
        decoder->compression == RUNS_OF_8_BITS || decoder->compression == RUNS_OF_4_BITS;
    return raster_measure(&decoder->raster, number_at(decoder, 18, side_size),
                          (uint64_t)llabs(height), view, error) &&
           (has_runs ? read_runs : read_rows)(decoder, error);
}

bool bmp_decode(struct graderd_bytes file, const struct page_request *request, struct error *error)
{
    struct decoder decoder = {file, .raster.request = request};
    return raster_end(&decoder.raster, decode(&decoder, error));
}
