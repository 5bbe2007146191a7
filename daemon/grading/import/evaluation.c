#include "grading/import/evaluation.h"

#include "lib/keys/key_draft.h"
#include "lib/memory.h"
#include "lib/records/document.h"
#include "lib/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SECTION "DEFAULT"

enum {
    RANGE_DIGITS = 9 /* so that either end fits any long */
};

/* `known` ends with NULL. */
static bool check_object(json_t *object, const char *const *known, struct error *error)
{
    if (!json_is_object(object)) {
        return error_set(error, "it is missing, or isn't an object in { }");
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value) {
        const char *const *each = known;
        while (*each != NULL && !text_equal(*each, name)) {
            each++;
        }
        if (*each == NULL) {
            return error_set(error, "\"%.*s\" isn't supported here", error_excerpt(name), name);
        }
    }
    return true;
}

static bool add_label(struct labels *all, const char *label, struct error *error)
{
    if (all->count == KEY_QUESTION_LIMIT) {
        return error_set(error, "a key can have at most %d questions", KEY_QUESTION_LIMIT);
    }
    all->items[all->count++] = label;
    return true;
}

/* "q1..20", or a label that stands for itself. */
static bool add_range(const json_t *value, struct labels *all, struct arena *arena,
                      struct error *error)
{
    const char *text = answer_text(value, arena);
    if (text == NULL) {
        return error_set(error, "each must be a short label in quotes, like \"q1\" or \"q1..20\"");
    }
    if (strchr(text, '.') == NULL) {
        return add_label(all, text, error);
    }
    const char *first = text + strcspn(text, DIGITS ".");
    size_t first_digits = strspn(first, DIGITS);
    size_t dots = strspn(first + first_digits, ".");
    const char *last = first + first_digits + dots;
    size_t low = strtoul(first, NULL, 10);
    size_t high = strtoul(last, NULL, 10);
    bool good = (first > text && first_digits > 0 && (dots == 2 || dots == 3) &&
                 plaintext_is_digits(last) && strlen(last) <= RANGE_DIGITS && low < high) ||
                error_set(error, "\"%s\" isn't a rising range, like \"q1..20\"", text);
    for (size_t i = low; good && i <= high; i++) {
        good = add_label(all, arena_format(arena, "%.*s%zu", (int)(first - text), text, i), error);
    }
    return good;
}

/* `labels` become the last part of `all`, which has room for as many as a key can have. */
static bool read_labels(const json_t *value, struct labels *all, struct arena *arena,
                        struct labels *labels, struct error *error)
{
    size_t before = all->count;
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good =
            add_range(json_is_array(value) ? json_array_get(value, i) : value, all, arena, error);
    }
    *labels = (struct labels){all->items + before, all->count - before};
    return good;
}

