/* The queue's plugin, in a worker of the judge's own: it gives missing answers, and may check. */
#ifndef JUDGE_PROGRAMS_PLUGIN_H
#define JUDGE_PROGRAMS_PLUGIN_H

#include "judge/programs/problem.h"

/* Gives the test its answer, if it has none. */
bool plugin_answer(struct judge *judge, struct test *test, struct error *error);

bool plugin_checks(const struct judge *judge);

/* Appends what the plugin has to say, which may give the test away. */
bool plugin_check(struct judge *judge, const struct test *test, struct bytes output, bool *accepts,
                  struct buffer *remark, struct error *error);

void plugin_close(struct judge *judge);

#endif
