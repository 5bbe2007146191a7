/* A number as one of Excel's format codes shows it. */
#ifndef LIB_OFFICE_NUMBER_FORMAT_H
#define LIB_OFFICE_NUMBER_FORMAT_H

#include "lib/buffer.h"

#include <stdbool.h>

/* The code of a format that a workbook needn't define; "" for the general one. */
const char *number_format_built_in(size_t id);

/*
 * Leading zeros, decimals, percent and literal text are as shown. What depends on the language or
 * loses digits isn't: thousands have no separator, a date is YYYY-MM-DD, and a fraction or a power
 * of ten is a plain number.
 */
void number_format_show(double number, const char *format, bool counts_from_1904,
                        struct buffer *text);

#endif
