#include "grading/store/layouts.h"

#include "base/log.h"
#include "base/tree.h"
#include "grading/store/folders.h"
#include "grading/store/record_files.h"

#include <errno.h>
#include <unistd.h>

#define LAYOUT_KINDS (KIND(DOCUMENT_LAYOUT) | KIND(DOCUMENT_WITHDRAWAL))

/* The path of a folder's own, below the state folder. */
static const char *layouts_path(const char *folder, struct arena *arena)
{
    return arena_format(arena, RECORD_LAYOUTS "/%s/" RECORD_LAYOUT_IN_FORCE, folder);
}

const struct record_entry *layouts_choose(struct ledger *ledger, const char *folder, int64_t except,
                                          struct arena *arena)
{
    struct entries all = entries_list(ledger, folder, IN_FOLDER, LAYOUT_KINDS, arena);
    for (size_t i = all.count; i-- > 0;) {
        const struct record_label *label = &all.items[i].label;
        bool is_out = label->kind != DOCUMENT_LAYOUT || label->id == except;
        for (size_t j = 0; j < all.count; j++) {
            is_out |= all.items[j].label.kind == DOCUMENT_WITHDRAWAL &&
                      all.items[j].label.basis == label->id;
        }
        if (!is_out) {
            return &all.items[i];
        }
    }
    return NULL;
}

/* 0 if the folder has none of its own. */
static int64_t installed_in(const struct ledger *ledger, const char *folder, struct arena *arena)
{
    struct record record;
    struct error error;
    bool is_open = record_files_open(ledger->roots[FOLDER_STATE], layouts_path(folder, arena),
                                     &record, &error);
    int64_t id = is_open ? record.label.id : error.code == ENOENT ? 0 : RECORD_UNKNOWN_BASIS;
    record_close(&record);
    return id;
}

void layouts_install(struct ledger *ledger, const char *folder, struct arena *arena)
{
    const char *state = ledger->roots[FOLDER_STATE];
    const char *path = layouts_path(folder, arena);
    const struct record_entry *chosen = layouts_choose(ledger, folder, 0, arena);
    if (ledger->has_failed || entries_newest(ledger, folder, DOCUMENT_LAYOUT, arena) == NULL ||
        installed_in(ledger, folder, arena) == (chosen != NULL ? chosen->label.id : 0)) {
        return;
    }
    struct record record = {0};
    struct error error;
    if (chosen != NULL &&
        !record_files_open(ledger->roots[FOLDER_DONE],
                           record_files_path(folder, chosen->label.id, arena), &record, &error)) {
        /* An empty copy fails each scan with that reason, where none would have it guessed. */
        log_warning("layout", "%s; drop the layout of %s again", error.message, folder);
    }
    bool good = chosen != NULL ? record_files_write(state, path, chosen, &record, &error)
                               : unlink(arena_format(arena, "%s/%s", state, path)) == 0 ||
                                     error_system(&error, "can't remove %s/%s", state, path);
    if (!good) {
        database_fail(ledger, &error);
    }
    record_close(&record);
}

int64_t layouts_find(struct ledger *ledger, const char *folder, const char **where,
                     struct arena *arena)
{
    for (*where = folder; *where != NULL; *where = folders_above(*where, arena)) {
        int64_t id = installed_in(ledger, *where, arena);
        if (id != 0) {
            return id;
        }
    }
    *where = "";
    return 0;
}

static bool remove_file(const struct tree_item *item, void *context)
{
    if (!S_ISDIR(item->status->st_mode) && unlinkat(item->folder_fd, item->name, 0) == 0) {
        sync_add(context, item->folder_fd);
    }
    return true;
}

void layouts_forget(struct ledger *ledger, const char *folder, struct arena *arena)
{
    struct sync_set changes = {0};
    struct error error;
    const char *path = arena_format(arena, RECORD_LAYOUTS "/%s", folder);
    bool good = ledger->has_failed ||
                tree_walk(ledger->roots[FOLDER_STATE], path, remove_file, &changes, &error);
    if (!sync_flush(&changes, &error) || !good) {
        database_fail(ledger, &error);
    }
}
