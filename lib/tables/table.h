/*
 * The project's CSV reader: a file's bytes to a grid of cells. The separator is a comma, semicolon,
 * tab or bar, as the file's lines suggest or as a first line such as "sep=;" says.
 */
#ifndef LIB_TABLES_TABLE_H
#define LIB_TABLES_TABLE_H

#include "lib/buffer.h"
#include "lib/tables/plaintext.h"

#include <stdint.h>

/* In place of a row or a column that isn't there. */
#define TABLE_NONE SIZE_MAX

enum {
    TABLE_ROW_LIMIT = 1 << 20, /* these two are a spreadsheet's own limits */
    TABLE_COLUMN_LIMIT = 1 << 14,
    TABLE_CELL_LIMIT = 1 << 24
};

struct table_row {
    size_t first;  /* its first cell, among the table's */
    size_t count;  /* of cells, up to the last that isn't empty; at least 1 */
    size_t line;   /* of the file, from 1, on which it starts */
    size_t number; /* as a spreadsheet shows it, which counts empty rows but not "sep=" */
};

/* Read-only. All that it points to lives in an arena. */
struct table {
    struct plaintext source;
    char separator;         /* '\0' in a file of one column */
    struct table_row *rows; /* empty ones are left out */
    size_t row_count;       /* may be 0 */
    size_t column_count;    /* of the longest row */
    const char **cells;
};

struct cell_name {
    char text[32];
    size_t row; /* as a spreadsheet shows it */
    size_t column;
};

/* Fails as plaintext_decode does, on an open quote and above a limit. */
bool table_read(const void *bytes, size_t size, struct arena *arena, struct table *table,
                struct error *error);

/*
 * A cell's UTF-8: trimmed, on one line, and without the ="..." or leading apostrophe that keeps it
 * text in a spreadsheet. Places count from 0. Beyond the table, or at TABLE_NONE, it is "".
 */
const char *table_cell(const struct table *table, size_t row, size_t column);

/* Such as "cell B7", for a message. The row must exist. */
struct cell_name table_cell_name(const struct table *table, size_t row, size_t column);

/* Appends such as `column C ("Worth")`, with the heading in `row` unless that is TABLE_NONE. */
void table_name_column(const struct table *table, size_t row, size_t column, struct buffer *text);

#endif
