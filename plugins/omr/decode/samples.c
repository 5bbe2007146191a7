#include "decode/samples.h"

#include <sys/param.h>

enum {
    FULL = 255,
    HIGH_BYTE = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 1 : 0
};

static unsigned multiply(unsigned a, unsigned b)
{
    return (a * b + FULL / 2) / FULL;
}

static unsigned on_white(unsigned grey, unsigned alpha, enum samples_alpha kind)
{
    unsigned sum = (kind == SAMPLES_STRAIGHT_ALPHA ? multiply(grey, alpha) : grey) + FULL - alpha;
    return sum < FULL ? sum : FULL;
}

struct samples samples_new(enum samples_model model, int bits, int per_pixel, bool is_inverted)
{
    struct samples samples = {.model = model,
                              .bits = bits,
                              .per_pixel = per_pixel,
                              .is_inverted = is_inverted,
                              .is_plain = bits == 8 && per_pixel == 1 && !is_inverted};
    int top = bits < 8 ? (1 << bits) - 1 : FULL;
    for (int value = 0; value <= top; value++) {
        samples.greys[value] = (uint8_t)((is_inverted ? top - value : value) * FULL / top);
    }
    return samples;
}

int samples_per_colour(enum samples_model model)
{
    static const int COUNTS[] = {[SAMPLES_GREY] = 1, [SAMPLES_RGB] = 3, [SAMPLES_CMYK] = 4};
    return COUNTS[model];
}

void samples_set_colour(struct samples *samples, unsigned index, unsigned red, unsigned green,
                        unsigned blue, unsigned alpha)
{
    samples->greys[index] =
        (uint8_t)on_white(samples_luma(red, green, blue), alpha, SAMPLES_STRAIGHT_ALPHA);
    samples->is_plain = false;
}

static void unpack(const struct samples *samples, const uint8_t *row, size_t width, uint8_t *grey)
{
    size_t bits = (size_t)samples->bits;
    unsigned mask = (1U << bits) - 1;
    for (size_t x = 0; x < width; x++) {
        size_t bit = x * bits;
        grey[x] = samples->greys[(unsigned)row[bit / 8] >> (8 - bits - bit % 8) & mask];
    }
}

static unsigned cmyk_luma(const uint8_t *pixel, size_t size, bool is_inverted)
{
    unsigned flip = is_inverted ? 0 : FULL;
    return multiply(samples_luma(pixel[0] ^ flip, pixel[size] ^ flip, pixel[2 * size] ^ flip),
                    pixel[3 * size] ^ flip);
}

void samples_to_grey(const struct samples *samples, const uint8_t *row, int width, uint8_t *grey)
{
    size_t count = (size_t)width;
    if (samples->bits < 8) {
        unpack(samples, row, count, grey);
        return;
    }
    size_t size = (size_t)samples->bits / 8;
    size_t step = size * (size_t)samples->per_pixel;
    const uint8_t *first = size == 2 ? row + HIGH_BYTE : row;
    switch (samples->model) {
    case SAMPLES_GREY:
        for (size_t x = 0; x < count; x++) {
            grey[x] = samples->greys[first[x * step]];
        }
        break;
    case SAMPLES_RGB:
        for (size_t x = 0; x < count; x++) {
            const uint8_t *pixel = first + x * step;
            grey[x] = samples->deepens
                          ? MIN(pixel[0], MIN(pixel[size], pixel[2 * size]))
                          : (uint8_t)samples_luma(pixel[0], pixel[size], pixel[2 * size]);
        }
        break;
    case SAMPLES_CMYK:
        for (size_t x = 0; x < count; x++) {
            grey[x] = (uint8_t)cmyk_luma(first + x * step, size, samples->is_inverted);
        }
        break;
    }
    if (samples->alpha != SAMPLES_OPAQUE) {
        const uint8_t *alpha = first + size * (size_t)samples_per_colour(samples->model);
        for (size_t x = 0; x < count; x++) {
            if (alpha[x * step] != FULL) {
                grey[x] = (uint8_t)on_white(grey[x], alpha[x * step], samples->alpha);
            }
        }
    }
}

size_t samples_row_size(const struct samples *samples, int width)
{
    return ((size_t)width * (size_t)samples->per_pixel * (size_t)samples->bits + 7) / 8;
}
