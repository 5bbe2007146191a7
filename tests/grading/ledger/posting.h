/* Leaves in the scratch folder what a commit would, so that tests choose each sheet's reading. */
#ifndef LEDGER_POSTING_H
#define LEDGER_POSTING_H

#include "harness/harness.h"
#include "lib/records/record.h"

/* A sheet's JSON. It has a question for each letter of `marks`, and the picture "PAGE.jpg". */
const char *sheet_json(int page, const char *student, const char *marks);

/* A job's JSON, from sheets with commas between them. */
const char *scan_json(const char *sheets);

struct posting {
    const char *path;
    const char *reason; /* why it failed, or NULL */
    int64_t arrival;    /* or 0, for the latest */
    bool is_reread;
};

/*
 * Files `contents`, which is a document or JSON, and writes its record, whose path it returns. The
 * kind comes from the name.
 */
const char *post_as(struct posting posting, const char *contents);

const char *post(const char *path, const char *contents);
const char *post_sheet(const char *path, const char *student, const char *marks);

/* Enters the records and writes the grades, in this process. */
void grade(void);

/* These columns, which count from 0, of a gradebook's rows: "1 2; 3 4". */
#define columns_of(folder, ...) gradebook_columns(folder, (const int[]){__VA_ARGS__, -1})
const char *gradebook_columns(const char *folder, const int *columns);

enum gradebook_column {
    STUDENT = 0,
    NAME = 1,
    SCORE = 3,
    REVIEW = 6,
    SOURCE = 7
};

#endif
