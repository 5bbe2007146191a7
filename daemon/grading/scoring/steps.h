/* The steps of grades_of that have files of their own, in the order that it takes them. */
#ifndef GRADING_SCORING_STEPS_H
#define GRADING_SCORING_STEPS_H

#include "grading/scoring/keyring.h"

/* Sets the rows, as yet unscored, and `ignored`: who each sheet belongs to, and who has none. */
void roll_call(struct grades *grades, struct arena *arena);

/* Puts the concerns of one of the grades' rows into words. */
const char *review_of(const struct grades *grades, const struct row *row, struct arena *arena);

/*
 * Sets the grades' columns and each row's. With a key they are its questions and any others that
 * somebody marked, and with none they are all the sheets' questions.
 */
void columns_choose(struct grades *grades, const struct keyring *keyring, struct arena *arena);

/* Sets the summary and the analyses. */
void analysis_add(struct grades *grades, const struct keyring *keyring, struct arena *arena);

#endif
