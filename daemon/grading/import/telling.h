/* What a typed file is by its content, and which sheet of a workbook is meant. */
#ifndef GRADING_IMPORT_TELLING_H
#define GRADING_IMPORT_TELLING_H

#include "grading/model/exam.h"
#include "lib/records/codec.h"
#include "lib/records/document.h"

/* A key, an arrangement, a roster or corrections, if it clearly is one; else DOCUMENT_SHEETS. */
enum document_kind telling_kind(struct bytes text);

/*
 * A file's text. Of a workbook's several sheets it is the one of this kind, and `notes` gets a line
 * that says so. With DOCUMENT_SHEETS it is the first that is of any kind.
 */
bool telling_text(struct bytes file, enum document_kind kind, struct arena *arena,
                  struct bytes *text, struct buffer *notes, struct error *error);

/* "key", and so on: the stem of its usual name. */
const char *telling_word(enum document_kind kind);

/* Whether each version has a name, and each of the questions' numbers once for an answer. */
bool telling_is_arrangement(const struct key *key, struct arena *arena);

#endif
