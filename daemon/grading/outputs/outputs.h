/* The files that a teacher gets. Each is written to an empty file, and fails if that can't be. */
#ifndef GRADING_OUTPUTS_OUTPUTS_H
#define GRADING_OUTPUTS_OUTPUTS_H

#include "grading/scoring/grades.h"
#include "lib/error.h"

typedef bool output_writer(const struct grades *grades, int fd, struct error *error);

output_writer output_gradebook_csv;
output_writer output_report;
output_writer output_scoreboard; /* the report of a queue that judges programs */

/* The written answers that have yet to be marked, as corrections to fill in. */
output_writer output_unmarked_csv;

/* It may run on a thread of its own, beside the others. `scratch` is for temporary files. */
bool output_gradebook_xlsx(const struct grades *grades, int fd, const char *scratch,
                           struct error *error);

/* These two need a roster. */
output_writer output_canvas_csv;
output_writer output_moodle_csv;

/* The gradebook of a queue that has `tests`. */
output_writer output_standings_csv;

#endif
