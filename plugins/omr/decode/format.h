/* What each file format gives to document.c, and the errors that they word alike. */
#ifndef OMR_DECODE_FORMAT_H
#define OMR_DECODE_FORMAT_H

#include "decode/document.h"

enum {
    /* Twenty reams of paper. */
    FORMAT_MAX_PAGES = 10000
};

/* The arguments of document_decode. */
struct page_request {
    int least_side;
    struct arena *arena; /* for the page's pixels only */
    struct page *page;
    bool deepens; /* as in document_deepen_colours */
};

/* What follows the first `count` bytes; none, if there are no more. */
static inline struct graderd_bytes format_skip(struct graderd_bytes bytes, size_t count)
{
    count = count < bytes.length ? count : bytes.length;
    return (struct graderd_bytes){bytes.data + count, bytes.length - count};
}

/* The number in the first `size` bytes, up to 4. What is missing of it is 0. */
static inline uint32_t format_little_endian(struct graderd_bytes bytes, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size && i < bytes.length; i++) {
        number |= (uint32_t)bytes.data[i] << 8 * i;
    }
    return number;
}

/* `format` is a name such as "JPEG". Each of these returns false. */
bool format_cut_off(const char *format, struct error *error);
bool format_damaged(const char *format, const char *detail, struct error *error);
bool format_too_many_pages(struct error *error);
bool format_out_of_memory(struct error *error);

#endif
