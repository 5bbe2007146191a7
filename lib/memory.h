/*
 * Allocation that doesn't fail. Without memory the process aborts: all that matters is on disk
 * and survives that, and no caller needs a path that can't be tested.
 */
#ifndef LIB_MEMORY_H
#define LIB_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The struct of type `type` whose `member` is at `pointer`. */
#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* `count` zeroed items of `size` bytes, for the caller to free. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));

/* Like realloc, for `count` items of `size` bytes. */
void *memory_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns the array `items` of `count` items, moved if need be, with a zeroed one after them. */
void *memory_extend(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns what another allocator gave, unless that is NULL. */
void *memory_check(void *allocated) __attribute__((returns_nonnull));

#endif
