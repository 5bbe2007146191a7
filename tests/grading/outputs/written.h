/* Writes the outputs of the test's course into the scratch folder. */
#ifndef TESTS_GRADING_WRITTEN_H
#define TESTS_GRADING_WRITTEN_H

#include "grading/outputs/outputs.h"
#include "grading/scoring/course.h"
#include "harness/scratch.h"

#define output_test(name) cmocka_unit_test_setup_teardown(name, written_start, written_end)

int written_start(void **state);
int written_end(void **state);

/* What a course lacks. It starts as "omr/midterm", with no pictures. */
struct exam *exam_details(void);

/* Gives every sheet these bytes for each of its pictures. */
void set_pictures(const void *bytes, size_t length);

/* The course's grades, with those details. */
const struct grades *detailed_grades(void);

int open_output(const char *path);

/* These return the file's contents. */
const char *written(output_writer *writer, const char *path);
const char *handed_back(const char *student, enum hand_back hand_back, const char *path);

#endif
