/* Each allocation is a block of its own, so that a sanitizer sees any overrun. */
#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

union arena_block {
    union arena_block *older;
    max_align_t alignment;
};

void *arena_raw(struct arena *arena, size_t count, size_t size)
{
    union arena_block *block = NULL;
    if (size == 0 || count <= (PTRDIFF_MAX - sizeof *block) / size) {
        block = malloc(sizeof *block + count * size);
    }
    if (block == NULL) {
        fputs("omr: out of memory\n", stderr);
        abort();
    }
    block->older = arena->newest;
    arena->newest = block;
    return block + 1;
}

void *arena_new(struct arena *arena, size_t count, size_t size)
{
    return memset(arena_raw(arena, count, size), 0, count * size);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_new(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    union arena_block **oldest = &other->newest;
    while (*oldest != NULL) {
        oldest = &(*oldest)->older;
    }
    *oldest = arena->newest;
    arena->newest = other->newest;
    other->newest = NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->newest != NULL) {
        union arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
