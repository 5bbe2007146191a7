/* A class list, as typed by hand or exported from Canvas, Moodle and the like. */
#ifndef LIB_TABLES_ROSTER_H
#define LIB_TABLES_ROSTER_H

#include "lib/tables/table.h"

/* A row that is about somebody, with a number or not. */
struct person {
    const char *name; /* may be empty */
    size_t row;       /* in the roster's table */
};

struct student {
    const char *number; /* never empty; "123.0" and "1,234,567" have become plain digits */
    const char *name;
    size_t row;                  /* their first */
    const struct roster *source; /* which has that row, where several rosters were joined */
    const char *section;         /* the grader sets it; or NULL */
};

/* Read-only. All that it points to lives in an arena. */
struct roster {
    struct table table;
    size_t header_row; /* or TABLE_NONE */
    struct person *people;
    size_t person_count;
    bool is_headed;        /* the first choice of column went by its heading */
    const char *ambiguity; /* why another might do as well, or NULL; only roster_read sets it */

    /* These follow from a choice of column. */
    size_t number_column;
    struct student *students; /* in the file's order */
    size_t count;
    const struct student **by_number;
};

/*
 * Chooses the likeliest column of numbers. Fails, naming the cell, on a number that is spoilt by a
 * spreadsheet or that two people share. A failure leaves the roster empty.
 */
bool roster_read(const void *bytes, size_t length, struct arena *arena, struct roster *roster,
                 struct error *error);

/* Takes the numbers from this column. It fails as roster_read does, and if there are none. */
bool roster_number(struct roster *roster, size_t column, struct arena *arena, struct error *error);

/* Somebody's number in the chosen column, in the arena; or "". */
const char *roster_number_of(const struct roster *roster, const struct person *person,
                             struct arena *arena);

/*
 * Sets `by_number`, and leaves out each student whose number an earlier one has. If one of those
 * has another name, it sets `clash` to the two.
 */
void roster_index(struct roster *roster, struct arena *arena, struct student clash[2]);

/*
 * The student with this number, in any ASCII case; or else the only one whose number differs just
 * in its leading zeros, or else in a prefix; or NULL. It takes logarithmic time.
 */
const struct student *roster_find(const struct roster *roster, const char *number);

#endif
