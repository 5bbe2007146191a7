/* Paths as text. Whatever comes back as `char *` is the caller's to free. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

/* "folder/name". Either may be empty, and then the other stands alone. */
char *path_join(const char *folder, const char *name);

/* What follows the last slash; a pointer into `path`. */
const char *path_name(const char *path);

/* What precedes the last slash: "" for a plain name, and "/" for "/name". */
char *path_folder(const char *path);

/*
 * `path` made absolute, from `base` or, if that is NULL, the current folder. Symbolic links, "."
 * and ".." are resolved as far as the path exists, so that two results can be compared.
 */
char *path_resolve(const char *base, const char *path);

/* What is left of `path` below `folder`, "" if they are equal, or NULL if it lies elsewhere. */
const char *path_below(const char *folder, const char *path);

/* Whether `path` is names joined by single slashes, none of them "." or "..". */
bool path_is_plain(const char *path);

/* Whether it is plain, and none of its names starts with a dot. */
bool path_is_visible(const char *path);

#endif
