#include "grading/gradebook_check.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "grading/model/binding.h"
#include "grading/model/submissions.h"
#include "grading/store/record_files.h"
#include "grading/writing.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <stdlib.h>

enum {
    /* Bytes of a gradebook that are looked at: a table can have only so many cells. */
    LOOK_LIMIT = 8 << 20
};

int64_t gradebook_check_stamp(const struct ledger *ledger, const char *folder)
{
    struct stat status;
    char *path = path_join(folder, WRITING_GRADEBOOK);
    bool is_there =
        tree_look(ledger->roots[FOLDER_OUTBOX], path, &status) && S_ISREG(status.st_mode);
    free(path);
    return is_there ? (file_identify(&status).modified ^ status.st_size) | 1 : 0;
}

/* Every number and name that the records give a row, or once gave one. */
static struct directory list_students(struct loading *loading)
{
    const struct exam *exam = &loading->exam;
    struct directory students = {.arena = &loading->arena};
    struct submissions submissions = submissions_of(exam, &loading->arena);
    for (size_t i = 0; i < submissions.count; i++) {
        directory_add(&students, submissions.items[i].read_student, NULL);
    }
    const struct exam *bound = binding_of(exam, &loading->arena);
    for (size_t i = 0; bound != exam && i < bound->sheet_count; i++) {
        directory_add(&students, bound->sheets[i].stem != NULL ? bound->sheets[i].stem : "", NULL);
    }
    for (const struct decision *each = exam->decisions;
         each < exam->decisions + exam->decision_count; each++) {
        if (each->student != NULL || each->kind == DECIDE_STUDENT) {
            directory_add(&students, each->student != NULL ? each->student : each->value, NULL);
        }
    }
    return students;
}

static size_t count_unknown(struct loading *loading, const struct table *table)
{
    size_t score = 0;
    while (score < table->column_count && !text_equal(table_cell(table, 0, score), "score")) {
        score++;
    }
    struct directory students = list_students(loading);
    size_t unknown = 0;
    for (size_t row = 1; row < table->row_count; row++) {
        /* With tests, a student who has sent nothing has 0. */
        const char *student = table_cell(table, row, 0);
        const char *points = table_cell(table, row, score);
        if (points[0] != '\0' && (loading->exam.tests == NULL || !text_equal(points, "0")) &&
            directory_find(&students, student) == NULL) {
            directory_add(&students, student, NULL);
            unknown++;
        }
    }
    directory_close(&students);
    return unknown;
}

static size_t count_lost_students(struct loading *loading, const char *path)
{
    struct stat status;
    struct error unread;
    struct buffer text = {0};
    int fd = tree_open_file(loading->ledger->roots[FOLDER_OUTBOX], path, &status, &unread);
    if (fd >= 0 && !file_read(fd, LOOK_LIMIT, &text)) {
        while (text.length > 0 && text.data[text.length - 1] != '\n') {
            text.length--;
        }
    }
    struct table table;
    size_t lost = 0;
    if (table_read(buffer_text(&text), text.length, &loading->arena, &table, &unread)) {
        lost = count_unknown(loading, &table);
    }
    /* One that comes from a backup may have those who were erased since. */
    for (size_t i = 0; lost > 0 && i < loading->entries.count; i++) {
        lost -= loading->entries.items[i].label.kind == DOCUMENT_ERASURE;
    }
    buffer_free(&text);
    file_close(&fd);
    return lost;
}

struct search {
    struct loading *loading;
    const char *unrecorded;
};

static bool look_for_record(const struct tree_item *item, void *context)
{
    struct search *search = context;
    struct loading *loading = search->loading;
    const char *path =
        arena_format(&loading->arena, "%s/" RECORD_FOLDER "/%s", loading->folder, item->name);
    struct record record = {0};
    struct error unread;
    if (search->unrecorded != NULL &&
        record_files_open(loading->ledger->roots[FOLDER_DONE], path, &record, &unread) &&
        record.label.name != NULL && text_equal(record.label.name, search->unrecorded)) {
        search->unrecorded = NULL;
    }
    record_close(&record);
    return false;
}

/*
 * A file that is being committed reaches done before the ledger has its record, which is staged or
 * just published. One walk can miss the record as it is renamed, but two can't.
 */
static bool is_arriving(struct loading *loading, const char *name)
{
    const char *records = arena_format(&loading->arena, "%s/" RECORD_FOLDER, loading->folder);
    struct search search = {loading, name};
    struct error unread;
    for (int walk = 0; walk < 2 && search.unrecorded != NULL; walk++) {
        tree_walk(loading->ledger->roots[FOLDER_DONE], records, look_for_record, &search, &unread);
    }
    return search.unrecorded == NULL;
}

static bool look_for_unrecorded(const struct tree_item *item, void *context)
{
    struct search *search = context;
    const struct entries *entries = &search->loading->entries;
    enum document_kind kind = document_named(item->name).kind;
    bool counts =
        S_ISREG(item->status->st_mode) && (document_is_typed(kind) || kind == DOCUMENT_SCANNED_KEY);
    for (size_t i = 0; counts && i < entries->count; i++) {
        counts = !text_equal(entries->items[i].label.name, item->name);
    }
    if (counts && !is_arriving(search->loading, item->name)) {
        search->unrecorded = arena_copy_text(&search->loading->arena, item->name);
    }
    return false;
}

void gradebook_check(struct loading *loading)
{
    struct ledger *ledger = loading->ledger;
    int64_t stamp = gradebook_check_stamp(ledger, loading->folder);
    if (stamp == 0 ||
        stamp == RUN(ledger, "SELECT stamp FROM outputs WHERE folder = ?1 AND name = ?2",
                     value_text(loading->folder), value_text(WRITING_GRADEBOOK))) {
        return;
    }
    const char *path = arena_format(&loading->arena, "%s/" WRITING_GRADEBOOK, loading->folder);
    size_t lost = count_lost_students(loading, path);
    struct search search = {loading, NULL};
    struct error error;
    tree_walk(ledger->roots[FOLDER_DONE], loading->folder, look_for_unrecorded, &search, &error);
    if (lost > 0 || search.unrecorded != NULL) {
        error_set(
            &error,
            "%s has no record of %s, which %s/%s rests on, so that is left as it is. Mount or "
            "restore that folder; or move the gradebook away, to go on with what there is",
            ledger->roots[FOLDER_DONE],
            lost > 0 ? arena_format(&loading->arena, "%zu student%s", lost, text_plural(lost))
                     : search.unrecorded,
            ledger->roots[FOLDER_OUTBOX], path);
        database_fail(ledger, &error);
    }
}
