/* Finds all that is kept of a folder, or of one student in it. It changes nothing. */
#ifndef GRADING_ERASING_PLAN_H
#define GRADING_ERASING_PLAN_H

#include "grading/erasing/files.h"

/* Start with the first two members, and the files' roots and arena. End by freeing `kept`. */
struct erasure_plan {
    const char *folder;
    const char *student; /* or NULL for everybody */

    struct doomed_files files;
    struct record_entry *erasures; /* the records to make, one for each exam that goes on */
    size_t erasure_count;
    size_t sheet_count;
    struct buffer kept;  /* a line for each file that has to stay, since others are in it */
    const char *similar; /* a student with a number like theirs, or NULL */
};

/* For use in a transaction, with the folder's exams indexed. */
void erasure_plan_make(struct erasure_plan *plan, struct ledger *ledger);

#endif
