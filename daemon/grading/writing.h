/* Writes one exam's files in the outbox. */
#ifndef GRADING_WRITING_H
#define GRADING_WRITING_H

#include "grading/model/loading.h"
#include "grading/store/folders.h"

#define WRITING_GRADEBOOK "gradebook.csv"

/*
 * Returns once they are on disk, and those of `earlier` that it no longer has are gone: all of
 * them, if `loading` is NULL. It deletes nothing else. `written` lives in the loading's arena.
 */
bool writing_outputs(struct loading *loading, const char *const *roots, const char *folder,
                     const struct names *earlier, struct names *written, struct error *error);

/* The path of a student's page, below the exam's folder. */
const char *writing_page_path(const char *student, struct arena *arena);

#endif
