/* The report's data on what needs a person. */
#include "grading/outputs/report.h"

#include "grading/outputs/cells.h"
#include "grading/outputs/page.h"
#include "lib/memory.h"
#include "lib/records/record.h"
#include "lib/text.h"

#include <math.h>

static const struct {
    enum concern concern;
    const char *name;
} CONCERNS[] = {{CONCERN_UNREADABLE, "unreadable"},
                {CONCERN_MARKS, "marks"},
                {CONCERN_STUDENT_DOUBT, "studentDoubt"},
                {CONCERN_NO_STUDENT, "noStudent"},
                {CONCERN_UNKNOWN_STUDENT, "unknownStudent"},
                {CONCERN_RIVAL, "rival"},
                {CONCERN_VERSION_DOUBT, "versionDoubt"},
                {CONCERN_NO_VERSION, "noVersion"},
                {CONCERN_NO_KEY, "noKey"},
                {CONCERN_OTHER_VERSION, "otherVersion"},
                {CONCERN_OTHER_TITLE, "otherTitle"},
                {CONCERN_LACKS_QUESTIONS, "lacksQuestions"},
                {CONCERN_PAGES, "pages"},
                {CONCERN_VOID_MARK, "voidMark"}};

static const unsigned ABOUT_STUDENT =
    CONCERN_STUDENT_DOUBT | CONCERN_NO_STUDENT | CONCERN_UNKNOWN_STUDENT | CONCERN_RIVAL;
static const unsigned ABOUT_VERSION =
    CONCERN_VERSION_DOUBT | CONCERN_NO_VERSION | CONCERN_NO_KEY | CONCERN_OTHER_VERSION;
static const unsigned ABOUT_WHOLE_SHEET =
    CONCERN_UNREADABLE | CONCERN_RIVAL | CONCERN_OTHER_TITLE | CONCERN_LACKS_QUESTIONS;

struct docket {
    struct buffer *data;
    struct album evidence;
    struct album context;
    size_t sheet_count;
    size_t doubt_count;
};

/* Returns whether each has its crop. */
static bool add_doubts(struct docket *docket, const struct row *row)
{
    struct buffer *data = docket->data;
    bool has_crops = true;
    page_open(data, "doubts", '[');
    for (size_t i = 0; (row->concerns & CONCERN_MARKS) != 0 && i < row->sheet->form->count; i++) {
        if (!row->doubts[i]) {
            continue;
        }
        const struct form_question *question = &row->sheet->form->questions[i];
        docket->doubt_count++;
        page_open(data, NULL, '{');
        page_text(data, "id", question->id);
        page_text(data, "marked", row->marked[i]);
        page_open(data, "labels", '[');
        for (size_t j = 0; j < question->option_count; j++) {
            page_text(data, NULL, question->labels[j]);
        }
        page_close(data, ']');
        has_crops &= page_picture(data, "crop", &docket->evidence, row->sheet, question->id);
        page_close(data, '}');
    }
    page_close(data, ']');
    return has_crops;
}

static void add_evidence(struct docket *docket, const struct row *row)
{
    struct buffer *data = docket->data;
    bool crops_suffice = add_doubts(docket, row) && (row->concerns & ABOUT_WHOLE_SHEET) == 0;
    if ((row->concerns & ABOUT_STUDENT) != 0) {
        crops_suffice &=
            page_picture(data, "studentCrop", &docket->evidence, row->sheet, PICTURE_OF_STUDENT);
    }
    if ((row->concerns & ABOUT_VERSION) != 0) {
        crops_suffice &=
            page_picture(data, "versionCrop", &docket->evidence, row->sheet, PICTURE_OF_VERSION);
    }
    page_picture(data, "picture", crops_suffice ? &docket->context : &docket->evidence, row->sheet,
                 PICTURE_OF_SHEET);
}

/* Only those that are in question have pictures. */
static void add_pages(struct docket *docket, const struct row *row)
{
    const struct booklet *booklet = row->sheet->booklet;
    bool is_flawed = (row->concerns & CONCERN_PAGES) != 0;
    page_text(docket->data, "flaw", is_flawed ? booklet->flaw : NULL);
    page_open(docket->data, "pages", '[');
    for (size_t i = 0; booklet != NULL && i < booklet->count; i++) {
        size_t number = booklet->numbers[i];
        bool is_doubled =
            number > 0 && ((i > 0 && booklet->numbers[i - 1] == number) ||
                           (i + 1 < booklet->count && booklet->numbers[i + 1] == number));
        page_open(docket->data, NULL, '{');
        page_text(docket->data, "source", booklet->pages[i]->source);
        page_count(docket->data, "number", number);
        page_flag(docket->data, "isDoubled", is_doubled);
        if (is_flawed && (is_doubled || (booklet->is_by_order && !booklet->is_doubled))) {
            page_picture(docket->data, "picture", &docket->evidence, booklet->pages[i],
                         PICTURE_OF_SHEET);
        }
        page_close(docket->data, '}');
    }
    page_close(docket->data, ']');
}

