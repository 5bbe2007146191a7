/* The paths that a batch's jobs are about to use, which aren't on disk to be seen yet. */
#ifndef SPOOL_BOOKINGS_H
#define SPOOL_BOOKINGS_H

#include "spool/batch.h"

enum booking_use {
    USE_INPUT = 1 << 0,
    USE_RESULT = 1 << 1,
    USE_FOLDER = 1 << 2
};

/* Start with `{0}`, and end with bookings_free. */
struct bookings {
    void *tree;
};

/* Books the item's final path, its results' paths and the folders above them. They are copied. */
void bookings_add(struct bookings *bookings, const struct item *item);

/* Whether `path` is booked for any of these uses. */
bool bookings_have(const struct bookings *bookings, const char *path, unsigned uses);

void bookings_free(struct bookings *bookings);

#endif
