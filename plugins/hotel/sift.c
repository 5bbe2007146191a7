/* The loop has no branches, so the compiler makes vector code of it. */
#include "sift.h"

#include "lib/vectors.h"

static inline bool is_beside(const char *above, const char *cell, const char *below, char letter)
{
    return (*above == letter) | (cell[-1] == letter) | (cell[1] == letter) | (*below == letter);
}

WIDE_VECTORS(sift,
             (const char *above, const char *row, const char *below, size_t count,
              char *restrict marks),
             (above, row, below, count, marks))
{
    size_t cells = (count + SIFT_STEP - 1) / SIFT_STEP * SIFT_STEP;
    for (size_t i = 0; i < cells; i++) {
        bool has_t = is_beside(above + i, row + i, below + i, 'T');
        bool has_l = is_beside(above + i, row + i, below + i, 'L');
        marks[i] = (char)((row[i] == 'E') & has_t & has_l);
    }
}

void sift_row(const char *above, const char *row, const char *below, size_t count, char *marks)
{
    sift(above, row, below, count, marks);
}
