#include "lib/keys/key_forms.h"

#include "lib/directory.h"
#include "lib/tables/header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    const struct table *table;
    const struct key_columns *columns;
    struct key_draft *draft;
    const char **column_versions; /* per column of the header, where there is one per version */
    const char *section;          /* the version that a line such as "Version B" has begun */
    size_t counted;               /* rows, where they have no numbers */
};

static const char *section_of(const struct table *table, size_t row, struct arena *arena)
{
    const char *first = table_cell(table, row, 0);
    if (table->rows[row].count == 2 && header_is_one_of(first, KEY_VERSION_NAMES)) {
        const char *name = table_cell(table, row, 1);
        return strlen(name) == 1 ? cell_version(name, true, arena) : NULL;
    }
    return table->rows[row].count == 1 ? cell_version(first, false, arena) : NULL;
}

/* A sum, a note or the header again, rather than a question. */
static bool is_aside(const struct reader *reader, size_t row)
{
    static const char *const SUMS[] = {"total", "total points", "sum", NULL};
    const struct table *table = reader->table;
    const struct key_columns *columns = reader->columns;
    size_t column = columns->question != TABLE_NONE ? columns->question : columns->answer;
    const char *text = table_cell(table, row, column);
    if (header_is_one_of(text, SUMS) || header_is_one_of(table_cell(table, row, 0), SUMS)) {
        return true;
    }
    if (*text == '\0') {
        return columns->question != TABLE_NONE && columns->answer != TABLE_NONE &&
               table_cell(table, row, columns->answer)[0] == '\0';
    }
    size_t number = 0;
    bool is_note = table->rows[row].count == 1 && columns->question != TABLE_NONE &&
                   cell_leading_question(text, &number) == 0 && strchr(text, ' ') != NULL;
    return is_note || strcasecmp(text, table_cell(table, columns->header_row, column)) == 0;
}

static bool read_version(const struct reader *reader, size_t row, const char **version,
                         struct error *error)
{
    static const char *const EVERY[] = {"", "all", "any", "*", "-", NULL};
    const struct table *table = reader->table;
    size_t column = reader->columns->version;
    struct cell cell = cell_at(table, row, column);
    if (cell_is_one_of(cell.text, EVERY)) {
        *version = reader->section;
        return true;
    }
    if (table->separator == ',' && plaintext_is_digits(cell.text) &&
        column - 1 == reader->columns->penalty &&
        strcmp(table_cell(table, row, column - 1), "0") == 0 &&
        table_cell(table, reader->columns->first_row, column)[0] == '\0') {
        return cell_refuse(&cell, error, "could be a version or the rest of 0,%.9s; write 0.%.9s",
                           cell.text, cell.text);
    }
    *version = cell_version(cell.text, true, reader->draft->arena);
    return *version != NULL ||
           cell_refuse(&cell, error, "isn't one version, such as B; give each its own row");
}

static bool read_weights(const struct reader *reader, size_t row, struct key_row *entry,
                         struct error *error)
{
    struct cell points = cell_at(reader->table, row, reader->columns->points);
    struct cell penalty = cell_at(reader->table, row, reader->columns->penalty);
    if (strcmp(entry->answer.text, "-") == 0) {
        return true;
    }
    if (!cell_points(&points, &entry->points, error) ||
        !cell_points(&penalty, &entry->penalty, error)) {
        return false;
    }
    entry->penalty = fabs(entry->penalty);
    entry->has_points = points.text[0] != '\0';
    return true;
}

static bool add_answer(const struct reader *reader, struct key_row entry, struct error *error)
{
    if (entry.traits != NULL && entry.traits->kind == QUESTION_WRITTEN &&
        strcmp(entry.answer.text, "-") != 0) {
        if (entry.answer.text[0] != '\0') {
            return cell_refuse(&entry.answer, error,
                               "is an answer, which a written question hasn't; leave it empty");
        }
        entry.answer.text = WRITTEN_ANSWER;
    }
    return key_draft_add(reader->draft, entry, error);
}

static bool add_answers(const struct reader *reader, size_t row, struct key_row entry,
                        struct error *error)
{
    if (reader->column_versions == NULL) {
        return add_answer(reader, entry, error);
    }
    for (size_t i = 0; i < reader->table->rows[reader->columns->header_row].count; i++) {
        entry.version = reader->column_versions[i];
        entry.answer = cell_at(reader->table, row, i);
        if (entry.version != NULL && !add_answer(reader, entry, error)) {
            return false;
        }
    }
    return true;
}

