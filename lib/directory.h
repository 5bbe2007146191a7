/* Finds what was filed under a name, whatever the name's case or leading zeros. */
#ifndef LIB_DIRECTORY_H
#define LIB_DIRECTORY_H

#include "lib/arena.h"

struct listing {
    const char *name; /* as it was filed */
    void *item;
    struct listing *next; /* filed earlier */
};

/* Start with `{.arena = ...}`; end with directory_close. */
struct directory {
    struct arena *arena;
    void *tree;
};

/* Borrows the name. */
void directory_add(struct directory *directory, const char *name, void *item);

/* The latest under this name or one like it, or NULL. */
const struct listing *directory_find(const struct directory *directory, const char *name);

/* The latest under this very name, or NULL. */
const struct listing *directory_find_exactly(const struct directory *directory, const char *name);

/* The latest under this very name, else under one like it; or NULL. */
const struct listing *directory_find_closest(const struct directory *directory, const char *name);

void directory_close(struct directory *directory);

#endif
