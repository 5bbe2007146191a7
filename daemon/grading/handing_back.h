/* Stages what an exam hands back, and leaves alone whatever hasn't changed. */
#ifndef GRADING_HANDING_BACK_H
#define GRADING_HANDING_BACK_H

#include "grading/scoring/grades.h"
#include "grading/store/folders.h"
#include "grading/store/staged_files.h"

#define HANDING_BACK_FOLDER "students"

/* `files` is the exam's folder, and `pages` the students'. It adds every path to `written`. */
bool handing_back_stage(const struct grades *grades, struct staged_files *files,
                        struct staged_files *pages, struct names *written, struct arena *arena,
                        struct error *error);

/* The path of a student's "html" or "pdf", below the exam's folder. */
const char *handing_back_path(const char *student, const char *extension, struct arena *arena);

#endif
