#include "decode/shrinker.h"

#include <endian.h>
#include <string.h>

enum {
    /* In pixels. Loops of a fixed length become vector code even at -O2. */
    LANES = 16,
    /* The bits after the point of a reciprocal: exact enough for the largest box. */
    FRACTION_BITS = 32
};

static size_t divide_up(int length, int step)
{
    return (size_t)((length + step - 1) / step);
}

void shrinker_start(struct shrinker *shrinker, struct arena *scratch, struct arena *result)
{
    size_t bytes = divide_up(shrinker->width, 8);
    shrinker->image = image_new(result, (int)divide_up(shrinker->width, shrinker->box_width),
                                (int)divide_up(shrinker->height, shrinker->box_height));
    shrinker->grey = ARENA_NEW(scratch, uint8_t, (size_t)shrinker->width);
    shrinker->sums = ARENA_NEW(scratch, uint16_t, (size_t)shrinker->width);
    shrinker->counts = ARENA_NEW(scratch, uint64_t, bytes);
}

static void add_greys(uint16_t *restrict sums, const uint8_t *restrict greys, size_t width)
{
    size_t x = 0;
    for (; x + LANES <= width; x += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[x + lane] = (uint16_t)(sums[x + lane] + greys[x + lane]);
        }
    }
    for (; x < width; x++) {
        sums[x] = (uint16_t)(sums[x] + greys[x]);
    }
}

/* The product repeats the byte every nine bits, which puts each bit atop a byte of its own. */
static void add_bits(uint64_t *counts, const uint8_t *bits, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        counts[i] += htole64((bits[i] * 0x8040201008040201U) >> 7 & 0x0101010101010101U);
    }
}

static void counts_to_sums(uint16_t *restrict sums, const uint8_t *restrict counts, size_t width,
                           const uint8_t *greys, int rows)
{
    uint16_t base = (uint16_t)(greys[0] * rows);
    uint16_t step = (uint16_t)(greys[1] - greys[0]);
    size_t x = 0;
    for (; x + LANES <= width; x += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[x + lane] = (uint16_t)(base + step * counts[x + lane]);
        }
    }
    for (; x < width; x++) {
        sums[x] = (uint16_t)(base + step * counts[x]);
    }
}

static inline __attribute__((always_inline)) void average(const uint16_t *sums, int boxes,
                                                          int box_width, int rows, uint8_t *out)
{
    const uint64_t one = (uint64_t)1 << FRACTION_BITS;
    uint64_t reciprocal = one / ((uint64_t)box_width * (uint64_t)rows) + 1;
    for (int x = 0; x < boxes; x++) {
        uint64_t sum = 0;
#pragma GCC unroll 4
        for (int i = 0; i < box_width; i++) {
            sum += *sums++;
        }
        out[x] = (uint8_t)((sum * reciprocal + one / 2) >> FRACTION_BITS);
    }
}

static void finish_band(struct shrinker *shrinker, int rows, uint8_t *out)
{
    if (shrinker->samples.bits == 1) {
        counts_to_sums(shrinker->sums, (const uint8_t *)shrinker->counts, (size_t)shrinker->width,
                       shrinker->samples.greys, rows);
        memset(shrinker->counts, 0, divide_up(shrinker->width, 8) * sizeof *shrinker->counts);
    }
    int boxes = shrinker->width / shrinker->box_width;
    int rest = shrinker->width % shrinker->box_width;
    /* The boxes of 200 and 300 dpi get loops of their own, unrolled. */
    if (shrinker->box_width == 2) {
        average(shrinker->sums, boxes, 2, rows, out);
    } else if (shrinker->box_width == 3) {
        average(shrinker->sums, boxes, 3, rows, out);
    } else {
        average(shrinker->sums, boxes, shrinker->box_width, rows, out);
    }
    if (rest > 0) {
        average(shrinker->sums + shrinker->width - rest, 1, rest, rows, out + boxes);
    }
    memset(shrinker->sums, 0, (size_t)shrinker->width * sizeof *shrinker->sums);
}

void shrinker_add_row(struct shrinker *shrinker, const uint8_t *row)
{
    uint8_t *out = image_row(&shrinker->image, shrinker->rows_seen / shrinker->box_height);
    int rows = shrinker->rows_seen % shrinker->box_height + 1;
    shrinker->rows_seen++;
    if (shrinker->samples.bits == 1) {
        add_bits(shrinker->counts, row, divide_up(shrinker->width, 8));
    } else {
        if (!shrinker->samples.is_plain) {
            samples_to_grey(&shrinker->samples, row, shrinker->width, shrinker->grey);
            row = shrinker->grey;
        }
        if (shrinker->box_width == 1 && shrinker->box_height == 1) {
            memcpy(out, row, (size_t)shrinker->width);
            return;
        }
        add_greys(shrinker->sums, row, (size_t)shrinker->width);
    }
    if (rows == shrinker->box_height || shrinker->rows_seen == shrinker->height) {
        finish_band(shrinker, rows, out);
    }
}
