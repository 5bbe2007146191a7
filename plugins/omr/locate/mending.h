/* Finds the questions that the printed numbers say are there, though their boxes were missed. */
#ifndef OMR_LOCATE_MENDING_H
#define OMR_LOCATE_MENDING_H

#include "locate/columns.h"

/* Adds rows, options and columns, and drops stray rows. Returns false if some are still missing. */
bool mending_complete(const struct reading_desk *desk, struct columns *page);

#endif
