#include "desk/exams/snapshot.h"

#include "desk/http/request.h"
#include "grading/outputs/cells.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

char *snapshot_address(const struct record_entry *entry, const char *name)
{
    struct arena arena = {0};
    char *address =
        text_format(PRIVATE "picture/%s?record=%s&name=%s", url_escaped(entry->folder, &arena),
                    record_name(entry->label.id).text, url_escaped(name, &arena));
    arena_free(&arena);
    return address;
}

static char *locate_picture(void *context, const struct sheet *page, const char *suffix)
{
    (void)context;
    return snapshot_address(page->origin, suffix);
}

static const char *text_of(struct loading *loading, const struct record_entry *entry)
{
    struct record record = {0};
    struct error missing;
    if (entry != NULL) {
        record_files_open(loading->ledger->roots[FOLDER_DONE],
                          record_files_path(entry->folder, entry->label.id, &loading->arena),
                          &record, &missing);
    }
    struct bytes file = record_find(&record, RECORD_DOCUMENT);
    struct plaintext plain;
    bool is_read = file.data != NULL &&
                   plaintext_decode(file.data, file.length, &loading->arena, &plain, &missing);
    record_close(&record);
    return is_read ? plain.text : NULL;
}

struct snapshot *snapshot_load(struct ledger *ledger, const char *folder, uint64_t digest)
{
    struct snapshot *snapshot = memory_new(1, sizeof *snapshot);
    struct loading *loading = &snapshot->loading;
    snapshot->holders = 1;
    snapshot->digest = digest;
    loading_begin(loading, ledger, folder);
    loading->exam.fetch_picture = NULL;
    loading->exam.locate_picture = locate_picture;
    if (loading->course != NULL) {
        snapshot->course = loading_contents(loading, loading->course).course;
    }
    snapshot->settings = text_of(loading, loading_nearest(loading, DOCUMENT_SETTINGS));
    snapshot->printing =
        text_of(loading, entries_newest(ledger, loading->folder, DOCUMENT_PRINT, &loading->arena));
    loading->ledger = NULL;
    return snapshot;
}

void snapshot_grade(struct snapshot *snapshot)
{
    snapshot->grades = grades_of(&snapshot->loading.exam, &snapshot->loading.arena);
}

struct snapshot *snapshot_hold(struct snapshot *snapshot)
{
    if (snapshot != NULL) {
        snapshot->holders++;
    }
    return snapshot;
}

void snapshot_release(struct snapshot *snapshot)
{
    if (snapshot != NULL && --snapshot->holders == 0) {
        loading_end(&snapshot->loading);
        free(snapshot);
    }
}

const char *snapshot_version(const struct snapshot *snapshot, struct arena *arena)
{
    return arena_format(arena, "%" PRIx64 "-%" PRId64, snapshot->digest, snapshot->serial);
}

static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *snapshot_summary(const struct snapshot *snapshot)
{
    const struct grades *grades = &snapshot->grades;
    const struct exam *exam = grades->exam;
    json_int_t sheets = 0;
    json_int_t cases = (json_int_t)grades->query_count;
    json_int_t unmarked = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        sheets += row->sheet != NULL;
        cases += (row->concerns & ~(unsigned)(CONCERNS_WITH_NO_CASE | CONCERN_MARKS)) != 0;
        bool has_doubts = row->sheet != NULL && (row->concerns & CONCERN_MARKS) != 0;
        for (size_t i = 0; has_doubts && i < row->sheet->form->count; i++) {
            cases += row->doubts[i];
        }
        for (size_t i = 0; row->written != NULL && i < row->key->count; i++) {
            unmarked += row_awaits_mark(row, i);
        }
    }
    for (size_t i = 0; i < exam->held_count; i++) {
        cases += !exam->held[i].is_settled && exam->held[i].id != 0;
    }
    const char *kind = snapshot->loading.course != NULL ? "course"
                       : exam->contest != NULL          ? "programs"
                       : exam->tests != NULL            ? "answers"
                                                        : "exam";
    return json_pack("{s:s, s:o, s:b, s:b, s:b, s:I, s:I, s:I, s:o, s:o}", "kind", kind, "title",
                     json_text(cells_title(exam)), "hasKey",
                     exam->tests != NULL ? exam->tests->count > 0 : grades->last_key != NULL,
                     "hasRoster", exam->roster != NULL, "isPrinted", snapshot->printing != NULL,
                     "sheets", sheets, "cases", cases, "unmarked", unmarked, "mean",
                     number_or_null(grades->summary.count > 0 ? grades->summary.mean : NAN), "max",
                     number_or_null(grades->summary.max));
}
