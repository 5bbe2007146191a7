/*
 * Memory that is freed all at once: a page's, or a layout's. Without memory the process aborts,
 * which the host reports as this job's running out of it.
 */
#ifndef OMR_BASE_ARENA_H
#define OMR_BASE_ARENA_H

#include <graderd/output.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `count` zeroed items of `type`. */
#define ARENA_NEW(arena, type, count) ((type *)arena_new(arena, count, sizeof(type)))

/* `{0}` is an empty arena. */
struct arena {
    union arena_block *newest;
};

void *arena_new(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Like arena_new, but not zeroed: for pixels that are about to be written. */
void *arena_raw(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

GRADERD_PRINTF(2, 3)
char *arena_format(struct arena *arena, const char *format, ...) __attribute__((returns_nonnull));

/* Takes over all that `other` holds, and leaves that empty. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Frees everything. The arena is empty again. */
void arena_free(struct arena *arena);

#endif
