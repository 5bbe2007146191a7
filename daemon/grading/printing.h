/* What a print.ini is printed from, and the PDF that its record holds. */
#ifndef GRADING_PRINTING_H
#define GRADING_PRINTING_H

#include "grading/model/loading.h"

/*
 * Adds news of the exam's title, key, roster and papers, as include/graderd/printing.h has them.
 * `news` may be NULL. Returns their digest.
 */
int64_t printing_gather(struct loading *loading, struct buffer *news);

/* Adds one more such file, and frees its bytes. */
void printing_add_file(struct buffer *news, const char *name, struct buffer *bytes);

/* The print.ini in force, or NULL. Sets whether it was printed from anything else than is now. */
const struct record_entry *printing_find(struct loading *loading, bool *is_stale);

/* Appends an attachment of an entry's record. */
void printing_fetch(struct loading *loading, const struct record_entry *entry, const char *name,
                    struct buffer *bytes);

#endif
