/* Reads a student who crosses, ticks or rings the boxes, and doesn't fill them. */
#ifndef OMR_MARKS_DRAWN_H
#define OMR_MARKS_DRAWN_H

#include "marks/habit.h"
#include "marks/reading.h"

/* Sets the marks anew, if that is the usual mark. The number may be marked in another way. */
void drawn_judge(const struct layout *layout, const struct measure *measures,
                 const struct habit *habit, struct mark *marks, struct arena *arena);

#endif
