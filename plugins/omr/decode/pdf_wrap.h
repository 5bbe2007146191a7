/*
 * A PDF compresses pictures as JPEG, PNG and TIFF do. These give a picture's stream the frame of
 * one of those files, so that the same decoders take it a row at a time.
 */
#ifndef OMR_DECODE_PDF_WRAP_H
#define OMR_DECODE_PDF_WRAP_H

#include "lib/arena.h"

#include <graderd/plugin.h>

#include <stdbool.h>
#include <stdint.h>

enum {
    /* The offset of the directory in what pdf_wrap_tiff makes. */
    PDF_WRAP_TIFF_DIRECTORY = 8
};

struct pdf_stream {
    struct graderd_bytes data; /* under 2 GB */
    uint32_t width;
    uint32_t height;
    uint32_t bits;
    uint32_t colours;     /* 1 or 3 */
    bool is_inverted;     /* for TIFF: 0 is white */
    uint32_t compression; /* for TIFF, as it numbers them */
    uint32_t predictor;   /* likewise */
};

/* Gives no bytes if the JPEG's header contradicts the PDF. */
struct graderd_bytes pdf_wrap_jpeg(const struct pdf_stream *stream, struct arena *arena);

struct graderd_bytes pdf_wrap_png(const struct pdf_stream *stream, struct arena *arena);

struct graderd_bytes pdf_wrap_tiff(const struct pdf_stream *stream, struct arena *arena);

#endif
