#include "grading/ledger/loading.h"

#include "base/log.h"
#include "base/path.h"
#include "grading/import/documents.h"
#include "grading/ledger/folders.h"
#include "grading/ledger/parts.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

#define ENTRIES_WHERE(condition)                                                                   \
    "SELECT id, folder, name, dropped_name, kind, seen, answered, pages FROM entries"              \
    " WHERE " condition " AND (kind != ?2 OR ?1 = ?3) ORDER BY seen, modified, dropped_name, id"

struct entries {
    struct filing *items; /* in order of arrival */
    size_t count;
};

/* `name`, which is in `folder`, as seen from the exam's folder. */
static const char *name_in_exam(struct loading *loading, const char *folder, const char *name)
{
    const char *below = loading->folder[0] != '\0' ? path_below(loading->folder, folder) : folder;
    char *path = path_join(below != NULL ? below : "", name);
    const char *shown = name_for_people(path, &loading->arena);
    free(path);
    return shown;
}

/* The entries of the exam, or with `is_alone` the documents of one folder. */
static struct entries list_entries(struct loading *loading, const char *top, bool is_alone)
{
    struct ledger *ledger = loading->ledger;
    struct arena *arena = &loading->arena;
    struct entries entries = {0};
    /* Only a folder with a key takes in those below it, and the queue's own never does. */
    is_alone |= folder_above(top, loading->queue, arena) == NULL;
    /* As a parameter of one query, `is_alone` would have each exam scan its whole queue. */
    const struct value values[] = {value_text(top), value_number(DOCUMENT_SHEETS),
                                   value_text(loading->folder), NO_VALUES};
    sqlite3_stmt *rows = database_query(
        ledger, is_alone ? ENTRIES_WHERE("folder = ?1") : ENTRIES_WHERE(AT_OR_BELOW("folder")),
        values);
    const char *folder = top;
    bool is_member = true;
    while (database_next(ledger, rows)) {
        if (!text_equal(folder, column_text(rows, 1))) {
            folder = column_copy(rows, 1, arena).data;
            is_member = text_equal(folder_exam(ledger, folder, loading->queue, arena), top);
        }
        if (is_member) {
            entries.items = memory_extend(entries.items, entries.count, sizeof *entries.items);
            entries.items[entries.count++] = (struct filing){
                .id = column_number(rows, 0),
                .folder = folder,
                .file = name_in_exam(loading, folder, column_text(rows, 2)),
                .dropped_name = column_copy(rows, 3, arena).data,
                .kind = (enum document_kind)column_number(rows, 4),
                .seen = column_number(rows, 5),
                .answered = column_number(rows, 6) != 0,
                .pages = (size_t)column_number(rows, 7),
            };
        }
    }
    return entries;
}

struct bytes load_document(struct loading *loading, const struct filing *entry)
{
    sqlite3_stmt *rows = QUERY(loading->ledger, "SELECT document FROM entries WHERE id = ?1",
                               value_number(entry->id));
    struct bytes bytes = database_next(loading->ledger, rows)
                             ? column_copy(rows, 0, &loading->arena)
                             : (struct bytes){0};
    return bytes.data != NULL ? bytes : (struct bytes){"", 0};
}

void load_pass_over(const struct loading *loading, const char *file, const struct error *error)
{
    if (!loading->ledger->has_failed) {
        log_warning("grading", "%s is graded without %s: %s", loading->folder, file,
                    error->message);
    }
}

/* Returns whether there is one of this kind. */
static bool load_newest(struct loading *loading, const struct entries *entries,
                        enum document_kind kind)
{
    for (size_t i = entries->count; i > 0; i--) {
        const struct filing *entry = &entries->items[i - 1];
        if (entry->kind != kind || !entry->answered) {
            continue;
        }
        struct bytes bytes = load_document(loading, entry);
        struct error error;
        if (kind == DOCUMENT_ROSTER ? load_roster(loading, bytes, entry->seen, &error)
                                    : settings_read(bytes.data, bytes.length, &loading->arena,
                                                    &loading->exam.settings, &error)) {
            return true;
        }
        load_pass_over(loading, entry->file, &error);
    }
    return false;
}

static void load_nearest(struct loading *loading, const struct entries *own,
                         enum document_kind kind)
{
    bool is_found = load_newest(loading, own, kind);
    for (const char *above = folder_above(loading->folder, loading->queue, &loading->arena);
         !is_found && above != NULL; above = folder_above(above, loading->queue, &loading->arena)) {
        struct entries entries = list_entries(loading, above, true);
        is_found = load_newest(loading, &entries, kind);
        free(entries.items);
    }
}

static void load_all_sheets(struct loading *loading, const struct entries *entries,
                            struct forms *forms)
{
    size_t most = 0;
    for (size_t i = 0; i < entries->count; i++) {
        most += entries->items[i].pages;
    }
    struct sheet *sheets = ARENA_NEW(&loading->arena, struct sheet, most);
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->items[i].kind == DOCUMENT_SHEETS) {
            count += load_sheets_unless_key(loading, &entries->items[i], forms, sheets + count);
        }
    }
    sheets_share_asking(sheets, count);
    loading->exam.sheets = sheets;
    loading->exam.sheet_count = count;
}

