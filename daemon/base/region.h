/* Many small allocations that are freed all at once. `{0}` is an empty region. */
#ifndef BASE_REGION_H
#define BASE_REGION_H

#include <stddef.h>

/* `count` zeroed items of `type`. */
#define REGION_NEW(region, type, count) ((type *)region_new(region, count, sizeof(type)))

struct region {
    union region_chunk *newest;
    char *spare;
    size_t spare_size;
};

void *region_new(struct region *region, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of `length` bytes, followed by a NUL. */
char *region_copy(struct region *region, const void *data, size_t length)
    __attribute__((returns_nonnull));

char *region_format(struct region *region, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

/* Frees everything. The region is empty again. */
void region_free(struct region *region);

#endif
