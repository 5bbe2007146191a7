#include "grading/ledger/erasure.h"

#include "base/clock.h"
#include "base/path.h"
#include "grading/ledger/folders.h"
#include "grading/ledger/parts.h"
#include "grading/ledger/redaction.h"
#include "grading/scoring/amend.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

#define TABLES_WHERE(condition)                                                                    \
    "SELECT id, folder, folder || '/' || name, kind, document FROM entries"                        \
    " WHERE " condition " AND kind IN (?2, ?3) AND answered"

static struct trace *add_trace(struct erasure *erasure, enum trace_kind kind, const char *path,
                               int64_t id)
{
    struct trace *trace = ARENA_NEW(&erasure->arena, struct trace, 1);
    *trace = (struct trace){.kind = kind, .path = path, .id = id, .next = erasure->traces};
    erasure->traces = trace;
    return trace;
}

static const char *queue_of(const char *folder, struct arena *arena)
{
    return arena_copy(arena, folder, strcspn(folder, "/"));
}

static void keep_others_pictures(struct erasure *erasure, struct ledger *ledger,
                                 const struct sheet *sheet, const char *path)
{
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT suffix FROM pictures WHERE sheet = ?1", value_number(sheet->id));
    while (database_next(ledger, rows)) {
        directory_add(&erasure->others_pictures,
                      arena_format(&erasure->arena, "%s.%s", path, column_text(rows, 0)), NULL);
    }
}

static const char *source_with_page(const struct sheet *sheet, struct arena *arena)
{
    return arena_format(arena, "%s#%zu", sheet->file, sheet->page);
}

/* The sheets are those of one file. */
static void trace_file(struct erasure *erasure, struct subject *subject, const struct sheet *sheets,
                       const bool *is_theirs, size_t count)
{
    struct ledger *ledger = subject->loading->ledger;
    size_t theirs = 0;
    for (size_t i = 0; i < count; i++) {
        theirs += is_theirs[i];
    }
    sqlite3_stmt *rows =
        QUERY(ledger,
              "SELECT entry, folder || '/' || name FROM sheets JOIN entries"
              " ON entries.id = entry WHERE sheets.id = ?2 AND " AT_OR_BELOW("folder"),
              value_text(erasure->folder), value_number(sheets->id));
    if (theirs == 0 || !database_next(ledger, rows)) {
        return;
    }
    const char *path = column_copy(rows, 1, &erasure->arena).data;
    add_trace(erasure, theirs == count ? TRACE_FILE : TRACE_SHARED_SCAN, path,
              column_number(rows, 0));
    erasure->sheet_count += theirs;
    if (theirs == count) {
        directory_add(&subject->sources, sheets->file, subject);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_theirs[i]) {
            add_trace(erasure, TRACE_SHEET, path, sheets[i].id);
            directory_add(&subject->sources, source_with_page(&sheets[i], &erasure->arena),
                          subject);
        } else {
            keep_others_pictures(erasure, ledger, &sheets[i], path);
        }
    }
}

/* Whose a sheet is depends on the corrections. Copies and ignored sheets count too. */
static void trace_sheets(struct erasure *erasure, struct subject *subject)
{
    const struct exam *exam = &subject->loading->exam;
    struct arena *arena = &subject->loading->arena;
    struct papers papers = papers_of(exam, arena);
    struct directory rulings = {.arena = arena};
    struct error passed_over;
    amend_papers(&papers, exam->correction_count, &rulings, &passed_over);
    directory_close(&rulings);

    /* So that a classmate's 01.jpg isn't taken for a loose way to write their 1.jpg. */
    for (size_t i = 0; i < exam->sheet_count; i++) {
        directory_add(&subject->sources, exam->sheets[i].file, NULL);
        directory_add(&subject->sources, source_with_page(&exam->sheets[i], arena), NULL);
    }
    bool *is_theirs = ARENA_NEW(arena, bool, exam->sheet_count);
    for (size_t first = 0, end = 0; first < exam->sheet_count; first = end) {
        for (; end < exam->sheet_count && exam->sheets[end].file == exam->sheets[first].file;
             end++) {
            is_theirs[end] = subject_has_number(subject, paper_student(papers.of_sheet[end]));
        }
        trace_file(erasure, subject, exam->sheets + first, is_theirs + first, end - first);
    }
}

