/* What one student is handed back, which the web page and the PDF both show. */
#ifndef GRADING_OUTPUTS_HANDOUT_H
#define GRADING_OUTPUTS_HANDOUT_H

#include "grading/scoring/grades.h"
#include "lib/error.h"

/* What a student mustn't see is left out. */
struct handout_line {
    const char *id;
    const char *marked;
    const char *read;                /* before a teacher changed it; or NULL */
    const struct key_question *key;  /* or NULL */
    struct credit credit;            /* with a key */
    const struct written_mark *mark; /* NULL unless it is written */
};

/* The row has a sheet that was read. Returns false if this place, which is below the count, has no
 * line. */
size_t handout_line_count(const struct row *row);
bool handout_line(const struct grades *grades, const struct row *row, size_t place,
                  struct handout_line *line);

/* It changes whenever the page or the PDF would. */
uint64_t handout_digest(const struct grades *grades, const struct row *row);

bool handout_write_html(const struct grades *grades, const struct row *row, int fd,
                        struct error *error);

/* With several rows, each starts on a new leaf. */
bool handout_write_pdf(const struct grades *grades, const struct row *const *rows, size_t count,
                       int fd, struct error *error);

#endif
