/* Tells picture formats apart by their first bytes. */
#ifndef OMR_DECODE_SIGNATURE_H
#define OMR_DECODE_SIGNATURE_H

#include <graderd/plugin.h>

enum signature_kind {
    SIGNATURE_UNKNOWN,
    SIGNATURE_PARTIAL, /* the file ends inside the signature of a format that is read */
    SIGNATURE_FOREIGN, /* a picture, in a format that isn't read */
    SIGNATURE_ARCHIVE, /* a ZIP, which a workbook or a document is too */
    SIGNATURE_BMP,
    SIGNATURE_HEIF,
    SIGNATURE_WEBP,
    SIGNATURE_JPEG,
    SIGNATURE_PNG,
    SIGNATURE_TIFF,
    SIGNATURE_PDF
};

struct signature {
    enum signature_kind kind;
    const char *name; /* static, such as "HEIC"; NULL if unknown */
    size_t start;     /* where the format's own bytes begin: 0 but for some PDFs */
};

struct signature signature_find(struct graderd_bytes file);

#endif
