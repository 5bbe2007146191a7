#include "grading/import/documents.h"

#include "grading/model/rubric.h"
#include "lib/directory.h"
#include "lib/keys/marks.h"
#include "lib/tables/header.h"
#include "lib/tables/student_number.h"

#include <string.h>

static const char *const SOURCES[] = {"source", "file", "file name", "source file",
                                      "sheet",  "scan", NULL};
static const char *const STUDENTS[] = {"student", "student id", "student number", "id", NULL};
static const char *const QUESTIONS[] = {"question", "question number", "q", "item", "field", "what",
                                        NULL};
static const char *const ANSWERS[] = {"answer", "value",    "correction", "new value",
                                      "marks",  "response", NULL};
static const char *const MARKERS[] = {"marker", "grader", "marked by", NULL};
static const char *const COMMENTS[] = {"comment", "comments", "feedback", NULL};

struct columns {
    size_t header_row; /* or TABLE_NONE */
    size_t first_row;
    size_t source;
    size_t question;
    size_t answer;
    size_t marker; /* these two may be TABLE_NONE */
    size_t comment;
    bool has_tests;
    bool has_programs;
    struct rubric rubric;
    struct directory written; /* struct kinds, for each question that a key has had as written */
};

/* What a question is in the versions of the newest key that has it. */
struct kinds {
    const struct key *key;
    bool is_written;
    bool is_other;
};

static void list_written(const struct exam *exam, struct directory *written)
{
    for (const struct key *key = exam->keys; key < exam->keys + exam->key_count; key++) {
        for (size_t i = 0; i < 2 * key->count; i++) {
            /* Twice over, since a later version may be the first to have it as written. */
            const struct key_version *version = &key->versions[i % key->count];
            for (const struct key_question *each = version->questions;
                 each < version->questions + version->count; each++) {
                bool is_written = each->traits.kind == QUESTION_WRITTEN;
                if (is_written && directory_find(written, each->id) == NULL) {
                    directory_add(written, each->id, ARENA_NEW(written->arena, struct kinds, 1));
                }
                const struct listing *known = directory_find(written, each->id);
                struct kinds *kinds = known != NULL ? known->item : &(struct kinds){0};
                *kinds = kinds->key == key ? *kinds : (struct kinds){.key = key};
                *(is_written ? &kinds->is_written : &kinds->is_other) = true;
            }
        }
    }
}

/* Where versions differ, a letter that is none of the rubric's is an option. */
static bool is_mark(const struct columns *columns, const char *question, const char *answer)
{
    const struct listing *known = directory_find(&columns->written, question);
    const struct kinds *kinds = known != NULL ? known->item : &(struct kinds){0};
    return kinds->is_written &&
           (!kinds->is_other || strlen(answer) != 1 || plaintext_is_digits(answer) ||
            rubric_find(columns->rubric, question, answer) != NULL);
}

static enum decision_kind kind_of(const char *text)
{
    static const char *const VERSION[] = {"version", "form", NULL};
    static const char *const IGNORE[] = {"ignore", "ignored", NULL};
    static const char *const ADJUST[] = {"adjust", "adjustment", NULL};
    static const char *const SCORE[] = {"score", NULL};
    static const char *const CONFIRM[] = {"confirm", NULL};
    static const char *const ATTACH[] = {"attach", NULL};
    static const char *const PAGES[] = {"pages", NULL};
    static const char *const EXCUSE[] = {"excuse", "excused", NULL};
    static const char *const *const NAMES[] = {
        [DECIDE_ATTACH] = ATTACH,    [DECIDE_PAGES] = PAGES,     [DECIDE_EXCUSE] = EXCUSE,
        [DECIDE_STUDENT] = STUDENTS, [DECIDE_VERSION] = VERSION, [DECIDE_IGNORE] = IGNORE,
        [DECIDE_ADJUST] = ADJUST,    [DECIDE_SCORE] = SCORE,     [DECIDE_CONFIRM] = CONFIRM,
    };
    for (int kind = DECIDE_STUDENT; kind <= DECIDE_EXCUSE; kind++) {
        if (header_is_one_of(text, NAMES[kind])) {
            return (enum decision_kind)kind;
        }
    }
    return DECIDE_QUESTION;
}

static bool find_named_columns(const struct table *table, struct columns *columns,
                               struct error *error)
{
    size_t row = columns->header_row;
    if (!header_find_column(table, row, SOURCES, &columns->source, error) ||
        (columns->source == TABLE_NONE &&
         !header_find_column(table, row, STUDENTS, &columns->source, error)) ||
        !header_find_column(table, row, QUESTIONS, &columns->question, error) ||
        !header_find_column(table, row, ANSWERS, &columns->answer, error) ||
        !header_find_column(table, row, MARKERS, &columns->marker, error) ||
        !header_find_column(table, row, COMMENTS, &columns->comment, error)) {
        return false;
    }
    const char *missing = columns->source == TABLE_NONE ? "source" : NULL;
    missing = columns->question == TABLE_NONE ? "question" : missing;
    missing = columns->answer == TABLE_NONE ? "answer" : missing;
    columns->first_row = row + 1;
    return missing == NULL ||
           error_set(error, "the header, in row %zu, has no column called \"%s\"",
                     table->rows[row].number, missing);
}

