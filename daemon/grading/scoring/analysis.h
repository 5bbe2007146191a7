/* The statistics of a class, and of each question. docs/grading.md defines them. */
#ifndef GRADING_SCORING_ANALYSIS_H
#define GRADING_SCORING_ANALYSIS_H

#include "grading/scoring/keyring.h"

/* Sets the summary and the analyses of grades whose rows are scored. */
void analysis_add(struct grades *grades, const struct keyring *keyring, struct arena *arena);

#endif
