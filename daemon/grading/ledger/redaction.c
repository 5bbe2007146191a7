#include "grading/ledger/redaction.h"

#include "grading/import/documents.h"
#include "lib/tables/student_number.h"

#include <stdlib.h>
#include <string.h>

bool subject_has_number(const struct subject *subject, const char *number)
{
    const struct roster *roster = subject->loading->exam.roster;
    const struct student *enrolled = roster != NULL ? roster_find(roster, subject->number) : NULL;
    if (enrolled != NULL) {
        return roster_find(roster, number) == enrolled;
    }
    return number[0] != '\0' && student_number_compare_loosely(subject->number, number) == 0;
}

static void append_quoted(struct buffer *text, const char *cell)
{
    buffer_append_text(text, "\"");
    for (; *cell != '\0'; cell++) {
        buffer_append(text, cell, 1);
        buffer_append_text(text, *cell == '"' ? "\"" : "");
    }
    buffer_append_text(text, "\"");
}

/* Only the table's reader will see it, so unlike an output it has no formulas to disarm. */
static struct bytes table_without(const struct table *table, const bool *is_removed,
                                  struct arena *arena)
{
    struct buffer text = {0};
    char separator = ',';
    if (table->separator != '\0') {
        separator = table->separator;
    }
    buffer_printf(&text, "sep=%c\n", separator);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t column = 0; !is_removed[row] && column < table->rows[row].count; column++) {
            append_quoted(&text, table_cell(table, row, column));
            buffer_append(&text, column + 1 < table->rows[row].count ? &separator : "\n", 1);
        }
    }
    struct bytes bytes = {arena_copy(arena, text.data, text.length), text.length};
    buffer_free(&text);
    return bytes;
}

struct redaction redact_roster(const struct subject *subject, struct bytes document,
                               struct arena *arena)
{
    struct redaction redaction = {0};
    struct roster roster;
    struct error unused;
    if (!roster_read(document.data, document.length, &roster, &unused)) {
        return redaction;
    }
    const struct student *student = roster_find(&roster, subject->number);
    if (student != NULL && subject_has_number(subject, student->number)) {
        bool *is_removed = ARENA_NEW(arena, bool, roster.table.row_count);
        is_removed[student->row] = true;
        redaction = (struct redaction){1, roster.count - 1,
                                       table_without(&roster.table, is_removed, arena)};
    }
    roster_free(&roster);
    return redaction;
}

static bool concerns(const struct subject *subject, const char *folder,
                     const struct correction *correction)
{
    const char *source = loading_source(subject->loading, folder, correction->source);
    const struct listing *named = directory_find_closest(&subject->sources, source);
    if (named != NULL && named->item != NULL) {
        return true;
    }
    /* One that gives a sheet with their number to its real owner must go on doing so. */
    bool names_owner = correction->kind == CORRECT_STUDENT && !correction->is_undoing;
    return subject_has_number(subject, names_owner ? correction->value : correction->source);
}

/* The row, as a spreadsheet numbers it, of a cell's name such as "cell A7". */
static size_t row_number_of(const char *cell)
{
    return strtoul(cell + strcspn(cell, "0123456789"), NULL, 10);
}

struct redaction redact_corrections(const struct subject *subject, const char *folder,
                                    struct bytes document, struct arena *arena)
{
    struct redaction redaction = {0};
    struct corrections corrections;
    struct table table;
    struct error error;
    struct error fault;
    if (!corrections_read(document.data, document.length, arena, &corrections, &error) ||
        !table_read(document.data, document.length, &table, &fault)) {
        return redaction;
    }
    bool *is_removed = ARENA_NEW(arena, bool, table.row_count);
    for (size_t i = 0, row = 0; i < corrections.count; i++) {
        size_t number = row_number_of(corrections.items[i].cell);
        while (row + 1 < table.row_count && table.rows[row].number < number) {
            row++;
        }
        is_removed[row] = concerns(subject, folder, &corrections.items[i]);
        redaction.removed += is_removed[row];
    }
    redaction.left = corrections.count - redaction.removed;
    redaction.document = table_without(&table, is_removed, arena);
    table_free(&table);
    return redaction;
}
