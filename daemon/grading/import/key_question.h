/* Makes one question of a key from the rows that give it. */
#ifndef GRADING_IMPORT_KEY_QUESTION_H
#define GRADING_IMPORT_KEY_QUESTION_H

#include "grading/import/key_draft.h"

/* ZipGrade's "attempted and incorrect": a row that gives the points for any wrong answer. */
#define ANY_WRONG_ANSWER "[a&i]"

/* Stands for ZipGrade's empty response: a row that gives the points for no mark. */
#define NO_MARK_ANSWER "[blank]"

/* `rows` have one version and one id, and at least one has an answer. */
bool key_question_of(const struct key_row *rows, size_t count, struct arena *arena,
                     struct key_question *question, struct error *error);

#endif
