#include "grading/store/index.h"

#include "base/log.h"
#include "base/tree.h"
#include "grading/store/erasures.h"
#include "grading/store/folders.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct ids {
    int64_t *items; /* in order */
    size_t count;
};

struct indexing {
    struct ledger *ledger;
    bool replays;
    size_t entered;
};

static void add_id(struct ids *ids, int64_t id)
{
    ids->items = memory_extend(ids->items, ids->count, sizeof id);
    ids->items[ids->count++] = id;
}

static bool has_id(const struct ids *ids, int64_t id)
{
    return ids->count > 0 &&
           bsearch(&id, ids->items, ids->count, sizeof id, entries_compare_ids) != NULL;
}

static bool note_record(const struct tree_item *item, void *context)
{
    int64_t id = strtoll(item->name, NULL, 16);
    if (id > 0 && text_equal(item->name, record_name(id).text)) {
        add_id(context, id);
    }
    return false;
}

static struct ids list_in_done(struct ledger *ledger, const char *folder)
{
    struct ids ids = {0};
    struct error error;
    char *path = text_format("%s/" RECORD_FOLDER, folder);
    if (!tree_walk(ledger->roots[FOLDER_DONE], path, note_record, &ids, &error) &&
        !error_is_absence(&error)) {
        database_fail(ledger, &error);
    }
    if (ids.count > 0) {
        qsort(ids.items, ids.count, sizeof *ids.items, entries_compare_ids);
    }
    free(path);
    return ids;
}

static struct ids list_in_ledger(struct ledger *ledger, const char *folder)
{
    struct ids ids = {0};
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT id FROM records WHERE folder = ?1 ORDER BY id", value_text(folder));
    while (database_next(ledger, rows)) {
        add_id(&ids, column_number(rows, 0));
    }
    return ids;
}

/* Visits the entries in and below `top` that have no record. */
static void visit_unrecorded(struct ledger *ledger, const char *top,
                             void (*visit)(struct ledger *ledger, const char *folder, int64_t id))
{
    struct arena arena = {0};
    struct names folders = folders_list(ledger, top, &arena);
    for (size_t i = 0; i < folders.count; i++) {
        struct ids recorded = list_in_done(ledger, folders.items[i]);
        struct ids known = list_in_ledger(ledger, folders.items[i]);
        for (size_t j = 0; j < known.count; j++) {
            if (!has_id(&recorded, known.items[j])) {
                visit(ledger, folders.items[i], known.items[j]);
            }
        }
        free(known.items);
        free(recorded.items);
    }
    arena_free(&arena);
}

/* It comes back without its pictures, and a layout is nothing without its files. */
static void restore(struct ledger *ledger, const char *folder, int64_t id)
{
    const char *done = ledger->roots[FOLDER_DONE];
    struct arena arena = {0};
    struct stat status;
    struct error error;
    struct record_entry entry = tree_look(done, folder, &status)
                                    ? entries_get(ledger, folder, id, &arena)
                                    : (struct record_entry){0};
    if (entry.folder != NULL && entry.label.kind != DOCUMENT_LAYOUT &&
        entry.label.kind != DOCUMENT_DAMAGED) {
        entry.body = entries_body(ledger, &entry, &arena);
        if (!ledger->has_failed && !record_files_write(done, record_files_path(folder, id, &arena),
                                                       &entry, NULL, &error)) {
            log_warning("grading", "only the ledger has a record of %s: %s",
                        entries_path(&entry, &arena), error.message);
        }
    }
    arena_free(&arena);
}

void index_restore_records(struct ledger *ledger, const char *top)
{
    visit_unrecorded(ledger, top, restore);
}

static void note_unreadable(struct ledger *ledger, struct record_entry *entry, bool is_known,
                            const struct error *error)
{
    if (error_is_shortage(error)) {
        database_fail(ledger, error);
    } else if (is_known && error->code == 0) {
        log_warning("damaged", "%s; it is written again from the ledger", error->message);
        restore(ledger, entry->folder, entry->label.id);
    } else if (!is_known && error->code != ENOENT) {
        entry->label.reason = error->message;
        entries_put(ledger, entry);
    }
}

