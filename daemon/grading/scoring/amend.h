/* Applies an exam's corrections, in order, to its papers. */
#ifndef GRADING_SCORING_AMEND_H
#define GRADING_SCORING_AMEND_H

#include "grading/scoring/directory.h"
#include "grading/scoring/papers.h"

/*
 * A score or an adjustment that names a student follows the student, with a sheet or without. Such
 * corrections are filed in `rulings`, under the student's number.
 *
 * Fails at the first correction from `strict_from` on that can't be applied, or that is ambiguous.
 * Earlier ones held when they came, so each does what it can.
 */
bool amend_papers(struct papers *papers, size_t strict_from, struct directory *rulings,
                  struct error *error);

#endif
