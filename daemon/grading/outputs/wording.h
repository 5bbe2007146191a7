/* Keys in words. */
#ifndef GRADING_OUTPUTS_WORDING_H
#define GRADING_OUTPUTS_WORDING_H

#include "grading/model/exam.h"

/* Such as "B or D", "A (2 points) or C" or "dropped". For the caller to free. */
char *wording_of_answer(const struct key_question *question) __attribute__((returns_nonnull));

#endif
