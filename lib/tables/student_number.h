/* Student numbers, and what spreadsheets do to them. They may have letters too. */
#ifndef LIB_TABLES_STUDENT_NUMBER_H
#define LIB_TABLES_STUDENT_NUMBER_H

#include <stdbool.h>

/* Whether a cell could be one, rather than a name or an address. */
bool student_number_is_likely(const char *text);

/* As in "1.23E+09" or "1E+09". Without a point or a sign, "12E45" is somebody's number. */
bool student_number_is_scientific(const char *text);

/*
 * Undoes a spreadsheet's formatting in place. Returns NULL, or why the number can't be known, in
 * words that follow the cell's name.
 */
const char *student_number_clean(char *text);

/* Orders numbers, taking no account of ASCII case or leading zeros. */
int student_number_compare_loosely(const char *one, const char *other);

/* The same order, with ties broken by the leading zeros. */
int student_number_compare(const char *one, const char *other);

/* The digits of "s204137"; or all of a number that isn't a prefix and digits. It is borrowed. */
const char *student_number_core(const char *number);

enum number_likeness {
    NUMBERS_DIFFER,
    NUMBERS_DIFFER_IN_PREFIX, /* just one has a prefix, since a sheet has boxes only for digits */
    NUMBERS_DIFFER_IN_ZEROS,
    NUMBERS_AGREE
};

/* Of a number that a sheet, a file or a person gives, and one on a roster. */
enum number_likeness student_number_likeness(const char *given, const char *listed);

#endif
