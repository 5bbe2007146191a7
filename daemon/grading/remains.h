/* The files outside the ledger that an erasure takes with it. No symbolic link is followed. */
#ifndef GRADING_REMAINS_H
#define GRADING_REMAINS_H

#include "config/config.h"
#include "grading/ledger/erasure.h"

struct remnant {
    const char *root;
    const char *path; /* below the root */
    bool is_folder;
};

/* Start with `{0}`; end by freeing `items`. The rest lives in the erasure's arena. */
struct remains {
    struct remnant *items; /* a folder comes before what is in it */
    size_t count;
    size_t unread_count; /* of failed or damaged files, which may be anybody's */
};

bool remains_find(struct remains *remains, struct erasure *erasure, const struct config *config,
                  struct error *error);

/* Returns once they are gone from the disk. A folder that has gained a file since stays. */
bool remains_remove(const struct remains *remains, struct error *error);

#endif
