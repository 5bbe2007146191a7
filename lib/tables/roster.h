/* A class list, as typed by hand or exported from Canvas, Moodle and the like. */
#ifndef LIB_TABLES_ROSTER_H
#define LIB_TABLES_ROSTER_H

#include "lib/tables/table.h"

struct student {
    char *number; /* never empty; "123.0" and "1,234,567" have become plain digits */
    char *name;   /* may be empty */
    size_t row;   /* in the roster's table */
};

/* Read-only. All that it points to lives in an arena. */
struct roster {
    struct table table;
    size_t header_row; /* or TABLE_NONE */
    size_t number_column;
    struct student *students; /* in the file's order */
    size_t count;             /* at least 1 */
    const struct student **by_number;
};

/*
 * Fails, naming the cell, on a number that is missing, repeated or spoilt by a spreadsheet, and
 * where two columns might hold the numbers. A failure leaves the roster empty.
 */
bool roster_read(const void *bytes, size_t length, struct arena *arena, struct roster *roster,
                 struct error *error);

/* Fills `by_number`, which has room for the students. */
void roster_index(struct roster *roster);

/*
 * The student with this number, in any ASCII case; or else the only one whose number differs just
 * in its leading zeros; or NULL. It takes logarithmic time.
 */
const struct student *roster_find(const struct roster *roster, const char *number);

#endif
