/* Turns a row of pixels, as a file stores them, into grey: luma, on white paper. */
#ifndef OMR_DECODE_SAMPLES_H
#define OMR_DECODE_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum samples_model {
    SAMPLES_GREY, /* or a palette's index */
    SAMPLES_RGB,
    SAMPLES_CMYK
};

/* Alpha is the sample that follows the colour's. */
enum samples_alpha {
    SAMPLES_OPAQUE,
    SAMPLES_STRAIGHT_ALPHA,
    SAMPLES_PREMULTIPLIED_ALPHA
};

struct samples {
    enum samples_model model;
    enum samples_alpha alpha;
    int bits;         /* 8, or 16 in the machine's byte order; for a lone sample, also 1, 2 or 4 */
    int per_pixel;    /* samples, with alpha and any that are ignored */
    bool deepens;     /* for RGB: the darkest channel stands in for luma */
    bool is_inverted; /* for CMYK: 0 is full ink */
    uint8_t greys[256]; /* for SAMPLES_GREY: of each value, or of each high byte */
    bool is_plain;      /* each byte is its pixel's grey; whoever changes `greys` clears it */
};

/* The weights are JPEG's, so that a page reads alike in every format. */
static inline unsigned samples_luma(unsigned red, unsigned green, unsigned blue)
{
    return (77 * red + 150 * green + 29 * blue + 128) >> 8;
}

/* Opaque samples. For grey, `is_inverted` means that 0 is white. */
struct samples samples_new(enum samples_model model, int bits, int per_pixel, bool is_inverted);

/* How many samples make a colour. */
int samples_per_colour(enum samples_model model);

/* Sets a palette's entry. Each part is from 0 to 255. */
void samples_set_colour(struct samples *samples, unsigned index, unsigned red, unsigned green,
                        unsigned blue, unsigned alpha);

/* In bytes. */
size_t samples_row_size(const struct samples *samples, int width);

void samples_to_grey(const struct samples *samples, const uint8_t *row, int width, uint8_t *grey);

#endif
