/* An exam's sheets are one form, so the layout that most of them bear out reads the others too. */
#ifndef GRADING_PILE_H
#define GRADING_PILE_H

#include "grading/model/loading.h"

/*
 * Puts that layout in state/layouts, with a list of the files that may do better by it. Returns
 * whether there is now more for a survey to find.
 */
bool pile_learn(struct loading *loading);

#endif
