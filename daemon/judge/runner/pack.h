/*
 * Files with their paths, as one run of bytes: a problem, a program's sources, or what a compiler
 * made of them. Only regular files are ever in one, so no link or device can leave a box.
 *
 * Version 1 is the line "graderd pack 1" and then, as codec.h writes them: each file's path, the
 * place from 1 of an earlier one with the same bytes or else 0 and its own; and an empty path.
 */
#ifndef JUDGE_RUNNER_PACK_H
#define JUDGE_RUNNER_PACK_H

#include "lib/error.h"
#include "lib/records/codec.h"

struct packed {
    const char *path;
    struct bytes bytes; /* followed by a NUL, unless they are a whole file's mapping */
};

/* It borrows its paths and bytes. `{0}` is an empty one. */
struct pack {
    struct packed *items;
    size_t count;
};

void pack_add(struct pack *pack, const char *path, struct bytes bytes, struct arena *arena);

/* The last with this path; its `data` is NULL if there is none. */
struct bytes pack_find(struct pack pack, const char *path);

/* Those below a folder, with their paths from there. */
struct pack pack_below(struct pack pack, const char *folder, struct arena *arena);

/* By path, byte by byte. */
void pack_sort(struct pack pack);

/* Files whose bytes lie at one address are written once. Fails with errno. */
bool pack_write(struct pack pack, int fd);

/* The same in a sealed file in memory; or -1 with errno. */
int pack_seal(struct pack pack);

/* It points into the bytes. */
bool pack_read(struct bytes bytes, struct arena *arena, struct pack *pack, struct error *error);

/* Maps all of any file. Fails with errno. */
bool pack_map(int fd, struct bytes *mapping);
void pack_unmap(struct bytes *mapping);

#endif
