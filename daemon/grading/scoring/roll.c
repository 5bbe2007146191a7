/* Makes an exam's rows: one for each submission, and for each student who has none. */
#include "grading/scoring/steps.h"

#include "grading/model/contest.h"
#include "grading/model/decisions.h"
#include "lib/tables/student_number.h"

#include <stdlib.h>
#include <string.h>

static const char KEY_SHEET_NUMBER[] = "9999999999";

static void take_marks(struct row *row, const struct submission *submission, struct arena *arena)
{
    const struct sheet *sheet = row->sheet;
    const char **marked =
        submission->marks != NULL ? ARENA_NEW(arena, const char *, sheet->form->count) : NULL;
    row->doubts = ARENA_NEW(arena, bool, sheet->form->count);
    for (size_t i = 0; i < sheet->form->count; i++) {
        const char *corrected = marked != NULL ? submission->marks[i] : NULL;
        if (marked != NULL) {
            marked[i] = corrected != NULL ? corrected : sheet->marked[i];
        }
        /* A second scan that reads the same, and is sure, settles a doubt. */
        row->doubts[i] = corrected == NULL && sheet->doubts[i];
        for (size_t copy = 0; row->doubts[i] && copy < row->copy_count; copy++) {
            row->doubts[i] = row->copies[copy]->doubts[i];
        }
    }
    row->marked = marked != NULL ? marked : sheet->marked;
}

static void identify(struct row *row, const struct submission *submission,
                     const struct roster *roster)
{
    const struct sheet *sheet = row->sheet;
    const char *student = submission_student(submission);
    row->enrolled = roster != NULL && student[0] != '\0' ? roster_find(roster, student) : NULL;
    row->student = row->enrolled != NULL ? row->enrolled->number : student;
    row->name = row->enrolled != NULL ? row->enrolled->name : "";
    row->has_number = row->enrolled != NULL || submission->student != NULL ||
                      (sheet->rejection == NULL && sheet->student[0] != '\0');
    if (sheet->rejection != NULL) {
        row->concerns |= CONCERN_UNREADABLE;
        return;
    }
    row->is_key_sheet = sheet->may_be_key && strcmp(student, KEY_SHEET_NUMBER) == 0;
    if (row->is_key_sheet) {
        row->concerns |=
            sheet->version_doubt && submission->version == NULL ? CONCERN_VERSION_DOUBT : 0;
    } else if (!row->has_number && (sheet->asks_for_student || roster != NULL)) {
        row->concerns |= CONCERN_NO_STUDENT;
    } else if (roster != NULL && row->enrolled == NULL && !submission->is_confirmed &&
               !(sheet->entrant != NULL && sheet->entrant->is_confirmed)) {
        row->concerns |= CONCERN_UNKNOWN_STUDENT;
    }
    row->concerns |=
        sheet->entrant != NULL && sheet->entrant->trouble != NULL ? CONCERN_PROGRAM : 0;
    row->concerns |=
        sheet->student_doubt && submission->student == NULL ? CONCERN_STUDENT_DOUBT : 0;
}

static void add_copy(struct row *row, const struct sheet *copy, struct arena *arena)
{
    row->copies = arena_extend(arena, row->copies, row->copy_count, sizeof(struct sheet *));
    row->copies[row->copy_count++] = copy;
}

