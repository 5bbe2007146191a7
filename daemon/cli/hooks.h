/* What this program plugs into the hot folder. */
#ifndef CLI_HOOKS_H
#define CLI_HOOKS_H

#include "exams/exams.h"
#include "judge/judging.h"

static const struct hooks HOOKS = {&JUDGING_HOOKS, &EXAM_HOOKS};

#endif
