/* report.html. Its scripts, in pages/, lay out the data that is gathered here. */
#include "grading/outputs/report.h"
#include "grading/outputs/cells.h"
#include "grading/outputs/outputs.h"
#include "grading/outputs/page.h"
#include "lib/records/record.h"

#include "grading/outputs/history.h"
#include <math.h>

enum {
    LIST_LIMIT = 2000,    /* rows of one table: a browser lays out so many at once */
    DECIDED_LIMIT = 20000 /* the latest; a page takes any other for one that is still to save */
};

/* A list is an object with the `count` of all its items, and the first `items`. */
static void open_list(struct buffer *data, const char *name)
{
    page_open(data, name, '{');
    page_open(data, "items", '[');
}

static void close_list(struct buffer *data, size_t count)
{
    page_close(data, ']');
    page_count(data, "count", count);
    page_close(data, '}');
}

static void add_edits(struct buffer *data, const struct grades *grades)
{
    open_list(data, "edits");
    for (size_t i = 0; i < grades->edit_count && i < LIST_LIMIT; i++) {
        const struct key_edit *edit = &grades->edits[i];
        page_open(data, NULL, '{');
        page_text(data, "version", edit->version);
        page_text(data, "id", edit->after != NULL ? edit->after->id : edit->before->id);
        page_answer(data, "before", edit->before);
        page_answer(data, "after", edit->after);
        page_close(data, '}');
    }
    close_list(data, grades->edit_count);
}

static bool has_moved(const struct row *row)
{
    return row->had_score != row->has_score || row->earlier_score != row->score;
}

static bool has_copies(const struct row *row)
{
    return row->copy_count > 0;
}

void report_add_row(struct buffer *data, const struct grades *grades, const struct row *row)
{
    for (size_t column = 0; column < COLUMN_FIRST_QUESTION; column++) {
        struct cell cell = cells_value(row, column);
        if (cell.text != NULL) {
            page_text(data, cells_heading(grades, column), cell.text);
        } else {
            page_number(data, cells_heading(grades, column), cell.number);
        }
    }
    page_number(data, "earlier", row->had_score ? row->earlier_score : NAN);
    page_number(data, "adjustment", row->adjustment);
    page_flag(data, "isExcused", row_is_excused(row));
    page_flag(data, "byHand", row->is_set_by_hand);
    page_open(data, "copies", '[');
    for (size_t i = 0; i < row->copy_count; i++) {
        page_text(data, NULL, row->copies[i]->source);
    }
    page_close(data, ']');
}

static void add_rows(struct buffer *data, const char *name, const struct grades *grades,
                     bool (*belongs)(const struct row *row))
{
    size_t count = 0;
    open_list(data, name);
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (belongs(row) && ++count <= LIST_LIMIT) {
            page_open(data, NULL, '{');
            report_add_row(data, grades, row);
            page_close(data, '}');
        }
    }
    close_list(data, count);
}

static void add_students(struct buffer *data, const struct grades *grades, size_t limit)
{
    struct answers answers = {.data = data, .exam = grades->exam};
    open_list(data, "rows");
    for (size_t i = 0; i < grades->row_count && i < limit; i++) {
        page_open(data, NULL, '{');
        report_add_row(data, grades, &grades->rows[i]);
        answers_add(&answers, &grades->rows[i]);
        page_close(data, '}');
    }
    close_list(data, grades->row_count);
    answers_end(&answers);
}

/* By these the page tells which of the decisions that it remembers have reached the grades. */
static void add_decided(struct buffer *data, const struct grades *grades)
{
    struct arena arena = {0};
    struct history history = history_of(grades, NULL, 0, &arena);
    size_t count = 0;
    page_open(data, "decided", '[');
    for (size_t i = history.count; i-- > 0 && count < DECIDED_LIMIT;) {
        const struct change *change = &history.items[i];
        if (change->is_latest) {
            count++;
            page_open(data, NULL, '[');
            page_text(data, NULL, change->source);
            page_text(data, NULL, change->question);
            page_text(data, NULL, change->answer);
            page_close(data, ']');
        }
    }
    page_close(data, ']');
    arena_free(&arena);
}

