#include "decode/jpeg_height.h"

#include <string.h>

enum {
    FRAME_SIZE = 10, /* up to its count of colours */
    HEIGHT_OFFSET = 5
};

static size_t short_at(const unsigned char *at)
{
    return (size_t)at[0] << 8 | at[1];
}

struct jpeg_frame jpeg_height_frame(struct graderd_bytes jpeg)
{
    for (size_t offset = 2; offset + FRAME_SIZE <= jpeg.length && jpeg.data[offset] == 0xFF;) {
        const unsigned char *at = jpeg.data + offset;
        if (at[1] >= 0xC0 && at[1] <= 0xC2) {
            return (struct jpeg_frame){offset, short_at(at + 7), short_at(at + HEIGHT_OFFSET),
                                       at[9]};
        }
        offset += at[1] == 0xFF ? 1 : 2 + short_at(at + 2);
    }
    return (struct jpeg_frame){0};
}

size_t jpeg_height_at_end(struct graderd_bytes jpeg)
{
    static const unsigned char MARKER[] = {0xFF, 0xDC, 0, 4};
    size_t start = jpeg_height_frame(jpeg).offset;
    const unsigned char *found =
        start > 0 ? memmem(jpeg.data + start, jpeg.length - start - 2, MARKER, sizeof MARKER)
                  : NULL;
    return found != NULL ? short_at(found + sizeof MARKER) : 0;
}

struct graderd_bytes jpeg_height_set(struct graderd_bytes jpeg, size_t height, struct arena *arena)
{
    static const unsigned char END[] = {0xFF, 0xD9};
    unsigned char *copy = arena_raw(arena, jpeg.length + sizeof END, 1);
    memcpy(mempcpy(copy, jpeg.data, jpeg.length), END, sizeof END);
    size_t offset = jpeg_height_frame(jpeg).offset;
    if (offset > 0) {
        copy[offset + HEIGHT_OFFSET] = (unsigned char)(height >> 8);
        copy[offset + HEIGHT_OFFSET + 1] = (unsigned char)height;
    }
    return (struct graderd_bytes){copy, jpeg.length + sizeof END};
}
