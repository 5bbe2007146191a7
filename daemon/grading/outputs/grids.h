/* The small tables: a course's totals, and an exam's figures by section and by topic. */
#ifndef GRADING_OUTPUTS_GRIDS_H
#define GRADING_OUTPUTS_GRIDS_H

#include "grading/outputs/cells.h"
#include "grading/outputs/exports.h"
#include "grading/scoring/totals.h"

struct grid {
    struct cell *cells; /* row by row, from the headings */
    size_t width;
    size_t height;
    bool is_optional; /* it is left out if it has only those */
};

struct grid grid_of_sections(const struct grades *grades, struct arena *arena);
struct grid grid_of_topics(const struct grades *grades, struct arena *arena);
struct grid grid_of_totals(const struct totals *totals, struct arena *arena);

/* The totals must have a roster. */
struct lms_export export_of_totals(const struct totals *totals, struct arena *arena);

bool grid_write_csv(const struct grid *grid, int fd, struct error *error);
bool grid_write_xlsx(const struct grid *grid, int fd, const char *scratch, struct error *error);

#endif
