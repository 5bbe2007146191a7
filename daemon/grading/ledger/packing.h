/*
 * A sheet as the ledger keeps it: read from a plugin's JSON once, and quick to load ever after.
 * Texts end with a NUL.
 *
 *   questions  Per question: its id, a byte for its number of options, and a label for each.
 *   marks      Per question: '?' if it is in doubt, else '.'; and the marked options.
 */
#ifndef GRADING_LEDGER_PACKING_H
#define GRADING_LEDGER_PACKING_H

#include "grading/ledger/ledger.h"
#include "grading/model/exam.h"

enum {
    /* A sheet with more is rejected. The gradebook has a column each, and a workbook has 16,384. */
    SHEET_QUESTION_LIMIT = 16000
};

enum sheet_flag {
    SHEET_STUDENT_DOUBT = 1 << 0,
    SHEET_VERSION_DOUBT = 1 << 1,
    SHEET_ASKS_FOR_STUDENT = 1 << 2
};

struct packed_sheet {
    int64_t page;
    const char *rejection; /* or NULL; if it isn't, nothing below is used */
    const char *student;
    const char *version;
    const char *title;
    unsigned flags;
    struct bytes questions;
    struct bytes marks;
    struct bytes pictures; /* per picture: its subject, and its suffix among the job's files */
};

/* The sheet lasts only for the call. */
typedef void sheet_visitor(const struct packed_sheet *sheet, void *context);

/* Visits the sheets and the rejected pages. Returns false, perhaps after some, on bad JSON. */
bool packing_read(struct bytes json, sheet_visitor *visit, void *context);

/* What these two make lives in `arena`. What is missing from damaged bytes is empty. */
const struct form *unpack_form(struct bytes questions, struct arena *arena);

/* Sets all but the sheet's id, file and source. The packed questions are taken to be `form`. */
void unpack_sheet(const struct packed_sheet *packed, const struct form *form, struct sheet *sheet,
                  struct arena *arena);

/* Takes the first text off bytes that are followed by a NUL. With none left, it is "". */
const char *unpack_text(struct bytes *rest);

#endif
