#include "course.h"

#include "grading/import/documents.h"
#include "grading/model/naming.h"
#include "lib/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOM = 400
};

static struct built_exam {
    struct arena arena;
    struct exam exam;
    struct sheet sheets[ROOM];
    struct key keys[ROOM];
    struct decision decisions[ROOM];
    struct roster roster;
    struct grades grades;
} course;

static const struct form *form_with(size_t count)
{
    static const char *const LABELS[] = {"A", "B", "C", "D", "E"};
    for (size_t i = 0; i < course.exam.sheet_count; i++) {
        if (course.sheets[i].form != NULL && course.sheets[i].form->count == count &&
            (count == 0 || text_equal(course.sheets[i].form->questions->id, "q1"))) {
            return course.sheets[i].form;
        }
    }
    struct form_question *questions = ARENA_NEW(&course.arena, struct form_question, count);
    for (size_t i = 0; i < count; i++) {
        questions[i] = (struct form_question){arena_format(&course.arena, "q%zu", i + 1), 5, LABELS,
                                              QUESTION_CHOICE};
    }
    struct form *form = ARENA_NEW(&course.arena, struct form, 1);
    *form = (struct form){questions, count};
    return form;
}

static struct sheet *add_page(const char *source)
{
    struct sheet *sheet = &course.sheets[course.exam.sheet_count++];
    sheet->source = arena_format(&course.arena, "%s", source);
    sheet->file = arena_copy(&course.arena, source, strcspn(source, "#"));
    const char *page = source + strlen(sheet->file);
    const char *dot = strrchr(sheet->file, '.');
    sheet->stem = arena_format(&course.arena, "%.*s%s",
                               dot != NULL ? (int)(dot - sheet->file) : INT_MAX, sheet->file, page);
    sheet->id = (struct part_id){(int64_t)(text_hash(sheet->file, strlen(sheet->file)) >> 1),
                                 *page == '#' ? strtol(page + 1, NULL, 10) : 1};
    return sheet;
}

struct sheet *add_sheet(const char *source, const char *student, const char *version,
                        const char *marks)
{
    const char **marked = ARENA_NEW(&course.arena, const char *, strlen(marks));
    bool *doubts = ARENA_NEW(&course.arena, bool, strlen(marks));
    size_t count = 0;
    for (const char *word = marks; *word != '\0'; count++) {
        size_t length = strcspn(word, " ?");
        marked[count] = arena_copy(&course.arena, word, *word == '-' ? 0 : length);
        doubts[count] = word[length] == '?';
        word += length + strspn(word + length, " ?");
    }
    const struct form *form = form_with(count);
    struct sheet *sheet = add_page(source);
    sheet->form = form;
    sheet->marked = marked;
    sheet->doubts = doubts;
    sheet->student = arena_format(&course.arena, "%s", student);
    sheet->version = version;
    sheet->title = "";
    return sheet;
}

struct sheet *add_side(const char *source, struct side side, size_t first, const char *marks)
{
    struct sheet *sheet = add_sheet(source, "", "", marks);
    for (const struct sheet *other = course.sheets; other < sheet; other++) {
        if (other->form != NULL && other->form->count == sheet->form->count &&
            strtoul(other->form->questions->id + 1, NULL, 10) == first) {
            sheet->form = other->form;
        }
    }
    if (strtoul(sheet->form->questions->id + 1, NULL, 10) != first) {
        struct form *form = (void *)arena_copy(&course.arena, sheet->form, sizeof *form);
        struct form_question *questions =
            (void *)arena_copy(&course.arena, form->questions, form->count * sizeof *questions);
        for (size_t i = 0; i < form->count; i++) {
            questions[i].id = arena_format(&course.arena, "q%zu", first + i);
        }
        form->questions = questions;
        sheet->form = form;
    }
    sheet->side = side;
    return sheet;
}

void set_rubric(const char *text)
{
    struct error error;
    if (!rubric_read(text, strlen(text), &course.arena, &course.exam.rubric, &error)) {
        fail_with("%s", error.message);
    }
}

void add_unread_page(const char *source, const char *reason)
{
    add_page(source)->rejection = reason;
}

void add_key(const char *text)
{
    struct key *key = &course.keys[course.exam.key_count++];
    struct error error;
    if (!key_read(text, strlen(text), "", &course.arena, key, NULL, &error)) {
        fail_with("%s", error.message);
    }
    key->file = "key.csv";
}

void set_roster(const char *text)
{
    struct error fault;
    assert_null(course.exam.roster);
    if (!roster_read(text, strlen(text), &course.arena, &course.roster, &fault)) {
        fail_with("%s", fault.message);
    }
    course.exam.roster = &course.roster;
}

static const struct exam *exam(void)
{
    course.exam.sheets = course.sheets;
    course.exam.keys = course.keys;
    course.exam.decisions = course.decisions;
    return &course.exam;
}

const char *refusal_of(const char *text)
{
    struct corrections corrections;
    struct error error;
    if (!corrections_read(text, strlen(text), exam(), &course.arena, &corrections, &error)) {
        fail_with("%s", error.message);
    }
    struct contents contents = {0};
    if (!naming_resolve(exam(), "", &corrections, true, &course.arena, &contents, &error)) {
        return arena_format(&course.arena, "%s", error.message);
    }
    for (size_t i = 0; i < contents.decision_count; i++) {
        course.decisions[course.exam.decision_count++] = contents.decisions[i];
    }
    size_t row = 0;
    if (!marking_check(exam(), contents.decision_count, &course.arena, &row, &error)) {
        course.exam.decision_count -= contents.decision_count;
        return arena_format(&course.arena, "%s", error.message);
    }
    return "";
}

void add_corrections(const char *text)
{
    assert_string_equal(refusal_of(text), "");
}

const struct grades *grade(void)
{
    course.grades = grades_of(exam(), &course.arena);
    return &course.grades;
}

const char *scores(void)
{
    const struct grades *grades = grade();
    const char *text = "";
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        const char *score =
            row->has_score ? arena_format(&course.arena, "%g/%g", row->score, row->max) : "-";
        text = arena_format(&course.arena, "%s%s%s=%s%s", text, *text != '\0' ? " " : "",
                            row->student, score, row->review[0] != '\0' ? "!" : "");
    }
    return text;
}

const struct row *row_of(const char *student)
{
    const struct grades *grades = grade();
    size_t place = 0;
    while (place + 1 < grades->row_count && !text_equal(grades->rows[place].student, student)) {
        place++;
    }
    assert_string_equal(grades->rows[place].student, student);
    return &grades->rows[place];
}

int course_end(void **state)
{
    (void)state;
    arena_free(&course.arena);
    memset(&course, 0, sizeof course);
    return 0;
}
