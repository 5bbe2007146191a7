#include "lib/tables/header.h"

/* Takes the next character that counts, in lower case, or '\0' at the end. */
static int take(const char **text)
{
    while (**text != '\0') {
        int next = (unsigned char)*(*text)++;
        if (next >= 'A' && next <= 'Z') {
            return next - 'A' + 'a';
        }
        if ((next >= 'a' && next <= 'z') || (next >= '0' && next <= '9') || next == '#' ||
            next > '~') {
            return next;
        }
    }
    return '\0';
}

static bool is_same(const char *text, const char *name)
{
    int next = 0;
    do {
        next = take(&name);
        if (take(&text) != next) {
            return false;
        }
    } while (next != '\0');
    return true;
}

bool header_is_one_of(const char *text, const char *const *names)
{
    while (*names != NULL && !is_same(text, *names)) {
        names++;
    }
    return *names != NULL;
}

size_t header_count_names(const struct table *table, size_t row, const char *const *const *lists)
{
    size_t count = 0;
    for (size_t column = 0; column < table->rows[row].count; column++) {
        const char *const *const *list = lists;
        while (*list != NULL && !header_is_one_of(table_cell(table, row, column), *list)) {
            list++;
        }
        count += *list != NULL;
    }
    return count;
}

size_t header_find_row(const struct table *table, const char *const *const *lists)
{
    size_t best = TABLE_NONE;
    size_t most = 0;
    for (size_t row = 0; row < table->row_count && row < HEADER_SEARCH_ROWS; row++) {
        size_t count = header_count_names(table, row, lists);
        if (count > most) {
            best = row;
            most = count;
        }
    }
    return best;
}

bool header_find_column(const struct table *table, size_t row, const char *const *names,
                        size_t *column, struct error *error)
{
    *column = TABLE_NONE;
    for (size_t i = 0; row != TABLE_NONE && i < table->rows[row].count; i++) {
        const char *heading = table_cell(table, row, i);
        if (!header_is_one_of(heading, names)) {
            continue;
        }
        if (*column != TABLE_NONE) {
            const char *first = table_cell(table, row, *column);
            return error_set(error,
                             "%s (\"%.*s\") and %s (\"%.*s\") name the same thing; "
                             "remove or rename one of those columns",
                             table_cell_name(table, row, *column).text, error_excerpt(first), first,
                             table_cell_name(table, row, i).text, error_excerpt(heading), heading);
        }
        *column = i;
    }
    return true;
}
