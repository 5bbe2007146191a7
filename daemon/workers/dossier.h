/*
 * All that a worker needs to judge one submission, as one sealed file: the input of TASK_JUDGE.
 * A worker so sees no test but the one at hand.
 */
#ifndef WORKERS_DOSSIER_H
#define WORKERS_DOSSIER_H

#include "workers/comparison.h"

/* A stretch of a file, which is borrowed. */
struct extent {
    int fd;
    uint64_t offset;
    uint64_t length;
};

enum dossier_part {
    DOSSIER_INPUT,
    DOSSIER_EXPECTED,
    DOSSIER_SUBMITTED,
    DOSSIER_PART_COUNT
};

/* It points into the file's bytes. */
struct dossier {
    struct comparison comparison;
    struct graderd_bytes parts[DOSSIER_PART_COUNT];
};

/* Blocks, and returns a sealed file in memory, or -1 with errno. */
int dossier_make(const struct comparison *comparison,
                 const struct extent parts[DOSSIER_PART_COUNT]);

/* Fails if the bytes aren't a whole dossier. */
bool dossier_open(struct graderd_bytes file, struct dossier *dossier);

#endif