static void add_ignored(struct buffer *data, const struct grades *grades)
{
    open_list(data, "ignored");
    for (size_t i = 0; i < grades->ignored_count && i < LIST_LIMIT; i++) {
        page_text(data, NULL, grades->ignored[i]->source);
    }
    close_list(data, grades->ignored_count);
}

static void add_held(struct buffer *data, const struct exam *exam)
{
    size_t count = 0;
    open_list(data, "held");
    for (const struct held_file *each = exam->held; each < exam->held + exam->held_count; each++) {
        if (!each->is_settled && ++count <= LIST_LIMIT) {
            page_open(data, NULL, '{');
            page_text(data, "id", each->id != 0 ? record_name(each->id).text : NULL);
            page_text(data, "source", each->name);
            page_text(data, "reason", each->reason);
            page_flag(data, "isWaiting", each->is_waiting);
            page_close(data, '}');
        }
    }
    close_list(data, count);
}

static void add_queries(struct buffer *data, const struct grades *grades)
{
    struct album album = {.exam = grades->exam, .room = CASES_CONTEXT_BYTES};
    page_open(data, "queries", '[');
    for (size_t i = 0; i < grades->query_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "source", grades->queries[i].name);
        page_text(data, "title", grades->queries[i].title);
        page_text(data, "text", grades->queries[i].text);
        if (grades->queries[i].sheet != NULL) {
            page_picture(data, "picture", &album, grades->queries[i].sheet, PICTURE_OF_SHEET);
            page_link(data, "layout", grades->exam, grades->queries[i].sheet, PICTURE_OF_LAYOUT);
        }
        page_close(data, '}');
    }
    page_close(data, ']');
}

static void add_remarks(struct buffer *data, const struct grades *grades)
{
    page_open(data, "remarks", '[');
    for (size_t i = 0; i < grades->remark_count && i < LIST_LIMIT; i++) {
        page_text(data, NULL, grades->remarks[i]);
    }
    page_close(data, ']');
    double most = cells_points_possible(grades);
    size_t count = 0;
    open_list(data, "outOfRange");
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (cells_is_exported(row) && (row->score < 0 || row->score > most) &&
            ++count <= LIST_LIMIT) {
            page_text(data, NULL, row->student);
        }
    }
    close_list(data, count);
}

void report_add_notices(struct buffer *data, const struct grades *grades)
{
    page_text(data, "title", cells_title(grades->exam));
    page_text(data, "folder", grades->exam->folder);
    page_flag(data, "hasRoster", grades->exam->roster != NULL);
    add_queries(data, grades);
    add_held(data, grades->exam);
    add_remarks(data, grades);
}

void report_add(struct buffer *data, const struct grades *grades, size_t student_limit)
{
    report_add_notices(data, grades);
    page_text(data, "key", grades->last_key != NULL ? grades->last_key->file : NULL);
    if (grades->last_key != NULL && !grades->is_first_key) {
        add_edits(data, grades);
        add_rows(data, "moved", grades, has_moved);
    }
    cases_add(data, grades);
    statistics_add(data, grades);
    add_students(data, grades, student_limit);
    add_rows(data, "repeated", grades, has_copies);
    add_ignored(data, grades);
}

bool output_report(const struct grades *grades, int fd, struct error *error)
{
    static const char *const FILES[] = {
        "page.css",  "report.css",    "review.css",    "report.html", "page.js",  "drafts.js",
        "picker.js", "case-parts.js", "cases.js",      "review.js",   "sheet.js", "students.js",
        "exam.js",   "notices.js",    "statistics.js", "report.js",   NULL};
    struct buffer data = {0};
    page_open(&data, NULL, '{');
    report_add(&data, grades, LIST_LIMIT);
    add_decided(&data, grades);
    page_close(&data, '}');
    return page_write(FILES, &data, fd, error);
}
