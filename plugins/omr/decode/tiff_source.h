/* A libtiff handle on bytes in memory, which keeps its complaints instead of printing them. */
#ifndef OMR_DECODE_TIFF_SOURCE_H
#define OMR_DECODE_TIFF_SOURCE_H

#include "decode/format.h"

#include <graderd/plugin.h>

#include <tiffio.h>

/* It must not move while it is open. */
struct tiff_source {
    TIFF *tiff;
    struct graderd_bytes file;
    uint64_t position;
    bool passed_end; /* libtiff asked for bytes that the file lacks; known only if unmapped */
    char error[200]; /* the first one, or empty */
};

/* `mode` is TIFFOpen's, where "m" means unmapped. On success, the caller calls TIFFClose. */
bool tiff_source_open(struct tiff_source *source, struct graderd_bytes file, const char *mode);

/* Reports what went wrong, and returns false. */
bool tiff_source_fail(const struct tiff_source *source, struct error *error);

#endif
