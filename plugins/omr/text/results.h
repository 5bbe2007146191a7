/*
 * Turns the grey of each box into the answer, a line per question, and into sheets for a host that
 * wants them. It allocates nothing and can't fail.
 */
#ifndef OMR_TEXT_RESULTS_H
#define OMR_TEXT_RESULTS_H

#include <graderd/output.h>
#include <graderd/sheets.h>

enum {
    BOX_COUNT = 5,
    GREY_WHITE = 255,
    RESULTS_BATCH = 256 /* the most questions that one call takes */
};

struct question {
    uint8_t grey[BOX_COUNT];
};

struct results {
    const struct graderd_host *host;
    const struct graderd_sheets *sheets;
    size_t sheet_count;
    size_t question_count; /* on the last sheet */
    struct graderd_answer answer;
};

/* Borrows `host` until the results are closed. */
void results_open(struct results *results, const struct graderd_host *host);

void results_begin_sheet(struct results *results);

/* Adds questions to the last sheet. */
void results_add(struct results *results, const struct question *questions, size_t count);

/* Writes the rest of the answer. Results that are given up needn't be closed. */
void results_close(struct results *results);

#endif
