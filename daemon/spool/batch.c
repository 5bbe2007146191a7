#include "spool/batch.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct batch_name name_of(const struct batch *batch, const struct item *item,
                                 const char *prefix, const char *ending)
{
    struct batch_name name;
    snprintf(name.text, sizeof name.text, "%s%016" PRIx64 "-%td%s", prefix, batch->id,
             item - batch->items, ending);
    return name;
}

struct batch_name batch_claim_name(const struct batch *batch, const struct item *item)
{
    return name_of(batch, item, "", "");
}

struct batch_name batch_staged_name(const struct batch *batch, const struct item *item,
                                    size_t suffix)
{
    char ending[24];
    snprintf(ending, sizeof ending, ".%zu", suffix);
    return name_of(batch, item, TREE_STAGED_PREFIX, ending);
}

struct batch_name batch_copy_name(const struct batch *batch, const struct item *item)
{
    return name_of(batch, item, TREE_STAGED_PREFIX, ".input");
}

struct item *batch_add(struct batch *batch)
{
    batch->items = memory_extend(batch->items, batch->count, sizeof *batch->items);
    return &batch->items[batch->count++];
}

void batch_add_suffix(struct item *item, const char *suffix)
{
    item->suffixes = memory_extend(item->suffixes, item->suffix_count, sizeof(char *));
    item->suffixes[item->suffix_count++] = text_copy(suffix);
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

void batch_free_item(struct item *item)
{
    for (size_t i = 0; i < item->suffix_count; i++) {
        free(item->suffixes[i]);
    }
    free(item->suffixes);
    free(item->record);
    free(item->final_path);
    free(item->path);
}

void batch_free(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        batch_free_item(&batch->items[i]);
    }
    free(batch->items);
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
    int fd = make ? tree_make(&site->trees[tree], folder, &site->changes, error)
                  : tree_enter(&site->trees[tree], folder, error);
    free(folder);
    return fd;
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
