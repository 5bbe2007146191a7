/*
 * What the ledger must learn of one finished job. A parcel is staged and published with the job's
 * results, into the state folder, so it exists if and only if the job was committed. The grader
 * enters it in the ledger and then deletes it. Its file's name is the job's id.
 */
#ifndef SPOOL_PARCEL_H
#define SPOOL_PARCEL_H

#include "base/document.h"
#include "base/result.h"

/* Below the state folder. Names there that start with a dot aren't finished. */
#define PARCEL_FOLDER "parcels"

/* Orders files as they arrived: by `seen`, then `modified`, then name. Nanoseconds since 1970. */
struct arrival_time {
    int64_t seen; /* the same for all files that one scan found */
    int64_t modified;
};

struct parcel_label {
    const char *queue;
    const char *path;         /* the input's, relative to done or failed */
    const char *dropped_name; /* before it was made unique */
    enum document_kind kind;
    struct arrival_time arrival;
    bool answered;
    bool is_reread;     /* it replaces the entry with its path, and keeps that one's arrival */
    const char *reason; /* if it wasn't answered: why, in one line */
};

/* RESULT_SHEETS and the attachments; for a submission, RESULT_ANSWER; or PARCEL_DOCUMENT. */
struct parcel_file {
    const char *suffix;
    const char *data; /* followed by a NUL that `length` doesn't count */
    size_t length;
};

/* The suffix of a typed key's, roster's, corrections' or settings' own bytes. */
#define PARCEL_DOCUMENT "document"

/* It points into a mapping of its file. */
struct parcel {
    struct parcel_label label;
    struct parcel_file *files; /* in order of their suffixes */
    size_t file_count;
    void *mapping;
    size_t size;
};

/* Writes the label and those of a sealed result's files that the ledger needs. Fails with errno. */
bool parcel_write(int fd, const struct parcel_label *label, const struct result *result);

/* Fails on damage (code 0), and on a later format (ENOTSUP). `fd` may be closed afterwards. */
bool parcel_open(int fd, struct parcel *parcel, struct error *error);

void parcel_close(struct parcel *parcel);

/* Or NULL. */
const struct parcel_file *parcel_find(const struct parcel *parcel, const char *suffix);

#endif
