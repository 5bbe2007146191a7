/* An OpenDocument workbook, which stores each cell's text as it is shown. */
#include "lib/office/package.h"

#include "lib/tables/table.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct package *package;
    const char *style; /* that is being defined */
    struct buffer hidden_styles;

    const char *sheet;
    bool is_hidden;
    size_t row;
    size_t row_copies;
    size_t column;
    size_t cell_copies;
    struct buffer shown;
    struct buffer stored; /* for a cell that was saved with no paragraph */
    bool has_paragraph;
    bool is_in_paragraph;
};

static size_t count_of(const char **attributes, const char *name)
{
    size_t count = strtoul(package_attribute(attributes, name), NULL, 10);
    return count < 1 ? 1 : count > TABLE_ROW_LIMIT ? TABLE_ROW_LIMIT : count;
}

static bool is_cell(const char *name)
{
    return text_equal(name, "table-cell") || text_equal(name, "covered-table-cell");
}

static void open_cell(struct reader *reader, const char **attributes)
{
    reader->cell_copies = count_of(attributes, "number-columns-repeated");
    buffer_printf(&reader->stored, "%s%s%s%s", package_attribute(attributes, "value"),
                  package_attribute(attributes, "date-value"),
                  package_attribute(attributes, "boolean-value"),
                  package_attribute(attributes, "string-value"));
    if (*package_attribute(attributes, "formula") != '\0' &&
        *package_attribute(attributes, "value-type") == '\0') {
        buffer_append_text(&reader->stored, OFFICE_NO_VALUE);
    }
}

static void open_sheet(struct reader *reader, const char **attributes)
{
    char *style = text_format("<%s>", package_attribute(attributes, "style-name"));
    reader->sheet = arena_copy_text(reader->package->arena, package_attribute(attributes, "name"));
    reader->is_hidden = strstr(buffer_text(&reader->hidden_styles), style) != NULL;
    reader->row = 0;
    free(style);
}

static bool on_open(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    if (is_cell(name)) {
        open_cell(reader, attributes);
    } else if (text_equal(name, "p") || text_equal(name, "s") || text_equal(name, "tab") ||
               text_equal(name, "line-break")) {
        reader->is_in_paragraph = true;
        reader->has_paragraph = true;
        buffer_append_text(&reader->shown, reader->shown.length > 0 ? " " : "");
    } else if (text_equal(name, "table-row")) {
        reader->row_copies = count_of(attributes, "number-rows-repeated");
        reader->column = 0;
    } else if (text_equal(name, "table")) {
        open_sheet(reader, attributes);
    } else if (text_equal(name, "style")) {
        reader->style =
            arena_copy_text(reader->package->arena, package_attribute(attributes, "name"));
    } else if (text_equal(name, "table-properties") &&
               text_equal(package_attribute(attributes, "display"), "false") &&
               reader->hidden_styles.length < BUFSIZ) {
        buffer_printf(&reader->hidden_styles, "<%s>", reader->style);
    }
    /* Comments and drawings have paragraphs too, and so has the body of a text document. */
    return !text_equal(name, "annotation") && !text_equal(name, "shapes") &&
           *package_attribute(attributes, "z-index") == '\0' && !text_equal(name, "text");
}

static void on_text(void *context, const char *text)
{
    struct reader *reader = context;
    buffer_append_text(&reader->shown, reader->is_in_paragraph ? text : "");
}

static void close_cell(struct reader *reader)
{
    const char *text = buffer_text(reader->has_paragraph ? &reader->shown : &reader->stored);
    for (size_t i = 0; *text != '\0' && i < reader->cell_copies && !reader->package->is_too_large;
         i++) {
        package_add_cell(reader->package, reader->column + i, text);
    }
    reader->column += reader->cell_copies;
    reader->has_paragraph = false;
    buffer_free(&reader->shown);
    buffer_free(&reader->stored);
}

static void on_close(void *context, const char *name)
{
    struct reader *reader = context;
    if (text_equal(name, "p")) {
        reader->is_in_paragraph = false;
    } else if (is_cell(name)) {
        close_cell(reader);
    } else if (text_equal(name, "table-row")) {
        package_end_row(reader->package, reader->row, reader->row_copies);
        reader->row += reader->row_copies;
    } else if (text_equal(name, "table")) {
        package_end_sheet(reader->package, reader->sheet, reader->is_hidden);
    }
}

bool ods_read(struct package *package, struct error *error)
{
    static const struct xml_visitor VISITOR = {on_open, on_text, on_close};
    struct reader reader = {.package = package, .style = ""};
    bool good = package_visit(package, ODS_CONTENT, &VISITOR, &reader, error);
    buffer_free(&reader.hidden_styles);
    buffer_free(&reader.shown);
    buffer_free(&reader.stored);
    return good;
}
