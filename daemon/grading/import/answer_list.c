#include "grading/import/answer_list.h"

#include "lib/keys/key_draft.h"
#include "lib/keys/marks.h"
#include "lib/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    TEXT_LIMIT = 64,       /* bytes of a label or an answer, as in other keys */
    POINTS_LIMIT = 1000000 /* either side of 0, likewise */
};

static bool is_short_line(const char *text, size_t length)
{
    bool is_line = length > 0 && length <= TEXT_LIMIT;
    for (size_t i = 0; is_line && i < length; i++) {
        is_line = !iscntrl((unsigned char)text[i]);
    }
    return is_line;
}

const char *answer_text(const json_t *value, struct arena *arena)
{
    const char *text = json_string_value(value);
    size_t length = json_string_length(value);
    return text != NULL && is_short_line(text, length) ? arena_copy(arena, text, length) : NULL;
}

bool answer_points(const json_t *value, double *points, struct error *error)
{
    const char *text = json_string_value(value);
    if (text != NULL && is_short_line(text, strlen(text))) {
        return cell_points(&(struct cell){text, {.text = "the value"}}, points, error);
    }
    *points = json_number_value(value);
    return (json_is_number(value) && fabs(*points) <= POINTS_LIMIT) ||
           error_set(error, "points must be a number of at most %d, or a fraction such as \"-1/3\"",
                     POINTS_LIMIT);
}

/* As in OMRChecker, the last weight of an answer counts. */
static void accept_answer(struct listed_answer *answer, struct key_answer accepted)
{
    size_t place = 0;
    while (place < answer->count &&
           strcasecmp(answer->accepted[place].marks, accepted.marks) != 0) {
        place++;
    }
    answer->accepted[place] = accepted;
    answer->count += place == answer->count;
}

bool answer_read(const json_t *value, struct arena *arena, struct listed_answer *answer,
                 struct error *error)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    if (count == 0 || count > ALTERNATIVE_LIMIT) {
        return error_set(error, "a list needs 1 to %d answers", ALTERNATIVE_LIMIT);
    }
    answer->accepted = ARENA_NEW(arena, struct key_answer, count);
    answer->count = 0;
    answer->is_weighted = json_is_array(json_array_get(value, 0));
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        struct key_answer accepted = {
            .marks = answer_text(answer->is_weighted ? json_array_get(item, 0) : item, arena)};
        if (accepted.marks == NULL || (answer->is_weighted && json_array_size(item) != 2)) {
            return error_set(error,
                             "an answer must be like \"A\", [\"A\", \"B\"] or [[\"A\", 2], "
                             "[\"B\", 1]], with 1 to %d characters in quotes, even for a number",
                             TEXT_LIMIT);
        }
        if (answer->is_weighted &&
            !answer_points(json_array_get(item, 1), &accepted.points, error)) {
            return false;
        }
        accept_answer(answer, accepted);
    }
    return true;
}

/* The list is written as in Python, which also has single quotes and allows a last comma. */
static json_t *bracketed_list(const char *text)
{
    struct buffer json = {0};
    char quote = '\0';
    for (; *text != '\0'; text++) {
        bool is_quote = quote != '\0' ? *text == quote : *text == '\'' || *text == '"';
        if (is_quote) {
            quote = (char)(quote == '\0' ? *text : '\0');
            buffer_append_text(&json, "\"");
        } else if (quote != '\0' || *text != ',' || text[1 + strspn(text + 1, " ")] != ']') {
            buffer_append(&json, text, 1);
        }
    }
    json_t *list = json_loads(buffer_text(&json), 0, NULL);
    buffer_free(&json);
    return list;
}

static json_t *comma_list(const char *text, struct arena *arena)
{
    json_t *list = memory_check(json_array());
    char *rest = arena_copy_text(arena, text);
    while (rest != NULL && json_array_size(list) <= ALTERNATIVE_LIMIT) {
        const char *item = plaintext_trim(strsep(&rest, ","), " ", " ");
        json_array_append_new(list, json_string_nocheck(item));
    }
    return list;
}

static bool read_row(const struct table *table, size_t row, struct arena *arena,
                     struct listed_answer *answer, struct error *error)
{
    struct cell label = cell_at(table, row, 0);
    struct cell cell = cell_at(table, row, 1);
    if (!is_short_line(label.text, strlen(label.text))) {
        return cell_refuse(&label, error, "isn't a question's label, such as q1");
    }
    if (table->rows[row].count != 2) {
        return cell_refuse(&label, error,
                           "must be followed by one cell, with its answer; put double quotes "
                           "around an answer that has commas");
    }
    answer->id = label.text;
    json_t *value = cell.text[0] == '[' ? bracketed_list(cell.text) : comma_list(cell.text, arena);
    if (value == NULL) {
        return cell_refuse(&cell, error, "isn't a list such as ['A', 'B'] or [['A', 2], ['B', 1]]");
    }
    bool good = answer_read(value, arena, answer, error);
    json_decref(value);
    return good || error_prefix(error, "%s", cell.name.text);
}

bool answer_table_read(const void *bytes, size_t length, struct arena *arena,
                       struct answer_list *list, struct error *error)
{
    struct table table;
    if (!key_check_size(length, error) || !table_read(bytes, length, arena, &table, error)) {
        return false;
    }
    size_t first = strcasecmp(table_cell(&table, 0, 0), "question") == 0;
    size_t count = table.row_count - first;
    if (count == 0 || count > KEY_QUESTION_LIMIT) {
        return error_set(error, "it needs 1 to %d rows, such as q1,A", KEY_QUESTION_LIMIT);
    }
    struct answer_list read = {ARENA_NEW(arena, struct listed_answer, count), count, false};
    for (size_t i = 0; i < count; i++) {
        if (!read_row(&table, first + i, arena, &read.items[i], error)) {
            return false;
        }
        read.has_brackets |= table_cell(&table, first + i, 1)[0] == '[';
    }
    *list = read;
    return true;
}
