/*
 * Finds the hotel's name on a sign that arrives a row at a time. It takes linear time, and keeps
 * only the last few rows.
 */
#ifndef HOTEL_SIGN_H
#define HOTEL_SIGN_H

#include <stddef.h>

enum {
    WORD_LENGTH = 5 /* of HOTEL, and so of the name */
};

/* Both count from 0. */
struct cell {
    size_t row;
    size_t column;
};

/* One way to trace HOTEL. */
struct path {
    struct cell first;          /* its H */
    struct cell last;           /* its L */
    char name[WORD_LENGTH + 1]; /* shorter than WORD_LENGTH if it runs off the sign */
};

struct finding {
    enum {
        FOUND_NOTHING,
        FOUND_OFF_SIGN,  /* every name runs off the sign, as that of `path` does */
        FOUND_ONE_NAME,  /* that of `path` */
        FOUND_TWO_NAMES, /* those of `path` and `rival` */
    } kind;
    struct path path;
    struct path rival;
};

struct sign;

/* Returns NULL if memory ran out. The caller frees it. */
struct sign *sign_create(size_t rows, size_t columns);

/* Where to put the next row's capitals. The sign owns that memory. */
char *sign_next_row(struct sign *sign);

/* Takes in the row that was put there. */
void sign_add_row(struct sign *sign);

/* What the sign says, once all of its rows have been added. */
struct finding sign_finding(const struct sign *sign);

void sign_free(struct sign *sign);

#endif
