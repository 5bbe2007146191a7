/* Real scans that others made and labelled. They are named as in "indiana/a-3.jpg". */
#ifndef READING_OUTSIDE_H
#define READING_OUTSIDE_H

#include "base/image.h"
#include "solve.h"

#define OUTSIDE_SCANS SHARED_DATA "/scans/"

/* Start with `{0}`. */
struct agreement {
    size_t questions;
    size_t flagged;
    size_t wrong;     /* questions, flagged or not */
    size_t unflagged; /* wrong questions and student numbers; each is printed */
};

/* If they aren't here, it says so on standard error. */
bool outside_is_present(void);

/* By file name. */
json_t *outside_labels(const char *folder);

/* The scan's pixels, shrunk to a shorter side of between `least_side` and twice that. */
struct image outside_image(const char *scan, int least_side, struct arena *arena);

/* Reads `path`, which shows `scan`, and adds how that agrees with the scan's labels. */
void outside_compare(const char *scan, const char *path, const char *layout,
                     struct agreement *agreement);

/* No wrong reading is unflagged, and at most `percent` of the questions are flagged. */
void expect_agreement(const struct agreement *agreement, size_t percent);

#endif
