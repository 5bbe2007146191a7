/* What the readers of the three formats share: XML parts come in, and lines of text go out. */
#ifndef LIB_OFFICE_PACKAGE_H
#define LIB_OFFICE_PACKAGE_H

#include "lib/buffer.h"
#include "lib/office/office.h"

#include <stdint.h>

#define XLSX_WORKBOOK "xl/workbook.xml"
#define ODS_CONTENT "content.xml"
#define DOCX_BODY "word/document.xml"

enum {
    PACKAGE_SHEET_LIMIT = 256
};

struct package {
    const void *bytes;
    size_t length;
    struct arena *arena;
    struct office_sheets sheets;

    uint64_t xml_size; /* so far */
    size_t text_size;
    bool is_too_large;

    struct buffer line; /* what is being written, and how far each has come */
    struct buffer sheet;
    size_t column;
    size_t row;
};

/* Names come without their namespace's prefix. */
struct xml_visitor {
    /* Returns whether to go into the element. If not, nothing more is heard of it. */
    bool (*open)(void *context, const char *name, const char **attributes);

    /* `text` is all that has come since the last tag. Either of these may be NULL. */
    void (*text)(void *context, const char *text);
    void (*close)(void *context, const char *name);
};

/* A part that isn't there is empty. Fails on damage, and on the limits of the whole package. */
bool package_visit(struct package *package, const char *part, const struct xml_visitor *visitor,
                   void *context, struct error *error);

/* The value, or "". */
const char *package_attribute(const char **attributes, const char *name);

/* Places count from 0, and only go up. What is empty is left out. */
void package_add_cell(struct package *package, size_t column, const char *text);
void package_end_row(struct package *package, size_t row, size_t copies);
void package_end_sheet(struct package *package, const char *name, bool is_hidden);

bool xlsx_read(struct package *package, struct error *error);
bool ods_read(struct package *package, struct error *error);
bool docx_read(struct package *package, struct error *error);

#endif
