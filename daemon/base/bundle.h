/*
 * The files that one job gives, while they are gathered: pieces that arrive in any order, each
 * for the file with a certain suffix. A small bundle stays in memory, and a large one goes to a
 * scratch file, so the memory that a job takes doesn't depend on its output.
 */
#ifndef BASE_BUNDLE_H
#define BASE_BUNDLE_H

#include "lib/buffer.h"
#include "lib/error.h"

#include <stdint.h>

enum {
    BUNDLE_SUFFIX_LIMIT = 32
};

struct bundle_piece {
    char suffix[BUNDLE_SUFFIX_LIMIT + 1];
    uint32_t rank;
    uint64_t offset;
    uint64_t length;
};

/* Start with bundle_in; end with bundle_free. */
struct bundle {
    const char *scratch_folder; /* borrowed */
    struct bundle_piece *pieces;
    size_t piece_count;
    uint64_t size; /* all that was ever added */
    struct buffer memory;
    int scratch;       /* or -1 */
    int scratch_errno; /* why bytes are being dropped, or 0 */
};

struct bundle bundle_in(const char *scratch_folder);
void bundle_free(struct bundle *bundle);

/*
 * Adds bytes to the file `suffix`. A file's pieces are joined by rank, then as they came. If the
 * scratch file can't be written, bytes are only counted from then on, and bundle_seal fails.
 */
void bundle_add(struct bundle *bundle, const char *suffix, uint32_t rank, const void *data,
                size_t length);

/* Adds all that is in a regular file. Fails with errno. */
bool bundle_add_file(struct bundle *bundle, const char *suffix, int fd);

/* Gives a sealed bundle's file other contents. Seal it again afterwards. */
void bundle_replace(struct bundle *bundle, const char *suffix, const void *data, size_t length);

/* Forgets the pieces of one rank. */
void bundle_drop(struct bundle *bundle, uint32_t rank);

/* Ends the adding, and sorts the pieces by suffix, for the functions below. */
bool bundle_seal(struct bundle *bundle, struct error *error);

/* The suffix that follows `suffix` in the bundle, the first for "", or NULL after the last. */
const char *bundle_next(const struct bundle *bundle, const char *suffix);

uint64_t bundle_length(const struct bundle *bundle, const char *suffix);

/* Writes the file `suffix`, which is empty if nothing was added to it. Fails with errno. */
bool bundle_write(const struct bundle *bundle, const char *suffix, int fd);

#endif
