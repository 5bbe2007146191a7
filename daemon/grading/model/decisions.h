/* Applies what people decided, in order, to an exam's submissions. */
#ifndef GRADING_MODEL_DECISIONS_H
#define GRADING_MODEL_DECISIONS_H

#include "grading/model/submissions.h"
#include "lib/error.h"

/* Borrows the decision. Fails, changing nothing, if its sheet lacks its question or its marks. */
bool decisions_apply(struct submissions *submissions, const struct decision *decision,
                     struct error *error);

/* Each held when it came, so one that a new reading has made void is passed over. */
struct submissions decisions_apply_all(const struct exam *exam, struct arena *arena);

/* A copy of the exam that has `count` more. */
struct exam decisions_append(const struct exam *exam, const struct decision *more, size_t count,
                             struct arena *arena);

#endif