static bool find_columns(const struct table *table, struct columns *columns, struct error *error)
{
    static const char *const *const NAMES[] = {SOURCES, STUDENTS, QUESTIONS, ANSWERS, NULL};
    /* "scan,student,12" has two names, but none of these. */
    static const char *const *const TELLING[] = {QUESTIONS, ANSWERS, NULL};
    *columns = (struct columns){
        .header_row = header_find_row(table, TELLING), .marker = TABLE_NONE, .comment = TABLE_NONE};
    if (columns->header_row != TABLE_NONE &&
        header_count_names(table, columns->header_row, NAMES) >= 2) {
        return find_named_columns(table, columns, error);
    }
    columns->header_row = TABLE_NONE;
    /* A title has one cell. If every row has, they are no titles, and the first gets its error. */
    while (columns->first_row < table->row_count && table->rows[columns->first_row].count == 1) {
        columns->first_row++;
    }
    columns->first_row = columns->first_row < table->row_count ? columns->first_row : 0;
    while (table->rows[columns->first_row].count > columns->source + 3 &&
           table_cell(table, columns->first_row, columns->source)[0] == '\0') {
        columns->source++;
    }
    columns->question = columns->source + 1;
    columns->answer = columns->source + 2;
    return true;
}

static bool clean_number(const struct cell *cell, struct arena *arena, const char **number,
                         struct error *error)
{
    char *copy = arena_copy_text(arena, cell->text);
    const char *flaw = student_number_clean(copy);
    *number = copy;
    return flaw == NULL || cell_refuse(cell, error, "%s", flaw);
}

static bool read_source(const struct cell *cell, struct arena *arena, const char **source,
                        struct error *error)
{
    if (cell->text[0] == '\0') {
        return cell_refuse(cell, error, "is empty; enter a sheet's source or a student's number");
    }
    *source = cell->text;
    bool is_number = cell->text[strspn(cell->text, DIGITS ".,' Ee+")] == '\0';
    return !is_number || clean_number(cell, arena, source, error);
}

static bool read_marks(const struct cell *cell, struct arena *arena, const char **marks,
                       struct error *error)
{
    static const char *const NO_MARKS[] = {"", "blank", "none", "empty", NULL};
    struct alternatives alternatives = {0};
    if (!cell_is_one_of(cell->text, NO_MARKS) && !marks_read(cell, arena, &alternatives, error)) {
        return false;
    }
    *marks = alternatives.count > 0 ? alternatives.marks[0] : "";
    return alternatives.count <= 1 ||
           cell_refuse(cell, error, "is a choice; write what the student marked, like B or BD");
}

static bool read_value(const struct cell *cell, struct arena *arena, struct decision *decision,
                       struct error *error)
{
    static const char *const YES[] = {"yes",  "y",  "true", "t",  "1",  "x", "on",
                                      "wahr", "ja", "oui",  "si", "sí", NULL};
    static const char *const NO[] = {"no",     "n",    "false", "f",   "0", "off",
                                     "falsch", "nein", "non",   "nee", NULL};
    if (decision->kind == DECIDE_QUESTION) {
        return read_marks(cell, arena, &decision->value, error);
    }
    if (decision->kind == DECIDE_IGNORE || decision->kind == DECIDE_CONFIRM ||
        decision->kind == DECIDE_PAGES || decision->kind == DECIDE_EXCUSE) {
        decision->is_undoing = cell_is_one_of(cell->text, NO);
        return decision->is_undoing || cell_is_one_of(cell->text, YES) ||
               cell_refuse(cell, error, "must be yes or no");
    }
    if (cell->text[0] == '\0') {
        return cell_refuse(cell, error, "is empty; enter a value, or auto to undo a correction");
    }
    if (decision->kind == DECIDE_STUDENT) {
        return clean_number(cell, arena, &decision->value, error);
    }
    if (decision->kind == DECIDE_ATTACH) {
        return read_source(cell, arena, &decision->value, error);
    }
    if (decision->kind == DECIDE_VERSION) {
        static const char *const NO_VERSION[] = {"-", "blank", "none", NULL};
        decision->value =
            cell_is_one_of(cell->text, NO_VERSION) ? "" : cell_version(cell->text, true, arena);
        return decision->value != NULL || cell_refuse(cell, error, "isn't a version, such as B");
    }
    if (strchr(cell->text, '/') != NULL && !cell_is_date(cell->text)) {
        return cell_refuse(cell, error,
                           "could be a fraction or a score out of so many; write the points alone");
    }
    return cell_points(cell, &decision->points, error);
}

