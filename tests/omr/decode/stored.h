/* What the encoders share: a picture's samples as a form stores them. */
#ifndef TESTS_OMR_DECODE_STORED_H
#define TESTS_OMR_DECODE_STORED_H

#include "encoders.h"

#include <graderd/plugin.h>

enum {
    STORED_DPI = 144,
    STORED_EXIF_SIZE = 26
};

struct stored {
    uint32_t width;
    uint32_t height;
    uint32_t y_dpi;
    int bits;
    int per_pixel;
    size_t row_size;
    uint8_t *rows; /* a 16-bit sample has two equal bytes, so byte order doesn't matter */
    uint8_t exif[STORED_EXIF_SIZE];
};

/* A palette runs from white to black. */
struct stored stored_new(struct arena *arena, const struct form *form, const struct image *page);

void stored_require(bool condition);

/* Moves what malloc gave into the arena. */
struct graderd_bytes stored_keep(struct arena *arena, void *data, size_t length);

struct graderd_bytes encode_tiff(struct arena *arena, const struct form *form,
                                 const struct image *pages, size_t count);

/* The compressed data of a page in one strip. */
struct graderd_bytes encode_tiff_strip(struct arena *arena, const struct form *form,
                                       const struct stored *stored);

struct graderd_bytes encode_jpeg(struct arena *arena, const struct form *form,
                                 const struct stored *stored);

struct graderd_bytes encode_pdf(struct arena *arena, const struct form *form,
                                const struct image *pages, size_t count);

struct graderd_bytes encode_heif(struct arena *arena, const struct form *form,
                                 const struct image *pages, size_t count);

/* Its rows run from the bottom up, unless the form gives an orientation. */
struct graderd_bytes encode_bmp(struct arena *arena, const struct form *form,
                                const struct image *page);

#endif
