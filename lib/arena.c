#include "lib/arena.h"

#include "lib/buffer.h"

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

union arena_chunk {
    union arena_chunk *older;
    max_align_t alignment;
};

static char *add_chunk(struct arena *arena, size_t size)
{
    union arena_chunk *chunk = memory_check(malloc(sizeof *chunk + size));
    chunk->older = arena->newest;
    arena->newest = chunk;
    return (char *)(chunk + 1);
}

void *arena_raw(struct arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > PTRDIFF_MAX / 2 / size) {
        memory_check(NULL);
    }
    size_t needed = (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (needed > CHUNK_SIZE / 4) {
        return add_chunk(arena, count * size);
    }
    if (needed > arena->spare_size) {
        arena->spare = add_chunk(arena, CHUNK_SIZE);
        arena->spare_size = CHUNK_SIZE;
    }
    arena->spare_size -= needed;
    return arena->spare + arena->spare_size;
}

void *arena_new(struct arena *arena, size_t count, size_t size)
{
    return memset(arena_raw(arena, count, size), 0, count * size);
}

void *arena_extend(struct arena *arena, void *items, size_t count, size_t size)
{
    if ((count & (count - 1)) == 0) {
        void *larger = arena_raw(arena, count > 0 ? count * 2 : 1, size);
        items = count > 0 ? memcpy(larger, items, count * size) : larger;
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

char *arena_copy(struct arena *arena, const void *data, size_t length)
{
    char *copy = arena_new(arena, length + 1, 1);
    return length > 0 ? memcpy(copy, data, length) : copy;
}

char *arena_copy_text(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_take_text(struct arena *arena, char *text)
{
    char *copy = text != NULL ? arena_copy_text(arena, text) : NULL;
    free(text);
    return copy;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, text.data, text.length);
    buffer_free(&text);
    return copy;
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    union arena_chunk **oldest = &other->newest;
    while (*oldest != NULL) {
        oldest = &(*oldest)->older;
    }
    *oldest = arena->newest;
    arena->newest = other->newest;
    *other = (struct arena){0};
}

void arena_free(struct arena *arena)
{
    while (arena->newest != NULL) {
        union arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
    *arena = (struct arena){0};
}
