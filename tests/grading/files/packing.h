/* Makes ZIP archives for tests. */
#ifndef FILES_PACKING_H
#define FILES_PACKING_H

#include "grading/records/actions.h"

/* The archive is made from the rest, each a struct packed. `options` are libarchive's, or "". */
#define pack(path, options, ...) pack_all(path, options, (struct packed[]){__VA_ARGS__, {0}})

struct packed {
    const char *name;
    const char *text; /* or else one of the next three */
    const char *file;
    const char *link;
    size_t zeros;
    size_t copies; /* whose names start with a number, in place of one */
};

void pack_all(const char *path, const char *options, const struct packed *members);

#endif
