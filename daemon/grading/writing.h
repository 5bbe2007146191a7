/* Writes one exam's files in the outbox. */
#ifndef GRADING_WRITING_H
#define GRADING_WRITING_H

#include "grading/model/loading.h"
#include "grading/scoring/totals.h"
#include "grading/store/folders.h"

#define WRITING_GRADEBOOK "gradebook.csv"

/* What a folder is to have. `{0}` is nothing. */
struct writing_order {
    struct loading *loading;
    bool has_exam;
    const struct totals *totals;      /* or NULL */
    const struct record_entry *print; /* whose record has the PDF; or NULL */
};

/*
 * Returns once they are on disk, and those of `earlier` that it no longer has are gone.
 * It deletes nothing else. `written` lives in the loading's arena.
 */
bool writing_outputs(const struct writing_order *order, const char *const *roots,
                     const char *folder, const struct names *earlier, struct names *written,
                     struct error *error);

#endif
