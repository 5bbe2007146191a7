#include "spool/claims.h"

#include "base/log.h"
#include "base/path.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STATE_CLAIMS "claims"
#define INBOX_CLAIMS ".graderd"
#define RESCUE_FOLDER "recovered"

static size_t count_levels(const struct item *item)
{
    size_t levels = 2;
    for (const char *next = item->path; *next != '\0'; next++) {
        levels += *next == '/';
    }
    return levels;
}

static int enter_claims(struct site *site, const struct item *item, bool make, struct error *error)
{
    struct tree *tree = item->claim_level == 0 ? &site->trees[FOLDER_STATE] : &site->inbox_claims;
    size_t length = 0;
    for (size_t level = 1; level < item->claim_level; level++) {
        length += strcspn(item->path + length, "/") + 1;
    }
    char *folder = text_format("%.*s%s", (int)length, item->path,
                               item->claim_level == 0 ? STATE_CLAIMS : INBOX_CLAIMS);
    bool entered = tree->folder != NULL && text_equal(tree->folder, folder);
    int fd = tree_make(tree, folder, make ? &site->changes : NULL, error);
    struct stat status;
    if (make && !entered && fd >= 0 && fstat(fd, &status) == 0 && (status.st_mode & 0077) != 0) {
        fchmod(fd, 0700); /* it mustn't inherit the inbox's readers */
    }
    free(folder);
    return fd;
}

/* An input that is no longer there is no failure: its job is simply dropped. */
static bool drop_if_gone(struct item *item, const struct error *error)
{
    if (error_is_absence(error)) {
        item->step = STEP_DROPPED;
    }
    return error_is_absence(error);
}

/* Returns the input's folder, if the input is still the file that was solved. Else ENOENT. */
static int find_input(struct site *site, const struct item *item, struct error *error)
{
    int folder = site_enter(site, FOLDER_INBOX, item->path, false, error);
    struct stat status;
    if (folder < 0) {
        return -1;
    }
    if (fstatat(folder, path_name(item->path), &status, AT_SYMLINK_NOFOLLOW) == 0) {
        if (file_is_unchanged(&item->job->identity, &status)) {
            return folder;
        }
        errno = ENOENT;
    }
    error_system(error, "can't look at %s/%s", site->trees[FOLDER_INBOX].root, item->path);
    return -1;
}

static bool fail_to_file(const struct site *site, const struct item *item, struct error *error)
{
    return error_system(error, "can't write %s/%s", site->trees[batch_home(item)].root,
                        item->final_path);
}

static bool fail_to_move(const struct site *site, const struct item *item, struct error *error)
{
    return error_system(error, "can't move %s/%s", site->trees[FOLDER_INBOX].root, item->path);
}

bool claims_prepare(struct site *site, struct item *item, struct error *error)
{
    int inbox = find_input(site, item, error);
    if (inbox < 0) {
        return drop_if_gone(item, error);
    }
    if (!sync_covers(&site->changes, site->trees[FOLDER_INBOX].device)) {
        struct stat status;
        int fd = file_open_regular(inbox, path_name(item->path), &status);
        if (fd < 0) {
            fail_to_move(site, item, error);
            return drop_if_gone(item, error);
        }
        sync_add(&site->changes, fd);
        file_close(&fd);
    }

    /* Finding this out after the claim would hold up every other job. */
    int home = site_enter(site, batch_home(item), item->final_path, true, error);
    return home >= 0 &&
           (faccessat(home, ".", W_OK | X_OK, AT_EACCESS) == 0 || fail_to_file(site, item, error));
}

bool claims_take(struct site *site, struct item *item, struct error *error)
{
    int inbox = find_input(site, item, error);
    if (inbox < 0) {
        return drop_if_gone(item, error);
    }
    for (item->claim_level = 0; item->claim_level < count_levels(item); item->claim_level++) {
        int claims = enter_claims(site, item, true, error);
        if (claims < 0) {
            return false;
        }
        if (file_rename_new(inbox, path_name(item->path), claims, item->claim_name)) {
            site_note(site, FOLDER_INBOX, inbox);
            item->step = STEP_CLAIMED;
            return true;
        }
        fail_to_move(site, item, error);
        if (error->code != EXDEV) {
            break;
        }
    }
    return drop_if_gone(item, error);
}

/* Sets `*exists`, and fails if that can't be told. `folder` may be -1, with `error` set. */
static bool check_exists(int folder, const char *name, bool *exists, struct error *error)
{
    struct stat status;
    *exists = folder >= 0 && fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (folder >= 0 && !*exists) {
        error_system(error, "can't look for %s", name);
    }
    return *exists || error_is_absence(error) || error->code == ENAMETOOLONG;
}

bool claims_locate(struct site *site, struct item *item, struct error *error)
{
    bool exists = false;
    for (item->claim_level = 0; item->claim_level < count_levels(item); item->claim_level++) {
        int claims = enter_claims(site, item, false, error);
        if (!check_exists(claims, item->claim_name, &exists, error)) {
            return false;
        }
        if (exists) {
            item->step = STEP_CLAIMED;
            return true;
        }
    }
    /* Nothing had the final name when the batch was planned, so whatever has it is the input. */
    int home = site_enter(site, batch_home(item), item->final_path, false, error);
    if (!check_exists(home, path_name(item->final_path), &exists, error)) {
        return false;
    }
    item->step = exists ? STEP_FILED : STEP_DROPPED;
    return true;
}

