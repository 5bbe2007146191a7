/* Finds what the ledger has of a folder or of one student in it, and takes that out. */
#ifndef GRADING_LEDGER_ERASURE_H
#define GRADING_LEDGER_ERASURE_H

#include "grading/ledger/ledger.h"
#include "grading/scoring/directory.h"

enum trace_kind {
    TRACE_FOLDER,        /* all that is in and below it goes */
    TRACE_FILE,          /* it is the student's alone */
    TRACE_SHARED_SCAN,   /* others have sheets in it */
    TRACE_SHEET,         /* the student's, in a shared scan */
    TRACE_SHARED_TABLE,  /* a roster or corrections, which the ledger keeps without the student */
    TRACE_OUTSIDE_ROSTER /* pinned, or in a folder above: other exams still need it whole */
};

struct trace {
    enum trace_kind kind;
    const char *path; /* relative to done or failed; NULL for a pinned roster */
    int64_t id;       /* of the entry or the sheet */
    struct bytes redacted;
    struct trace *next;
};

/* Start with the first two members; end with erasure_free. It must stay where it is. */
struct erasure {
    const char *folder;
    const char *student; /* or NULL for everybody */

    struct trace *traces;
    size_t sheet_count;
    struct directory others_pictures; /* the outbox paths of those in shared scans that stay */
    struct directory numbers;         /* private: the student's, as each roster writes it */
    struct arena arena;
};

/* Fills in the traces, and changes nothing. With no ledger, it finds only a whole folder. */
bool erasure_plan(struct erasure *erasure, struct ledger *ledger, struct error *error);

/* Erases them, and marks the exams that they were in as changed. No copy stays in its files. */
bool erasure_apply(const struct erasure *erasure, struct ledger *ledger, struct error *error);

void erasure_free(struct erasure *erasure);

#endif