static void fill_row(struct row *row, const struct submissions *submissions,
                     const struct submission *submission, const char *title, struct arena *arena)
{
    const struct sheet *sheet = row->sheet = submission_scan(submissions, submission);
    for (size_t i = 0; i < submission->scan_count; i++) {
        if (submission->scans[i] != sheet &&
            !submissions->is_ignored[submission->scans[i] - submissions->exam->sheets]) {
            add_copy(row, submission->scans[i], arena);
        }
    }
    identify(row, submission, submissions->exam->roster);
    row->ruling = submission->ruling;
    row->has_settled_version = submission->version != NULL;
    row->version = row->has_settled_version ? submission->version : "";
    if (sheet->rejection == NULL) {
        row->version = row->has_settled_version ? submission->version : sheet->version;
        take_marks(row, submission, arena);
        row->lacks_code = sheet->is_guessed && title[0] != '\0';
        bool is_stranger = sheet->title[0] != '\0' && strcmp(sheet->title, title) != 0;
        row->concerns |= is_stranger && !submission->is_kept ? CONCERN_OTHER_TITLE : 0;
    }
    if (sheet->booklet != NULL && sheet->booklet->flaw != NULL) {
        row->accepts_pages = submission->accepts_pages && !sheet->booklet->is_doubled;
        row->concerns |= row->accepts_pages ? 0 : CONCERN_PAGES;
    }
}

/* The title that most sheets have, or in a tie the first to reach that count. */
static const char *usual_title(const struct submissions *submissions, struct arena *arena)
{
    struct directory titles = {.arena = arena};
    const char *usual = "";
    size_t most = 0;
    for (size_t i = 0; i < submissions->exam->sheet_count; i++) {
        const struct sheet *sheet = &submissions->exam->sheets[i];
        if (sheet->rejection != NULL || sheet->title[0] == '\0' || submissions->is_ignored[i]) {
            continue;
        }
        if (directory_find_exactly(&titles, sheet->title) == NULL) {
            directory_add(&titles, sheet->title, ARENA_NEW(arena, size_t, 1));
        }
        size_t *count = directory_find_exactly(&titles, sheet->title)->item;
        if (++*count > most) {
            usual = sheet->title;
            most = *count;
        }
    }
    directory_close(&titles);
    return usual;
}

static int rank_of(const char *student)
{
    return student[0] == '\0' ? 2 : !plaintext_is_digits(student);
}

int students_compare(const char *one, const char *other)
{
    int order = rank_of(one) - rank_of(other);
    order = order != 0 ? order : strverscmp(one + strspn(one, "0"), other + strspn(other, "0"));
    return order != 0 ? order : strcmp(one, other);
}

static bool has_marks(const struct row *row)
{
    return row->marked != NULL;
}

static int compare_contents(const struct row *one, const struct row *other)
{
    int order = students_compare(one->student, other->student);
    if (order != 0 || !has_marks(one) || !has_marks(other)) {
        return order != 0 ? order : has_marks(other) - has_marks(one);
    }
    order = strcmp(one->version, other->version);
    return order != 0
               ? order
               : marks_compare(one->sheet->form, one->marked, other->sheet->form, other->marked);
}

static int compare_rows(const void *one, const void *other)
{
    const struct row *a = one;
    const struct row *b = other;
    int order = compare_contents(a, b);
    return order != 0 ? order
                      : ((uintptr_t)a->sheet > (uintptr_t)b->sheet) -
                            ((uintptr_t)a->sheet < (uintptr_t)b->sheet);
}

/* Decisions have shown two submissions to be one. What either has settled is settled. */
static void absorb(struct row *kept, const struct row *other, struct arena *arena)
{
    add_copy(kept, other->sheet, arena);
    for (size_t i = 0; i < other->copy_count; i++) {
        add_copy(kept, other->copies[i], arena);
    }
    for (size_t i = 0; i < kept->sheet->form->count; i++) {
        kept->doubts[i] &= other->doubts[i];
    }
    kept->concerns &= other->concerns | CONCERN_RIVAL; /* a rival is about a third sheet */
    kept->has_settled_version |= other->has_settled_version;
    ruling_add(&kept->ruling, other->ruling.adjustment, arena);
    ruling_add(&kept->ruling, other->ruling.score, arena);
    ruling_add(&kept->ruling, other->ruling.excuse, arena);
    for (size_t i = 0; i < other->ruling.mark_count; i++) {
        ruling_add(&kept->ruling, other->ruling.marks[i], arena);
    }
}

