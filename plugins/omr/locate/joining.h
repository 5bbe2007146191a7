/*
 * Joins a page's columns into runs of numbers. In small print only the last digits are clear, so a
 * column goes by its own numbers only if it goes on from no other.
 */
#ifndef OMR_LOCATE_JOINING_H
#define OMR_LOCATE_JOINING_H

#include "locate/columns.h"

/* Those that have a sequence of their own must be questions, and the rest unused. */
void joining_run_on(struct columns *page);

#endif
