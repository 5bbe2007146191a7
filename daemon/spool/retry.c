#include "spool/retry.h"

#include "base/path.h"
#include "lib/text.h"
#include "spool/batch.h"
#include "spool/naming.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct retry {
    struct site site;
    const char *path;
    const char *name;
    char *hidden; /* the same every time, so that a second try clears up after a crash */
};

/* Across filesystems. A crash leaves the file in both places, never in neither. */
static char *copy_in(struct retry *retry, int failed, int inbox, struct error *error)
{
    struct stat status;
    unlinkat(inbox, retry->hidden, 0);
    int original = file_open_regular(failed, retry->name, &status);
    int copy = original >= 0 ? file_clone(original, inbox, retry->hidden) : -1;
    file_close(&original);
    bool synced = copy >= 0 && fsync(copy) == 0;
    char *name = synced ? naming_move(inbox, retry->hidden, inbox, retry->name, "") : NULL;
    if (name == NULL) {
        error_system(error, "can't copy %s to the inbox", retry->path);
        file_close(&copy);
        unlinkat(inbox, retry->hidden, 0);
        return NULL;
    }
    sync_add(&retry->site.changes, inbox);
    if (!sync_flush(&retry->site.changes, error) ||
        (unlinkat(failed, retry->name, 0) != 0 &&
         !error_system(error, "%s is in the inbox, but also still in failed", retry->path))) {
        text_replace(&name, NULL);
    }
    /* Only now may the daemon take it: while the original was in failed, its name was taken. */
    file_close(&copy);
    return name;
}

/* Makes what is missing of `folder` for the owner of `model`, who may not be the one running. */
static int make_inbox_folder(struct site *site, const char *folder, const struct stat *model,
                             struct error *error)
{
    struct tree *inbox = &site->trees[FOLDER_INBOX];
    int fd = tree_enter(inbox, folder, error);
    if (fd >= 0 || error->code != ENOENT) {
        return fd;
    }
    char *above = path_folder(folder);
    bool has_parent = *folder == '\0' || make_inbox_folder(site, above, model, error) >= 0;
    free(above);
    fd = has_parent ? tree_make(inbox, folder, &site->changes, error) : -1;
    /* Only root may give a folder away, and some shares refuse even root. */
    if (fd >= 0 && fchown(fd, model->st_uid, model->st_gid) == 0) {
        sync_add(&site->changes, fd);
    }
    return fd;
}

/* The daemon made the folder in failed, so whoever owns that must be able to move the file on. */
static int enter_inbox(struct retry *retry, int failed, struct error *error)
{
    struct stat model;
    if (fstat(failed, &model) != 0) {
        error_system(error, "can't look at the folder of %s", retry->path);
        return -1;
    }
    char *folder = path_folder(retry->path);
    int inbox = make_inbox_folder(&retry->site, folder, &model, error);
    free(folder);
    return inbox;
}

static char *move_in(struct retry *retry, struct error *error)
{
    int failed = site_enter(&retry->site, FOLDER_FAILED, retry->path, false, error);
    int inbox = failed >= 0 ? enter_inbox(retry, failed, error) : -1;
    if (inbox < 0) {
        return NULL;
    }
    char *name = naming_move(failed, retry->name, inbox, retry->name, "");
    if (name == NULL && errno == EXDEV) {
        name = copy_in(retry, failed, inbox, error);
    } else if (name == NULL) {
        error_system(error, "can't move %s to the inbox", retry->path);
    }
    sync_add(&retry->site.changes, inbox);
    sync_add(&retry->site.changes, failed);
    return name;
}

/* The .err must be out of the way before the daemon sees the file, and back if the move fails. */
static char *move_in_without_reason(struct retry *retry, struct error *error)
{
    int outbox = site_enter(&retry->site, FOLDER_OUTBOX, retry->path, false, error);
    if (outbox < 0) {
        return error->code == ENOENT ? move_in(retry, error) : NULL;
    }
    char *reason = text_format("%s." RESULT_ERROR, retry->name);
    char *name = NULL;
    if (renameat(outbox, reason, outbox, retry->hidden) != 0 && errno != ENOENT &&
        errno != ENAMETOOLONG) {
        error_system(error, "can't remove %s." RESULT_ERROR " from the outbox", retry->path);
    } else if ((name = move_in(retry, error)) != NULL) {
        unlinkat(outbox, retry->hidden, 0);
    } else {
        file_rename_new(outbox, retry->hidden, outbox, reason);
    }
    sync_add(&retry->site.changes, outbox);
    free(reason);
    return name;
}

char *retry_file(const struct config *config, const char *path, struct error *error)
{
    struct retry retry = {.site = site_at(config->folders), .path = path, .name = path_name(path)};
    retry.hidden = text_format(TREE_STAGED_PREFIX "retry-%016" PRIx64,
                               text_hash(retry.name, strlen(retry.name)));
    char *name = move_in_without_reason(&retry, error);
    struct error later;
    bool synced = sync_flush(&retry.site.changes, name != NULL ? error : &later);
    char *folder = path_folder(path);
    char *moved = name != NULL && synced ? path_join(folder, name) : NULL;
    free(folder);
    free(name);
    free(retry.hidden);
    site_close(&retry.site);
    return moved;
}