/* Of sorted rows. Returns how many are left. */
static size_t merge_and_find_rivals(struct row *rows, size_t count, struct arena *arena)
{
    size_t kept = 0;
    for (struct row *row = rows; row < rows + count; row++) {
        struct row *last = kept > 0 ? &rows[kept - 1] : NULL;
        if (last != NULL && row->student[0] != '\0' && strcmp(last->student, row->student) == 0 &&
            (!row->is_key_sheet || strcmp(last->version, row->version) == 0)) {
            if (has_marks(last) && compare_contents(last, row) == 0) {
                absorb(last, row, arena);
                continue;
            }
            last->concerns |= CONCERN_RIVAL;
            row->concerns |= CONCERN_RIVAL;
        }
        rows[kept++] = *row;
    }
    return kept;
}

static size_t add_absentees(const struct roster *roster, struct row *rows, size_t count,
                            struct arena *arena)
{
    bool *has_sheet = ARENA_NEW(arena, bool, roster->count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].enrolled != NULL) {
            has_sheet[rows[i].enrolled - roster->students] = true;
        }
    }
    for (size_t i = 0; i < roster->count; i++) {
        const struct student *student = &roster->students[i];
        if (!has_sheet[i]) {
            rows[count++] = (struct row){.enrolled = student,
                                         .student = student->number,
                                         .name = student->name,
                                         .version = "",
                                         .has_number = true};
        }
    }
    return count;
}

static void take_rulings(struct row *row, const struct submissions *submissions)
{
    for (const struct listing *each =
             directory_find(&submissions->rulings, student_number_core(row->student));
         each != NULL; each = each->next) {
        const struct decision *decision = each->item;
        if (decision_is_ruling(decision) &&
            strcmp(exam_number(submissions->exam, decision->student), row->student) == 0) {
            ruling_add(&row->ruling, decision, submissions->rulings.arena);
        }
    }
}

static void note_form(struct grades *grades, const struct form *form, struct arena *arena)
{
    size_t place = grades->form_count;
    while (place > 0 && grades->forms[place - 1] != form) {
        place--;
    }
    if (place == 0) {
        grades->forms =
            arena_extend(arena, grades->forms, grades->form_count, sizeof(struct form *));
        grades->forms[grades->form_count++] = form;
    }
}

void roll_call(struct grades *grades, struct arena *arena)
{
    const struct exam *exam = grades->exam;
    struct submissions submissions = decisions_apply_all(exam, arena);
    grades->ignored = ARENA_NEW(arena, const struct sheet *, exam->sheet_count);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        if (submissions.is_ignored[i]) {
            grades->ignored[grades->ignored_count++] = &exam->sheets[i];
        }
    }

    const char *title = usual_title(&submissions, arena);
    struct row *rows = grades->rows = ARENA_NEW(
        arena, struct row, submissions.count + (exam->roster != NULL ? exam->roster->count : 0));
    size_t count = 0;
    for (size_t i = 0; i < submissions.count; i++) {
        if (submission_scan(&submissions, &submissions.items[i]) != NULL) {
            fill_row(&rows[count++], &submissions, &submissions.items[i], title, arena);
        }
    }
    count = exam->roster != NULL ? add_absentees(exam->roster, rows, count, arena) : count;
    qsort(rows, count, sizeof *rows, compare_rows);
    grades->row_count = merge_and_find_rivals(rows, count, arena);
    for (size_t i = 0; i < grades->row_count; i++) {
        take_rulings(&rows[i], &submissions);
        if (has_marks(&rows[i])) {
            note_form(grades, rows[i].sheet->form, arena);
        }
    }
    bool goes_by_order = false;
    for (size_t i = 0; i < exam->sheet_count; i++) {
        goes_by_order |= exam->sheets[i].booklet != NULL && exam->sheets[i].booklet->is_by_order;
    }
    if (goes_by_order) {
        grades_remark(
            grades, "Pages that don't say whose they are were joined by their order in each file.",
            arena);
    }
    directory_close(&submissions.rulings);
}
