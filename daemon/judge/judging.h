/*
 * The method of a queue with `tests`: one answer against one of them. The result is the verdict,
 * and then where the first difference is.
 *
 * An answer that is empty, or right as far as it goes, ends as SOLVING_CUT_OFF with its verdict, to
 * be published if the file doesn't grow. A broken test ends as SOLVING_BROKE.
 */
#ifndef JUDGE_JUDGING_H
#define JUDGE_JUDGING_H

#include "service/hooks.h"

extern const struct method_hooks JUDGING_HOOKS;

#endif
