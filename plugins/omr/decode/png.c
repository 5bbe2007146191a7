#include "decode/png.h"

#include <endian.h>
#include <spng.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    /* A chunk's length, type and checksum. */
    CHUNK_FRAME_SIZE = 12,
    /* In bytes, for all text and colour profiles together. The largest profiles have 4 MB. */
    MAX_METADATA = 32 << 20,
    OPAQUE = 255
};

struct decoder {
    spng_ctx *png;
    struct spng_ihdr header;
    int format; /* that rows are asked for in */
    struct samples samples;
    struct raster raster;
};

/* Whether the chunks reach the last one. Notes the orientation, which may follow the pixels. */
static bool walk_chunks(struct graderd_bytes file, struct orientation *orientation)
{
    const uint8_t *bytes = file.data;
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_FRAME_SIZE <= file.length;) {
        uint32_t length;
        memcpy(&length, bytes + at, sizeof length);
        length = be32toh(length);
        if (length > file.length - at - CHUNK_FRAME_SIZE) {
            break;
        }
        if (memcmp(bytes + at + 4, "IEND", 4) == 0) {
            return true;
        }
        if (memcmp(bytes + at + 4, "eXIf", 4) == 0) {
            *orientation = orientation_from_exif((struct graderd_bytes){bytes + at + 8, length});
        }
        at += (size_t)length + CHUNK_FRAME_SIZE;
    }
    return false;
}

static void read_palette(struct decoder *decoder, const struct spng_trns *transparency)
{
    struct spng_plte palette = {0};
    spng_get_plte(decoder->png, &palette);
    for (unsigned i = 0; i < palette.n_entries; i++) {
        struct spng_plte_entry colour = palette.entries[i];
        unsigned alpha = i < transparency->n_type3_entries ? transparency->type3_alpha[i] : OPAQUE;
        samples_set_colour(&decoder->samples, i, colour.red, colour.green, colour.blue, alpha);
    }
}

/* Rows come as they are stored, which is fastest, unless one colour stands for transparent. */
static void choose_samples(struct decoder *decoder)
{
    int type = decoder->header.color_type;
    struct spng_trns transparency = {0};
    bool has_key = spng_get_trns(decoder->png, &transparency) == 0;
    int bits = decoder->header.bit_depth;
    decoder->format = SPNG_FMT_PNG;
    if (has_key && type != SPNG_COLOR_TYPE_INDEXED) {
        decoder->format = SPNG_FMT_RGBA8;
        type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
        bits = 8;
    }
    bool has_alpha =
        type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA || type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    bool is_rgb = type == SPNG_COLOR_TYPE_TRUECOLOR || type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    enum samples_model model = is_rgb ? SAMPLES_RGB : SAMPLES_GREY;
    decoder->samples = samples_new(model, bits, samples_per_colour(model) + has_alpha, false);
    decoder->samples.alpha = has_alpha ? SAMPLES_STRAIGHT_ALPHA : SAMPLES_OPAQUE;
    if (type == SPNG_COLOR_TYPE_INDEXED) {
        read_palette(decoder, &transparency);
    }
}

static int read_rows(struct decoder *decoder, uint8_t *row, size_t row_size)
{
    struct raster *raster = &decoder->raster;
    raster_start(raster, raster->width, raster->height, &decoder->samples);
    int code = 0;
    while (code == 0) {
        code = spng_decode_scanline(decoder->png, row, row_size);
        if (code == 0 || code == SPNG_EOI) {
            raster_add_row(raster, row);
        }
    }
    return code;
}

/* No row is complete before the last passes, so the page is gathered whole, though in grey. */
static int read_interlaced(struct decoder *decoder, uint8_t *row, size_t row_size)
{
    static const int FIRST_COLUMN[] = {0, 4, 0, 2, 0, 1, 0};
    static const int COLUMN_STEP[] = {8, 8, 4, 4, 2, 2, 1};
    struct raster *raster = &decoder->raster;
    struct image whole = image_new(&raster->scratch, raster->width, raster->height);
    uint8_t *grey = arena_raw(&raster->scratch, (size_t)whole.width, 1);
    struct spng_row_info place;
    int code = 0;
    while (code == 0 && (code = spng_get_row_info(decoder->png, &place)) == 0) {
        code = spng_decode_scanline(decoder->png, row, row_size);
        int first = FIRST_COLUMN[place.pass];
        int step = COLUMN_STEP[place.pass];
        int count = (whole.width - first + step - 1) / step;
        samples_to_grey(&decoder->samples, row, count, grey);
        uint8_t *target = image_row(&whole, (int)place.row_num);
        for (int i = 0; i < count; i++) {
            target[first + i * step] = grey[i];
        }
    }
    struct samples plain = samples_new(SAMPLES_GREY, 8, 1, false);
    raster_start(raster, whole.width, whole.height, &plain);
    for (int y = 0; code == SPNG_EOI && y < whole.height; y++) {
        raster_add_row(raster, image_row(&whole, y));
    }
    return code;
}

static bool report(int code, struct error *error)
{
    return code == SPNG_EMEM ? format_out_of_memory(error)
                             : format_damaged("PNG", spng_strerror(code), error);
}

static bool decode(struct decoder *decoder, struct graderd_bytes file, const struct view *view,
                   struct error *error)
{
    struct view own = {0};
    if (!walk_chunks(file, &own.orientation)) {
        return format_cut_off("PNG", error);
    }
    spng_set_chunk_limits(decoder->png, INT32_MAX, MAX_METADATA);
    spng_set_png_buffer(decoder->png, file.data, file.length);
    int code = spng_get_ihdr(decoder->png, &decoder->header);
    if (code != 0) {
        return report(code, error);
    }
    struct spng_phys density;
    if (spng_get_phys(decoder->png, &density) == 0) {
        own.x_density = density.ppu_x;
        own.y_density = density.ppu_y;
    }
    if (!raster_measure(&decoder->raster, decoder->header.width, decoder->header.height,
                        view != NULL ? *view : own, error)) {
        return false;
    }
    choose_samples(decoder);
    code = spng_decode_image(decoder->png, NULL, 0, decoder->format,
                             SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
    if (code != 0) {
        return report(code, error);
    }
    size_t row_size = samples_row_size(&decoder->samples, decoder->raster.width);
    uint8_t *row = ARENA_NEW(&decoder->raster.scratch, uint8_t, row_size);
    code = decoder->header.interlace_method == SPNG_INTERLACE_NONE
               ? read_rows(decoder, row, row_size)
               : read_interlaced(decoder, row, row_size);
    return code == SPNG_EOI || report(code, error);
}

bool png_decode(struct graderd_bytes file, const struct view *view,
                const struct page_request *request, struct error *error)
{
    struct decoder decoder = {.png = spng_ctx_new(0), .raster.request = request};
    bool decoded =
        decoder.png != NULL ? decode(&decoder, file, view, error) : format_out_of_memory(error);
    spng_ctx_free(decoder.png);
    return raster_end(&decoder.raster, decoded);
}
