#include "base/tree.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC,
    WALK_DEPTH_LIMIT = 128 /* each level holds a descriptor */
};

struct tree tree_at(const char *root)
{
    return (struct tree){.root = root, .fd = -1};
}

void tree_close(struct tree *tree)
{
    file_close(&tree->fd);
    text_replace(&tree->folder, NULL);
}

/* Opens the folder `name`, and makes it first if it is missing and there are `changes`. */
static int open_child(int parent, const char *name, mode_t mode, struct sync_set *changes)
{
    int fd = openat(parent, name, FOLDER_FLAGS | O_NOFOLLOW);
    if (fd >= 0 || errno != ENOENT || changes == NULL) {
        return fd;
    }
    if (mkdirat(parent, name, mode) != 0 && errno != EEXIST) {
        return -1;
    }
    sync_add(changes, parent);
    return openat(parent, name, FOLDER_FLAGS | O_NOFOLLOW);
}

bool tree_make_root(const char *path, mode_t mode, struct sync_set *changes, struct error *error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        errno = ENOTDIR;
        return S_ISDIR(status.st_mode) || error_system(error, "can't use %s", path);
    }
    if (errno != ENOENT || path[0] != '/') {
        return error_system(error, "can't use %s", path);
    }
    char *above = path_folder(path);
    bool made = tree_make_root(above, 0777, changes, error);
    if (made) {
        int parent = open(above, FOLDER_FLAGS);
        int fd = parent >= 0 ? open_child(parent, path_name(path), mode, changes) : -1;
        made = fd >= 0 || error_system(error, "can't make %s", path);
        file_close(&fd);
        file_close(&parent);
    }
    free(above);
    return made;
}

static void explain(const struct tree *tree, const char *folder, int parent, const char *name,
                    struct error *error)
{
    int cause = errno;
    struct stat status;
    char *path = path_join(tree->root, folder);
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode)) {
        error_set(error, "can't use %s: \"%s\" is a symbolic link, and none is followed", path,
                  name);
        error->code = ELOOP;
    } else {
        errno = cause;
        error_system(error, "can't use %s", path);
    }
    free(path);
}

int tree_make(struct tree *tree, const char *folder, struct sync_set *changes, struct error *error)
{
    if (tree->folder != NULL && text_equal(tree->folder, folder)) {
        return tree->fd;
    }
    tree_close(tree);
    int fd = open(tree->root, FOLDER_FLAGS);
    if (fd < 0 && errno == ENOENT && changes != NULL) {
        if (!tree_make_root(tree->root, 0777, changes, error)) {
            return -1;
        }
        fd = open(tree->root, FOLDER_FLAGS);
    }
    if (fd < 0) {
        error_system(error, "can't use %s", tree->root);
        return -1;
    }
    char *names = text_copy(folder);
    for (char *rest = names; fd >= 0 && rest != NULL && *rest != '\0';) {
        const char *name = strsep(&rest, "/");
        int child = open_child(fd, name, 0777, changes);
        if (child < 0) {
            explain(tree, folder, fd, name, error);
        }
        file_close(&fd);
        fd = child;
    }
    free(names);
    struct stat status;
    tree->device = fd >= 0 && fstat(fd, &status) == 0 ? status.st_dev : 0;
    tree->fd = fd;
    tree->folder = fd >= 0 ? text_copy(folder) : NULL;
    return fd;
}

int tree_enter(struct tree *tree, const char *folder, struct error *error)
{
    return tree_make(tree, folder, NULL, error);
}

static int enter_above(struct tree *tree, const char *path, struct error *error)
{
    char *folder = path_folder(path);
    int fd = tree_enter(tree, folder, error);
    free(folder);
    return fd;
}

int tree_open_file(const char *root, const char *path, struct stat *status, struct error *error)
{
    struct tree tree = tree_at(root);
    int folder = enter_above(&tree, path, error);
    int fd = folder >= 0 ? file_open_regular(folder, path_name(path), status) : -1;
    if (folder >= 0 && fd < 0) {
        error_system(error, "can't read %s/%s", root, path);
    }
    tree_close(&tree);
    return fd;
}

bool tree_look(const char *root, const char *path, struct stat *status)
{
    struct error error = {0};
    struct tree tree = tree_at(root);
    int folder = enter_above(&tree, path, &error);
    errno = error.code;
    bool is_there =
        folder >= 0 && fstatat(folder, path_name(path), status, AT_SYMLINK_NOFOLLOW) == 0;
    tree_close(&tree);
    return is_there;
}

struct walk {
    const char *root;
    tree_visitor *visit;
    void *context;
    struct error *error;
    bool whole;
};

static void walk_folder(struct walk *walk, int parent, const char *name, const char *folder,
                        int depth)
{
    errno = ELOOP;
    int fd = depth < WALK_DEPTH_LIMIT ? open_child(parent, name, 0, NULL) : -1;
    DIR *listing = fd >= 0 ? fdopendir(fd) : NULL;
    if (listing == NULL) {
        if (errno != ENOENT && walk->whole) {
            walk->whole = error_system(walk->error, "can't read %s/%s", walk->root, folder);
        }
        file_close(&fd);
        return;
    }
    for (struct dirent *next = readdir(listing); next != NULL; next = readdir(listing)) {
        struct stat status;
        if (!path_is_plain(next->d_name) ||
            fstatat(fd, next->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        struct tree_item item = {fd, folder, next->d_name, &status};
        if (walk->visit(&item, walk->context) && S_ISDIR(status.st_mode)) {
            char *below = path_join(folder, next->d_name);
            walk_folder(walk, fd, next->d_name, below, depth + 1);
            free(below);
        }
    }
    closedir(listing);
}

bool tree_walk(const char *root, const char *folder, tree_visitor *visit, void *context,
               struct error *error)
{
    struct tree tree = tree_at(root);
    int fd = tree_enter(&tree, folder, error);
    if (fd < 0) {
        return error->code == ENOENT;
    }
    struct walk walk = {root, visit, context, error, true};
    walk_folder(&walk, fd, ".", folder, 0);
    tree_close(&tree);
    return walk.whole;
}
