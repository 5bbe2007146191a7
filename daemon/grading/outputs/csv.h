/* The project's CSV writer: UTF-8 with no byte-order mark, quoted as RFC 4180 says, "\n" lines. */
#ifndef GRADING_OUTPUTS_CSV_H
#define GRADING_OUTPUTS_CSV_H

#include "lib/buffer.h"
#include "lib/error.h"

/*
 * Start with `{.fd = ...}`; end with csv_finish, which leaves the file open. With an `fd` of -1 all
 * of it stays in `pending`, for the caller to take.
 */
struct csv {
    int fd;
    struct buffer pending;
    bool is_in_row;
    int failure; /* errno of the first write that failed */
};

/* Text that a spreadsheet would take for a formula gets a leading apostrophe. */
void csv_text(struct csv *csv, const char *text);

/* NAN leaves the cell empty. */
void csv_number(struct csv *csv, double number);

void csv_end_row(struct csv *csv);

/* A whole row of texts. */
void csv_row(struct csv *csv, const char *const *cells, size_t count);

/* Fails if any write did. */
bool csv_finish(struct csv *csv, struct error *error);

#endif
