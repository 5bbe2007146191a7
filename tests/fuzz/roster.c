/* The reader of tables, and of the rosters in them. */
#include "lib/tables/roster.h"

#include "fuzz.h"

#include <string.h>

static void check_table(const struct table *table)
{
    REQUIRE(strlen(table->source.text) == table->source.length);
    for (size_t i = 0; i < table->row_count; i++) {
        const struct table_row *row = &table->rows[i];
        REQUIRE(row->count <= table->column_count && row->number <= row->line);
        REQUIRE(i == 0 || row->number > row[-1].number);
        REQUIRE(*table_cell(table, i, row->count - 1) != '\0');
        for (size_t column = 0; column < row->count; column++) {
            const char *cell = table_cell(table, i, column);
            REQUIRE(strpbrk(cell, "\t\r\n") == NULL);
            REQUIRE(*cell == '\0' || (*cell != ' ' && cell[strlen(cell) - 1] != ' '));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error fault = {0};
    struct arena arena = {0};
    struct table table;
    if (table_read(data, size, &arena, &table, &fault)) {
        check_table(&table);
    }
    struct roster roster;
    if (!roster_read(data, size, &arena, &roster, &fault)) {
        REQUIRE(*fault.message != '\0' && strchr(fault.message, '\n') == NULL);
        arena_free(&arena);
        return 0;
    }
    REQUIRE(roster.count > 0);
    for (size_t i = 0; i < roster.count; i++) {
        const struct student *student = &roster.students[i];
        REQUIRE(*student->number != '\0' && roster_find(&roster, student->number) == student);
    }
    arena_free(&arena);
    return 0;
}
