/* Looks for rings, which mostly lie further from a box than its look reaches. */
#ifndef OMR_MARKS_RINGS_H
#define OMR_MARKS_RINGS_H

#include "marks/measure.h"

/* Sets each measure's `ring`. It takes time, so it leaves them 0 if most questions have a fill. */
void rings_measure(const struct image *image, const struct placement *placement,
                   struct measure *measures, struct arena *arena);

#endif
