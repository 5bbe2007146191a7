/* Canvas's and Moodle's downloads of all submissions. */
#ifndef JUDGE_PROGRAMS_DOWNLOADS_H
#define JUDGE_PROGRAMS_DOWNLOADS_H

#include "judge/programs/problem_set.h"

/* Before the name of a file that its learning system calls late. */
#define DOWNLOADS_LATE "LATE_"

/*
 * Gives one file for each student and problem, as STUDENT/NAME or STUDENT/PROBLEM/NAME; several
 * become a ZIP file. `left_out` gets the files that are nobody's. There are no members if it is no
 * such download.
 */
struct pack downloads_sort(struct judge *judge, struct pack files, const char *name,
                           struct problem_set problems, struct words *left_out);

#endif