static bool read_marking(json_t *object, struct marking *marking, struct error *error)
{
    static const char *const VERDICTS[] = {"correct", "incorrect", "unmarked", NULL};
    double *const points[] = {&marking->correct, &marking->incorrect, &marking->unmarked};
    if (!check_object(object, VERDICTS, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const json_t *value = json_object_get(object, VERDICTS[i]);
        if (value == NULL) {
            return error_set(error, "\"%s\" is missing", VERDICTS[i]);
        }
        if (!answer_points(value, points[i], error)) {
            return error_prefix(error, "%s", VERDICTS[i]);
        }
    }
    return true;
}

static bool read_section(json_t *object, struct labels *all, struct arena *arena,
                         struct section *section, struct error *error)
{
    static const char *const KNOWN[] = {"questions", "marking", NULL};
    return check_object(object, KNOWN, error) &&
           (read_labels(json_object_get(object, "questions"), all, arena, &section->questions,
                        error) ||
            error_prefix(error, "questions")) &&
           (read_marking(json_object_get(object, "marking"), &section->marking, error) ||
            error_prefix(error, "marking"));
}

static bool read_schemes(json_t *schemes, struct arena *arena, struct evaluation *evaluation,
                         struct error *error)
{
    if (!read_marking(json_object_get(schemes, DEFAULT_SECTION), &evaluation->marking, error)) {
        return error_prefix(error, DEFAULT_SECTION);
    }
    evaluation->sections = ARENA_NEW(arena, struct section, json_object_size(schemes));
    struct labels all = {ARENA_NEW(arena, const char *, KEY_QUESTION_LIMIT), 0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (schemes, name, value) {
        if (text_equal(name, DEFAULT_SECTION)) {
            continue;
        }
        struct section *section = &evaluation->sections[evaluation->section_count++];
        struct buffer shown = {0};
        text_append_printable(&shown, arena_copy(arena, name, (size_t)error_excerpt(name)));
        section->name = arena_take_text(arena, buffer_take(&shown));
        if (!read_section(value, &all, arena, section, error)) {
            return error_prefix(error, "%s", section->name);
        }
    }
    return true;
}

static bool read_questions(const json_t *options, struct arena *arena,
                           struct evaluation *evaluation, struct error *error)
{
    const json_t *questions = json_object_get(options, "questions_in_order");
    struct labels all = {ARENA_NEW(arena, const char *, KEY_QUESTION_LIMIT), 0};
    if (json_array_size(questions) == 0) {
        return error_set(error, "questions_in_order must be a list, like [\"q1..20\"]");
    }
    return read_labels(questions, &all, arena, &evaluation->questions, error) ||
           error_prefix(error, "questions_in_order");
}

static bool read_custom(json_t *options, struct arena *arena, struct evaluation *evaluation,
                        struct error *error)
{
    static const char *const KNOWN[] = {"questions_in_order", "answers_in_order",
                                        "should_explain_scoring", "enable_evaluation_table_to_csv",
                                        NULL};
    if (!check_object(options, KNOWN, error) ||
        !read_questions(options, arena, evaluation, error)) {
        return false;
    }
    const json_t *answers = json_object_get(options, "answers_in_order");
    size_t count = evaluation->questions.count;
    if (json_array_size(answers) != count) {
        return error_set(error, "questions_in_order has %zu, but answers_in_order has %zu", count,
                         json_array_size(answers));
    }
    struct listed_answer *items = ARENA_NEW(arena, struct listed_answer, count);
    evaluation->answers = (struct answer_list){.items = items, .count = count};
    for (size_t i = 0; i < count; i++) {
        items[i].id = evaluation->questions.items[i];
        if (!answer_read(json_array_get(answers, i), arena, &items[i], error)) {
            return error_prefix(error, "answers_in_order: %s", items[i].id);
        }
    }
    return true;
}

static bool read_file_name(const json_t *options, const char *option, struct arena *arena,
                           const char **name, struct error *error)
{
    const char *path = json_string_value(json_object_get(options, option));
    const char *start = path != NULL ? path : "";
    for (const char *next = start; *next != '\0'; next++) {
        start = *next == '/' || *next == '\\' ? next + 1 : start;
    }
    *name = arena_copy_text(arena, start);
    return (*start != '\0' && strlen(start) <= NAME_MAX) ||
           error_set(error, "%s must be a file's name", option);
}

static bool read_sources(json_t *options, struct arena *arena, struct evaluation *evaluation,
                         struct error *error)
{
    static const char *const KNOWN[] = {
        "answer_key_csv_path",    "answer_key_image_path",          "questions_in_order",
        "should_explain_scoring", "enable_evaluation_table_to_csv", NULL};
    if (!check_object(options, KNOWN, error) ||
        !read_file_name(options, "answer_key_csv_path", arena, &evaluation->table_name, error)) {
        return false;
    }
    if (!document_has_extension(evaluation->table_name, "csv")) {
        return error_set(error, "answer_key_csv_path must end in .csv; rename the file");
    }
    return json_object_get(options, "answer_key_image_path") == NULL ||
           (read_file_name(options, "answer_key_image_path", arena, &evaluation->picture_name,
                           error) &&
            read_questions(options, arena, evaluation, error));
}

static bool read_root(const json_t *root, struct arena *arena, struct evaluation *evaluation,
                      struct error *error)
{
    const char *source = json_string_value(json_object_get(root, "source_type"));
    if (source == NULL || (!text_equal(source, "csv") && !text_equal(source, "custom"))) {
        return error_set(error, "source_type must be \"custom\" or \"csv\"");
    }
    json_t *options = json_object_get(root, "options");
    if (!(text_equal(source, "csv") ? read_sources(options, arena, evaluation, error)
                                    : read_custom(options, arena, evaluation, error))) {
        return error_prefix(error, "options");
    }
    return read_schemes(json_object_get(root, "marking_schemes"), arena, evaluation, error) ||
           error_prefix(error, "marking_schemes");
}

bool evaluation_read(const void *bytes, size_t length, struct arena *arena,
                     struct evaluation *evaluation, struct error *error)
{
    *evaluation = (struct evaluation){0};
    struct plaintext plain;
    if (!key_check_size(length, error) || !plaintext_decode(bytes, length, arena, &plain, error)) {
        return false;
    }
    json_error_t slip;
    json_t *root = json_loadb(plain.text, plain.length, JSON_REJECT_DUPLICATES, &slip);
    if (root == NULL) {
        error_set(error, "line %d, column %d: not valid JSON: %s", slip.line, slip.column,
                  slip.text);
    }
    bool good = root != NULL && read_root(root, arena, evaluation, error) &&
                evaluation_check(evaluation, arena, error);
    json_decref(root);
    /* A message may quote any JSON string, and must stay one line. */
    for (char *next = error->message; !good && *next != '\0'; next++) {
        *next = (char)(iscntrl((unsigned char)*next) ? ' ' : *next);
    }
    return good;
}