/* A sub-folder's corrections may date from when it was an exam, and its files had shorter names. */
const char *loading_source(struct loading *loading, const char *folder, const char *source)
{
    if (text_equal(folder, loading->folder)) {
        return source;
    }
    bool is_listed = loading->files.tree != NULL;
    for (size_t i = 0; !is_listed && i < loading->exam.sheet_count; i++) {
        directory_add(&loading->files, loading->exam.sheets[i].file, NULL);
        directory_add(&loading->files, loading->exam.sheets[i].source, NULL);
    }
    const char *longer = name_in_exam(loading, folder, source);
    return directory_find(&loading->files, longer) != NULL ? longer : source;
}

bool loading_add_corrections(struct loading *loading, const char *folder, struct bytes document,
                             struct error *error)
{
    struct exam *exam = &loading->exam;
    struct corrections added;
    if (!corrections_read(document.data, document.length, &loading->arena, &added, error)) {
        return false;
    }
    for (size_t i = 0; i < added.count; i++) {
        struct correction *all =
            memory_extend((void *)exam->corrections, exam->correction_count, sizeof *all);
        all[exam->correction_count] = added.items[i];
        all[exam->correction_count++].source =
            loading_source(loading, folder, added.items[i].source);
        exam->corrections = all;
    }
    return true;
}

static void load_exam(struct loading *loading, const struct entries *entries,
                      const struct pins *pins)
{
    struct forms forms = {.by_id = {.arena = &loading->arena}};
    load_nearest(loading, entries, DOCUMENT_SETTINGS);
    load_keys(loading, pins);
    load_all_sheets(loading, entries, &forms);
    directory_close(&forms.by_id);

    /* A roster in the queue's own folder is there for the exams below. */
    bool is_top = folder_above(loading->folder, loading->queue, &loading->arena) == NULL;
    bool has_contents = loading->exam.sheet_count > 0;
    for (size_t i = 0; i < entries->count; i++) {
        const struct filing *entry = &entries->items[i];
        struct error error;
        if (entry->kind == DOCUMENT_CORRECTIONS && entry->answered &&
            !loading_add_corrections(loading, entry->folder, load_document(loading, entry),
                                     &error)) {
            load_pass_over(loading, entry->file, &error);
        }
        has_contents |=
            entry->answered &&
            (entry->kind == DOCUMENT_TYPED_KEY || entry->kind == DOCUMENT_SCANNED_KEY ||
             entry->kind == DOCUMENT_CORRECTIONS || (entry->kind == DOCUMENT_ROSTER && !is_top));
    }
    loading->kind = has_contents ? LOADED_EXAM : LOADED_NOTHING;
}

static void load(struct loading *loading)
{
    int64_t roster_seen = 0;
    struct pins pins = folder_pins(loading->ledger, loading->queue, &loading->arena, &roster_seen);
    loading->exam.folder = name_for_people(loading->folder, &loading->arena);
    if (pins.tests.data != NULL && !text_equal(loading->folder, loading->queue)) {
        return;
    }
    struct entries entries = list_entries(loading, loading->folder, false);
    loading->entries = entries.items;
    loading->entry_count = entries.count;
    struct error error;
    if (pins.roster.data == NULL) {
        load_nearest(loading, &entries, DOCUMENT_ROSTER);
    } else if (!load_roster(loading, pins.roster, roster_seen, &error)) {
        load_pass_over(loading, "its pinned roster", &error);
    }
    if (pins.tests.data != NULL) {
        loading->kind = load_standings(loading, pins.tests) ? LOADED_STANDINGS : LOADED_NOTHING;
    } else {
        load_exam(loading, &entries, &pins);
    }
}

static void begin(struct loading *loading, struct ledger *ledger)
{
    *loading = (struct loading){.exam = {.fetch_picture = load_picture, .context = ledger},
                                .ledger = ledger,
                                .files = {.arena = &loading->arena}};
    database_begin_reading(ledger);
}

void loading_begin(struct loading *loading, struct ledger *ledger, const char *folder)
{
    begin(loading, ledger);
    loading->queue = folder_queue(ledger, folder, &loading->arena);
    loading->folder = folder;
    if (text_equal(folder_exam(ledger, folder, loading->queue, &loading->arena), folder)) {
        load(loading);
    }
}

void loading_begin_around(struct loading *loading, struct ledger *ledger, const char *folder,
                          const char *queue)
{
    begin(loading, ledger);
    loading->queue = queue;
    loading->folder = folder_exam(ledger, folder, queue, &loading->arena);
    load(loading);
}

bool loading_is_whole(const struct loading *loading, struct error *error)
{
    if (loading->ledger->has_failed) {
        *error = loading->ledger->failure;
    }
    return !loading->ledger->has_failed;
}

bool loading_end(struct loading *loading, struct error *error)
{
    bool good = database_end(loading->ledger, error);
    if (loading->roster.students != NULL) {
        roster_free(&loading->roster);
    }
    free((void *)loading->exam.corrections);
    free(loading->entries);
    directory_close(&loading->files);
    arena_free(&loading->arena);
    return good;
}
