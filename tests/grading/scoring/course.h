/* An exam that a test builds up piece by piece. It lasts until the test ends. */
#ifndef TESTS_GRADING_COURSE_H
#define TESTS_GRADING_COURSE_H

#include "grading/scoring/grades.h"
#include "harness/check.h"

#define course_test(name) cmocka_unit_test_teardown(name, course_end)

/* `marks` has a word per question: letters, or "-" for none, and then "?" for a doubt. */
struct sheet *add_sheet(const char *source, const char *student, const char *version,
                        const char *marks);

/* A page with no student yet, whose questions count from `first`. */
struct sheet *add_side(const char *source, struct side side, size_t first, const char *marks);

void add_unread_page(const char *source, const char *reason);

/* These take the text of a file. */
void add_key(const char *text);
void set_rubric(const char *text);
void set_roster(const char *text);
void add_corrections(const char *text);

/* Why these corrections would be refused, or "". */
const char *refusal_of(const char *text);

const struct grades *grade(void);

/* The rows, each as "student=score/max" with "-" for no score, and "!" after one under review. */
const char *scores(void);

/* The first row of this student. */
const struct row *row_of(const char *student);

int course_end(void **state);

#endif
