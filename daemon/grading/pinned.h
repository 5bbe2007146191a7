/* Hands a queue's pinned files to the grader's child. */
#ifndef GRADING_PINNED_H
#define GRADING_PINNED_H

#include "grading/grader.h"

/* Appends nothing if a file can't be read. */
bool pinned_append_orders(const struct pinned *pinned, struct buffer *orders, struct error *error);

#endif
