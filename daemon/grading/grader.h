/*
 * The loop's side of grading. The work itself is done by short-lived children, which alone open
 * the ledger and parse what people and plugins wrote: one at a time that writes grades, and beside
 * it one at a time that inspects, so that a long regrade holds up no key or corrections.
 */
#ifndef GRADING_GRADER_H
#define GRADING_GRADER_H

#include "config/config.h"

#include <uv.h>

struct grader;

/* Files that a queue's config names for grading, as they were when it was loaded. */
struct pinned {
    const char *queue;
    const char *key_name; /* the key file's own name, or NULL */
    int key;              /* descriptors of copies, or -1 */
    int roster;
    const char *const *tests; /* their names, for a queue with `tests`; or NULL */
    size_t test_count;
};

/* Checks a pinned key and roster in the calling process. An error names the queue and the key. */
bool grader_check_pinned(const struct pinned *pinned, struct error *error);

/* The first run is due at once: it enters the parcels and writes the grades that a crash left. */
struct grader *grader_open(uv_loop_t *loop, const struct config *config);

/*
 * Copies all that it needs. Exams whose pinned files differ are graded again. A queue that isn't
 * listed keeps what it had, so list one that has nothing pinned too.
 */
void grader_configure(struct grader *grader, const struct pinned *pinned, size_t count);

/* Says that a parcel has been published. */
void grader_note_parcel(struct grader *grader);

/* A key, roster, corrections or settings file that has yet to be committed. */
struct inspection {
    int parcel; /* an unpublished parcel with the document or the scanned key's sheets */
    void (*on_end)(struct inspection *inspection);

    enum inspection_end {
        INSPECTION_PASSED,    /* `text` says what the file holds, for NAME.out */
        INSPECTION_FAILED,    /* `text` says what is wrong, in one line; or "" for a stray table */
        INSPECTION_POSTPONED, /* the file isn't to blame; `text` says what is */
        INSPECTION_CANCELLED
    } end;
    struct buffer text; /* for the caller to free */

    struct inspection *next; /* private */
};

/*
 * Checks it against the ledger and every parcel published so far. The caller keeps the inspection
 * and its descriptor until `on_end`, which is called from the loop.
 */
void grader_inspect(struct grader *grader, struct inspection *inspection);

/*
 * Starts whatever is due, and returns when it should next be called, as clock_now counts, or
 * INT64_MAX. While `more_is_coming`, grades are rewritten only now and then. A run that failed is
 * tried again only with `retry`.
 */
int64_t grader_advance(struct grader *grader, bool more_is_coming, bool retry);

/* Whether a child is running. */
bool grader_is_busy(const struct grader *grader);

/* Whether some gradebook may be out of date. */
bool grader_is_behind(const struct grader *grader);

/* Why the last run failed, or NULL. */
const char *grader_trouble(const struct grader *grader);

/* Kills the child and cancels the inspections. The next start does what is left. */
void grader_stop(struct grader *grader);

/* It mustn't be busy. */
void grader_close(struct grader *grader);

#endif
