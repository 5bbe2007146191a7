/* Takes one student's rows out of a roster or corrections. */
#ifndef GRADING_LEDGER_REDACTION_H
#define GRADING_LEDGER_REDACTION_H

#include "grading/ledger/loading.h"

struct redaction {
    size_t removed; /* rows; if none were, the rest isn't set */
    size_t left;
    struct bytes document; /* in UTF-8, with the separator that it had */
};

/* The student, as one exam knows them. */
struct subject {
    struct loading *loading;
    const char *number;
    struct directory sources; /* of all sheets and files; the item is NULL unless it is theirs */
};

/* Whether a number is theirs. Leading zeros count only where the roster has both. */
bool subject_has_number(const struct subject *subject, const char *number);

/* What they give lives in `arena`. A document that can't be read has no rows. */
struct redaction redact_roster(const struct subject *subject, struct bytes document,
                               struct arena *arena);
struct redaction redact_corrections(const struct subject *subject, const char *folder,
                                    struct bytes document, struct arena *arena);

#endif
