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
    DOCUMENT_SUBMISSION = 7,   /* an answer in a queue with `tests`; not told by its name */
    DOCUMENT_ANSWER_TABLE = 8, /* for an evaluation.json to name; not told by its name either */
    DOCUMENT_UNUSED = 9        /* OMRChecker's config.json; it never reaches the ledger */
};

struct document_name {
    enum document_kind kind;
    char version[16];   /* "B" for key-B.pdf; otherwise "" */
    bool is_evaluation; /* the typed key is OMRChecker's evaluation.json */
};

/* Letter case and copy suffixes such as " (1)", " - Copy" and "~2" make no difference. */
struct document_name document_named(const char *name);

/* Cuts one such suffix off a name in small letters with no extension, or returns false. */
bool document_cut_copy_suffix(char *stem);

/* Whether `name` is `original`, but for letter case and further copy suffixes. */
bool document_is_copy_of(const char *name, const char *original);

/* In any letter case. `extension` has no dot. */
bool document_has_extension(const char *name, const char *extension);

/* Whether the grader reads such a file itself, with no plugin. */
bool document_is_typed(enum document_kind kind);

/* Whether a file that starts with `text` is a filled sheet in the text form, whatever its name. */
bool document_holds_grey_values(const char *text);

/* Whether the grader writes a file of this name in an exam's outbox folder. */
bool document_is_output(const char *name);

/* Whether some extension would make it such a name. */
bool document_is_output_stem(const char *name);

#endif