/* Those in and below the exam's folder, or those in `top` alone if that is a folder above it. */
static void trace_tables(struct erasure *erasure, const struct subject *subject, const char *top)
{
    const struct loading *loading = subject->loading;
    struct arena *arena = &erasure->arena;
    const struct value values[] = {value_text(top), value_number(DOCUMENT_ROSTER),
                                   value_number(DOCUMENT_CORRECTIONS), NO_VALUES};
    bool is_above = !text_equal(top, loading->folder);
    sqlite3_stmt *rows = database_query(
        loading->ledger,
        is_above ? TABLES_WHERE("folder = ?1") : TABLES_WHERE(AT_OR_BELOW("folder")), values);
    while (database_next(loading->ledger, rows)) {
        const char *folder = column_text(rows, 1);
        bool is_roster = column_number(rows, 3) == DOCUMENT_ROSTER;
        bool is_inside = path_below(erasure->folder, folder) != NULL;
        bool is_own = text_equal(folder_exam(loading->ledger, folder, loading->queue, arena),
                                 loading->folder);
        if (!is_own && !(is_above && is_roster && !is_inside)) {
            continue;
        }
        struct bytes document = column_bytes(rows, 4);
        struct redaction redaction = is_roster
                                         ? redact_roster(subject, document, arena)
                                         : redact_corrections(subject, folder, document, arena);
        if (redaction.removed > 0) {
            enum trace_kind kind = redaction.left == 0 ? TRACE_FILE : TRACE_SHARED_TABLE;
            add_trace(erasure, is_roster && !is_inside ? TRACE_OUTSIDE_ROSTER : kind,
                      column_copy(rows, 2, arena).data, column_number(rows, 0))
                ->redacted = redaction.document;
        }
    }
}

/* In a queue with tests, a student is a folder. */
static void trace_submissions(struct erasure *erasure, const struct subject *subject)
{
    const struct loading *loading = subject->loading;
    sqlite3_stmt *rows =
        QUERY(loading->ledger, "SELECT path FROM folders WHERE " AT_OR_BELOW("path"),
              value_text(erasure->folder));
    while (database_next(loading->ledger, rows)) {
        const char *student = path_below(loading->queue, column_text(rows, 0));
        if (student != NULL && subject_has_number(subject, student)) {
            add_trace(erasure, TRACE_FOLDER, column_copy(rows, 0, &erasure->arena).data, 0);
        }
    }
}

static bool trace_in_exam(struct erasure *erasure, struct ledger *ledger, const char *folder,
                          const struct pins *pins, struct error *error)
{
    struct loading loading;
    loading_begin_around(&loading, ledger, folder, pins->queue);
    struct subject subject = {&loading, erasure->student, {.arena = &loading.arena}};
    const struct roster *roster = loading.exam.roster;
    const struct student *enrolled = roster != NULL ? roster_find(roster, erasure->student) : NULL;
    if (enrolled != NULL) {
        directory_add(&erasure->numbers, arena_format(&erasure->arena, "%s", enrolled->number),
                      NULL);
    }
    if (enrolled != NULL && pins->roster.data != NULL) {
        add_trace(erasure, TRACE_OUTSIDE_ROSTER, NULL, 0);
    }
    if (pins->tests.data != NULL) {
        trace_submissions(erasure, &subject);
    }
    trace_sheets(erasure, &subject);
    for (const char *top = loading.folder; top != NULL;
         top = folder_above(top, loading.queue, &loading.arena)) {
        trace_tables(erasure, &subject, top);
    }
    directory_close(&subject.sources);
    return loading_end(&loading, error);
}

