/* Fits a sequence to the numbers of a column of rows, since any one of them may be misread. */
#ifndef OMR_NUMBERS_SEQUENCE_H
#define OMR_NUMBERS_SEQUENCE_H

#include "numbers/legend.h"

/* Start with sequence_over. Each row is read when it is first asked for. */
struct sequence {
    const struct image *image;
    const struct frame *strips;
    struct legend **legends;
    int count;
    struct arena *arena;

    int first; /* the number of the first row, which may be below 0 */
    int step;  /* or 0, if none is known */
};

/* Borrows `strips`. */
struct sequence sequence_over(const struct image *image, const struct frame *strips, int count,
                              struct arena *arena);

/* As in struct legend. */
float sequence_evidence_at(const struct sequence *sequence, int row, int number);

/* Reads as few rows as settle it, and sets `first` and `step` if any sequence fits. */
bool sequence_fit(struct sequence *sequence);

/*
 * How well the print bears out numbers that are expected, which takes less than a fit does: from 1
 * if no others do better, down to 0 if it doesn't.
 */
float sequence_allows(const struct sequence *sequence, int first, int step);

static inline int sequence_at(const struct sequence *sequence, int row)
{
    return sequence->first + row * sequence->step;
}

/* Whether the row's own number is the one that it should have. */
bool sequence_confirms(const struct sequence *sequence, int row);

#endif
