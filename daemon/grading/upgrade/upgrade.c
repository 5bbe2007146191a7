#include "grading/upgrade/upgrade.h"

#include "base/bundle.h"
#include "base/log.h"
#include "base/tree.h"
#include "grading/model/loading.h"
#include "grading/model/naming.h"
#include "grading/store/erasures.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <string.h>

int64_t upgrade_arrival(int64_t seen)
{
    return (seen > 0 && seen < INT64_MAX ? seen : 0) - INT64_MAX;
}

/* The longest name wins: scan.pdf.out is scan.pdf's, even if there is also an input "scan". */
static bool note_result(const struct tree_item *item, void *context)
{
    struct upgrade *upgrade = context;
    const char *const *roots = upgrade->ledger->roots;
    const char *result = arena_format(&upgrade->arena, "%s/%s", item->folder, item->name);
    char *input = arena_copy_text(&upgrade->arena, result);
    bool is_filed = !S_ISREG(item->status->st_mode) || document_is_output(item->name);
    for (char *dot = NULL;
         !is_filed && (dot = strrchr(input + strlen(item->folder), '.')) != NULL;) {
        struct stat status;
        *dot = '\0';
        if (text_is_word(result + strlen(input) + 1, ".-_", BUNDLE_SUFFIX_LIMIT)) {
            directory_add(&upgrade->results, arena_copy_text(&upgrade->arena, input),
                          (void *)(result + strlen(input) + 1));
        }
        is_filed = tree_look(roots[FOLDER_DONE], input, &status) ||
                   tree_look(roots[FOLDER_FAILED], input, &status);
    }
    return false;
}

/* That release didn't note a file's results, and went by their names. */
static struct bytes find_results(struct upgrade *upgrade, const char *folder, const char *path)
{
    const char *listed = arena_format(&upgrade->arena, "%s/", folder);
    struct error unread;
    if (directory_find_exactly(&upgrade->results, listed) == NULL) {
        directory_add(&upgrade->results, listed, NULL);
        tree_walk(upgrade->ledger->roots[FOLDER_OUTBOX], folder, note_result, upgrade, &unread);
    }
    struct buffer suffixes = {0};
    for (const struct listing *each = directory_find(&upgrade->results, path); each != NULL;
         each = each->next) {
        if (text_equal(each->name, path)) {
            buffer_append(&suffixes, each->item, strlen(each->item) + 1);
        }
    }
    struct bytes results = {arena_copy(&upgrade->arena, suffixes.data, suffixes.length),
                            suffixes.length};
    buffer_free(&suffixes);
    return results;
}

/* A scan was read by the layout in force, unless that one's folder is marked as yet to be read. */
static int64_t find_basis(struct upgrade *upgrade, const char *folder, struct arena *arena)
{
    const char *where = NULL;
    struct stat status;
    int64_t layout = layouts_find(upgrade->ledger, folder, &where, arena);
    const char *mark = arena_format(arena, RECORD_LAYOUTS "/%s/.unread", where);
    return layout != 0 && tree_look(upgrade->ledger->roots[FOLDER_STATE], mark, &status)
               ? RECORD_UNKNOWN_BASIS
               : layout;
}

static void pass_over(const struct record_entry *entry, const struct error *error)
{
    log_warning("grading", "%s is graded without %s: %s", entry->folder, entry->label.name,
                error->message);
}

/* That release resolved names anew at each regrade, so they get what they meant to it last. */
static void resolve_waiting(struct upgrade *upgrade)
{
    for (struct record_entry *entry = upgrade->waiting;
         entry < upgrade->waiting + upgrade->waiting_count; entry++) {
        struct loading loading;
        struct corrections typed;
        struct contents contents = {0};
        struct record attached = {0};
        struct error error;
        loading_begin(&loading, upgrade->ledger, entry->folder);
        record_attach(&attached, RECORD_DOCUMENT, entry->body);
        if (!corrections_read(entry->body.data, entry->body.length, NULL, &loading.arena, &typed,
                              &error) ||
            !naming_resolve(&loading.exam, loading_name(&loading, entry->folder, ""), &typed, false,
                            &loading.arena, &contents, &error)) {
            pass_over(entry, &error);
        }
        entry->body = contents_encode(&contents, &loading.arena);
        record_files_add(upgrade->ledger, entry, &attached);
        record_close(&attached);
        loading_end(&loading);
    }
    upgrade->waiting_count = 0;
}

