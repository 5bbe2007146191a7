#include "decode/tiff_page.h"

#include "decode/tiff_source.h"

#include <endian.h>
#include <string.h>

enum {
    /* CMYK with alpha has five. */
    MAX_SAMPLES = 8,
    /* For a row of tiles, or a strip of each plane. A4 in colour at 600 dpi has 105. */
    MAX_BAND_MEGABYTES = 256
};

struct decoder {
    struct tiff_source source;
    struct samples samples;
    struct raster raster;
    struct error *error;
};

/* The tiles or strips that a page is stored in. */
struct blocks {
    size_t width; /* in pixels */
    size_t height;
    size_t row_size; /* in bytes */
    size_t planes;
};

static uint16_t short_tag(TIFF *tiff, uint32_t tag, uint16_t otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag, uint32_t otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

static struct view own_view(TIFF *tiff)
{
    float x_density = 0;
    float y_density = 0;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &x_density);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &y_density);
    return (struct view){orientation_from_tag(short_tag(tiff, TIFFTAG_ORIENTATION, 1)), x_density,
                         y_density};
}

static bool read_palette(TIFF *tiff, struct samples *samples)
{
    uint16_t *red;
    uint16_t *green;
    uint16_t *blue;
    if (samples->bits > 8 || !TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue)) {
        return false;
    }
    /* Old writers put 8-bit values in these 16-bit tables. */
    unsigned count = 1U << samples->bits;
    unsigned shift = 0;
    for (unsigned i = 0; i < count; i++) {
        shift = (red[i] | green[i] | blue[i]) > UINT8_MAX ? 8 : shift;
    }
    for (unsigned i = 0; i < count; i++) {
        samples_set_colour(samples, i, (unsigned)red[i] >> shift, (unsigned)green[i] >> shift,
                           (unsigned)blue[i] >> shift, UINT8_MAX);
    }
    return true;
}

static enum samples_alpha find_alpha(TIFF *tiff)
{
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0 ||
        kinds[0] == EXTRASAMPLE_UNSPECIFIED) {
        return SAMPLES_OPAQUE;
    }
    return kinds[0] == EXTRASAMPLE_ASSOCALPHA ? SAMPLES_PREMULTIPLIED_ALPHA
                                              : SAMPLES_STRAIGHT_ALPHA;
}

