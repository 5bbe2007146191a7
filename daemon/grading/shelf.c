#include "grading/shelf.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAGED_PREFIX SPOOL_STAGED_PREFIX "grades-"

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

const char *shelf_staged_for(const char *name)
{
    return text_starts_with(name, STAGED_PREFIX) ? name + strlen(STAGED_PREFIX) : NULL;
}

bool shelf_open(struct shelf *shelf, const char *outbox, const char *path, bool make,
                struct error *error)
{
    *shelf = (struct shelf){.tree = tree_at(outbox), .path = path_join(outbox, path)};
    shelf->fd = make ? tree_make(&shelf->tree, path, &shelf->changes, error)
                     : tree_enter(&shelf->tree, path, error);
    return shelf->fd >= 0 || (!make && error_is_absence(error));
}

int shelf_stage(struct shelf *shelf, const char *name, struct error *error)
{
    struct staged_name staged = staged_name(name);
    unlinkat(shelf->fd, staged.text, 0);
    int fd = openat(shelf->fd, staged.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0) {
        error_system(error, "can't write %s/%s", shelf->path, name);
    }
    return fd;
}

void shelf_keep(struct shelf *shelf, const char *name, int fd)
{
    shelf->staged = memory_extend(shelf->staged, shelf->staged_count, sizeof(char *));
    shelf->staged[shelf->staged_count++] = text_copy(name);
    sync_add(&shelf->changes, fd);
    file_close(&fd);
}

void shelf_drop(struct shelf *shelf, const char *name, int fd)
{
    unlinkat(shelf->fd, staged_name(name).text, 0);
    file_close(&fd);
}

bool shelf_has_same(const struct shelf *shelf, const char *name, int fd)
{
    struct stat status;
    bool same = false;
    int old = file_open_regular(shelf->fd, name, &status);
    bool compared = old >= 0 && lseek(fd, 0, SEEK_SET) == 0 && file_compare(old, fd, &same);
    file_close(&old);
    return compared && same;
}

bool shelf_remove(struct shelf *shelf, const char *name, struct error *error)
{
    struct staged_name staged = staged_name(name);
    const char *names[] = {staged.text, name};
    for (size_t i = 0; shelf->fd >= 0 && i < COUNT_OF(names); i++) {
        if (unlinkat(shelf->fd, names[i], 0) == 0) {
            sync_add(&shelf->changes, shelf->fd);
        } else if (errno != ENOENT && errno != EISDIR) {
            return error_system(error, "can't remove %s/%s", shelf->path, names[i]);
        }
    }
    return true;
}

bool shelf_commit(struct shelf *shelf, struct error *error)
{
    if (!sync_flush(&shelf->changes, error)) {
        return false;
    }
    if (shelf->staged_count == 0) {
        return true;
    }
    for (; shelf->placed_count < shelf->staged_count; shelf->placed_count++) {
        const char *name = shelf->staged[shelf->placed_count];
        if (renameat(shelf->fd, staged_name(name).text, shelf->fd, name) != 0) {
            return error_system(error, "can't replace %s/%s", shelf->path, name);
        }
    }
    sync_add(&shelf->changes, shelf->fd);
    return sync_flush(&shelf->changes, error);
}

void shelf_close(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->staged_count; i++) {
        if (i >= shelf->placed_count) {
            shelf_drop(shelf, shelf->staged[i], -1);
        }
        free(shelf->staged[i]);
    }
    struct error unused;
    sync_flush(&shelf->changes, &unused);
    free(shelf->staged);
    free(shelf->path);
    tree_close(&shelf->tree);
}
