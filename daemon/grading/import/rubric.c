/* rubric.csv: question,item,points,description. */
#include "grading/import/documents.h"

#include "grading/model/rubric.h"
#include "lib/keys/cells.h"
#include "lib/tables/header.h"

#include <string.h>

enum {
    ITEM_LIMIT = 5000
};

enum column {
    QUESTION,
    ITEM,
    POINTS,
    TEXT,
    COLUMN_COUNT
};

static const char *const *const NAMES[] = {
    (const char *const[]){"question", "q", "problem", NULL},
    (const char *const[]){"item", "id", "code", "name", "label", NULL},
    (const char *const[]){"points", "pts", "score", "value", "marks", NULL},
    (const char *const[]){"description", "text", "comment", "feedback", "criterion", NULL}, NULL};

static bool read_item(const struct cell *cells, struct rubric earlier, struct arena *arena,
                      struct rubric_item *item, struct error *error)
{
    const struct cell *name = &cells[ITEM];
    double number = 0;
    *item = (struct rubric_item){.name = name->text, .text = cells[TEXT].text};
    /* A spreadsheet's merged cells name the question once. */
    if (*cells[QUESTION].text == '\0' && earlier.count > 0) {
        item->question = earlier.items[earlier.count - 1].question;
    } else if (!cell_question(&cells[QUESTION], arena, &item->question, error)) {
        return false;
    }
    if (*name->text == '\0' || key_number(name->text, &number) ||
        strcasecmp(name->text, "auto") == 0 || strpbrk(name->text, RUBRIC_JOINERS "/") != NULL) {
        return cell_refuse(name, error,
                           "can't be an item's name, which a marker types in place of points; use "
                           "a letter or a word or two, with none of / " RUBRIC_JOINERS);
    }
    if (rubric_find(earlier, item->question, item->name) != NULL) {
        return cell_refuse(name, error, "is an item of %s already", item->question);
    }
    return *cells[POINTS].text != '\0'
               ? cell_points(&cells[POINTS], &item->points, error)
               : cell_refuse(&cells[POINTS], error, "is empty; enter points, such as 2 or -0.5");
}

bool rubric_read(const void *bytes, size_t length, struct arena *arena, struct rubric *rubric,
                 struct error *error)
{
    struct table table;
    if (!table_read(bytes, length, arena, &table, error)) {
        return false;
    }
    size_t header = header_find_row(&table, NAMES);
    header =
        header != TABLE_NONE && header_count_names(&table, header, NAMES) > 1 ? header : TABLE_NONE;
    size_t columns[COLUMN_COUNT] = {QUESTION, ITEM, POINTS, TEXT};
    for (size_t i = 0; header != TABLE_NONE && i < COLUMN_COUNT; i++) {
        if (!header_find_column(&table, header, NAMES[i], &columns[i], error)) {
            return false;
        }
        if (columns[i] == TABLE_NONE && i != TEXT) {
            return error_set(error, "the header, in row %zu, has no column called \"%s\"",
                             table.rows[header].number, NAMES[i][0]);
        }
    }
    size_t first = header + 1;
    if (first >= table.row_count || table.row_count - first > ITEM_LIMIT) {
        return error_set(error, "a rubric has 1 to %d rows of question,item,points,description",
                         ITEM_LIMIT);
    }
    struct rubric_item *items = ARENA_NEW(arena, struct rubric_item, table.row_count);
    *rubric = (struct rubric){items, 0};
    for (size_t row = first; row < table.row_count; row++, rubric->count++) {
        struct cell cells[COLUMN_COUNT];
        for (size_t i = 0; i < COLUMN_COUNT; i++) {
            cells[i] = cell_at(&table, row, columns[i]);
        }
        struct cell extra = cell_at(&table, row, columns[POINTS] + 1);
        if ((plaintext_is_digits(extra.text) && columns[POINTS] + 1 != columns[QUESTION] &&
             !cell_refuse(&extra, error, "could be the rest of the points; write them like 0.5")) ||
            !read_item(cells, *rubric, arena, &items[rubric->count], error)) {
            return false;
        }
    }
    return true;
}
