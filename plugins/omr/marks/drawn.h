/* Reads a student who crosses, ticks or rings the boxes, and doesn't fill them. */
#ifndef OMR_MARKS_DRAWN_H
#define OMR_MARKS_DRAWN_H

#include "marks/habit.h"
#include "marks/reading.h"

/* Sets the marks anew in the blocks of this role, if that is the usual mark there. */
void drawn_judge(const struct layout *layout, enum block_role role, const struct measure *measures,
                 const struct habit *habit, struct mark *marks, struct arena *arena);

#endif
