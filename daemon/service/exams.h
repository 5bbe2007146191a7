/* Grading's part in the loop: the grader, the layouts, and the scans that are read again. */
#ifndef SERVICE_EXAMS_H
#define SERVICE_EXAMS_H

#include "service/job.h"

/* Call it whenever the stages have a new setup. Until some queue grades, there is no grader. */
void exams_configure(struct stages *stages);

/* Call it before jobs are dispatched, since it lets go of files that waited. */
void exams_release(struct stages *stages);

/* Starts what is due; with `retry`, even what failed. Returns when to call again, or INT64_MAX. */
int64_t exams_advance(struct stages *stages, bool retry);

/* Whether anything runs off the loop. */
bool exams_are_busy(const struct stages *stages);

/* Whether there is work left that needs only time. */
bool exams_have_work(const struct stages *stages);

/* Whether some gradebook is out of date, or some scan wasn't read again. */
bool exams_fell_short(const struct stages *stages);

void exams_stop(struct stages *stages);

/* Nothing may be busy, and no job left. */
void exams_close(struct stages *stages);

#endif
