/* What a document was read as, in one line that a test can compare. The text lasts for one call. */
#ifndef DOCUMENTS_OUTLINE_H
#define DOCUMENTS_OUTLINE_H

#include "grading/import/documents.h"

/* "q1=A q2=B*2|D*2 q3=- q4=E~0.25 [B] q1=A_0.5": "_" is for no mark; "[B]" starts a version. */
void outline_key(const struct key *key, struct buffer *text);

/* Each of these gives "error: " and the message if the file is refused. */
const char *outline_of_key(const void *bytes, size_t length, const char *version);
const char *outline_of_sheets(const struct sheet *sheets, size_t count, const char *version);
const char *outline_of_corrections(const void *bytes, size_t length);
const char *outline_of_settings(const void *bytes, size_t length);

#endif
