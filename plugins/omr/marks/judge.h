/* Decides from its measures whether each box is filled, and whether a person should look. */
#ifndef OMR_MARKS_JUDGE_H
#define OMR_MARKS_JUDGE_H

#include "marks/measure.h"
#include "marks/reading.h"

/* `measures` and the result have one for each of the layout's boxes. */
struct mark *judge_marks(const struct layout *layout, const struct measure *measures,
                         bool lacks_greys, struct arena *arena);

#endif
