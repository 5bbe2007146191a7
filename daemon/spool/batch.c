#include "spool/batch.h"

#include "base/path.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct item *batch_add(struct batch *batch)
{
    batch->items = arena_extend(&batch->arena, batch->items, batch->count, sizeof *batch->items);
    struct item *item = &batch->items[batch->count];
    item->arena = &batch->arena;
    item->claim_name = arena_format(item->arena, "%016" PRIx64 "-%zu", batch->id, batch->count++);
    item->copy_name = arena_format(item->arena, TREE_STAGED_PREFIX "%s.input", item->claim_name);
    return item;
}

void batch_add_suffix(struct item *item, const char *suffix)
{
    item->suffixes = arena_extend(item->arena, item->suffixes, item->suffix_count, sizeof(char *));
    item->suffixes[item->suffix_count++] = arena_copy_text(item->arena, suffix);
}

void batch_add_member(struct item *item, const char *path)
{
    item->members = arena_extend(item->arena, item->members, item->member_count, sizeof(char *));
    item->members[item->member_count++] = arena_copy_text(item->arena, path);
}

bool batch_has_suffix(const struct item *item, const char *suffix)
{
    for (size_t i = 0; i < item->suffix_count; i++) {
        if (text_equal(item->suffixes[i], suffix)) {
            return true;
        }
    }
    return false;
}

void batch_hold(struct spool_job *job, const struct error *error)
{
    job->verdict = SPOOL_HELD;
    text_replace(&job->trouble, error->message);
}

void batch_free(struct batch *batch)
{
    arena_free(&batch->arena);
    *batch = (struct batch){0};
}

enum config_folder batch_home(const struct item *item)
{
    return item->answered ? FOLDER_DONE : FOLDER_FAILED;
}

struct site site_at(char *const folders[FOLDER_COUNT])
{
    struct site site = {.inbox_claims = tree_at(folders[FOLDER_INBOX])};
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        site.trees[i] = tree_at(folders[i]);
    }
    return site;
}

int site_enter(struct site *site, enum config_folder tree, const char *path, bool make,
               struct error *error)
{
    char *folder = path_folder(path);
    int fd = tree_make(&site->trees[tree], folder, make ? &site->changes : NULL, error);
    free(folder);
    return fd;
}

void site_note(struct site *site, enum config_folder tree, int fd)
{
    sync_add_on(&site->changes, fd, site->trees[tree].device);
}

bool site_unstage(struct site *site, enum config_folder tree, const struct item *item,
                  const char *name, struct error *error)
{
    int folder = site_enter(site, tree, item->final_path, false, error);
    if (folder < 0) {
        /* Where the daemon can't go, it has staged nothing. */
        return error_is_absence(error) || error->code == EACCES;
    }
    /* Looking first, because on a read-only filesystem unlinking even nothing fails. */
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        unlinkat(folder, name, 0) == 0) {
        sync_add(&site->changes, folder);
        return true;
    }
    return errno == ENOENT || error_system(error, "can't delete %s/%s/%s", site->trees[tree].root,
                                           site->trees[tree].folder, name);
}

void site_close(struct site *site)
{
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        tree_close(&site->trees[i]);
    }
    tree_close(&site->inbox_claims);
}
