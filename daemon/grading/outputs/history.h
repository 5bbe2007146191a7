/* An exam's decisions, each as the row of corrections that would make it now. */
#ifndef GRADING_OUTPUTS_HISTORY_H
#define GRADING_OUTPUTS_HISTORY_H

#include "grading/scoring/grades.h"

struct change {
    const struct decision *decision;
    const char *source;
    const char *question;
    const char *answer;
    const char *owner;            /* the source of the sheet that it bears on, else `source` */
    const struct change *earlier; /* about the same thing; or NULL */
    bool is_latest;
};

/* In their order. It leaves out those whose page is gone. */
struct history {
    struct change *items;
    size_t count;
};

/* With `later` decisions, which the grades don't have yet, after their own. */
struct history history_of(const struct grades *grades, const struct decision *later,
                          size_t later_count, struct arena *arena);

#endif
