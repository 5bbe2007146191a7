/* From a file, or a plugin's results for it, to what the store keeps of it. */
#ifndef GRADING_IMPORT_FILES_H
#define GRADING_IMPORT_FILES_H

#include "grading/import/documents.h"
#include "grading/import/evaluation.h"
#include "grading/import/sheets.h"
#include "grading/model/contest.h"
#include "lib/records/record.h"

/* Or a problem, which has the rest too. */
struct test {
    const char *name;
    int64_t digest;
    const char *title;
    double most;
};

/* The body of a record. Each kind has a part or two of it, and leaves the rest empty. */
struct contents {
    struct sheets sheets;
    size_t page_count; /* erased ones too */
    bool is_accepted;  /* an answer's verdict */
    struct judgement judgement;

    /* A table may be a key by itself, the answers of an evaluation.json, or both. */
    struct key key; /* or an arrangement, whose answers are numbers of questions */
    struct answer_list answers;
    struct evaluation *evaluation; /* or NULL */

    struct roster roster; /* it is none if it has no students */
    struct settings settings;
    struct rubric rubric;
    struct course course;
    struct decision *decisions;
    size_t decision_count;
    struct test *tests;
    size_t test_count;
    int64_t judging; /* the digest of the settings of a queue that judges programs; or 0 */
    struct part_id *erased;
    size_t erased_count;
    const char *refusals; /* of an archive's members or the desk's rows, a line each; or NULL */
};

/*
 * Reads a record's attachments, for any kind but corrections, which need their exam. A scan never
 * fails: it gets a rejected page. A table may have answers even if it fails as a key.
 */
bool files_import(const struct record *record, struct arena *arena, struct contents *contents,
                  struct error *error);

/* From judgements.c: the judge's JSON on a program, or on problems. */
void judgements_import(struct bytes description, struct arena *arena, struct contents *contents);

/* The same of a typed file's text, with `notes` as key_read takes them. */
bool files_import_text(const struct record_label *label, struct bytes text, struct arena *arena,
                       struct contents *contents, struct buffer *notes, struct error *error);

/* Gives the bytes of a file that lies beside a key, which last as the arena does. */
typedef bool files_finder(const char *name, void *context, struct bytes *bytes,
                          struct error *error);

/* A key that a config pins. `name` is its file's own. */
bool files_import_pinned_key(const char *name, struct bytes bytes, files_finder *find,
                             void *context, struct arena *arena, struct key *key,
                             struct buffer *notes, struct error *error);

/* A name as valid UTF-8 on one line, which stays the same when it is read from a table's cell. */
const char *files_name_for_people(const char *name, struct arena *arena);

#endif
