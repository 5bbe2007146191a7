/* They are staged beside the archive, where the daemon is sure to be able to write. */
#include "spool/members.h"

#include "base/path.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct batch_name staged_name(const struct item *item, size_t index)
{
    struct batch_name name;
    snprintf(name.text, sizeof name.text, TREE_STAGED_PREFIX "%s.%zu", item->claim_name, index);
    return name;
}

static bool fail(const struct site *site, const struct item *item, size_t index,
                 struct error *error)
{
    return error_system(error, "can't write %s/%s", site->trees[FOLDER_INBOX].root,
                        item->members[index]);
}

bool members_stage(struct site *site, const struct item *item, struct error *error)
{
    const struct result *result = item->job->result;
    bool good = true;
    for (size_t i = 0; good && i < item->member_count; i++) {
        /* Its own folder must be on disk before it is. If that can't be made, it does without. */
        site_enter(site, FOLDER_INBOX, item->members[i], true, error);
        int folder = site_enter(site, FOLDER_INBOX, item->path, false, error);
        if (folder < 0) {
            return false;
        }
        int fd = openat(folder, staged_name(item, i).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        0666);
        good = (fd >= 0 && bundle_write(&result->files, result->members[i].suffix, fd)) ||
               fail(site, item, i, error);
        if (good) {
            futimens(fd, (struct timespec[]){{.tv_nsec = UTIME_OMIT},
                                             {.tv_sec = result->members[i].modified}});
            sync_add(&site->changes, fd);
            sync_add(&site->changes, folder);
        }
        file_close(&fd);
    }
    return good;
}

/* Returns the path that it got; or NULL with errno. */
static char *move(struct site *site, int from, const char *staged, struct tree *inbox,
                  const char *folder, const char *name)
{
    struct error error;
    int to = tree_make(inbox, folder, &site->changes, &error);
    errno = to < 0 ? error.code : 0;
    char *given = to >= 0 ? naming_move(from, staged, to, name, "") : NULL;
    if (given == NULL) {
        return NULL;
    }
    sync_add(&site->changes, from);
    sync_add(&site->changes, to);
    char *path = path_join(folder, given);
    free(given);
    return path;
}

static bool publish(struct site *site, const struct item *item, size_t index, int from,
                    struct tree *inbox, struct error *error)
{
    const char *name = path_name(item->members[index]);
    char *own_folder = arena_take_text(item->arena, path_folder(item->members[index]));
    char *path = move(site, from, staged_name(item, index).text, inbox, own_folder, name);
    /* A file or a link may be in its folder's way. To wait for that would hold up all others. */
    if (path == NULL && errno != EIO && !error_is_shortage(&(struct error){.code = errno})) {
        path = move(site, from, staged_name(item, index).text, inbox,
                    arena_take_text(item->arena, path_folder(item->path)), name);
    }
    if (path != NULL && item->job != NULL) {
        buffer_append(&item->job->member_paths, path, strlen(path) + 1);
    }
    bool good = path != NULL || fail(site, item, index, error);
    free(path);
    return good;
}

/* A member that is no longer staged was published before a crash, or was never written. */
static bool unstage(struct site *site, const struct item *item, bool publishes, struct error *error)
{
    if (item->member_count == 0) {
        return true;
    }
    int folder = site_enter(site, FOLDER_INBOX, item->path, false, error);
    if (folder < 0) {
        return error_is_absence(error);
    }
    struct tree inbox = tree_at(site->trees[FOLDER_INBOX].root);
    bool good = true;
    for (size_t i = 0; good && i < item->member_count; i++) {
        struct stat status;
        if (fstatat(folder, staged_name(item, i).text, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            good = errno == ENOENT || fail(site, item, i, error);
        } else if (publishes) {
            good = publish(site, item, i, folder, &inbox, error);
        } else {
            good =
                unlinkat(folder, staged_name(item, i).text, 0) == 0 || fail(site, item, i, error);
            sync_add(&site->changes, folder);
        }
    }
    tree_close(&inbox);
    return good;
}

bool members_publish(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, true, error);
}

bool members_discard(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, false, error);
}
