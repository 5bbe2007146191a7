#include "lib/office/package.h"

#include "lib/tables/table.h"
#include "lib/text.h"
#include "lib/zip.h"

#include <expat.h>
#include <string.h>

enum {
    XML_SIZE_LIMIT = 256 << 20, /* bytes, in all: a million rows of a few columns */
    TOKEN_LIMIT = 4 << 20,      /* bytes of one tag, which expat parses anew with each block */
    DEPTH_LIMIT = 200
};

struct visit {
    struct package *package;
    const struct xml_visitor *visitor;
    void *context;
    size_t depth;
    size_t skipped_depth; /* of the element that is being passed over, or 0 */
    struct buffer text;
};

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

static void flush_text(struct visit *visit)
{
    if (visit->text.length > 0) {
        visit->visitor->text(visit->context, visit->text.data);
        buffer_resize(&visit->text, 0);
    }
}

static void on_open(void *context, const char *name, const char **attributes)
{
    struct visit *visit = context;
    flush_text(visit);
    visit->package->is_too_large |= ++visit->depth > DEPTH_LIMIT;
    if (visit->skipped_depth == 0 && !visit->package->is_too_large &&
        !visit->visitor->open(visit->context, without_prefix(name), attributes)) {
        visit->skipped_depth = visit->depth;
    }
}

static void on_close(void *context, const char *name)
{
    struct visit *visit = context;
    flush_text(visit);
    if (visit->skipped_depth == 0 && !visit->package->is_too_large &&
        visit->visitor->close != NULL) {
        visit->visitor->close(visit->context, without_prefix(name));
    }
    visit->skipped_depth = visit->skipped_depth == visit->depth-- ? 0 : visit->skipped_depth;
}

static void on_text(void *context, const char *text, int length)
{
    struct visit *visit = context;
    visit->package->is_too_large |= visit->text.length > TOKEN_LIMIT;
    if (visit->skipped_depth == 0 && !visit->package->is_too_large &&
        visit->visitor->text != NULL) {
        buffer_append(&visit->text, text, (size_t)length);
    }
}

static bool parse(struct visit *visit, struct zip *zip, const char *part, struct error *error)
{
    struct package *package = visit->package;
    XML_Parser parser = memory_check(XML_ParserCreate(NULL));
    XML_SetUserData(parser, visit);
    XML_SetElementHandler(parser, on_open, on_close);
    XML_SetCharacterDataHandler(parser, on_text);
    bool good = true;
    for (size_t length = 1, total = 0; good && length > 0 && !package->is_too_large;) {
        const void *bytes = NULL;
        good = zip_read(zip, &bytes, &length, error) &&
               (XML_Parse(parser, bytes, (int)length, length == 0) == XML_STATUS_OK ||
                error_set(error, "its part %s is damaged (%s); save it again", part,
                          XML_ErrorString(XML_GetErrorCode(parser))));
        total += length;
        package->xml_size += length;
        package->is_too_large |= package->xml_size > XML_SIZE_LIMIT ||
                                 (XML_Index)total - XML_GetCurrentByteIndex(parser) > TOKEN_LIMIT;
    }
    XML_ParserFree(parser);
    buffer_free(&visit->text);
    return good;
}

bool package_visit(struct package *package, const char *part, const struct xml_visitor *visitor,
                   void *context, struct error *error)
{
    struct zip_entry entry = {.name = ""};
    struct zip *zip = zip_open(package->bytes, package->length, NULL, error);
    bool good = zip != NULL;
    while (good && entry.name != NULL && strcasecmp(entry.name, part) != 0) {
        good = zip_next(zip, &entry, error);
    }
    if (good && entry.name != NULL && *part != '\0') {
        package->is_too_large |= entry.size > XML_SIZE_LIMIT;
        good = parse(&(struct visit){package, visitor, .context = context}, zip, part, error);
    }
    zip_close(zip);
    return good &&
           (!package->is_too_large ||
            error_set(error, "it is over the limit of %d MB of text, %d MB of XML or %d sheets",
                      PLAINTEXT_SIZE_LIMIT >> 20, XML_SIZE_LIMIT >> 20, PACKAGE_SHEET_LIMIT));
}

const char *package_attribute(const char **attributes, const char *name)
{
    while (*attributes != NULL && !text_equal(without_prefix(*attributes), name)) {
        attributes += 2;
    }
    return *attributes != NULL ? attributes[1] : "";
}

static bool has_room(struct package *package, size_t size)
{
    package->is_too_large |= size > PLAINTEXT_SIZE_LIMIT - package->text_size;
    package->text_size += package->is_too_large ? 0 : size;
    return !package->is_too_large;
}

void package_add_cell(struct package *package, size_t column, const char *text)
{
    struct buffer *line = &package->line;
    package->is_too_large |=
        *text != '\0' && (column >= TABLE_COLUMN_LIMIT || line->length > PLAINTEXT_SIZE_LIMIT);
    if (*text == '\0' || package->is_too_large) {
        return;
    }
    for (size_t least = package->column + (line->length > 0);
         package->column < column || package->column < least; package->column++) {
        buffer_append_text(line, ",");
    }
    buffer_append_text(line, "\"");
    for (; *text != '\0'; text++) {
        buffer_append(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_append_text(line, "\"");
}

void package_end_row(struct package *package, size_t row, size_t copies)
{
    struct buffer *line = &package->line;
    if (line->length == 0) {
        return;
    }
    if (package->sheet.length == 0) {
        buffer_append_text(&package->sheet, "\uFEFF");
    }
    for (; package->row < row && has_room(package, 1); package->row++) {
        buffer_append_text(&package->sheet, "\n");
    }
    buffer_append_text(line, "\n");
    for (; copies > 0 && has_room(package, line->length); copies--, package->row++) {
        buffer_append(&package->sheet, line->data, line->length);
    }
    buffer_resize(line, 0);
    package->column = 0;
}

void package_end_sheet(struct package *package, const char *name, bool is_hidden)
{
    struct office_sheets *sheets = &package->sheets;
    struct buffer *text = &package->sheet;
    package->is_too_large |= sheets->count == PACKAGE_SHEET_LIMIT;
    if (text->length > 0 && !is_hidden) {
        sheets->items =
            arena_extend(package->arena, sheets->items, sheets->count, sizeof *sheets->items);
        sheets->items[sheets->count++] = (struct office_sheet){
            arena_copy_text(package->arena, name),
            arena_copy(package->arena, text->data, text->length), text->length};
    }
    buffer_free(text);
    package->row = 0;
}
