#include "grading/store/layouts.h"

#include "base/log.h"
#include "base/tree.h"
#include "grading/store/folders.h"
#include "grading/store/record_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAYOUT_KINDS (KIND(DOCUMENT_LAYOUT) | KIND(DOCUMENT_WITHDRAWAL))
#define LEARNED_BIT (INT64_C(1) << 62) /* which no record's id reaches */
#define LEARNED_NAME "learned.json"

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

int64_t layouts_learned_id(struct bytes layout)
{
    return (record_checksum(layout, (struct bytes){"", 0}) & (LEARNED_BIT - 1)) | LEARNED_BIT;
}

bool layouts_is_learned(int64_t id)
{
    return id >= LEARNED_BIT;
}

static const char *learned_path(const char *folder, struct arena *arena)
{
    return arena_format(arena, RECORD_LAYOUTS "/%s/" RECORD_LAYOUT_LEARNED, folder);
}

/* The body of its record: the files' ids, in order. */
struct wanting {
    const int64_t *files;
    size_t count;
};

static void code_wanting(struct codec *codec, struct wanting *wanting)
{
    int64_t *files = CODEC_ARRAY(codec, wanting->files, wanting->count);
    for (size_t i = 0; i < wanting->count; i++) {
        codec_number(codec, &files[i]);
    }
}

/* Returns the layout's id, or 0 if there is none that can be read. */
static int64_t read_learned(struct ledger *ledger, const char *folder, struct wanting *wanting,
                            struct arena *arena)
{
    struct record record;
    struct error unused;
    record_files_open(ledger->roots[FOLDER_STATE], learned_path(folder, arena), &record, &unused);
    int64_t id = record.label.id;
    *wanting = (struct wanting){0};
    code_wanting(&(struct codec){.rest = record.body, .arena = arena}, wanting);
    record_close(&record);
    return id;
}

static bool wants(struct wanting wanting, int64_t file)
{
    return wanting.count > 0 &&
           bsearch(&file, wanting.files, wanting.count, sizeof file, entries_compare_ids) != NULL;
}

bool layouts_learn(struct ledger *ledger, const char *folder, struct bytes layout, int64_t *files,
                   size_t count, struct arena *arena)
{
    struct record_entry entry = {
        folder, .label = {.id = layouts_learned_id(layout), .kind = DOCUMENT_LAYOUT}};
    struct wanting known;
    bool is_known = read_learned(ledger, folder, &known, arena) == entry.label.id;
    for (size_t i = 0; i < count; i++) {
        is_known &= wants(known, files[i]);
    }
    const char *where = NULL;
    if (is_known || layouts_find(ledger, folder, &where, arena) != 0) {
        return false;
    }
    qsort(files, count, sizeof *files, entries_compare_ids);
    struct buffer body = {0};
    code_wanting(&(struct codec){.output = &body}, &(struct wanting){files, count});
    entry.body = bytes_in(&body);
    struct record attached = {0};
    record_attach(&attached, arena_format(arena, RECORD_LAYOUT_FILE, (size_t)0), layout);
    record_attach(&attached, arena_format(arena, RECORD_LAYOUT_NAME, (size_t)0),
                  (struct bytes){LEARNED_NAME, strlen(LEARNED_NAME)});
    struct error error;
    bool good = record_files_write(ledger->roots[FOLDER_STATE], learned_path(folder, arena), &entry,
                                   &attached, &error);
    if (!good) {
        log_warning("layout", "%s can't learn from its sheets: %s", folder, error.message);
    }
    record_close(&attached);
    buffer_free(&body);
    return good;
}

struct entries layouts_list_stale(struct ledger *ledger, const char *folder, struct arena *arena)
{
    const char *where = NULL;
    struct wanting wanting;
    int64_t layout = layouts_find(ledger, folder, &where, arena);
    int64_t learned = read_learned(ledger, folder, &wanting, arena);
    struct entries scans = entries_list(ledger, folder, IN_FOLDER, SCAN_KINDS, arena);
    struct entries stale = {ARENA_NEW(arena, struct record_entry, scans.count), 0};
    for (size_t i = scans.count; i-- > 0;) {
        const struct record_label *label = &scans.items[i].label;
        bool is_stale = (layouts_is_learned(label->basis) ? 0 : label->basis) != layout ||
                        (layout == 0 && label->basis != learned && wants(wanting, label->file));
        stale.items[stale.count] = scans.items[i];
        stale.count += is_stale && scans.items[i].former == 0;
    }
    return stale;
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
