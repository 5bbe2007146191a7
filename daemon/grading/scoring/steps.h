/* The steps of grades_of that have files of their own, in the order that it takes them. */
#ifndef GRADING_SCORING_STEPS_H
#define GRADING_SCORING_STEPS_H

#include "grading/scoring/keyring.h"

/* Sets the rows, as yet unscored, `ignored` and `forms`: whose each sheet is, and who has none. */
void roll_call(struct grades *grades, struct arena *arena);

/* Takes the key sheets out of the rows. Returns their keys, and then the exam's, which outrank
 * them. */
struct key *key_sheets_take(struct grades *grades, size_t *key_count, struct arena *arena);

/*
 * Rewrites answers that the sheets don't offer, where the options' places give one sensible
 * reading: 1 or T for A, or A for a form's own first label. Returns one such change in words, or
 * NULL.
 */
const char *fitting_apply(struct keyring *keyring, const struct grades *grades,
                          struct arena *arena);

/* The first answer that earns points and that no sheet with that question offers; or NULL. */
const char *fitting_find_misfit(const struct key_question *question, size_t place,
                                const struct grades *grades);

/* Gives the exam's arranged versions their keys, out of the one for all. Returns a remark or NULL.
 */
const char *arranging_apply(struct keyring *keyring, const struct grades *grades,
                            struct arena *arena);

/*
 * Gives a row's sheet the key's written questions, with their points for marks, and any questions
 * of the pages that it is to do without. `forms` has those that were made so far.
 */
void marking_apply(const struct exam *exam, struct row *row, const struct key_version *key,
                   struct directory *forms);

/* Sets the queries that nobody has confirmed, of scored rows. `keys` are all that there have been.
 */
void queries_add(struct grades *grades, const struct keyring *keyring, const struct key *keys,
                 size_t key_count, struct arena *arena);

/* It takes NULL too. */
void grades_remark(struct grades *grades, const char *remark, struct arena *arena);

/* Puts the concerns of one of the grades' rows into words. */
const char *review_of(const struct grades *grades, const struct row *row, struct arena *arena);

/*
 * Sets the grades' columns and each row's. With a key they are its questions and any others that
 * somebody marked, and with none they are all the sheets' questions.
 */
void columns_choose(struct grades *grades, const struct keyring *keyring, struct arena *arena);

/* Sets the summary and the analyses. */
void analysis_add(struct grades *grades, const struct keyring *keyring, struct arena *arena);

/* Of the rows that count and pass the test. */
struct summary analysis_summarise(const struct grades *grades,
                                  bool (*belongs)(const struct row *row, const void *context),
                                  const void *context, struct arena *arena);

/* Sets each row's section, and the figures by section and by topic. */
void breakdown_add(struct grades *grades, struct arena *arena);

#endif
