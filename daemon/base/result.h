/* What became of one file: an answer with its side files, or the reason why there is none. */
#ifndef BASE_RESULT_H
#define BASE_RESULT_H

#include "base/bundle.h"

/* The suffixes that aren't a plugin's to choose. */
#define RESULT_ANSWER "out"
#define RESULT_ERROR "err"
#define RESULT_WARNINGS "warn"
#define RESULT_SHEETS "json"

enum {
    RESULT_NOTE_LIMIT = 2000,       /* warnings and rejected pages; errors, as many again */
    RESULT_NOTE_LENGTH_LIMIT = 1000 /* bytes; the rest is cut */
};

enum note_kind {
    NOTE_ERROR,
    NOTE_WARNING,
    NOTE_REJECTED_PAGE /* `line` is the page */
};

struct note {
    enum note_kind kind;
    uint32_t rank; /* as in the bundle */
    uint64_t line; /* from 1, or 0 */
    uint64_t column;
    char *message;
};

/* A file out of an archive. It goes to the inbox, beside that. */
struct member {
    char *path;
    char *suffix;     /* among the result's files */
    int64_t modified; /* seconds since 1970 */
};

/* Start with result_in; end with result_free. */
struct result {
    bool answered;
    const char *advice; /* what to do about the errors; a constant */
    struct bundle files;
    struct note *notes; /* in order of rank */
    size_t note_count;
    size_t notes_left_out;
    struct member *members; /* with any, there are no side files */
    size_t member_count;
};

struct result result_in(const char *scratch_folder);
void result_free(struct result *result);

/* Adds a note with a copy of `message`. */
void result_note(struct result *result, struct note note, const char *message);

void result_add_member(struct result *result, const char *path, const char *suffix,
                       int64_t modified);

/* Forgets the members, and the files' pieces and the notes of one rank. */
void result_drop(struct result *result, uint32_t rank);

/* Turns the result into a refusal. `reason` may be NULL if the notes already hold one. */
void result_refuse(struct result *result, const char *reason, const char *advice);

/* The first note of this kind, or NULL. */
const struct note *result_find(const struct result *result, enum note_kind kind);

/* Why there is no answer: the first error, or else the first rejected page; or NULL. */
const struct note *result_cause(const struct result *result);

/* Sets `error` to the first error, for a result that is about no input. */
void result_explain(const struct result *result, struct error *error);

/* Appends "NAME:LINE:COLUMN: message", as compilers write it, with no newline. */
void result_describe_note(const struct note *note, const char *name, struct buffer *text);

/* Appends the text of NAME.warn or, for a refusal, of NAME.err. */
void result_describe(const struct result *result, const char *name, struct buffer *text);

#endif
