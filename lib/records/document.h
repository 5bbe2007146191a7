/* What a file in an exam's folder is, going by its name. */
#ifndef LIB_RECORDS_DOCUMENT_H
#define LIB_RECORDS_DOCUMENT_H

#include <stdbool.h>

/* Records store these numbers. */
enum document_kind {
    DOCUMENT_SHEETS = 0,
    DOCUMENT_TYPED_KEY = 1,
    DOCUMENT_SCANNED_KEY = 2,
    DOCUMENT_ROSTER = 3,
    DOCUMENT_CORRECTIONS = 4,
    DOCUMENT_SETTINGS = 5,
    DOCUMENT_LAYOUT = 6,
    DOCUMENT_RUBRIC = 21,
    DOCUMENT_COURSE = 22,
    DOCUMENT_PRINT = 23, /* print.ini; its basis is a digest of what it was printed from */
    DOCUMENT_PAPER = 24, /* the teacher's own, to be printed */
    DOCUMENT_UNUSED = 9, /* OMRChecker's config.json, or a phone's side file; it gets no record */

    /* The rest aren't told by a name. */
    DOCUMENT_ANSWER = 7,       /* a student's, in a queue with `tests` */
    DOCUMENT_ANSWER_TABLE = 8, /* for an evaluation.json to name */
    DOCUMENT_LAYOUT_PICTURE = 10,
    DOCUMENT_WITHDRAWAL = 11, /* of the layout that is its basis */
    DOCUMENT_PINNED_KEY = 12,
    DOCUMENT_PINNED_ROSTER = 13,
    DOCUMENT_TESTS = 14,   /* those of the queue's config */
    DOCUMENT_ERASURE = 15, /* what `forget` took out of files that stay on record */
    DOCUMENT_OPENING = 16, /* its folder was made afresh, so nothing from before belongs to it */
    DOCUMENT_DAMAGED = 17, /* in the ledger, in place of a record that can't be read */
    DOCUMENT_ARRANGEMENT = 18, /* open-mcr's: where each version has the key's questions */
    DOCUMENT_ARCHIVE = 19,
    DOCUMENT_REFUSED = 20,  /* no scan; its basis is the kind that it was meant to be */
    DOCUMENT_PROGRAM = 25,  /* a student's; its test is its problem */
    DOCUMENT_PROBLEMS = 26, /* a teacher's package */
    DOCUMENT_LAST = DOCUMENT_PROBLEMS
};

/* The desk's corrections and rubrics have this, and then digits, before their extension. */
#define DOCUMENT_FROM_DESK "-desk-"

struct document_name {
    enum document_kind kind;
    char version[16];   /* "B" for key-B.pdf or final-B.print.pdf; otherwise "" */
    bool is_evaluation; /* the typed key is OMRChecker's evaluation.json */
    bool is_from_desk;
};

/* Letter case and copy suffixes such as " (1)", " - Copy" and "~2" make no difference. */
struct document_name document_named(const char *name);

/*
 * The same, or else what the words of a name such as "Quiz 3 Answer Key.txt" suggest. That counts
 * only for a file that the plugin refuses, and whose content agrees.
 */
struct document_name document_hinted(const char *name);

/* Whether its extension is that of a table or of a text. */
bool document_may_be_typed(const char *name);

/* Whether it is what a phone or a photo library keeps beside a picture. */
bool document_is_side_file(const char *name);

/* Whether it is a ZIP file's, as a package of problems may have it too. */
bool document_is_archive(const char *name);

/*
 * The name as it was before a browser or the spool added " (1)" or "~2", or Notepad ".txt"; and the
 * same with no extension. Each is the caller's to free.
 */
char *document_own_name(const char *name);
char *document_stem(const char *name);

/* Whether two names differ only in letter case, copy suffixes and extension. */
bool document_has_same_stem(const char *one, const char *other);

/*
 * Offers each name that a student's file, such as "01 (2).TXT", could give its test, in small
 * letters and the longest first. Returns the first answer that isn't NULL.
 */
const void *document_find_test(const char *name,
                               const void *(*find)(const char *test, const void *context),
                               const void *context);

/* Whether `name` is `original`, but for letter case and further copy suffixes. */
bool document_is_copy_of(const char *name, const char *original);

/* In any letter case. `extension` has no dot. */
bool document_has_extension(const char *name, const char *extension);

/* Whether the grader reads such a file itself, with no plugin. */
bool document_is_typed(enum document_kind kind);

/* Whether a file that starts with `text` is a filled sheet in the text form, whatever its name. */
bool document_holds_grey_values(const char *text);

/* Whether a file that is named as a layout says just "withdraw". */
bool document_is_withdrawal(const char *text);

/* Whether the grader writes a file of this name in an exam's outbox folder. */
bool document_is_output(const char *name);

/* Whether some extension would make it such a name. */
bool document_is_output_stem(const char *name);

#endif
