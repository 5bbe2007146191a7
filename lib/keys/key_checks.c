#include "lib/keys/key_checks.h"

#include "lib/directory.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>

enum {
    NAMED_LIMIT = 10 /* of the rows and columns that aren't used */
};

/*
 * Answers with no numbers, one to a row, and empty rows among them. Those are harmless only where
 * they part three or more groups, all as long as the first but for the last.
 */
static bool check_gaps(const struct key_row *rows, size_t count, struct error *error)
{
    const struct key_row *first_gap = NULL;
    size_t gaps = 0;
    bool is_regular = true;
    for (size_t i = 1; i < count; i++) {
        size_t step = rows[i].answer.name.row - rows[i - 1].answer.name.row;
        if (step == 0) {
            return true;
        }
        first_gap = first_gap == NULL && step > 1 ? &rows[i] : first_gap;
        if (first_gap != NULL) {
            bool is_due = i % (size_t)(first_gap - rows) == 0;
            is_regular &=
                step == (is_due ? first_gap->answer.name.row - first_gap[-1].answer.name.row : 1);
            gaps += step > 1;
        }
    }
    return gaps == 0 || (gaps > 1 && is_regular) ||
           cell_refuse(&first_gap->answer, error,
                       "follows an empty row, which could be a missing answer; remove the empty "
                       "rows, write - to drop a question, or number the answers, like 1. A");
}

/* As where a version is named in words that we don't know. */
static bool check_repeats(const struct key_row *rows, size_t count, struct arena *arena,
                          struct error *error)
{
    struct directory seen = {.arena = arena};
    const struct key_row *first_repeat = NULL;
    size_t repeats = 0;
    for (const struct key_row *row = rows; row < rows + count; row++) {
        const struct listing *last = directory_find(&seen, row->id);
        const struct key_row *earlier = last != NULL ? last->item : NULL;
        if (earlier != NULL && earlier->points == row->points &&
            !text_equal(earlier->answer.text, row->answer.text)) {
            first_repeat = repeats++ == 0 ? row : first_repeat;
        }
        directory_add(&seen, row->id, (void *)row);
    }
    directory_close(&seen);
    return repeats < 2 || 3 * repeats <= count ||
           cell_refuse(&first_repeat->answer, error,
                       "is a second answer to %s, and most questions have one. For two versions, "
                       "head them \"Version A\" and \"Version B\"; for either answer, write B|D",
                       first_repeat->id);
}

/* Numbers after the points that could all be penalties, in a table that starts in column B. */
static bool check_tags(const struct table *table, const struct key_columns *columns,
                       struct error *error)
{
    struct cell tag = {.text = ""};
    for (size_t row = columns->first_row; row < table->row_count; row++) {
        struct cell points = cell_at(table, row, columns->points);
        struct cell next = cell_at(table, row, columns->points + 1);
        double values[2] = {1, 0};
        if (table_cell(table, row, 0)[0] != '\0' || !cell_points(&points, &values[0], error) ||
            !cell_points(&next, &values[1], error) || fabs(values[1]) > fabs(values[0])) {
            return true;
        }
        tag = tag.text[0] == '\0' ? next : tag;
    }
    return tag.text[0] == '\0' ||
           cell_refuse(&tag, error,
                       "could be a penalty, or a tag of ZipGrade's; add a header that says which");
}

static struct buffer *next_item(struct buffer *list, size_t *count)
{
    buffer_append_text(list, *count == 0 ? "Not used: " : *count < NAMED_LIMIT ? ", " : "");
    return ++*count <= NAMED_LIMIT ? list : NULL;
}

static void name_unused(const struct table *table, const struct key_columns *columns,
                        const struct key_draft *draft, struct buffer *notes)
{
    bool *is_row_used = ARENA_NEW(draft->arena, bool, table->rows[table->row_count - 1].number + 1);
    bool *is_column_used = ARENA_NEW(draft->arena, bool, TABLE_COLUMN_LIMIT + 1);
    bool *is_filled = ARENA_NEW(draft->arena, bool, table->column_count);
    for (const struct key_row *row = draft->rows; row < draft->rows + draft->count; row++) {
        is_row_used[row->answer.name.row] = is_column_used[row->answer.name.column] = true;
    }
    size_t count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *first = "";
        for (size_t i = table->rows[row].count; i-- > 0;) {
            const char *text = table_cell(table, row, i);
            first = *text != '\0' ? text : first;
            is_filled[i] |= *text != '\0' && is_row_used[table->rows[row].number];
        }
        if (!is_row_used[table->rows[row].number] && row != columns->header_row &&
            cell_version(first, false, draft->arena) == NULL && next_item(notes, &count) != NULL) {
            buffer_printf(notes, "row %zu (\"%.*s\")", table->rows[row].number,
                          error_excerpt(first), first);
        }
    }
    for (size_t i = 0; columns->first_row != TABLE_NONE && i < table->column_count; i++) {
        if (is_filled[i] && !is_column_used[i] && !key_columns_has_role(columns, i) &&
            next_item(notes, &count) != NULL) {
            table_name_column(table, columns->header_row, i, notes);
        }
    }
    if (count > NAMED_LIMIT) {
        buffer_printf(notes, " and %zu more", count - NAMED_LIMIT);
    }
    buffer_append_text(notes, count > 0 ? ".\n" : "");
}

bool key_checks_run(const struct table *table, const struct key_columns *columns,
                    const struct key_draft *draft, struct buffer *notes, struct error *error)
{
    const struct key_row *rows = draft->rows;
    bool good = !columns->is_zipgrade || columns->header_row != TABLE_NONE ||
                check_tags(table, columns, error);
    for (size_t first = 0, end = 0; good && first < draft->count; first = end) {
        while (end < draft->count && text_equal(rows[end].version, rows[first].version)) {
            end++;
        }
        good =
            (!rows[first].is_counted || check_gaps(rows + first, end - first, error)) &&
            (columns->is_zipgrade || check_repeats(rows + first, end - first, draft->arena, error));
    }
    if (good && draft->count > 0) {
        name_unused(table, columns, draft, notes);
    }
    return good;
}
