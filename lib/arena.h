/* Many small allocations that are freed all at once. `{0}` is an empty arena. */
#ifndef LIB_ARENA_H
#define LIB_ARENA_H

#include "lib/memory.h"

#include <stddef.h>

/* `count` zeroed items of `type`. */
#define ARENA_NEW(arena, type, count) ((type *)arena_new(arena, count, sizeof(type)))

struct arena {
    union arena_chunk *newest;
    char *spare;
    size_t spare_size;
};

void *arena_new(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Like arena_new, but not zeroed: for pixels that are about to be written. */
void *arena_raw(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Like memory_extend, for an array in the arena. */
void *arena_extend(struct arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* A copy of `length` bytes, followed by a NUL. */
char *arena_copy(struct arena *arena, const void *data, size_t length)
    __attribute__((returns_nonnull));

char *arena_copy_text(struct arena *arena, const char *text) __attribute__((returns_nonnull));

/* Moves a string that was the caller's to free into the arena. NULL stays NULL. */
char *arena_take_text(struct arena *arena, char *text);

char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

/* Takes over all that `other` holds, and leaves that empty. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Frees everything. The arena is empty again. */
void arena_free(struct arena *arena);

#endif