static bool read_verdict(const struct cell *test, const struct cell *cell,
                         struct decision *decision, struct error *error)
{
    static const char *const RIGHT[] = {"accepted", "right", "yes", MARK_ACCEPTED, NULL};
    static const char *const WRONG[] = {"wrong answer", "wrong", "no", MARK_WRONG, NULL};
    bool is_right = cell_is_one_of(cell->text, RIGHT);
    decision->question = test->text;
    decision->value = is_right ? MARK_ACCEPTED : MARK_WRONG;
    return decision->is_undoing || is_right || cell_is_one_of(cell->text, WRONG) ||
           cell_refuse(cell, error, "must be accepted or wrong");
}

/* A problem's points, which may be all; or how many periods late an attempt is, where no is 0. */
static bool read_of_program(const struct cell *question, const struct cell *cell,
                            struct decision *decision, struct error *error)
{
    static const char *const ALL[] = {"accepted", "right", "yes", NULL};
    static const char *const NONE[] = {"wrong answer", "wrong", "no", NULL};
    bool is_all = cell_is_one_of(cell->text, ALL);
    decision->kind = strcasecmp(question->text, "late") == 0 ? DECIDE_LATE : DECIDE_QUESTION;
    decision->question = question->text;
    decision->value = is_all && decision->kind == DECIDE_QUESTION ? MARK_ACCEPTED : "";
    decision->points = is_all && decision->kind == DECIDE_LATE;
    return decision->is_undoing || is_all || cell_is_one_of(cell->text, NONE) ||
           (*cell->text != '\0' && cell_points(cell, &decision->points, error) &&
            decision->points >= 0) ||
           cell_refuse(cell, error, "must be %s",
                       decision->kind == DECIDE_LATE ? "no, yes or a number of days or hours"
                                                     : "points, accepted or wrong");
}

static bool read_row(const struct table *table, const struct columns *columns, size_t row,
                     struct arena *arena, struct correction *correction, struct error *error)
{
    struct cell source = cell_at(table, row, columns->source);
    struct cell question = cell_at(table, row, columns->question);
    struct cell answer = cell_at(table, row, columns->answer);
    struct cell extra =
        cell_at(table, row,
                columns->header_row != TABLE_NONE ? table->rows[columns->header_row].count
                                                  : columns->answer + 1);
    if (!cell_check_extra(&extra, error)) {
        return false;
    }
    if (table->rows[row].count == 1) {
        return cell_refuse(&source, error, "stands alone; write source,question,answer");
    }
    struct decision *decision = &correction->decision;
    *decision = (struct decision){.kind = kind_of(question.text)};
    decision->is_undoing = strcasecmp(answer.text, DECISION_WITHDRAWN) == 0;
    decision->value =
        decision->is_undoing && decision->kind == DECIDE_IGNORE ? DECISION_WITHDRAWN : "";
    decision->marker = table_cell(table, row, columns->marker);
    correction->cell = arena_copy_text(arena, source.name.text);
    if (!read_source(&source, arena, &correction->source, error)) {
        return false;
    }
    if (columns->has_tests && decision->kind == DECIDE_QUESTION) {
        return (columns->has_programs ? read_of_program : read_verdict)(&question, &answer,
                                                                        decision, error);
    }
    if (decision->kind == DECIDE_QUESTION &&
        !cell_question(&question, arena, &decision->question, error)) {
        return false;
    }
    if (decision->kind == DECIDE_QUESTION && is_mark(columns, decision->question, answer.text)) {
        decision->kind = DECIDE_MARK;
        decision->value = answer.text;
        decision->comment = table_cell(table, row, columns->comment);
        return *answer.text != '\0' || *decision->comment == '\0' ||
               cell_refuse(&answer, error, "is empty, though its row has a comment");
    }
    return decision->is_undoing || read_value(&answer, arena, decision, error);
}

static bool repeats_header(const struct table *table, const struct columns *columns, size_t row)
{
    return header_is_one_of(table_cell(table, row, columns->question), QUESTIONS) &&
           header_is_one_of(table_cell(table, row, columns->answer), ANSWERS);
}

bool corrections_read(const void *bytes, size_t length, const struct exam *exam,
                      struct arena *arena, struct corrections *corrections, struct error *error)
{
    struct table table;
    if (!table_read(bytes, length, arena, &table, error)) {
        return false;
    }
    if (table.row_count == 0) {
        return error_set(error, "the file is empty; write rows of source,question,answer");
    }
    struct columns columns;
    bool good = find_columns(&table, &columns, error);
    columns.written.arena = arena;
    if (exam != NULL) {
        columns.has_tests = exam->tests != NULL;
        columns.has_programs = exam->contest != NULL;
        columns.rubric = exam->rubric;
        list_written(exam, &columns.written);
    }
    struct correction *items = ARENA_NEW(arena, struct correction, table.row_count);
    *corrections = (struct corrections){items, 0, columns.header_row != TABLE_NONE};
    for (size_t row = columns.first_row; good && row < table.row_count; row++) {
        if (!repeats_header(&table, &columns, row)) {
            good = read_row(&table, &columns, row, arena, &items[corrections->count], error);
            /* A list of answers to mark may come back half done. */
            const struct decision *made = &items[corrections->count].decision;
            corrections->count += made->kind != DECIDE_MARK || *made->value != '\0';
        }
    }
    directory_close(&columns.written);
    return good;
}
