#include "decode/orientation.h"

#include <stddef.h>

enum {
    EXIF_HEADER_SIZE = 8,
    EXIF_ENTRY_SIZE = 12,
    EXIF_ORIENTATION_TAG = 0x112,
    EXIF_TYPE_LONG = 4,
    /* In pixels. The cache lines of this many stored rows stay in the first-level cache. */
    TRANSPOSE_BAND = 64
};

struct orientation orientation_from_tag(unsigned tag)
{
    return (struct orientation){.transposes = tag >= 5 && tag <= 8,
                                .flips_x = tag == 2 || tag == 3 || tag == 6 || tag == 7,
                                .flips_y = tag == 3 || tag == 4 || tag == 7 || tag == 8};
}

/* Gives 0 beyond the end. */
static uint32_t number_at(struct graderd_bytes exif, uint64_t offset, size_t size)
{
    if (offset + size > exif.length) {
        return 0;
    }
    const uint8_t *bytes = exif.data;
    bool is_big_endian = bytes[0] == 'M';
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[offset + (is_big_endian ? i : size - 1 - i)];
    }
    return number;
}

struct orientation orientation_from_exif(struct graderd_bytes exif)
{
    uint64_t directory = number_at(exif, 4, 4);
    uint32_t count = directory >= EXIF_HEADER_SIZE ? number_at(exif, directory, 2) : 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t entry = directory + 2 + i * EXIF_ENTRY_SIZE;
        if (number_at(exif, entry, 2) == EXIF_ORIENTATION_TAG) {
            size_t size = number_at(exif, entry + 2, 2) == EXIF_TYPE_LONG ? 4 : 2;
            return orientation_from_tag(number_at(exif, entry + 8, size));
        }
    }
    return (struct orientation){0};
}

bool orientation_is_upright(struct orientation orientation)
{
    return !orientation.transposes && !orientation.flips_x && !orientation.flips_y;
}

struct image orientation_apply(struct orientation orientation, const struct image *stored,
                               struct arena *arena)
{
    bool transposes = orientation.transposes;
    struct image shown = transposes ? image_new(arena, stored->height, stored->width)
                                    : image_new(arena, stored->width, stored->height);
    const uint8_t *origin = stored->pixels;
    ptrdiff_t right = transposes ? stored->width : 1;
    ptrdiff_t down = transposes ? 1 : stored->width;
    if (orientation.flips_x) {
        origin += right * (shown.width - 1);
        right = -right;
    }
    if (orientation.flips_y) {
        origin += down * (shown.height - 1);
        down = -down;
    }
    int band = transposes ? TRANSPOSE_BAND : shown.width;
    for (int left = 0; left < shown.width; left += band) {
        int end = left + band < shown.width ? left + band : shown.width;
        for (int y = 0; y < shown.height; y++) {
            uint8_t *row = image_row(&shown, y);
            for (int x = left; x < end; x++) {
                row[x] = origin[y * down + x * right];
            }
        }
    }
    return shown;
}
