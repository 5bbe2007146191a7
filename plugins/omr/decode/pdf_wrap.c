#include "decode/pdf_wrap.h"

#include "decode/jpeg_height.h"

#include <string.h>
#include <tiff.h>
#include <zlib.h>

enum {
    /* In bytes: more than any of the frames. */
    FRAME_ROOM = 256
};

/* Big-endian. Each of these returns the place after what it wrote. */
static uint8_t *put(uint8_t *at, size_t number, size_t size)
{
    for (size_t i = size; i-- > 0; number >>= 8) {
        at[i] = (uint8_t)number;
    }
    return at + size;
}

static uint8_t *put_chunk(uint8_t *at, const char type[4], const uint8_t *data, size_t length)
{
    uint8_t *checked = put(at, length, 4);
    at = mempcpy(mempcpy(checked, type, 4), data, length);
    return put(at, crc32_z(0, checked, length + 4), 4);
}

struct graderd_bytes pdf_wrap_jpeg(const struct pdf_stream *stream, struct arena *arena)
{
    struct jpeg_frame frame = jpeg_height_frame(stream->data);
    if (frame.offset > 0 && (frame.width != stream->width || frame.colours != stream->colours ||
                             (frame.height != 0 && frame.height < stream->height))) {
        return (struct graderd_bytes){0};
    }
    return jpeg_height_set(stream->data, stream->height, arena);
}

struct graderd_bytes pdf_wrap_png(const struct pdf_stream *stream, struct arena *arena)
{
    uint8_t header[13] = {[8] = (uint8_t)stream->bits, [9] = stream->colours == 3 ? 2 : 0};
    put(put(header, stream->width, 4), stream->height, 4);
    uint8_t *png = arena_raw(arena, stream->data.length + FRAME_ROOM, 1);
    uint8_t *at = mempcpy(png, "\x89PNG\r\n\x1A\n", 8);
    at = put_chunk(at, "IHDR", header, sizeof header);
    at = put_chunk(at, "IDAT", stream->data.data, stream->data.length);
    at = put_chunk(at, "IEND", header, 0);
    return (struct graderd_bytes){png, (size_t)(at - png)};
}

struct graderd_bytes pdf_wrap_tiff(const struct pdf_stream *stream, struct arena *arena)
{
    uint32_t grey = stream->is_inverted ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
    const size_t tags[][2] = {
        {TIFFTAG_IMAGEWIDTH, stream->width},
        {TIFFTAG_IMAGELENGTH, stream->height},
        {TIFFTAG_BITSPERSAMPLE, stream->bits},
        {TIFFTAG_COMPRESSION, stream->compression},
        {TIFFTAG_PHOTOMETRIC, stream->colours == 3 ? PHOTOMETRIC_RGB : grey},
        {TIFFTAG_STRIPOFFSETS, FRAME_ROOM},
        {TIFFTAG_SAMPLESPERPIXEL, stream->colours},
        {TIFFTAG_STRIPBYTECOUNTS, stream->data.length},
        {TIFFTAG_PREDICTOR, stream->predictor},
    };
    uint8_t *tiff = arena_raw(arena, FRAME_ROOM + stream->data.length, 1);
    memset(tiff, 0, FRAME_ROOM);
    uint8_t *at = put(mempcpy(tiff, "MM\0*", 4), PDF_WRAP_TIFF_DIRECTORY, 4);
    at = put(at, COUNT_OF(tags), 2);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        at = put(put(at, tags[i][0], 2), TIFF_LONG, 2);
        at = put(put(at, 1, 4), tags[i][1], 4);
    }
    memcpy(tiff + FRAME_ROOM, stream->data.data, stream->data.length);
    return (struct graderd_bytes){tiff, FRAME_ROOM + stream->data.length};
}
