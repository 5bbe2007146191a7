#include "lib/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_check(void *allocated)
{
    if (allocated == NULL) {
        fputs("graderd: out of memory\n", stderr);
        abort();
    }
    return allocated;
}

void *memory_new(size_t count, size_t size)
{
    return memory_check(calloc(count > 0 ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    return memory_check(reallocarray(items, count > 0 ? count : 1, size));
}

void *memory_extend(void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it needn't be stored. */
    if ((count & (count - 1)) == 0) {
        items = memory_resize(items, count * 2, size);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}
