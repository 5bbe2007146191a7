/* A plugin's account of a file's sheets: the JSON that workers/child/sheets.c writes. */
#ifndef GRADING_IMPORT_SHEETS_H
#define GRADING_IMPORT_SHEETS_H

#include "grading/model/exam.h"
#include "lib/records/codec.h"

enum {
    /* A sheet with more is rejected. The gradebook has a column each, and a workbook has 16,384. */
    SHEET_QUESTION_LIMIT = 16000
};

struct sheets {
    struct sheet *items; /* in order of their pages, with the rejected ones */
    size_t count;
};

/* Sets what was read, and the pages' numbers. On bad JSON it returns false, and gives no sheets. */
bool sheets_read(struct bytes json, struct arena *arena, struct sheets *sheets);

#endif
