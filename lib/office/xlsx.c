/* An Excel workbook. Its cells point into a table of strings, and into one of number formats. */
#include "lib/office/package.h"

#include "lib/office/number_format.h"
#include "lib/tables/table.h"
#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_LIMIT = 1000 /* Excel numbers its own from 0, and a workbook's 250 or so from 164 */
};

struct tab {
    const char *name;
    const char *relation;
    const char *part;
    bool is_hidden;
};

struct texts {
    const char **items;
    size_t count;
};

struct reader {
    struct package *package;
    struct arena arena;
    struct tab tabs[PACKAGE_SHEET_LIMIT];
    size_t tab_count;
    bool counts_from_1904;
    const char *formats[FORMAT_LIMIT];
    struct texts styles; /* the format of each */
    struct texts strings;

    size_t next_row;
    size_t next_column;
    char type; /* of the cell: the first letter of its name, but 't' for a formula's text */
    const char *format;
    bool has_formula;
    bool is_in_value;
    struct buffer value;
};

static void add_text(struct reader *reader, struct texts *texts, const char *text)
{
    reader->package->is_too_large |= texts->count == TABLE_CELL_LIMIT;
    texts->items = arena_extend(&reader->arena, texts->items, texts->count, sizeof text);
    texts->items[texts->count++] = text;
}

static const char *text_at(const struct texts *texts, const char *number)
{
    size_t index = strtoul(number, NULL, 10);
    return index < texts->count ? texts->items[index] : "";
}

static const char *keep(struct reader *reader, const char **attributes, const char *name)
{
    return arena_copy_text(&reader->arena, package_attribute(attributes, name));
}

static bool open_in_workbook(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    if (text_equal(name, "workbookPr")) {
        const char *flag = package_attribute(attributes, "date1904");
        reader->counts_from_1904 |= *flag == '1' || *flag == 't';
    } else if (text_equal(name, "sheet") && reader->tab_count < PACKAGE_SHEET_LIMIT) {
        reader->tabs[reader->tab_count++] =
            (struct tab){keep(reader, attributes, "name"), keep(reader, attributes, "id"), "",
                         strcasestr(package_attribute(attributes, "state"), "hidden") != NULL};
    } else {
        reader->package->is_too_large |= text_equal(name, "sheet");
    }
    return true;
}

static bool open_in_relations(void *context, const char *name, const char **attributes)
{
    (void)name;
    struct reader *reader = context;
    const char *target = package_attribute(attributes, "Target");
    for (struct tab *tab = reader->tabs; tab < reader->tabs + reader->tab_count; tab++) {
        if (*tab->part == '\0' && *target != '\0' &&
            text_equal(tab->relation, package_attribute(attributes, "Id"))) {
            tab->part = arena_format(&reader->arena, "%s%s", *target == '/' ? "" : "xl/",
                                     target + (*target == '/'));
        }
    }
    return true;
}

static bool open_in_styles(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    size_t id = strtoul(package_attribute(attributes, "numFmtId"), NULL, 10);
    const char *own = id < FORMAT_LIMIT ? reader->formats[id] : "";
    if (text_equal(name, "numFmt") && id < FORMAT_LIMIT) {
        reader->formats[id] = keep(reader, attributes, "formatCode");
    } else if (text_equal(name, "xf")) {
        add_text(reader, &reader->styles, own != NULL ? own : number_format_built_in(id));
    }
    return text_equal(name, "styleSheet") || text_equal(name, "numFmts") ||
           text_equal(name, "cellXfs");
}

static void open_cell(struct reader *reader, const char **attributes)
{
    const char *type = package_attribute(attributes, "t");
    size_t column = 0;
    for (const char *at = package_attribute(attributes, "r");
         isupper((unsigned char)*at) && column <= TABLE_COLUMN_LIMIT; at++) {
        column = 26 * column + (size_t)(*at - 'A' + 1);
    }
    reader->next_column = column > 0 ? column : reader->next_column + 1;
    reader->type = *(text_equal(type, "str") ? "t" : *type != '\0' ? type : "n");
    reader->format = text_at(&reader->styles, package_attribute(attributes, "s"));
    reader->has_formula = false;
}

/* It serves the table of strings too. */
static bool open_in_sheet(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    reader->is_in_value = text_equal(name, "v") || text_equal(name, "t");
    reader->has_formula |= text_equal(name, "f");
    if (text_equal(name, "c")) {
        open_cell(reader, attributes);
    } else if (text_equal(name, "row")) {
        size_t number = strtoul(package_attribute(attributes, "r"), NULL, 10);
        reader->next_row = number > 0 ? number : reader->next_row + 1;
        reader->next_column = 0;
    }
    /* How a Japanese name is spoken, and later additions that have rows of their own. */
    return !text_equal(name, "rPh") && !text_equal(name, "extLst") &&
           !text_equal(name, "AlternateContent");
}

static void on_text(void *context, const char *text)
{
    static const char RETURN[] = "_x000D_";
    struct reader *reader = context;
    for (const char *end = NULL; reader->is_in_value && (end = strstr(text, RETURN)) != NULL;) {
        buffer_append(&reader->value, text, (size_t)(end - text));
        text = end + strlen(RETURN);
    }
    buffer_append_text(&reader->value, reader->is_in_value ? text : "");
}

static void close_cell(struct reader *reader)
{
    const char *value = buffer_text(&reader->value);
    struct buffer number = {0};
    if (*value == '\0') {
        value = reader->has_formula && reader->type != 't' ? OFFICE_NO_VALUE : "";
    } else if (reader->type == 's') {
        value = text_at(&reader->strings, value);
    } else if (reader->type == 'b') {
        value = *value == '1' || *value == 't' ? "TRUE" : "FALSE";
    } else if (reader->type == 'n') {
        number_format_show(strtod(value, NULL), reader->format, reader->counts_from_1904, &number);
        value = buffer_text(&number);
    }
    package_add_cell(reader->package, reader->next_column - 1, value);
    buffer_free(&number);
}

static void on_close(void *context, const char *name)
{
    struct reader *reader = context;
    reader->is_in_value = false;
    if (text_equal(name, "row")) {
        package_end_row(reader->package, reader->next_row - 1, 1);
    } else if (text_equal(name, "c")) {
        close_cell(reader);
        buffer_free(&reader->value);
    } else if (text_equal(name, "si")) {
        add_text(reader, &reader->strings,
                 arena_take_text(&reader->arena, buffer_take(&reader->value)));
    }
}

bool xlsx_read(struct package *package, struct error *error)
{
    static const struct xml_visitor CELLS = {open_in_sheet, on_text, on_close};
    struct reader reader = {.package = package};
    bool good = package_visit(package, XLSX_WORKBOOK,
                              &(struct xml_visitor){.open = open_in_workbook}, &reader, error) &&
                package_visit(package, "xl/_rels/workbook.xml.rels",
                              &(struct xml_visitor){.open = open_in_relations}, &reader, error) &&
                package_visit(package, "xl/styles.xml",
                              &(struct xml_visitor){.open = open_in_styles}, &reader, error) &&
                package_visit(package, "xl/sharedStrings.xml", &CELLS, &reader, error);
    for (const struct tab *tab = reader.tabs; good && tab < reader.tabs + reader.tab_count; tab++) {
        reader.next_row = 0;
        good = tab->is_hidden || package_visit(package, tab->part, &CELLS, &reader, error);
        package_end_sheet(package, tab->name, tab->is_hidden);
    }
    buffer_free(&reader.value);
    arena_free(&reader.arena);
    return good;
}