static void add_void_marks(struct docket *docket, const struct row *row)
{
    page_open(docket->data, "voidMarks", '[');
    for (size_t i = 0; (row->concerns & CONCERN_VOID_MARK) != 0 && i < row->key->count; i++) {
        const struct written_mark *mark = &row->written[i];
        if (mark->flaw != NULL) {
            page_open(docket->data, NULL, '{');
            page_text(docket->data, "id", row->key->questions[i].id);
            page_text(docket->data, "given", mark->decision->value);
            page_text(docket->data, "flaw", mark->flaw);
            page_picture(docket->data, "crop", &docket->evidence, row->sheet,
                         row->key->questions[i].id);
            page_close(docket->data, '}');
        }
    }
    page_close(docket->data, ']');
}

static void add_sheet(struct docket *docket, const struct row *row)
{
    struct buffer *data = docket->data;
    docket->sheet_count++;
    page_open(data, NULL, '{');
    page_text(data, "id", record_name(row->sheet->id.file).text);
    page_text(data, "source", cells_source(row));
    page_text(data, "student", row->student);
    page_text(data, "otherNumber", row->sheet->other_number);
    page_flag(data, "hasNumber", row->has_number);
    page_text(data, "name", row->name);
    page_text(data, "version", row->version);
    page_text(data, "betterVersion", row->better_version);
    page_text(data, "rejection", row->sheet->rejection);
    page_text(data, "review", row->review);
    page_number(data, "score", row->has_score ? row->score : NAN);
    page_number(data, "max", row->max);
    page_open(data, "concerns", '[');
    for (size_t i = 0; i < COUNT_OF(CONCERNS); i++) {
        if ((row->concerns & CONCERNS[i].concern) != 0) {
            page_text(data, NULL, CONCERNS[i].name);
        }
    }
    page_close(data, ']');
    page_open(data, "copies", '[');
    for (size_t i = 0; i < row->copy_count; i++) {
        page_text(data, NULL, row->copies[i]->source);
    }
    page_close(data, ']');
    add_pages(docket, row);
    add_void_marks(docket, row);
    add_evidence(docket, row);
    page_close(data, '}');
}

static void add_absent(struct buffer *data, const struct grades *grades)
{
    size_t count = 0;
    page_open(data, "absent", '[');
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row->sheet == NULL && ++count <= CASES_ABSENT_LIMIT) {
            page_open(data, NULL, '{');
            page_text(data, "student", row->student);
            page_text(data, "name", row->name);
            page_close(data, '}');
        }
    }
    page_close(data, ']');
    page_count(data, "absentCount", count);
}

/* A sheet is no use without its rival, so a pair is never parted by a limit. */
static bool has_room(const struct docket *docket, const struct row *row, const struct row *last)
{
    if (docket->sheet_count < CASES_SHEET_LIMIT && docket->doubt_count < CASES_DOUBT_LIMIT) {
        return true;
    }
    return docket->sheet_count <= CASES_SHEET_LIMIT && last != NULL &&
           (row->concerns & CONCERN_RIVAL) != 0 && text_equal(row->student, last->student);
}

void cases_add(struct buffer *data, const struct grades *grades)
{
    struct docket docket = {.data = data,
                            .evidence = {.exam = grades->exam, .room = CASES_PICTURE_BYTES},
                            .context = {.exam = grades->exam, .room = CASES_CONTEXT_BYTES}};
    const struct row *last = NULL;
    size_t count = 0;
    page_open(data, "review", '{');
    page_open(data, "sheets", '[');
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if ((row->concerns & ~(unsigned)CONCERNS_WITH_NO_CASE) != 0 && row->sheet != NULL) {
            count++;
            if (has_room(&docket, row, last)) {
                add_sheet(&docket, row);
                last = row;
            }
        }
    }
    page_close(data, ']');
    page_count(data, "sheetCount", count);
    page_count(data, "picturesLeftOut", docket.evidence.left_out);
    add_absent(data, grades);
    page_close(data, '}');
}
