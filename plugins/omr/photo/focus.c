#include "photo/focus.h"

#include <stdlib.h>

enum {
    MARGIN_PERCENT = 8,    /* where the paper's own edges lie */
    STEEPEST_PER_MILLE = 2 /* of the pixels, that lie on the edges of print */
};

static int highest(const int counts[IMAGE_WHITE + 1], int total)
{
    int value = IMAGE_WHITE;
    for (int higher = counts[value]; value > 1 && higher <= total / 1000 * STEEPEST_PER_MILLE;) {
        higher += counts[--value];
    }
    return value;
}

float focus_blur(const struct image *image)
{
    int darkness[IMAGE_WHITE + 1] = {0};
    int across[IMAGE_WHITE + 1] = {0};
    int down[IMAGE_WHITE + 1] = {0};
    int total = 0;
    int left = image->width * MARGIN_PERCENT / 100 + 1;
    int top = image->height * MARGIN_PERCENT / 100 + 1;
    for (int y = top; y < image->height - top; y += 2) {
        const uint8_t *row = image_row(image, y);
        for (int x = left; x < image->width - left; x += 2) {
            darkness[IMAGE_WHITE - row[x]]++;
            across[abs(row[x + 1] - row[x - 1])]++;
            down[abs(row[x + image->width] - row[x - image->width])]++;
            total++;
        }
    }
    /* A shaking hand smears one way only. */
    float rise = lesser((float)highest(across, total), (float)highest(down, total)) / 2;
    return (float)highest(darkness, total) / rise /
           lesser((float)image->width, (float)image->height);
}
