/*
 * libxlsxwriter, loaded when a workbook is first written. It brings in libcrypto, so linking with
 * it would add 3 ms to the start of every command and worker.
 */
#ifndef GRADING_OUTPUTS_XLSX_H
#define GRADING_OUTPUTS_XLSX_H

#include "base/error.h"

#include <xlsxwriter.h>

/* clang-format off */
#define XLSX_FUNCTIONS(X) \
    X(format_set_bold) \
    X(format_set_bottom) \
    X(format_set_num_format) \
    X(lxw_strerror) \
    X(workbook_add_format) \
    X(workbook_add_worksheet) \
    X(workbook_close) \
    X(workbook_new_opt) \
    X(worksheet_freeze_panes) \
    X(worksheet_set_column) \
    X(worksheet_write_number) \
    X(worksheet_write_string)
/* clang-format on */

#define XLSX_MEMBER(function) __typeof__(function) *(function);

/* To be called only after xlsx_load has succeeded. */
extern struct xlsx {
    XLSX_FUNCTIONS(XLSX_MEMBER)
} xlsx;

/* Fails if the library or one of its functions is missing. Calling it again is cheap. */
bool xlsx_load(struct error *error);

#endif
