/* Fits a sequence to the numbers of a column of rows, since any one of them may be misread. */
#ifndef OMR_NUMBERS_SEQUENCE_H
#define OMR_NUMBERS_SEQUENCE_H

#include "numbers/legend.h"

/* Start with sequence_over. Each row is read when it is first asked for. */
struct sequence {
    const struct legends *legends;
    const struct frame *strips;
    int *numbers;
    int count;

    int first; /* the number of the first row, which may be below 0 */
    int step;  /* or 0, if none is known */
};

/* Borrows `legends` and `strips`. */
struct sequence sequence_over(const struct legends *legends, const struct frame *strips, int count,
                              struct arena *arena);

int sequence_read(struct sequence *sequence, int row);

/* Reads as few rows as settle it, and sets `first` and `step` if enough of them agree. */
bool sequence_fit(struct sequence *sequence);

/* How many rows have the number that this start and step give them. It reads them all. */
int sequence_count_agreeing(struct sequence *sequence, int first, int step);

static inline int sequence_at(const struct sequence *sequence, int row)
{
    return sequence->first + row * sequence->step;
}

/* Whether the row's own number is the one that it should have. */
static inline bool sequence_confirms(struct sequence *sequence, int row)
{
    return sequence_read(sequence, row) == sequence_at(sequence, row) &&
           sequence_at(sequence, row) >= 0;
}

#endif