/* Sets `*intact` to whether the claim is the file that was solved, with nobody writing to it. */
static bool check_claim(int claims, const struct item *item, bool *intact)
{
    struct stat status;
    if (fstatat(claims, item->claim_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    /* On a share, inode numbers needn't survive a restart. */
    struct file_identity identity = file_identify(&status);
    *intact = S_ISREG(status.st_mode) && identity.size == item->size &&
              identity.modified == item->modified &&
              (item->job == NULL || identity.inode == item->job->identity.inode);
    int fd = *intact ? file_open_regular(claims, item->claim_name, &status) : -1;
    if (fd >= 0 && file_writers(fd) == FILE_WRITERS_SOME && !file_is_remote(fd)) {
        *intact = false;
    }
    file_close(&fd);
    return true;
}

static bool put_back(struct site *site, int claims, const char *claim, const char *path,
                     struct error *error)
{
    int inbox = site_enter(site, FOLDER_INBOX, path, true, error);
    if (inbox < 0) {
        return false;
    }
    char *name = naming_move(claims, claim, inbox, path_name(path), "");
    if (name == NULL) {
        return error_system(error, "can't put %s back in the inbox", path);
    }
    sync_add(&site->changes, inbox);
    sync_add(&site->changes, claims);
    free(name);
    return true;
}

/* Gives `from` the item's final name, or the nearest one that is to be had. */
static bool move_home(struct site *site, struct item *item, int from_folder, const char *from,
                      int home)
{
    char *name = naming_move(from_folder, from, home, path_name(item->final_path), "");
    if (name == NULL) {
        return false;
    }
    char *folder = path_folder(item->final_path);
    item->final_path = arena_take_text(item->arena, path_join(folder, name));
    free(folder);
    free(name);
    site_note(site, batch_home(item), home);
    return true;
}

static bool copy_home(struct site *site, struct item *item, int claims, int home)
{
    struct stat status;
    int claim = file_open_regular(claims, item->claim_name, &status);
    if (claim < 0) {
        return false;
    }
    /* A crash may have come after the copy was placed, or while it was being made. */
    int placed = file_open_regular(home, path_name(item->final_path), &status);
    bool same = false;
    bool good =
        placed >= 0 ? file_compare(claim, placed, &same) : errno == ENOENT || errno == EINVAL;
    file_close(&placed);
    int copy = -1;
    if (good && !same) {
        unlinkat(home, item->copy_name, 0);
        copy = file_clone(claim, home, item->copy_name);
        good = copy >= 0;
    }
    if (copy >= 0) {
        sync_add(&site->changes, copy);
    }
    if (good) {
        sync_add(&site->changes, home);
        item->step = same ? STEP_COPY_PLACED : STEP_COPIED;
    }
    file_close(&copy);
    file_close(&claim);
    return good;
}

bool claims_file(struct site *site, struct item *item, struct error *error)
{
    int claims = enter_claims(site, item, false, error);
    bool intact = false;
    if (claims >= 0 && !check_claim(claims, item, &intact)) {
        fail_to_move(site, item, error);
        claims = -1;
    }
    if (claims < 0) {
        return drop_if_gone(item, error); /* somebody deleted the inbox, with the claim in it */
    }
    if (!intact) {
        item->step = put_back(site, claims, item->claim_name, item->path, error) ? STEP_DROPPED
                                                                                 : STEP_CLAIMED;
        return item->step == STEP_DROPPED;
    }
    int home = site_enter(site, batch_home(item), item->final_path, true, error);
    if (home < 0) {
        return false;
    }
    if (move_home(site, item, claims, item->claim_name, home)) {
        /* The claim came and went, so its folder is as it was, and needs no sync. */
        item->step = STEP_FILED;
        return true;
    }
    if (errno != EXDEV || !copy_home(site, item, claims, home)) {
        fail_to_file(site, item, error);
    }
    sync_add(&site->changes, claims);
    return item->step != STEP_CLAIMED;
}

bool claims_place_copy(struct site *site, struct item *item, struct error *error)
{
    int home = site_enter(site, batch_home(item), item->final_path, false, error);
    if (home >= 0 && move_home(site, item, home, item->copy_name, home)) {
        item->step = STEP_COPY_PLACED;
        return true;
    }
    if (home >= 0) {
        fail_to_file(site, item, error);
    }
    item->step = STEP_CLAIMED; /* whatever became of the copy, another can be made */
    return false;
}

bool claims_release(struct site *site, struct item *item, struct error *error)
{
    int claims = enter_claims(site, item, false, error);
    bool intact = false;
    bool released = claims >= 0;
    if (released && check_claim(claims, item, &intact) && !intact) {
        /* A writer that we couldn't see has added what the copy lacks. */
        released = put_back(site, claims, item->claim_name, item->path, error);
    } else if (released) {
        released = (intact && unlinkat(claims, item->claim_name, 0) == 0) ||
                   fail_to_move(site, item, error);
        sync_add(&site->changes, claims);
    }
    if (released || error_is_absence(error)) {
        item->step = STEP_FILED;
    }
    return item->step == STEP_FILED;
}

static bool rescue(const struct tree_item *found, void *context)
{
    struct error error;
    char *path = path_join(RESCUE_FOLDER, found->name);
    if (put_back(context, found->folder_fd, found->name, path, &error)) {
        log_warning("recovered", "an input that the journal didn't list is in the inbox as %s",
                    path);
    } else {
        log_error("recovered", "%s", error.message);
    }
    free(path);
    return false;
}

void claims_rescue(struct site *site)
{
    struct error ignored; /* what can't be read now is tried again at the next start */
    tree_walk(site->trees[FOLDER_STATE].root, STATE_CLAIMS, rescue, site, &ignored);
    tree_walk(site->trees[FOLDER_INBOX].root, INBOX_CLAIMS, rescue, site, &ignored);
}
