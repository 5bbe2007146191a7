/* The files that Canvas and Moodle import, with any number of assignments. */
#ifndef GRADING_OUTPUTS_EXPORTS_H
#define GRADING_OUTPUTS_EXPORTS_H

#include "lib/tables/roster.h"

#include <math.h>

#define EXPORT_EXCUSED INFINITY

struct assignment {
    const char *title;
    bool is_folder_name;
    double most;    /* or NAN */
    double *scores; /* per student of the roster; NAN for none */
};

struct lms_export {
    const struct roster *roster;
    const struct assignment *assignments;
    size_t count;
};

typedef bool export_writer(const struct lms_export *table, int fd, struct error *error);

export_writer export_canvas_csv;
export_writer export_moodle_csv;

#endif
