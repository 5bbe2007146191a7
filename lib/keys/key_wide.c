#include "lib/keys/key_forms.h"

#include "lib/tables/header.h"

#include <ctype.h>
#include <string.h>

/* Where a row has the number 1; or TABLE_NONE. */
static size_t first_question(const struct table *table, size_t row)
{
    for (size_t column = 0; column < table->rows[row].count; column++) {
        if (cell_question_number(table_cell(table, row, column)) == 1) {
            return column;
        }
    }
    return TABLE_NONE;
}

static bool is_header(const struct table *table, size_t row, size_t first)
{
    const char *second = table_cell(table, row, first + 1);
    if (cell_question_number(second) != 2) {
        return false;
    }
    if (strpbrk(table_cell(table, row, first), "Qq") != NULL && strpbrk(second, "Qq") != NULL) {
        return true;
    }
    /* A bare "1,2" may be a question and its answer or points, and then a number is below it. */
    const char *below = table_cell(table, row + 1, first);
    size_t count = table->rows[row].count - first;
    return cell_question_number(table_cell(table, row, first + count - 1)) == count &&
           (isalpha((unsigned char)*below) || strcmp(below, "-") == 0) &&
           strpbrk(below, DIGITS) == NULL && table->rows[row + 1].count > first + 1;
}

size_t key_wide_header(const struct table *table)
{
    for (size_t row = 0; row + 1 < table->row_count && row < HEADER_SEARCH_ROWS; row++) {
        size_t first = first_question(table, row);
        if (first != TABLE_NONE) {
            return is_header(table, row, first) ? row : TABLE_NONE;
        }
    }
    return TABLE_NONE;
}

static bool read_version(const struct table *table, size_t row, size_t column, struct arena *arena,
                         const char **version, struct error *error)
{
    static const char *const EVERY[] = {"", "*", "all", "key", "answer", "answers", NULL};
    struct cell cell = cell_at(table, row, column);
    *version = cell_is_one_of(cell.text, EVERY) ? "" : cell_version(cell.text, true, arena);
    static const char *const WEIGHTS[] = {"points", "penalty", "marks", "weight", NULL};
    if (cell_is_one_of(cell.text, WEIGHTS)) {
        return cell_refuse(&cell, error, "needs a key with a row per question: 1,A,2");
    }
    return *version != NULL || cell_refuse(&cell, error, "isn't one version, such as B");
}

bool key_wide_read(const struct table *table, struct key_columns *columns, struct key_draft *draft,
                   struct error *error)
{
    size_t header_row = columns->header_row;
    size_t first = first_question(table, header_row);
    size_t version_column = TABLE_NONE;
    if (!header_find_column(table, header_row, KEY_VERSION_NAMES, &version_column, error)) {
        return false;
    }
    version_column = version_column == TABLE_NONE && first == 1 ? 0 : version_column;
    columns->version = version_column;
    columns->first_row = header_row + 1;
    const char *versions[KEY_VERSION_LIMIT];
    for (size_t row = header_row + 1, count = 0; row < table->row_count; row++, count++) {
        if (count == KEY_VERSION_LIMIT) {
            return error_set(error, "a key can have at most %d versions", KEY_VERSION_LIMIT);
        }
        if (!read_version(table, row, version_column, draft->arena, &versions[count], error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            if (strcmp(versions[i], versions[count]) == 0) {
                struct cell cell = cell_at(table, row, version_column);
                return cell_refuse(&cell, error, "starts a second key for the version of row %zu",
                                   table->rows[header_row + 1 + i].number);
            }
        }
        for (size_t column = first; column < table->rows[row].count; column++) {
            const char *heading = table_cell(table, header_row, column);
            size_t number = cell_question_number(heading);
            struct cell answer = cell_at(table, row, column);
            if (*heading == '\0' && answer.text[0] != '\0') {
                return cell_refuse(&answer, error, "has no question's number above it");
            }
            if (number > 0 &&
                !key_draft_add_numbered(draft, versions[count], number, answer, error)) {
                return false;
            }
        }
    }
    return true;
}
