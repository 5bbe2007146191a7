#include "layout/template_roles.h"

#include "layout/labels.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_VERSION = 2 /* groups; a longer booklet number is each booklet's own */
};

/* Where a form has several, the earlier word wins. */
static const char *const STUDENT_WORDS[] = {
    "student",    "roll",       "candidate", "registration", "reg",
    "enrollment", "enrolment",  "admission", "matric",       "matriculation",
    "seat",       "hallticket", "sid",       "id",           NULL};
static const char *const VERSION_WORDS[] = {"version",     "set",     "booklet",       "series",
                                            "variant",     "form",    "testversion",   "testform",
                                            "testbooklet", "examset", "examversion",   "paperset",
                                            "questionset", "qset",    "bookletseries", NULL};
static const char *const FIELD_WORDS[] = {
    "name",     "firstname",   "lastname", "surname", "class",    "school", "centre",
    "center",   "batch",       "room",     "date",    "dob",      "day",    "month",
    "year",     "age",         "gender",   "sex",     "category", "medium", "mobile",
    "language", "subjectcode", "phone",    NULL};

/* The letters alone, in lower case: "rollno" for "Roll_No 2". */
struct word {
    char letters[2 * LAYOUT_TEXT_LIMIT];
};

static struct word word_of(const char *name)
{
    struct word word = {0};
    for (size_t length = 0; *name != '\0' && length + 1 < sizeof word.letters; name++) {
        if (isalpha((unsigned char)*name) || (unsigned char)*name >= 0x80) {
            word.letters[length++] = (char)tolower((unsigned char)*name);
        }
    }
    return word;
}

static bool is_ending(const char *text)
{
    static const char *const ENDINGS[] = {"",   "no",   "nr",       "num",  "number",
                                          "id", "idno", "idnumber", "code", "digit"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (strcmp(text, ENDINGS[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Which of `words` the name is, with or without an ending such as "number"; or SIZE_MAX. */
static size_t find_word(const char *name, const char *const *words)
{
    struct word word = word_of(name);
    for (size_t i = 0; words[i] != NULL; i++) {
        size_t length = strlen(words[i]);
        if (strncmp(word.letters, words[i], length) == 0 && is_ending(word.letters + length)) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool has_digit_boxes(const struct template_column *column)
{
    const struct block *block = column->parts[0]->block;
    for (size_t i = 0; i < block->option_count; i++) {
        if (strspn(block->labels[i], DIGITS) != 1 || block->labels[i][1] != '\0') {
            return false;
        }
    }
    return block->option_count == DIGIT_COUNT;
}

static bool is_numbered(const char *name)
{
    return strpbrk(name, DIGITS) != NULL;
}

static bool is_field(const struct template_column *column)
{
    const char *name = column->name;
    if (!is_numbered(name) && (column->part_count > 1 || has_digit_boxes(column))) {
        return true;
    }
    /* "set1" to "set20" with a few letters each are a section's questions. */
    bool could_be_question = is_numbered(name) && !has_digit_boxes(column) &&
                             column->parts[0]->block->option_count <= DIGIT_COUNT;
    return !could_be_question &&
           (find_word(name, STUDENT_WORDS) != SIZE_MAX ||
            find_word(name, VERSION_WORDS) != SIZE_MAX || find_word(name, FIELD_WORDS) != SIZE_MAX);
}

/* Whether they are one column, or are like "roll1" and "roll2", which were never joined. */
static bool are_kin(const struct template_column *a, const struct template_column *b)
{
    size_t length = strcspn(a->name, DIGITS);
    return a == b || (a->part_count == 1 && b->part_count == 1 && is_numbered(a->name) &&
                      is_numbered(b->name) && strcspn(b->name, DIGITS) == length &&
                      strncmp(a->name, b->name, length) == 0 && a->role == b->role);
}

/* Renames the field that is likeliest to be `answer`, unless it has over `longest` groups. */
static void choose(struct template_column *columns, size_t count, const char *answer,
                   const char *const *words, size_t longest)
{
    const struct template_column *best = NULL;
    size_t best_word = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        if (columns[i].role != ROLE_FIELD) {
            continue;
        }
        if (strcmp(columns[i].name, answer) == 0) {
            return;
        }
        size_t word = find_word(columns[i].name, words);
        if (word < best_word && columns[i].part_count <= longest) {
            best = &columns[i];
            best_word = word;
        }
    }
    size_t length = 0;
    for (size_t i = 0; best != NULL && i < count; i++) {
        length += are_kin(best, &columns[i]) ? columns[i].part_count : 0;
    }
    for (size_t i = 0; best != NULL && length <= longest && i < count; i++) {
        columns[i].answer = are_kin(best, &columns[i]) ? answer : columns[i].answer;
    }
}

void template_roles_assign(struct template_column *columns, size_t count)
{
    bool has_questions = false;
    for (size_t i = 0; i < count; i++) {
        columns[i].answer = columns[i].name;
        columns[i].role = is_field(&columns[i]) ? ROLE_FIELD : ROLE_QUESTIONS;
        has_questions |= columns[i].role == ROLE_QUESTIONS;
    }
    for (size_t i = 0; !has_questions && i < count; i++) {
        columns[i].role = ROLE_QUESTIONS;
    }
    choose(columns, count, FIELD_STUDENT, STUDENT_WORDS, SIZE_MAX);
    choose(columns, count, FIELD_VERSION, VERSION_WORDS, LONGEST_VERSION);
}
