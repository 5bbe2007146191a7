/* Joins the several pages or files of a student's attempt into one sheet. */
#ifndef GRADING_MODEL_JOINING_H
#define GRADING_MODEL_JOINING_H

#include "grading/model/exam.h"
#include "lib/arena.h"

/*
 * The same exam with a sheet of all its `tests` for each student, those on the roster included. For
 * each question the last page counts that isn't ignored, with what was decided about it.
 */
const struct exam *joining_by_student(const struct exam *exam, struct arena *arena);

/* A student's, with no marks yet. */
struct sheet *joining_blank_sheet(const struct form *form, const char *student,
                                  struct arena *arena);

#endif
