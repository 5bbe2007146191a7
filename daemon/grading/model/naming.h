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

/* Reads corrections, and resolves them strictly. */
bool naming_resolve_text(const struct exam *exam, const char *below, struct bytes text,
                         struct arena *arena, struct contents *contents, struct error *error);

enum {
    NAMING_DESK_ROWS = 500 /* the most that the desk puts in one file */
};

/*
 * The same for a file of the desk's, which has a header and then a line for each of several
 * people's decisions. One that no longer holds costs the others nothing, and is named in
 * `refusals`.
 */
struct contents naming_resolve_each(const struct exam *exam, const char *below, struct bytes text,
                                    struct arena *arena);

/* An error of theirs without the name of its cell, for someone who saw no table. */
const char *naming_cause(const struct error *error);

#endif