/* Whether the rows are of a kind that samples_to_grey takes. */
static bool choose_samples(TIFF *tiff, struct samples *samples)
{
    int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    int per_pixel = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    int colours = short_tag(tiff, TIFFTAG_PHOTOMETRIC,
                            bits == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK);
    if (colours == PHOTOMETRIC_YCBCR && per_pixel == 3 &&
        short_tag(tiff, TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG &&
        short_tag(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_CONTIG) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        colours = PHOTOMETRIC_RGB;
    }
    enum samples_model model = SAMPLES_GREY;
    if (colours == PHOTOMETRIC_RGB || colours == PHOTOMETRIC_SEPARATED) {
        model = colours == PHOTOMETRIC_RGB ? SAMPLES_RGB : SAMPLES_CMYK;
    } else if (colours > PHOTOMETRIC_PALETTE) {
        return false;
    }
    bool is_packed = per_pixel == 1 && (bits == 1 || bits == 2 || bits == 4);
    if (!(is_packed || bits == 8 || bits == 16) || per_pixel < samples_per_colour(model) ||
        per_pixel > MAX_SAMPLES ||
        short_tag(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) == SAMPLEFORMAT_IEEEFP) {
        return false;
    }
    *samples = samples_new(model, bits, per_pixel, colours == PHOTOMETRIC_MINISWHITE);
    if (per_pixel > samples_per_colour(model)) {
        samples->alpha = find_alpha(tiff);
    }
    return colours != PHOTOMETRIC_PALETTE || read_palette(tiff, samples);
}

static bool check(struct decoder *decoder, bool succeeded)
{
    return (succeeded && decoder->source.error[0] == '\0') ||
           tiff_source_fail(&decoder->source, decoder->error);
}

static bool refuse(struct decoder *decoder, const char *what)
{
    return error_status(decoder->error, GRADERD_BAD_INPUT,
                        "the TIFF's %s can't be read; save it as an 8-bit TIFF with LZW "
                        "compression, or as PNG or JPEG",
                        what);
}

static bool check_band(struct decoder *decoder, uint64_t row_size, uint64_t rows)
{
    return (rows > 0 && row_size > 0 && row_size <= ((uint64_t)MAX_BAND_MEGABYTES << 20) / rows) ||
           refuse(decoder, "oversized tiles or strips");
}

static bool read_rows(struct decoder *decoder)
{
    TIFF *tiff = decoder->source.tiff;
    struct raster *raster = &decoder->raster;
    size_t row_size = samples_row_size(&decoder->samples, raster->width);
    uint8_t *row = ARENA_NEW(&raster->scratch, uint8_t, row_size);
    bool read = check(decoder, TIFFScanlineSize64(tiff) == row_size);
    for (int y = 0; read && y < raster->height; y++) {
        read = check(decoder, TIFFReadScanline(tiff, row, (uint32_t)y, 0) > 0);
        raster_add_row(raster, row);
    }
    return read;
}

static size_t band_height(struct decoder *decoder)
{
    TIFF *tiff = decoder->source.tiff;
    uint32_t height = (uint32_t)decoder->raster.height;
    uint32_t strip = long_tag(tiff, TIFFTAG_ROWSPERSTRIP, height);
    strip = strip < height ? strip : height;
    return TIFFIsTiled(tiff) ? long_tag(tiff, TIFFTAG_TILELENGTH, 0) : strip;
}

/* Copies one plane of a block into its place among the band's whole pixels. */
static void interleave(const struct blocks *blocks, const uint8_t *block, size_t sample_size,
                       uint8_t *target, size_t band_row_size)
{
    for (size_t y = 0; y < blocks->height; y++) {
        const uint8_t *from = block + y * blocks->row_size;
        uint8_t *to = target + y * band_row_size;
        if (blocks->planes == 1) {
            memcpy(to, from, blocks->row_size);
            continue;
        }
        for (size_t x = 0; x < blocks->width; x++) {
            size_t at = x * sample_size;
            to[at * blocks->planes] = from[at];
            to[at * blocks->planes + sample_size - 1] = from[at + sample_size - 1];
        }
    }
}

static bool read_block(struct decoder *decoder, size_t x, size_t y, size_t plane, uint8_t *block,
                       size_t size)
{
    TIFF *tiff = decoder->source.tiff;
    if (TIFFIsTiled(tiff)) {
        uint32_t tile = TIFFComputeTile(tiff, (uint32_t)x, (uint32_t)y, 0, (uint16_t)plane);
        return check(decoder, TIFFReadEncodedTile(tiff, tile, block, (tmsize_t)size) > 0);
    }
    uint32_t strip = TIFFComputeStrip(tiff, (uint32_t)y, (uint16_t)plane);
    return check(decoder, TIFFReadEncodedStrip(tiff, strip, block, (tmsize_t)size) > 0);
}

static bool read_blocks(struct decoder *decoder, size_t planes)
{
    TIFF *tiff = decoder->source.tiff;
    struct raster *raster = &decoder->raster;
    size_t width = (size_t)raster->width;
    struct blocks blocks = {width, band_height(decoder), TIFFScanlineSize64(tiff), planes};
    if (TIFFIsTiled(tiff)) {
        blocks.width = long_tag(tiff, TIFFTAG_TILEWIDTH, 0);
        blocks.row_size = TIFFTileRowSize64(tiff);
    }
    size_t pixel_bits = (size_t)decoder->samples.bits * (size_t)decoder->samples.per_pixel;
    size_t padding = TIFFIsTiled(tiff) ? 0 : (8 - blocks.width * pixel_bits % 8) % 8;
    if (blocks.width == 0 || blocks.row_size * planes * 8 != blocks.width * pixel_bits + padding) {
        return refuse(decoder, "shape of tile");
    }
    size_t across = (width + blocks.width - 1) / blocks.width;
    size_t row_size = across * blocks.row_size * planes;
    if (!check_band(decoder, row_size, blocks.height)) {
        return false;
    }
    size_t block_size = blocks.row_size * blocks.height;
    size_t sample_size = (size_t)decoder->samples.bits / 8;
    uint8_t *block = ARENA_NEW(&raster->scratch, uint8_t, block_size);
    uint8_t *band = arena_raw(&raster->scratch, row_size, blocks.height);
    for (size_t y = 0; y < (size_t)raster->height; y++) {
        for (size_t i = 0; y % blocks.height == 0 && i < across * planes; i++) {
            size_t column = i / planes;
            size_t plane = i % planes;
            if (!read_block(decoder, column * blocks.width, y, plane, block, block_size)) {
                return false;
            }
            interleave(&blocks, block, sample_size,
                       band + column * blocks.row_size * planes + plane * sample_size, row_size);
        }
        raster_add_row(raster, band + y % blocks.height * row_size);
    }
    return true;
}

/* The slow way, for what only libtiff can convert: old-style JPEG, subsampled YCbCr and Lab. */
static bool read_converted(struct decoder *decoder)
{
    struct raster *raster = &decoder->raster;
    size_t width = (size_t)raster->width;
    size_t height = (size_t)raster->height;
    size_t rows = band_height(decoder);
    char unused_message[1024];
    TIFFRGBAImage image;
    if (!check_band(decoder, width * sizeof(uint32_t), rows)) {
        return false;
    }
    if (!TIFFRGBAImageBegin(&image, decoder->source.tiff, 1, unused_message)) {
        return refuse(decoder, "kind of pixel");
    }
    image.req_orientation = image.orientation;
    struct samples samples = samples_new(SAMPLES_RGB, 8, 4, false);
    samples.alpha = SAMPLES_PREMULTIPLIED_ALPHA;
    raster_start(raster, raster->width, raster->height, &samples);
    uint32_t *band = ARENA_NEW(&raster->scratch, uint32_t, width * rows);
    bool read = true;
    for (size_t y = 0; read && y < height; y++) {
        if (y % rows == 0) {
            image.row_offset = (int)y;
            size_t count = height - y < rows ? height - y : rows;
            read = check(decoder, TIFFRGBAImageGet(&image, band, (uint32_t)width, (uint32_t)count));
        }
        uint32_t *row = band + y % rows * width;
        for (size_t x = 0; x < width; x++) {
            row[x] = htole32(row[x]);
        }
        raster_add_row(raster, (const uint8_t *)row);
    }
    TIFFRGBAImageEnd(&image);
    return read;
}

static bool decode(struct decoder *decoder, uint64_t directory, const struct view *view)
{
    TIFF *tiff = decoder->source.tiff;
    struct raster *raster = &decoder->raster;
    if (TIFFCurrentDirOffset(tiff) != directory && !TIFFSetSubDirectory(tiff, directory)) {
        return check(decoder, false);
    }
    if (!raster_measure(raster, long_tag(tiff, TIFFTAG_IMAGEWIDTH, 0),
                        long_tag(tiff, TIFFTAG_IMAGELENGTH, 0),
                        view != NULL ? *view : own_view(tiff), decoder->error)) {
        return false;
    }
    if (!TIFFIsCODECConfigured(short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE))) {
        return refuse(decoder, "compression");
    }
    /* Errors so far were about tags that libtiff could do without. */
    decoder->source.error[0] = '\0';
    if (!choose_samples(tiff, &decoder->samples)) {
        return read_converted(decoder);
    }
    raster_start(raster, raster->width, raster->height, &decoder->samples);
    bool is_planar = short_tag(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    size_t planes = is_planar ? (size_t)decoder->samples.per_pixel : 1;
    /* libtiff decodes JBIG only a whole strip at a time. */
    bool has_rows = planes == 1 && !TIFFIsTiled(tiff) &&
                    short_tag(tiff, TIFFTAG_COMPRESSION, 0) != COMPRESSION_JBIG;
    return has_rows ? read_rows(decoder) : read_blocks(decoder, planes);
}

bool tiff_page_decode(struct graderd_bytes file, uint64_t directory, const struct view *view,
                      const struct page_request *request, struct error *error)
{
    struct decoder decoder = {.raster.request = request, .error = error};
    if (!tiff_source_open(&decoder.source, file, "r")) {
        return tiff_source_fail(&decoder.source, error);
    }
    bool decoded = decode(&decoder, directory, view);
    TIFFClose(decoder.source.tiff);
    return raster_end(&decoder.raster, decoded);
}
