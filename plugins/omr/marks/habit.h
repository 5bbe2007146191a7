/* What is usual on one sheet: this student's marks, and this scan's empty boxes. */
#ifndef OMR_MARKS_HABIT_H
#define OMR_MARKS_HABIT_H

#include "marks/measure.h"

/* In the units of `struct measure`. A spread is a standard deviation that ignores outliers. */
struct habit {
    float level; /* of a mark */
    float level_spread;
    float bare;
    float bare_spread;
    float spill;
    float spill_spread;
    float arms;
    float arms_spread;

    bool lacks_greys;   /* so a half-erased mark can come out as black as any */
    bool takes_several; /* many questions have more than one mark, so the test asks for that */

    float noise;       /* the spread of an empty box's level */
    float level_noise; /* what nearly all empty boxes stay below */
    float stroke_noise;
    float spill_noise;
    float fading_noise;
};

/* `measures` has one for each of the layout's boxes. */
struct habit habit_of(const struct layout *layout, const struct measure *measures,
                      struct arena *arena);

#endif
