/* Names the questions by their printed numbers, and runs on where sections start again. */
#ifndef OMR_LOCATE_IDS_H
#define OMR_LOCATE_IDS_H

#include "locate/columns.h"

struct ids {
    size_t count;
    int lowest;
    bool are_whole;   /* none is missing, and their order is plain */
    bool has_repeats; /* of printed numbers, as sections have, and two sheets */
};

/* Puts the questions first, down each column of the page, and sets their names and ranks. */
struct ids ids_give(struct columns *page, struct arena *arena);

#endif