static void put_off(struct upgrade *upgrade, struct record_entry entry, struct bytes document)
{
    struct buffer copy = {0};
    struct grader_message message;
    entry.body = document;
    orders_add_entry(&copy, NEWS_ENTRY, entry);
    orders_next(&(struct bytes){arena_copy(&upgrade->arena, copy.data, copy.length), copy.length},
                &message);
    upgrade->waiting =
        arena_extend(&upgrade->arena, upgrade->waiting, upgrade->waiting_count, sizeof entry);
    upgrade->waiting[upgrade->waiting_count++] = orders_entry(message.bytes);
    buffer_free(&copy);
}

static bool is_wanted(struct upgrade *upgrade, const struct record_entry *entry,
                      struct arena *arena)
{
    const struct record_label *label = &entry->label;
    /* No exam reaches above a folder of its queue's, and one that was deleted stays so. */
    const char *below = strchrnul(entry->folder, '/');
    const char *end =
        label->kind == DOCUMENT_ANSWER || *below == '\0' ? below : strchrnul(below + 1, '/');
    return (label->reason == NULL || (KIND(label->kind) & SCAN_KINDS) != 0) &&
           !folders_is_deleted(upgrade->ledger,
                               arena_copy(arena, entry->folder, (size_t)(end - entry->folder))) &&
           entries_get(upgrade->ledger, entry->folder, label->id, arena).folder == NULL;
}

void upgrade_add_file(struct upgrade *upgrade, const char *folder, struct record *record,
                      struct contents *contents, struct arena *arena)
{
    struct ledger *ledger = upgrade->ledger;
    struct record_label *label = &record->label;
    struct record_entry entry = {folder, .label = *label};
    struct stat status;
    struct error error;
    if (!is_wanted(upgrade, &entry, arena)) {
        return;
    }
    const char *path = arena_format(arena, "%s/%s", folder, label->name);
    entry.label.kind = label->kind == DOCUMENT_LAYOUT ? DOCUMENT_LAYOUT_PICTURE : label->kind;
    entry.label.size =
        tree_look(ledger->roots[entries_home(&entry)], path, &status) ? status.st_size : 0;
    entry.label.results = find_results(upgrade, folder, path);
    entry.label.basis =
        (KIND(label->kind) & SCAN_KINDS) != 0 ? find_basis(upgrade, folder, arena) : 0;
    entry.label.file = label->file != 0 ? label->file : entries_find_retried(ledger, &entry);
    if (entry.label.file == label->id && entries_last_named(ledger, &entry, arena) != NULL) {
        resolve_waiting(upgrade); /* before their names come to mean this file */
    }
    if (label->kind == DOCUMENT_CORRECTIONS) {
        put_off(upgrade, entry, record_find(record, RECORD_DOCUMENT));
    } else {
        bool has_sheets = label->kind == DOCUMENT_SHEETS && contents->page_count > 0;
        if (!has_sheets && !files_import(record, arena, contents, &error) &&
            label->reason == NULL && contents->answers.count == 0) {
            pass_over(&entry, &error);
        }
        entry.body = contents_encode(contents, arena);
        record_files_add(ledger, &entry, record);
    }
}

bool upgrade_state(struct ledger *ledger, bool is_thorough, struct error *error)
{
    const char *state = ledger->roots[FOLDER_STATE];
    struct stat status;
    bool has_files = upgrade_has_old_rows(ledger) || tree_look(state, GRADER_PARCELS, &status);
    if (!has_files && !is_thorough) {
        return database_end(ledger, error);
    }
    struct upgrade upgrade = {.ledger = ledger, .results.arena = &upgrade.arena};
    database_begin_writing(ledger);
    if (has_files) {
        index_records(ledger, "", IN_AND_BELOW, false); /* of an earlier try */
        upgrade.last_id = ledger_next_run(ledger) << RECORD_COUNT_BITS;
    }
    upgrade_layouts(&upgrade);
    bool has_rows = upgrade_has_old_rows(ledger);
    if (has_rows) {
        upgrade_old_rows(&upgrade);
    }
    if (has_files) {
        upgrade_parcels(&upgrade);
        resolve_waiting(&upgrade);
        erasures_apply(ledger, "");
    }
    if (has_rows) {
        upgrade_drop_old_rows(ledger);
    }
    directory_close(&upgrade.results);
    arena_free(&upgrade.arena);
    if (!database_end(ledger, error)) {
        return error_prefix(error, "can't upgrade %s", state);
    }
    if (has_files) {
        upgrade_clear_up(state);
    }
    return true;
}
