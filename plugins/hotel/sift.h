/* The quick first look at a sign, which leaves few cells to trace from. */
#ifndef HOTEL_SIFT_H
#define HOTEL_SIFT_H

#include <stddef.h>

enum {
    SIFT_STEP = 32 /* cells: as many as the widest vector that is used holds */
};

/*
 * Sets marks[i] to 1 where row[i] is an E that shares a side with a T and with an L, and elsewhere
 * to 0. It goes on from `count` to a whole SIFT_STEP, and reads one cell more at each end of `row`.
 */
void sift_row(const char *above, const char *row, const char *below, size_t count, char *marks);

#endif
