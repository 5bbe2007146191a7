/* Only fetching the pixels takes a step for each place. The loops around that are vector code. */
#include "base/resample.h"

#include "lib/vectors.h"

#include <string.h>

enum {
    FRACTION_BITS = 8,
    WHOLE = 1 << FRACTION_BITS
};

static inline int blend(int from, int to, int fraction)
{
    return from * WHOLE + fraction * (to - from);
}

WIDE_VECTORS(resample_wide,
             (const struct image *image, const struct places *places, enum resample_method method,
              uint8_t *restrict greys),
             (image, places, method, greys))
{
    int width = image->width;
    /* Just short of the last pixels' middles, so that each place has four pixels around it. */
    int last_x = (width - 1) * WHOLE - 1;
    int last_y = (image->height - 1) * WHOLE - 1;
    float right = (float)width * WHOLE;
    float bottom = (float)image->height * WHOLE;
    int kept = method == RESAMPLE_MEAN ? 0 : WHOLE - 1; /* of a fraction's bits */
    int added = method == RESAMPLE_MEAN ? WHOLE / 2 : 0;
    int offsets[RESAMPLE_COUNT];
    int across[RESAMPLE_COUNT];
    int down[RESAMPLE_COUNT];
    for (int i = 0; i < RESAMPLE_COUNT; i++) {
        int x = (int)clamp((places->x[i] - 0.5F) * WHOLE + 0.5F, 0, right);
        int y = (int)clamp((places->y[i] - 0.5F) * WHOLE + 0.5F, 0, bottom);
        x = x < last_x ? x : last_x;
        y = y < last_y ? y : last_y;
        offsets[i] = (y >> FRACTION_BITS) * width + (x >> FRACTION_BITS);
        across[i] = (x & kept) + added;
        down[i] = (y & kept) + added;
    }

    uint8_t upper[RESAMPLE_COUNT][2];
    uint8_t lower[RESAMPLE_COUNT][2];
    const uint8_t *pixels = image->pixels;
#pragma GCC unroll 8
    for (int i = 0; i < RESAMPLE_COUNT; i++) {
        memcpy(upper[i], pixels + offsets[i], sizeof upper[i]);
        memcpy(lower[i], pixels + width + offsets[i], sizeof lower[i]);
    }

    for (int i = 0; i < RESAMPLE_COUNT; i++) {
        int grey = blend(blend(upper[i][0], upper[i][1], across[i]),
                         blend(lower[i][0], lower[i][1], across[i]), down[i]);
        greys[i] = (uint8_t)((grey + WHOLE * WHOLE / 2) >> 2 * FRACTION_BITS);
    }
}

void resample(const struct image *image, const struct places *places, enum resample_method method,
              uint8_t greys[RESAMPLE_COUNT])
{
    if (image->width < 2 || image->height < 2) {
        memset(greys, IMAGE_WHITE, RESAMPLE_COUNT);
    } else {
        resample_wide(image, places, method, greys);
    }
}