static bool read_row(struct reader *reader, size_t row, struct error *error)
{
    const struct table *table = reader->table;
    const struct key_columns *columns = reader->columns;
    struct arena *arena = reader->draft->arena;
    size_t width = columns->header_row != TABLE_NONE ? table->rows[columns->header_row].count
                                                     : columns->version + 1;
    struct cell extra = cell_at(table, row, width);
    if (!columns->is_zipgrade && !cell_check_extra(&extra, error)) {
        return false;
    }
    struct key_row entry = {.answer = cell_at(table, row, columns->answer), .points = 1};
    struct cell question = cell_at(table, row, columns->question);
    if (columns->question == TABLE_NONE) {
        question.text = arena_format(arena, "%zu", ++reader->counted);
        entry.is_counted = true;
    }
    if (!cell_question(&question, arena, &entry.id, error) ||
        !read_weights(reader, row, &entry, error) ||
        !read_version(reader, row, &entry.version, error) ||
        !key_traits_read(table, columns, row, arena, &entry, error)) {
        return false;
    }
    if (columns->is_zipgrade && entry.answer.text[0] == '\0' && entry.has_points &&
        (entry.traits == NULL || entry.traits->kind != QUESTION_WRITTEN)) {
        if (entry.points == 0) {
            return true;
        }
        entry.answer.text = NO_MARK_ANSWER;
    }
    return add_answers(reader, row, entry, error);
}

static bool add_mapped(struct key_draft *draft, const struct key_row *mapping,
                       const struct directory *primary, struct error *error)
{
    const char *id = arena_format(draft->arena, "q%zu", cell_question_number(mapping->answer.text));
    size_t before = draft->count;
    for (const struct listing *each = directory_find(primary, id); each != NULL;
         each = each->next) {
        struct key_row row = *(const struct key_row *)each->item;
        struct key_traits *traits = ARENA_NEW(draft->arena, struct key_traits, 1);
        *traits = row.traits != NULL ? *row.traits : *traits;
        traits->same_as = id;
        row.traits = traits;
        row.version = mapping->version;
        row.id = mapping->id;
        row.answer.name = mapping->answer.name;
        if (strcmp(each->name, id) == 0 && !key_draft_add(draft, row, error)) {
            return false;
        }
    }
    return draft->count > before ||
           cell_refuse(&mapping->answer, error, "maps to a question that the primary key lacks");
}

/*
 * In place of its answers, a version of ZipGrade's may give the numbers that its questions have in
 * the primary key. Where that has numbers for answers too, only a row without points is such a map.
 */
static bool resolve_mappings(struct key_draft *draft, struct error *error)
{
    struct key_draft read = *draft;
    /* The primary key has no letter, or else is the first with a row that can't be a mapping. */
    const char *name = read.rows[0].version;
    bool has_letters = false;
    for (size_t i = 0; i < read.count; i++) {
        has_letters |= !plaintext_is_digits(read.rows[i].answer.text);
    }
    for (size_t i = read.count; i > 0 && *name != '\0'; i--) {
        const struct key_row *row = &read.rows[i - 1];
        bool is_answer =
            !plaintext_is_digits(row->answer.text) || (row->has_points && !has_letters);
        name = is_answer || row->version[0] == '\0' ? row->version : name;
    }
    struct directory primary = {.arena = draft->arena};
    bool has_numbers = false;
    /* Backwards, since a directory gives the latest first. */
    for (size_t i = read.count; i > 0; i--) {
        struct key_row *row = &read.rows[i - 1];
        if (strcmp(row->version, name) == 0) {
            directory_add(&primary, row->id, row);
            has_numbers |= plaintext_is_digits(row->answer.text);
        }
    }
    draft->rows = NULL;
    draft->count = 0;
    bool good = true;
    for (size_t i = 0; good && i < read.count; i++) {
        const struct key_row *row = &read.rows[i];
        bool is_mapping = strcmp(row->version, name) != 0 &&
                          plaintext_is_digits(row->answer.text) &&
                          !(has_numbers && row->has_points);
        good = is_mapping ? add_mapped(draft, row, &primary, error)
                          : key_draft_add(draft, *row, error);
    }
    directory_close(&primary);
    free(read.rows);
    return good;
}

bool key_rows_read(const struct table *table, const struct key_columns *columns,
                   struct key_draft *draft, struct error *error)
{
    struct reader reader = {.table = table, .columns = columns, .draft = draft, .section = ""};
    if (columns->answer == TABLE_NONE) {
        size_t count = table->rows[columns->header_row].count;
        reader.column_versions = ARENA_NEW(draft->arena, const char *, count);
        for (size_t i = 0; i < count; i++) {
            reader.column_versions[i] =
                key_columns_version(table, columns->header_row, i, draft->arena);
        }
    }
    for (size_t row = 0; row < table->row_count; row++) {
        const char *section = section_of(table, row, draft->arena);
        if (section != NULL) {
            reader.section = section;
            reader.counted = 0;
        } else if (row >= columns->first_row && !is_aside(&reader, row) &&
                   !read_row(&reader, row, error)) {
            return false;
        }
    }
    draft->has_primary = columns->is_zipgrade;
    return !columns->is_zipgrade || draft->count == 0 || resolve_mappings(draft, error);
}
