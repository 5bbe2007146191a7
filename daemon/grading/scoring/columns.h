/* Chooses the gradebook's question columns. */
#ifndef GRADING_SCORING_COLUMNS_H
#define GRADING_SCORING_COLUMNS_H

#include "grading/scoring/keyring.h"

/*
 * Sets the grades' columns and each row's. With a key they are its questions and any others that
 * somebody marked, and with none they are all the sheets' questions.
 */
void columns_choose(struct grades *grades, const struct keyring *keyring, struct arena *arena);

#endif
