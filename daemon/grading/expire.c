/* `keep`, in the folder of a queue that grades sheets. The exams below it are spared. */
#include "base/clock.h"
#include "base/log.h"
#include "base/tree.h"
#include "grading/erasing/files.h"
#include "grading/model/loading.h"
#include "grading/run.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

/* As elsewhere, a file's age is its ctime's. One that is gone goes by when it was filed. */
static bool is_old(struct loading *loading, const struct record_entry *entry, int64_t keep)
{
    struct stat status;
    if (entry->former == 0 && entry->label.name[0] != '\0' &&
        tree_look(loading->ledger->roots[entries_home(entry)], entries_path(entry, &loading->arena),
                  &status)) {
        return entry->label.reason == NULL && clock_age(status.st_ctim) >= keep;
    }
    return clock_since(entry->label.filed) >= keep;
}

/* `has_scans` is whether any that came before it stays. */
static bool is_spent(struct loading *loading, const struct record_entry *entry, bool has_scans)
{
    enum document_kind kind = entry->label.kind;
    if (kind == DOCUMENT_ROSTER || kind == DOCUMENT_SETTINGS) {
        return entries_newest(loading->ledger, entry->folder, kind, &loading->arena)->label.id !=
               entry->label.id;
    }
    if (kind == DOCUMENT_CORRECTIONS) {
        return !has_scans;
    }
    return kind == DOCUMENT_OPENING || kind == DOCUMENT_ARCHIVE || kind == DOCUMENT_REFUSED ||
           (kind == DOCUMENT_SHEETS && !load_keys_is_named(loading, entry));
}

bool expire_queue(struct run *run, const char *queue, int64_t keep, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    struct stat status;
    /* An answer queue's gradebook rests on all of it. A missing folder may be unmounted. */
    if (entries_newest(ledger, queue, DOCUMENT_TESTS, &run->arena) != NULL ||
        !tree_look(run->roots[FOLDER_DONE], queue, &status)) {
        return database_end(ledger, error);
    }
    struct loading loading;
    database_begin_writing(ledger);
    index_records(ledger, queue, IN_FOLDER, false);
    loading_begin(&loading, ledger, queue);
    bool has_scans = false;
    size_t deleted = 0;
    for (size_t i = 0; i < loading.entries.count && !ledger->has_failed; i++) {
        const struct record_entry *entry = &loading.entries.items[i];
        if (!is_spent(&loading, entry, has_scans) || !is_old(&loading, entry, keep)) {
            has_scans |=
                entry->label.kind == DOCUMENT_SHEETS && !load_keys_is_named(&loading, entry);
            continue;
        }
        struct doomed_files files = {.roots = run->roots, .arena = &loading.arena};
        doomed_add_input(&files, entry, NULL);
        deleted += files.count;
        if (!doomed_remove(&files, error)) {
            database_fail(ledger, error);
        }
        struct entries readings = entries_of_file(ledger, queue, entry->label.file, &loading.arena);
        for (size_t j = readings.count; j-- > 0;) {
            record_files_delete(ledger, &readings.items[j]);
        }
    }
    loading_end(&loading);
    if (deleted > 0) {
        log_info("expired", "deleted %zu file%s of %s, and their grades (keep)", deleted,
                 text_plural(deleted), queue);
    }
    return database_end(ledger, error);
}
