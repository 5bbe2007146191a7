/*
 * The hooks of the queues that grade: what a dropped file is, what it waits for, its record,
 * layouts, and reading again. The grading itself is done by short runs of the grader, which alone
 * opens the ledger and parses what people and plugins wrote.
 */
#ifndef EXAMS_EXAMS_H
#define EXAMS_EXAMS_H

#include "service/hooks.h"

extern const struct queue_hooks EXAM_HOOKS;

#endif
