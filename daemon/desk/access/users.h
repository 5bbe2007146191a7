/* `graderd user`. */
#ifndef DESK_ACCESS_USERS_H
#define DESK_ACCESS_USERS_H

#include "config/config.h"

enum {
    PASSWORD_LIMIT = 1000 /* bytes */
};

/* Each of `rights` is "teacher=FOLDER" or "marker=FOLDER", and they end with NULL. */
bool users_add(const struct config *config, char *name, char *const *rights, struct error *error);
bool users_list(const struct config *config, struct error *error);
bool users_remove(const struct config *config, char *name, struct error *error);

#endif
