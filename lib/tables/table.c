#include "lib/tables/table.h"

#include "lib/memory.h"
#include "lib/tables/separator.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

struct builder {
    struct table *table;
    char *unused;         /* the rest of the room for the cells' text */
    struct table_row row; /* the one being read */
    size_t column;        /* the next in it */
    size_t line;          /* on which the next cell starts */
    bool is_too_large;
};

/* An apostrophe before a small letter belongs to a name, as in the Dutch "'t". */
static char *without_guard(char *text)
{
    size_t length = strlen(text);
    if (length >= 3 && text[0] == '=' && text[1] == '"' && text[length - 1] == '"') {
        text[length - 1] = '\0';
        return plaintext_trim(text + 2, " ", " ");
    }
    bool is_name = length > 2 && text[1] >= 'a' && text[1] <= 'z' && strchr(" -", text[2]) != NULL;
    return text[0] == '\'' && !is_name ? plaintext_trim(text + 1, " ", " ") : text;
}

static const char *store(struct builder *builder, const char *text, size_t length)
{
    char *copy = builder->unused;
    for (size_t i = 0; i < length; i++) {
        builder->line += text[i] == '\n';
        copy[i] = text[i];
        if (text[i] == '\n' || text[i] == '\t') {
            copy[i] = ' ';
        }
    }
    copy[length] = '\0';
    builder->unused += length + 1;
    return without_guard(plaintext_trim(copy, " ", " "));
}

static void end_cell(void *text, size_t length, void *context)
{
    struct builder *builder = context;
    struct table *table = builder->table;
    size_t index = builder->row.first + builder->column;
    builder->is_too_large |= builder->column >= TABLE_COLUMN_LIMIT || index >= TABLE_CELL_LIMIT;
    if (builder->is_too_large) {
        return;
    }
    table->cells[index] = store(builder, text, length);
    builder->column++;
    if (*table->cells[index] != '\0') {
        builder->row.count = builder->column;
    }
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct builder *builder = context;
    struct table *table = builder->table;
    struct table_row row = builder->row;
    builder->is_too_large |= row.count > 0 && table->row_count == TABLE_ROW_LIMIT;
    if (row.count > 0 && !builder->is_too_large) {
        table->rows[table->row_count++] = row;
        table->column_count = MAX(row.count, table->column_count);
    }
    builder->column = 0;
    builder->line++;
    builder->row = (struct table_row){
        .first = row.first + row.count, .line = builder->line, .number = row.number + 1};
}

/*
 * Left lenient, libcsv would let one stray quote swallow the rows that follow. So it is strict,
 * except with a quote inside a bare cell: a nickname, or ="007".
 */
static bool parse(const char *text, size_t length, struct builder *builder)
{
    const unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;
    struct csv_parser parser;
    csv_init(&parser, strict);
    csv_set_delim(&parser, (unsigned char)builder->table->separator);
    csv_set_blk_size(&parser, length + 1); /* or a long cell is copied again every 128 bytes */
    size_t done = csv_parse(&parser, text, length, end_cell, end_row, builder);
    while (done < length && text[done] == '"' && csv_error(&parser) == CSV_EPARSE) {
        csv_set_opts(&parser, CSV_REPALL_NL);
        done += csv_parse(&parser, text + done, 1, end_cell, end_row, builder);
        csv_set_opts(&parser, strict);
        done += csv_parse(&parser, text + done, length - done, end_cell, end_row, builder);
    }
    if (csv_error(&parser) == CSV_ENOMEM) {
        memory_check(NULL);
    }
    bool parsed = done == length && csv_fini(&parser, end_cell, end_row, builder) == 0;
    csv_free(&parser);
    return parsed;
}

static struct cell_name name_cell(size_t row_number, size_t column)
{
    char letters[4] = {0}; /* the last column is XFD */
    size_t start = sizeof letters - 1;
    for (size_t rest = column + 1; rest > 0 && start > 0; rest = (rest - 1) / 26) {
        letters[--start] = (char)('A' + (rest - 1) % 26);
    }
    struct cell_name name = {.row = row_number, .column = column};
    snprintf(name.text, sizeof name.text, "cell %s%zu", letters + start, row_number);
    return name;
}

bool table_read(const void *bytes, size_t size, struct arena *arena, struct table *table,
                struct error *error)
{
    *table = (struct table){0};
    if (!plaintext_decode(bytes, size, arena, &table->source, error)) {
        return false;
    }
    size_t skipped = separator_declared(table->source.text, &table->separator);
    const char *text = table->source.text + skipped;
    size_t length = table->source.length - skipped;
    if (skipped == 0) {
        table->separator = separator_guess(text);
    }
    /* Each cell's terminator takes the place of the separator after it. */
    size_t room = length + 1;
    table->cells = arena_raw(arena, MIN(room, TABLE_CELL_LIMIT), sizeof *table->cells);
    table->rows = arena_raw(arena, MIN(room / 2, TABLE_ROW_LIMIT), sizeof *table->rows);
    size_t line = skipped > 0 ? 2 : 1;
    struct builder builder = {.table = table,
                              .unused = arena_raw(arena, room, 1),
                              .row = {.line = line, .number = 1},
                              .line = line};
    bool parsed = parse(text, length, &builder);
    if (builder.is_too_large) {
        return error_set(error, "the table is over the limit of %d rows, %d columns or %d cells",
                         TABLE_ROW_LIMIT, TABLE_COLUMN_LIMIT, TABLE_CELL_LIMIT);
    }
    return parsed ||
           error_set(error,
                     "%s, on line %zu, starts with a quote (\") but doesn't end with one; "
                     "close the quote or remove it",
                     name_cell(builder.row.number, builder.column).text, builder.line);
}

const char *table_cell(const struct table *table, size_t row, size_t column)
{
    if (row >= table->row_count || column >= table->rows[row].count) {
        return "";
    }
    return table->cells[table->rows[row].first + column];
}

struct cell_name table_cell_name(const struct table *table, size_t row, size_t column)
{
    return name_cell(table->rows[row].number, column);
}

void table_name_column(const struct table *table, size_t row, size_t column, struct buffer *text)
{
    struct cell_name cell = name_cell(1, column);
    const char *letters = strchr(cell.text, ' ') + 1;
    const char *heading = table_cell(table, row, column);
    buffer_printf(text, "column %.*s", (int)strlen(letters) - 1, letters);
    if (*heading != '\0') {
        buffer_printf(text, " (\"%.*s\")", error_excerpt(heading), heading);
    }
}
