/*
 * A record: what was read from one file, or what a person or the config decided. The daemon commits
 * one with each graded file, and the grader indexes them in the ledger. It lies in
 * done/FOLDER/.records/, under its id, and belongs to whichever folder that is now.
 *
 * Version 1 is the line "graderd record 1" and then, as codec.h writes them: the label's bytes, the
 * body, a checksum of the two, each attachment's name and bytes, and an empty name.
 */
#ifndef LIB_RECORDS_RECORD_H
#define LIB_RECORDS_RECORD_H

#include "lib/error.h"
#include "lib/records/codec.h"
#include "lib/records/document.h"

#define RECORD_FOLDER ".records"

/* A copy of the record of a folder's layout in force is state/layouts/FOLDER/.layout. */
#define RECORD_LAYOUTS "layouts"
#define RECORD_LAYOUT_IN_FORCE ".layout"
#define RECORD_LAYOUT_LEARNED ".learned" /* from its sheets, for where none is in force */

/* Attachments, beside a scan's own results: a typed file's bytes, and the files of a layout. */
#define RECORD_DOCUMENT "document"
#define RECORD_PRINTED "pdf"
#define RECORD_LAYOUT_NAME "name-%zu"
#define RECORD_LAYOUT_FILE "file-%zu"

/* The judge's: its JSON on a program or a package, and the package's files. */
#define RECORD_DESCRIPTION "description"
#define RECORD_PACK "pack"

/* How the result of an answer that is right begins. */
#define RECORD_ACCEPTED "accepted\n"

/*
 * Ids and arrivals are a run's number above these bits, and a count within the run below them. The
 * grader hands out the runs' numbers.
 */
enum {
    RECORD_COUNT_BITS = 32,
    RECORD_UNKNOWN_BASIS = -2, /* so that the file is read again; no id or digest is this */
    RECORD_HAS_REFUSALS = -3   /* the basis of corrections that lost some rows */
};

struct record_label {
    int64_t id;
    int64_t file; /* the id of its file's first record: a new reading is a new record */
    enum document_kind kind;
    const char *name;         /* the file's, in done or failed; or "" if it stands for none */
    const char *top;          /* the teacher's folder, if the file lies in that; or "" */
    const char *dropped_name; /* before it was made unique */
    int64_t arrival;          /* orders files; those that were found together share it */
    int64_t modified;         /* its mtime, in nanoseconds, which orders those */
    int64_t size;
    int64_t changed;    /* its ctime in the inbox, which nobody can set: lateness goes by it */
    int64_t filed;      /* nanoseconds since 1970; only `keep` goes by it */
    const char *reason; /* why it failed, in one line; or NULL */
    const char *test;   /* that an answer is for; or "" */
    /*
     * The id of the layout, or the digest of the test, that it was read by. A program's is the XOR
     * of the digests of the queue's settings and of its problem or, if it has none, of all
     * problems.
     */
    int64_t basis;
    struct bytes results; /* the suffixes of its files in the outbox, each followed by a NUL */
    bool has_erasure;     /* some pages or rows were taken out */
};

struct attachment {
    const char *name;
    struct bytes bytes;
};

/* It points into a mapping of its file. */
struct record {
    struct record_label label;
    struct bytes body;              /* as the grader stores that kind; empty in a fresh scan's */
    struct attachment *attachments; /* in order of their names */
    size_t attachment_count;
    struct bytes mapping;
    struct arena names; /* copies, so that a search leaves the mapping alone */
};

void record_code_label(struct codec *codec, struct record_label *label);
int64_t record_checksum(struct bytes label, struct bytes body);

/* A record is its head, then each attachment's heading, bytes and a NUL, and then one more NUL. */
void record_append_head(struct buffer *out, const struct record_label *label, struct bytes body);
void record_append_heading(struct buffer *out, const char *name, size_t length);

/* Fails on damage (code 0), and on a later version (ENOTSUP). `fd` may be closed afterwards. */
bool record_open(int fd, struct record *record, struct error *error);

/* Only maps the file, for a reader of another format to fill in the rest. */
bool record_map(int fd, struct record *record, struct error *error);

/* These take a record that is `{0}` too. */
void record_close(struct record *record);
void record_attach(struct record *record, const char *name, struct bytes bytes);
void record_sort(struct record *record);

/* Lets what has been read of it leave memory. It can still be used. */
void record_release(const struct record *record);

/* The attachment's bytes; their `data` is NULL if there is none. */
struct bytes record_find(const struct record *record, const char *name);

/* Returned by value, so that `record_name(id).text` can be an argument. */
struct record_name {
    char text[17];
};

struct record_name record_name(int64_t id);

/* The folder that a record's file lies in, below done or failed, for the caller to free. */
char *record_home(const char *folder, const struct record_label *label);

#endif
