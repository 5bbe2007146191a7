/* Workbooks and documents, as the text that saving each sheet as CSV would give. */
#ifndef LIB_OFFICE_OFFICE_H
#define LIB_OFFICE_OFFICE_H

#include "lib/arena.h"
#include "lib/error.h"

/* In place of the value of a formula that was never worked out. */
#define OFFICE_NO_VALUE "#FORMULA WITH NO VALUE!"

struct office_sheet {
    const char *name; /* "" unless the file is a workbook */
    const char *text;
    size_t length;
};

struct office_sheets {
    struct office_sheet *items;
    size_t count;
};

/*
 * Gives the sheets of an .xlsx or .ods file that are neither empty nor hidden, or the text of a
 * .docx file: at least one. A file that is no ZIP is its own only sheet, and is borrowed.
 */
bool office_read(const void *bytes, size_t length, struct arena *arena,
                 struct office_sheets *sheets, struct error *error);

#endif
