/* Turns the names in a corrections file into ids. That is done once, when the file is accepted. */
#ifndef GRADING_MODEL_NAMING_H
#define GRADING_MODEL_NAMING_H

#include "grading/import/files.h"

/*
 * Makes the file's contents. `below` is the file's folder as seen from the exam's, or "". It
 * fails at the first row that is ambiguous or can't be applied; unless `is_strict`, each does what
 * it can.
 */
bool naming_resolve(const struct exam *exam, const char *below, const struct corrections *typed,
                    bool is_strict, struct arena *arena, struct contents *contents,
                    struct error *error);

#endif
