/* Student numbers, and what spreadsheets do to them. They may have letters too. */
#ifndef LIB_TABLES_STUDENT_NUMBER_H
#define LIB_TABLES_STUDENT_NUMBER_H

#include <stdbool.h>

/* Whether a cell could be one, rather than a name or an address. */
bool student_number_is_likely(const char *text);

/*
 * Undoes a spreadsheet's formatting in place. Returns NULL, or why the number can't be known, in
 * words that follow the cell's name.
 */
const char *student_number_clean(char *text);

/* Orders numbers, taking no account of ASCII case or leading zeros. */
int student_number_compare_loosely(const char *one, const char *other);

/* The same order, with ties broken by the leading zeros. */
int student_number_compare(const char *one, const char *other);

#endif