/* Returns its kind. */
static enum document_kind enter(struct ledger *ledger, const char *folder, int64_t id,
                                bool is_known)
{
    struct arena arena = {0};
    struct record record;
    struct error error;
    struct record_entry entry = {folder, .label = {.id = id, .file = id, .kind = DOCUMENT_DAMAGED}};
    if (!record_files_open(ledger->roots[FOLDER_DONE], record_files_path(folder, id, &arena),
                           &record, &error)) {
        note_unreadable(ledger, &entry, is_known, &error);
    } else {
        entry.label = record.label;
        entry.label.id = id;
        entry.body = record.body;
        if (entry.body.length == 0) {
            struct contents contents = {0};
            files_import(&record, &arena, &contents, &error);
            entry.body = contents_encode(&contents, &arena);
        }
        entry.label.file =
            entry.label.file != id ? entry.label.file : entries_find_retried(ledger, &entry);
        entries_put(ledger, &entry);
    }
    if (!is_known && entry.label.kind == DOCUMENT_OPENING) {
        /* This ledger dates from before the folder was deleted. */
        visit_unrecorded(ledger, folder, entries_delete);
    }
    record_close(&record);
    arena_free(&arena);
    return entry.label.kind;
}

static void index_folder(struct indexing *indexing, const char *folder)
{
    struct ledger *ledger = indexing->ledger;
    /* What couldn't be read last time is tried again. */
    unsigned kinds = RUN(ledger, "DELETE FROM records WHERE folder = ?1 AND kind = ?2 RETURNING 1",
                         value_text(folder), value_number(DOCUMENT_DAMAGED)) != 0
                         ? KIND(DOCUMENT_DAMAGED)
                         : 0;
    struct ids recorded = list_in_done(ledger, folder);
    struct ids known = list_in_ledger(ledger, folder);
    for (size_t i = 0; i < recorded.count && !ledger->has_failed; i++) {
        bool is_known = has_id(&known, recorded.items[i]);
        if (is_known && !indexing->replays) {
            continue;
        }
        if (kinds == 0) {
            folders_touch(ledger, folder, 0); /* a key may move it from one exam to another */
        }
        kinds |= KIND(enter(ledger, folder, recorded.items[i], is_known));
        indexing->entered++;
    }
    if (kinds != 0) {
        folders_touch(ledger, folder, kinds);
    }
    free(known.items);
    free(recorded.items);
}

static bool visit_folder(const struct tree_item *item, void *context)
{
    if (text_equal(item->name, RECORD_FOLDER) && item->folder[0] != '\0') {
        index_folder(context, item->folder);
    }
    return item->name[0] != '.' &&
           (item->folder[0] != '\0' || !text_equal(item->name, "lost+found"));
}

size_t index_records(struct ledger *ledger, const char *folder, enum reach reach, bool replays)
{
    struct arena arena = {0};
    struct indexing indexing = {ledger, false, 0};
    struct error error;
    for (const char *each = reach == IN_FOLDER ? folder : folders_above(folder, &arena);
         each != NULL; each = folders_above(each, &arena)) {
        index_folder(&indexing, each);
    }
    indexing.replays = replays;
    if (reach == IN_AND_BELOW &&
        !tree_walk(ledger->roots[FOLDER_DONE], folder, visit_folder, &indexing, &error) &&
        !error_is_absence(&error) && error.code != EACCES) {
        database_fail(ledger, &error);
    }
    if (indexing.entered > 0) {
        erasures_apply(ledger, folder);
    }
    arena_free(&arena);
    return indexing.entered;
}

void index_exam(struct ledger *ledger, const char *folder)
{
    struct arena arena = {0};
    index_records(ledger, folder, IN_FOLDER, false);
    const char *exam = folders_exam(ledger, folder, &arena);
    if (folders_takes_in_those_below(ledger, exam)) {
        index_records(ledger, exam, IN_AND_BELOW, false);
    }
    arena_free(&arena);
}
