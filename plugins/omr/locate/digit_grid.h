/* Finds the grids in which a number is filled in, by their printed digits. */
#ifndef OMR_LOCATE_DIGIT_GRID_H
#define OMR_LOCATE_DIGIT_GRID_H

#include "locate/column.h"

/* Whether its ten rows have 0 to 9 before them, or 1 to 9 and 0. Its sequence has been fitted. */
bool digit_grid_is_counted_beside(const struct column *column);

/* Makes fields of the unused columns that are such grids. The likeliest is the student's, and the
 * others are spare. So is a lone row, which may be the version. */
void digit_grids_name(const struct reading_desk *desk, struct column *columns, size_t count);

#endif
