/* The finished inputs below one folder, each with the results that it has in the outbox. */
#ifndef SPOOL_INVENTORY_H
#define SPOOL_INVENTORY_H

#include "config/config.h"

#include <sys/stat.h>

struct filed_input {
    char *path;
    enum config_folder home; /* done or failed */
    char **suffixes;
    size_t suffix_count;
};

/* `{0}` is empty. */
struct inventory {
    struct filed_input *inputs; /* in order of their paths */
    size_t count;
};

/* It blocks. Call inventory_free either way. */
bool inventory_take(struct inventory *inventory, const struct config *config, const char *folder,
                    struct error *error);

void inventory_free(struct inventory *inventory);

/*
 * The path, relative to done or failed, of the last file that was dropped as `path`: the file
 * itself, or its highest numbered namesake. For the caller to free; NULL if there is none.
 */
char *inventory_find_latest(const struct config *config, const char *path,
                            enum config_folder *home);

/* Opens a regular file below one of the folders, following no link. */
int inventory_open(const struct config *config, enum config_folder tree, const char *path,
                   struct stat *status, struct error *error);

#endif
