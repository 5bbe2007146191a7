#include "simulator/filter.h"

#include <string.h>

enum {
    UNIT = 256, /* 1 in fixed point */
    MOST_REACH = 48,
    RUN = 1024 /* pixels that are summed at a time */
};

static int within(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static void swap(struct image *one, struct image *other)
{
    struct image first = *one;
    *one = *other;
    *other = first;
}

/* Adds a row, from `left` on, to the sums. Its end pixels stand for those beyond it. */
static void add_run(uint16_t *restrict sums, int count, const uint8_t *row, int width, int left,
                    uint16_t weight)
{
    int first = within(-left, 0, count);
    int last = within(width - left, first, count);
    for (int i = 0; i < first; i++) {
        sums[i] = (uint16_t)(sums[i] + row[0] * weight);
    }
    for (int i = first; i < last; i++) {
        sums[i] = (uint16_t)(sums[i] + row[left + i] * weight);
    }
    for (int i = last; i < count; i++) {
        sums[i] = (uint16_t)(sums[i] + row[width - 1] * weight);
    }
}

/* For each distance from the middle. Over both sides they add up to UNIT. */
static void weigh(float deviation, int reach, uint16_t *weights)
{
    float total = 0;
    for (int i = -reach; i <= reach; i++) {
        total += expf(-(float)(i * i) / (2 * deviation * deviation));
    }
    weights[0] = UNIT;
    for (int i = 1; i <= reach; i++) {
        weights[i] = (uint16_t)(UNIT * expf(-(float)(i * i) / (2 * deviation * deviation)) / total);
        weights[0] = (uint16_t)(weights[0] - 2 * weights[i]);
    }
}

void filter_smear(struct image *image, struct image *spare, struct point spread)
{
    float deviation = point_length(spread);
    int reach = within((int)(2 * deviation + 0.3F), 0, MOST_REACH);
    if (reach == 0) {
        return;
    }
    uint16_t weights[MOST_REACH + 1];
    weigh(deviation, reach, weights);
    for (int y = 0; y < image->height; y++) {
        for (int left = 0; left < image->width; left += RUN) {
            int count = within(image->width - left, 0, RUN);
            uint16_t sums[RUN] = {0};
            for (int i = -reach; i <= reach; i++) {
                struct point step = point_scale(spread, (float)i / deviation);
                int source = within(y + (int)lrintf(step.y), 0, image->height - 1);
                add_run(sums, count, image_row(image, source), image->width,
                        left + (int)lrintf(step.x), weights[i < 0 ? -i : i]);
            }
            uint8_t *restrict smeared = image_row(spare, y) + left;
            for (int i = 0; i < count; i++) {
                smeared[i] = (uint8_t)(sums[i] / UNIT);
            }
        }
    }
    swap(image, spare);
}

void filter_sharpen(struct image *image, struct image *spare, float amount)
{
    enum {
        REACH = 2,
        STEPS = 16
    };
    int16_t strength = (int16_t)(amount * STEPS);
    int width = image->width;
    memcpy(spare->pixels, image->pixels, (size_t)width * (size_t)image->height);
    for (int y = REACH; y < image->height - REACH; y++) {
        const uint8_t *above = image_row(image, y - REACH);
        const uint8_t *row = image_row(image, y);
        const uint8_t *below = image_row(image, y + REACH);
        uint8_t *restrict sharp = image_row(spare, y);
        for (int x = REACH; x < width - REACH; x++) {
            int excess = 4 * row[x] - row[x - REACH] - row[x + REACH] - above[x] - below[x];
            int16_t grey = (int16_t)(row[x] + (int16_t)(excess * strength) / (4 * STEPS));
            sharp[x] = (uint8_t)within(grey, 0, IMAGE_WHITE);
        }
    }
    swap(image, spare);
}

struct enlarger enlarger_open(struct image source, int width, int height, struct arena *arena)
{
    struct enlarger enlarger = {source, width, height, -2, NULL, NULL};
    enlarger.upper = arena_raw(arena, (size_t)width, 1);
    enlarger.lower = arena_raw(arena, (size_t)width, 1);
    return enlarger;
}

static void widen(const struct enlarger *enlarger, int y, uint8_t *restrict wide)
{
    const uint8_t *row = image_row(&enlarger->source, y);
    int width = enlarger->width;
    int64_t step = ((int64_t)enlarger->source.width << 32) / width;
    int64_t end = (int64_t)(enlarger->source.width - 1) << 32;
    int64_t place = step / 2 - ((int64_t)1 << 31);
    int x = 0;
    for (; x < width && place < 0; x++, place += step) {
        wide[x] = row[0];
    }
    for (; x < width && place < end; x++, place += step) {
        const uint8_t *pair = row + (place >> 32);
        wide[x] = (uint8_t)(pair[0] + ((int)(place >> 24 & 0xFF) * (pair[1] - pair[0]) >> 8));
    }
    memset(wide + x, row[enlarger->source.width - 1], (size_t)(width - x));
}

void enlarger_row(struct enlarger *enlarger, int y, uint8_t *restrict row)
{
    float rows = (float)enlarger->source.height;
    float place = clamp(((float)y + 0.5F) * rows / (float)enlarger->height - 0.5F, 0, rows - 1.01F);
    int upper_row = (int)place;
    if (upper_row != enlarger->upper_row) {
        uint8_t *free_row = enlarger->upper;
        enlarger->upper = enlarger->lower;
        enlarger->lower = free_row;
        if (upper_row != enlarger->upper_row + 1) {
            widen(enlarger, upper_row, enlarger->upper);
        }
        widen(enlarger, upper_row + 1, enlarger->lower);
        enlarger->upper_row = upper_row;
    }
    const uint8_t *upper = enlarger->upper;
    const uint8_t *lower = enlarger->lower;
    uint16_t share = (uint16_t)((place - (float)upper_row) * UNIT);
    for (int x = 0, width = enlarger->width; x < width; x++) {
        row[x] = (uint8_t)((uint16_t)(upper[x] * (UNIT - share) + lower[x] * share) / UNIT);
    }
}
