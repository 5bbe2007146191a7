/* What a file in an exam's folder is, going by its name. */
#ifndef BASE_DOCUMENT_H
#define BASE_DOCUMENT_H

#include <stdbool.h>

/* The ledger and parcels store these numbers. */
enum document_kind {
    DOCUMENT_SHEETS = 0,
    DOCUMENT_TYPED_KEY = 1,
    DOCUMENT_SCANNED_KEY = 2,
    DOCUMENT_ROSTER = 3,
    DOCUMENT_CORRECTIONS = 4,
    DOCUMENT_SETTINGS = 5,
    DOCUMENT_LAYOUT = 6,
    DOCUMENT_SUBMISSION = 7 /* a student's answer in a queue with `tests`; never told by its name */
};

struct document_name {
    enum document_kind kind;
    char version[16]; /* "B" for key-B.pdf; otherwise "" */
};

/* Letter case and copy suffixes such as " (1)", " - Copy" and "~2" make no difference. */
struct document_name document_named(const char *name);

/* Whether the grader reads such a file itself, with no plugin. */
bool document_is_typed(enum document_kind kind);

/* Whether a file that starts with `text` is a filled sheet in the text form, whatever its name. */
bool document_holds_grey_values(const char *text);

/* Whether the grader writes a file of this name in an exam's outbox folder. */
bool document_is_output(const char *name);

/* Whether some extension would make it such a name. */
bool document_is_output_stem(const char *name);

#endif