static bool trace_student(struct erasure *erasure, struct ledger *ledger, struct error *error)
{
    struct arena *arena = &erasure->arena;
    const char *queue = queue_of(erasure->folder, arena);
    int64_t unused = 0;
    struct directory known = {.arena = arena};
    const char **exams = NULL;
    size_t count = 0;
    database_begin_reading(ledger);
    struct pins pins = folder_pins(ledger, queue, arena, &unused);
    sqlite3_stmt *rows = QUERY(ledger, "SELECT path FROM folders WHERE " AT_OR_BELOW("path"),
                               value_text(erasure->folder));
    while (database_next(ledger, rows)) {
        const char *folder = column_copy(rows, 0, arena).data;
        const char *exam =
            pins.tests.data != NULL ? queue : folder_exam(ledger, folder, queue, arena);
        if (directory_find_exactly(&known, exam) == NULL) {
            directory_add(&known, exam, NULL);
            exams = memory_extend(exams, count, sizeof *exams);
            exams[count++] = exam;
        }
    }
    bool good = database_end(ledger, error);
    for (size_t i = count; good && i > 0; i--) {
        good = trace_in_exam(erasure, ledger, exams[i - 1], &pins, error);
    }
    directory_close(&known);
    free(exams);
    return good;
}

bool erasure_plan(struct erasure *erasure, struct ledger *ledger, struct error *error)
{
    erasure->others_pictures.arena = erasure->numbers.arena = &erasure->arena;
    if (erasure->student != NULL) {
        return ledger == NULL || trace_student(erasure, ledger, error);
    }
    add_trace(erasure, TRACE_FOLDER, erasure->folder, 0);
    if (ledger == NULL) {
        return true;
    }
    erasure->sheet_count = (size_t)RUN(ledger,
                                       "SELECT count(*) FROM entries JOIN sheets"
                                       " ON entry = entries.id WHERE " AT_OR_BELOW("folder"),
                                       value_text(erasure->folder));
    return database_end(ledger, error);
}

static void erase_trace(struct ledger *ledger, const struct trace *trace)
{
    struct value id = value_number(trace->id);
    struct value path = value_text(trace->path);
    if (trace->kind == TRACE_FOLDER) {
        RUN(ledger, "DELETE FROM entries WHERE " AT_OR_BELOW("folder"), path);
        RUN(ledger, "DELETE FROM erased_students WHERE " AT_OR_BELOW("folder"), path);
        RUN(ledger, "DELETE FROM folders WHERE " AT_OR_BELOW("path"), path);
    } else if (trace->kind == TRACE_FILE) {
        RUN(ledger, "DELETE FROM entries WHERE id = ?1", id);
    } else if (trace->kind == TRACE_SHEET) {
        RUN(ledger,
            "INSERT OR IGNORE INTO erased_pages SELECT entry, page FROM sheets WHERE id = ?1", id);
        RUN(ledger, "DELETE FROM sheets WHERE id = ?1", id);
    } else if (trace->kind == TRACE_SHARED_TABLE) {
        RUN(ledger, "UPDATE entries SET document = ?2 WHERE id = ?1", id,
            value_bytes(trace->redacted));
    }
}

bool erasure_apply(const struct erasure *erasure, struct ledger *ledger, struct error *error)
{
    struct arena arena = {0};
    bool has_outside_roster = false;
    database_begin_writing(ledger);
    folder_touch_all(ledger, erasure->folder, queue_of(erasure->folder, &arena));
    for (const struct trace *trace = erasure->traces; trace != NULL; trace = trace->next) {
        erase_trace(ledger, trace);
        has_outside_roster |= trace->kind == TRACE_OUTSIDE_ROSTER;
    }
    for (const struct listing *number =
             has_outside_roster ? directory_find(&erasure->numbers, erasure->student) : NULL;
         number != NULL; number = number->next) {
        RUN(ledger, "INSERT INTO erased_students VALUES (?1, ?2, ?3)", value_text(erasure->folder),
            value_number(student_hash(number->name)), value_number(clock_next_moment(0)));
    }
    RUN(ledger, "DELETE FROM forms WHERE id NOT IN (SELECT form FROM sheets WHERE form NOT NULL)",
        NO_VALUES);
    arena_free(&arena);
    return database_end(ledger, error) && database_scrub(ledger, error);
}

void erasure_free(struct erasure *erasure)
{
    directory_close(&erasure->others_pictures);
    directory_close(&erasure->numbers);
    arena_free(&erasure->arena);
}
