/*
 * The folders below a root that other people can write to. The root is the administrator's and
 * may be a symbolic link. Below it no link is ever followed, so nothing leads out of the tree.
 */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/sync.h"
#include "lib/error.h"

#include <sys/stat.h>

/* In the outbox, done and failed, what starts with this isn't finished. */
#define TREE_STAGED_PREFIX ".graderd-"

/* A tree and the one folder in it that is open. Start with tree_at; end with tree_close. */
struct tree {
    const char *root; /* borrowed */
    char *folder;
    int fd;
    dev_t device; /* of that folder; or 0 */
};

struct tree tree_at(const char *root);

/*
 * Opens `folder`, which is relative to the root, or "" for the root. The descriptor is the
 * tree's, and lasts until another folder is entered. Entering the same one again costs nothing.
 */
int tree_enter(struct tree *tree, const char *folder, struct error *error);

/* Like tree_enter. Given `changes`, it makes what is missing, the root too, and adds to them. */
int tree_make(struct tree *tree, const char *folder, struct sync_set *changes, struct error *error);

/* Closes the open folder. The tree can be entered again. */
void tree_close(struct tree *tree);

/* Makes the folder at the absolute `path`, and those above it, following links. */
bool tree_make_root(const char *path, mode_t mode, struct sync_set *changes, struct error *error);

/* Opens the regular file at `path` below `root`, for reading. */
int tree_open_file(const char *root, const char *path, struct stat *status, struct error *error);

/* Whether there is anything at `path` below `root`. If not, errno says why. */
bool tree_look(const char *root, const char *path, struct stat *status);

struct tree_item {
    int folder_fd;
    const char *folder; /* relative to the root */
    const char *name;
    const struct stat *status;
};

/* For a folder, returns whether to go into it. */
typedef bool tree_visitor(const struct tree_item *item, void *context);

/*
 * Visits all that is below `folder`. It goes on past a folder that it can't read, and then
 * fails with the first such error. A folder that isn't there counts as empty.
 */
bool tree_walk(const char *root, const char *folder, tree_visitor *visit, void *context,
               struct error *error);

#endif
