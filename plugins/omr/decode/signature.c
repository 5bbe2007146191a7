#include "decode/signature.h"

#include "lib/memory.h"

#include <stdbool.h>
#include <string.h>

enum {
    /* In bytes. Viewers look this far for a PDF's header, so some writers put things before it. */
    PDF_HEADER_REACH = 1024
};

struct pattern {
    const char *bytes; /* '?' is any byte */
    size_t size;
    enum signature_kind kind;
    const char *name;
};

#define BYTES(literal) literal, sizeof(literal) - 1

/* None can begin a text of numbers, in any encoding. Byte order marks are FF FE and FE FF. */
static const struct pattern PATTERNS[] = {
    {BYTES("\xFF\xD8\xFF"), SIGNATURE_JPEG, "JPEG"},
    {BYTES("\x89PNG\r\n\x1A\n"), SIGNATURE_PNG, "PNG"},
    {BYTES("II*\0"), SIGNATURE_TIFF, "TIFF"},
    {BYTES("MM\0*"), SIGNATURE_TIFF, "TIFF"},
    {BYTES("II+\0"), SIGNATURE_TIFF, "TIFF"},
    {BYTES("MM\0+"), SIGNATURE_TIFF, "TIFF"},
    {BYTES("%PDF-"), SIGNATURE_PDF, "PDF"},
    {BYTES("\0\0??ftypavi"), SIGNATURE_HEIF, "AVIF"},
    {BYTES("\0\0??ftyphe"), SIGNATURE_HEIF, "HEIC"},
    {BYTES("\0\0??ftypmif"), SIGNATURE_HEIF, "HEIC"},
    {BYTES("\0\0??ftypmsf"), SIGNATURE_HEIF, "HEIC"},
    {BYTES("RIFF????WEBP"), SIGNATURE_WEBP, "WebP"},
    {BYTES("BM??????????\0\0"), SIGNATURE_BMP, "BMP"},
    {BYTES("PK\3\4"), SIGNATURE_ARCHIVE, "ZIP"},
    {BYTES("GIF8?a"), SIGNATURE_FOREIGN, "GIF"},
    {BYTES("\0\0\0\x0CjP  "), SIGNATURE_FOREIGN, "JPEG 2000"},
    {BYTES("\xFF\x4F\xFF\x51"), SIGNATURE_FOREIGN, "JPEG 2000"},
    {BYTES("\0\0\0\x0CJXL "), SIGNATURE_FOREIGN, "JPEG XL"},
    {BYTES("\xFF\x0A"), SIGNATURE_FOREIGN, "JPEG XL"},
    {BYTES("II\xBC"), SIGNATURE_FOREIGN, "JPEG XR"},
    {BYTES("AT&TFORM"), SIGNATURE_FOREIGN, "DjVu"},
    {BYTES("8BPS\0"), SIGNATURE_FOREIGN, "Photoshop"},
    {BYTES("P4\n"), SIGNATURE_FOREIGN, "PNM"},
    {BYTES("P5\n"), SIGNATURE_FOREIGN, "PNM"},
    {BYTES("P6\n"), SIGNATURE_FOREIGN, "PNM"},
};

static bool agrees(const struct pattern *pattern, struct graderd_bytes file)
{
    const char *bytes = (const char *)file.data;
    for (size_t i = 0; i < pattern->size && i < file.length; i++) {
        if (pattern->bytes[i] != '?' && pattern->bytes[i] != bytes[i]) {
            return false;
        }
    }
    return true;
}

/* A file that starts with a number is sheets as text, whatever a note in it mentions. */
static struct signature find_late_pdf(struct graderd_bytes file)
{
    const char *bytes = (const char *)file.data;
    size_t reach = file.length < PDF_HEADER_REACH ? file.length : PDF_HEADER_REACH;
    const char *header = memmem(bytes, reach, BYTES("%PDF-"));
    const char *first = bytes;
    while (header != NULL && first < header && (*first <= ' ' || *first > '~')) {
        first++;
    }
    if (header == NULL || (*first >= '0' && *first <= '9')) {
        return (struct signature){.kind = SIGNATURE_UNKNOWN};
    }
    return (struct signature){.kind = SIGNATURE_PDF, "PDF", .start = (size_t)(header - bytes)};
}

struct signature signature_find(struct graderd_bytes file)
{
    if (file.length == 0) {
        return (struct signature){.kind = SIGNATURE_UNKNOWN};
    }
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        const struct pattern *pattern = &PATTERNS[i];
        if (!agrees(pattern, file)) {
            continue;
        }
        if (file.length >= pattern->size) {
            return (struct signature){.kind = pattern->kind, pattern->name};
        }
        /* Text in UTF-16 or UTF-32 may start with a NUL too. */
        if (pattern->kind > SIGNATURE_ARCHIVE && pattern->bytes[0] != '\0') {
            return (struct signature){.kind = SIGNATURE_PARTIAL, pattern->name};
        }
    }
    return find_late_pdf(file);
}
