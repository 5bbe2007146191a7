/* A Word document: a line for each paragraph, and for each row of a table, with tabs in it. */
#include "lib/office/package.h"

#include "lib/text.h"

#include <string.h>

struct reader {
    struct package *package;
    size_t row;
    size_t cell_depth;
    bool is_in_text;
    bool is_struck; /* the run that is being read */
};

static void end_line(struct reader *reader)
{
    if (reader->cell_depth > 0) {
        buffer_append_text(&reader->package->line, " ");
    } else {
        package_end_row(reader->package, reader->row++, 1);
    }
}

static bool on_open(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    const char *value = package_attribute(attributes, "val");
    reader->is_in_text = text_equal(name, "t");
    reader->cell_depth += text_equal(name, "tc");
    reader->is_struck &= !text_equal(name, "r");
    reader->is_struck |= (text_equal(name, "strike") || text_equal(name, "dstrike")) &&
                         !text_equal(value, "0") && !text_equal(value, "false");
    if (text_equal(name, "tab")) {
        buffer_append_text(&reader->package->line, " ");
    } else if (text_equal(name, "noBreakHyphen")) {
        buffer_append_text(&reader->package->line, "-");
    } else if (text_equal(name, "br") || text_equal(name, "cr")) {
        end_line(reader);
    }
    /* A paragraph's settings, what was deleted or moved away, and a second copy of a text box. */
    return !text_equal(name, "pPr") && !text_equal(name, "del") && !text_equal(name, "moveFrom") &&
           !text_equal(name, "Fallback");
}

static void on_text(void *context, const char *text)
{
    struct reader *reader = context;
    if (reader->is_in_text && !reader->is_struck) {
        buffer_append_text(&reader->package->line, text);
    }
}

static void on_close(void *context, const char *name)
{
    struct reader *reader = context;
    struct buffer *line = &reader->package->line;
    reader->is_in_text = false;
    if (text_equal(name, "tc")) {
        reader->cell_depth--;
        buffer_append_text(line, "\t");
    } else if (text_equal(name, "p") || text_equal(name, "tr")) {
        end_line(reader);
    }
}

bool docx_read(struct package *package, struct error *error)
{
    static const struct xml_visitor VISITOR = {on_open, on_text, on_close};
    bool good =
        package_visit(package, DOCX_BODY, &VISITOR, &(struct reader){.package = package}, error);
    package_end_sheet(package, "", false);
    return good;
}
