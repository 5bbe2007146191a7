#include "decode/webp.h"

#include "decode/raster.h"

#include <string.h>
#include <webp/decode.h>

enum {
    CHUNK_HEADER_SIZE = 8, /* its type and its length; the file is one too */
    FIRST_CHUNK = 12
};

static size_t chunk_size(struct graderd_bytes chunk)
{
    return CHUNK_HEADER_SIZE + (size_t)format_little_endian(format_skip(chunk, 4), 4);
}

static struct orientation find_orientation(struct graderd_bytes file)
{
    static const unsigned char JPEG_HEADING[] = "Exif\0"; /* which some writers keep */
    struct graderd_bytes rest = format_skip(file, FIRST_CHUNK);
    while (rest.length > CHUNK_HEADER_SIZE && memcmp(rest.data, "EXIF", 4) != 0) {
        rest = format_skip(rest, (chunk_size(rest) + 1) / 2 * 2);
    }
    rest = format_skip(rest, CHUNK_HEADER_SIZE);
    bool has_heading = rest.length > 0 && rest.data[0] == JPEG_HEADING[0];
    return orientation_from_exif(format_skip(rest, has_heading ? sizeof JPEG_HEADING : 0));
}

static bool report(VP8StatusCode code, struct error *error)
{
    if (code == VP8_STATUS_OUT_OF_MEMORY) {
        return format_out_of_memory(error);
    }
    return code == VP8_STATUS_OK || format_damaged("WebP", "it can't be decoded", error);
}

static bool decode(struct graderd_bytes file, struct raster *raster, WebPDecoderConfig *config,
                   struct error *error)
{
    if (chunk_size(file) > file.length) {
        return format_cut_off("WebP", error);
    }
    if (!report(WebPGetFeatures(file.data, file.length, &config->input), error) ||
        !raster_measure(raster, (uint64_t)config->input.width, (uint64_t)config->input.height,
                        (struct view){.orientation = find_orientation(file)}, error)) {
        return false;
    }
    if (config->input.has_animation) {
        return error_status(error, GRADERD_BAD_INPUT,
                            "the WebP is an animation; save each page as a picture of its own");
    }
    int factor = (int)raster_slack(raster);
    config->options.use_scaling = factor > 1;
    config->options.scaled_width = (raster->width + factor - 1) / factor;
    config->options.scaled_height = (raster->height + factor - 1) / factor;
    config->output.colorspace = MODE_RGBA;
    if (!report(WebPDecode(file.data, file.length, config), error)) {
        return false;
    }
    struct samples samples = samples_new(SAMPLES_RGB, 8, 4, false);
    samples.alpha = SAMPLES_STRAIGHT_ALPHA;
    raster_start(raster, config->output.width, config->output.height, &samples);
    for (ptrdiff_t y = 0; y < config->output.height; y++) {
        raster_add_row(raster, config->output.u.RGBA.rgba + y * config->output.u.RGBA.stride);
    }
    return true;
}

bool webp_decode(struct graderd_bytes file, const struct page_request *request, struct error *error)
{
    struct raster raster = {.request = request};
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    bool decoded = decode(file, &raster, &config, error);
    WebPFreeDecBuffer(&config.output);
    return raster_end(&raster, decoded);
}
