#include "grading/store/staged_files.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STAGED_PREFIX TREE_STAGED_PREFIX "grades-"

/* It is the same each time, so the next run meets what a crash has left. */
struct staged_name {
    char text[NAME_MAX + 1];
};

static struct staged_name staged_name(const char *name)
{
    struct staged_name staged;
    snprintf(staged.text, sizeof staged.text, STAGED_PREFIX "%s", name);
    return staged;
}

bool staged_open(struct staged_files *files, const char *root, const char *path, bool make,
                 struct error *error)
{
    *files = (struct staged_files){.tree = tree_at(root), .mode = DEFFILEMODE};
    files->path = arena_take_text(&files->arena, path_join(root, path));
    files->fd = make ? tree_make(&files->tree, path, &files->changes, error)
                     : tree_enter(&files->tree, path, error);
    return files->fd >= 0 || (!make && error_is_absence(error));
}

int staged_stage(struct staged_files *files, const char *name, struct error *error)
{
    struct staged_name staged = staged_name(name);
    unlinkat(files->fd, staged.text, 0);
    int fd = openat(files->fd, staged.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, files->mode);
    if (fd < 0) {
        error_system(error, "can't write %s/%s", files->path, name);
    }
    return fd;
}

void staged_keep(struct staged_files *files, const char *name, int fd)
{
    files->staged = arena_extend(&files->arena, files->staged, files->staged_count, sizeof(char *));
    files->staged[files->staged_count++] = arena_copy_text(&files->arena, name);
    sync_add(&files->changes, fd);
    file_close(&fd);
}

void staged_drop(struct staged_files *files, const char *name, int fd)
{
    unlinkat(files->fd, staged_name(name).text, 0);
    file_close(&fd);
}

bool staged_has_same(const struct staged_files *files, const char *name, int fd)
{
    struct stat status;
    bool same = false;
    int old = file_open_regular(files->fd, name, &status);
    bool compared = old >= 0 && lseek(fd, 0, SEEK_SET) == 0 && file_compare(old, fd, &same);
    file_close(&old);
    return compared && same;
}

bool staged_remove(struct staged_files *files, const char *name, struct error *error)
{
    if (files->fd >= 0 && unlinkat(files->fd, name, 0) == 0) {
        sync_add(&files->changes, files->fd);
        return true;
    }
    return files->fd < 0 || errno == ENOENT || errno == EISDIR ||
           error_system(error, "can't remove %s/%s", files->path, name);
}

void staged_clear(const struct staged_files *files)
{
    DIR *listing = files->fd >= 0 ? fdopendir(openat(files->fd, ".", O_RDONLY | O_CLOEXEC)) : NULL;
    for (const struct dirent *next = NULL; listing != NULL && (next = readdir(listing)) != NULL;) {
        if (text_starts_with(next->d_name, STAGED_PREFIX)) {
            unlinkat(files->fd, next->d_name, 0);
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
}

bool staged_commit(struct staged_files *files, struct error *error)
{
    if (!sync_flush(&files->changes, error)) {
        return false;
    }
    if (files->staged_count == 0) {
        return true;
    }
    for (size_t i = 0; i < files->staged_count; i++) {
        const char *name = files->staged[i];
        if (renameat(files->fd, staged_name(name).text, files->fd, name) != 0) {
            return error_system(error, "can't replace %s/%s", files->path, name);
        }
    }
    files->staged_count = 0;
    sync_add(&files->changes, files->fd);
    return sync_flush(&files->changes, error);
}

void staged_close(struct staged_files *files)
{
    for (size_t i = 0; i < files->staged_count; i++) {
        staged_drop(files, files->staged[i], -1);
    }
    struct error unused;
    sync_flush(&files->changes, &unused);
    arena_free(&files->arena);
    tree_close(&files->tree);
}

bool staged_save(const char *root, const char *path, mode_t mode, staged_writer *write,
                 const void *context, struct error *error)
{
    struct staged_files files;
    char *folder = path_folder(path);
    bool good = staged_open(&files, root, folder, true, error);
    files.mode = mode;
    int fd = good ? staged_stage(&files, path_name(path), error) : -1;
    good = fd >= 0 && (write(fd, context) || error_system(error, "can't write %s/%s", root, path));
    if (fd >= 0) {
        (good ? staged_keep : staged_drop)(&files, path_name(path), fd);
    }
    good = good && staged_commit(&files, error);
    staged_close(&files);
    free(folder);
    return good;
}
