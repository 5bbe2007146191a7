/* Saves grey pictures in the forms that scanners and phones write. Any failure aborts. */
#ifndef TESTS_OMR_DECODE_ENCODERS_H
#define TESTS_OMR_DECODE_ENCODERS_H

#include "base/image.h"

#include <graderd/plugin.h>

#include <stdbool.h>

enum form_format {
    FORM_JPEG,
    FORM_PNG,
    FORM_TIFF,
    FORM_PDF,
    FORM_WEBP,
    FORM_HEIC,
    FORM_AVIF,
    FORM_BMP
};

enum form_colours {
    FORM_GREY,
    FORM_RGB,
    FORM_CMYK,
    FORM_YCCK, /* for JPEG */
    FORM_PALETTE
};

enum form_compression {
    FORM_RAW,
    FORM_DEFLATE,
    FORM_PREDICTED, /* in TIFF, LZW with differences; in PDF, Flate with PNG's filters */
    FORM_GROUP_3,
    FORM_GROUP_4,
    FORM_JBIG,
    FORM_RUNS, /* for BMP */
    FORM_DCT,
    FORM_DEFLATED_DCT /* for PDF */
};

/* Whatever the form, a viewer shows the picture that was given. Zero is the ordinary choice. */
struct form {
    const char *name;
    enum form_format format;
    enum form_colours colours;
    enum form_compression compression; /* for TIFF, PDF and BMP */
    int bits;                          /* of a sample; 0 is 8 */
    int orientation;                   /* EXIF's number. A PDF does 3, 6 and 8 with /Rotate */
    bool is_inverted;                  /* 0 is white, or for CMYK full ink, as Adobe has it */
    bool has_alpha;                    /* black ink on a transparent ground */
    bool is_progressive;               /* or interlaced */
    bool is_fax;                       /* with half as many rows to the inch as columns */
    bool is_tiled;
    bool is_planar;
    bool is_big; /* BigTIFF, and big-endian */
    bool has_thumbnails;
    const char *pdf_page;    /* more entries for each page's dictionary */
    const char *pdf_picture; /* and for its picture's */
    const char *pdf_before;  /* commands before the picture is drawn */
    const char *pdf_after;
};

/* A form of each kind that is read. */
extern const struct form FORMS[];
extern const size_t FORM_COUNT;

/* The pages are at 144 dpi: two pixels to a point. A format with no pages holds only the first. */
struct graderd_bytes encode(struct arena *arena, const struct form *form, const struct image *pages,
                            size_t count);

#endif
