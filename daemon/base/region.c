#include "base/region.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
#ifdef __SANITIZE_ADDRESS__
    CHUNK_SIZE = 0 /* each allocation on its own, so that an overrun is seen */
#else
    CHUNK_SIZE = 64 * 1024
#endif
};

union region_chunk {
    union region_chunk *older;
    max_align_t alignment;
};

static char *add_chunk(struct region *region, size_t size)
{
    union region_chunk *chunk = memory_new(1, sizeof *chunk + size);
    chunk->older = region->newest;
    region->newest = chunk;
    return (char *)(chunk + 1);
}

void *region_new(struct region *region, size_t count, size_t size)
{
    if (size != 0 && count > PTRDIFF_MAX / 2 / size) {
        memory_check(NULL);
    }
    size_t needed = (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (needed > CHUNK_SIZE / 4) {
        return add_chunk(region, count * size);
    }
    if (needed > region->spare_size) {
        region->spare = add_chunk(region, CHUNK_SIZE);
        region->spare_size = CHUNK_SIZE;
    }
    region->spare_size -= needed;
    return region->spare + region->spare_size;
}

char *region_copy(struct region *region, const void *data, size_t length)
{
    char *copy = region_new(region, length + 1, 1);
    return length > 0 ? memcpy(copy, data, length) : copy;
}

char *region_format(struct region *region, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = region_copy(region, text.data, text.length);
    buffer_free(&text);
    return copy;
}

void region_free(struct region *region)
{
    while (region->newest != NULL) {
        union region_chunk *chunk = region->newest;
        region->newest = chunk->older;
        free(chunk);
    }
    *region = (struct region){0};
}
