/*
 * One run of the grader's child, as both sides see it. The child reads its orders from one file in
 * memory and writes its news to another, which the daemon reads once the child has ended.
 */
#ifndef GRADING_ERRAND_H
#define GRADING_ERRAND_H

#include "lib/buffer.h"
#include "lib/error.h"

#include <uv.h>

#define ERRAND_ROLE "--grader"

enum errand_descriptor {
    ERRAND_ORDERS_FD = 3,
    ERRAND_NEWS_FD,
    ERRAND_PARCEL_FD /* for an inspection */
};

enum record_kind {
    /* Orders. */
    ORDER_STATE = 1,
    ORDER_OUTBOX,
    ORDER_INSPECT,
    ORDER_SKIP,  /* an exam that isn't to be tried yet */
    ORDER_QUEUE, /* begins the pinned files of a queue, which are the next four */
    ORDER_KEY_NAME,
    ORDER_KEY,
    ORDER_ROSTER,
    ORDER_TESTS, /* their names, each followed by a NUL */

    /* News. */
    NEWS_WARNING,
    NEWS_EXAM, /* it has been begun, and one of the next two follows unless the child dies */
    NEWS_WRITTEN,
    NEWS_UNWRITTEN,
    NEWS_PASSED,
    NEWS_REFUSED,
    NEWS_TROUBLE /* with the whole run */
};

struct record {
    enum record_kind kind;
    const char *data; /* followed by a NUL that `length` doesn't count */
    size_t length;
};

void record_append(struct buffer *records, enum record_kind kind, const void *data, size_t length);
void record_append_text(struct buffer *records, enum record_kind kind, const char *text);

/* Reads the record at `*offset`, and moves past it. Returns false if no whole one is left. */
bool record_next(const struct buffer *records, size_t *offset, struct record *record);

struct errand;

/* How a child ended that didn't come to its own end. */
struct death {
    struct error cause;
    bool is_crash; /* so the same work would end the same way; not so when it was killed */
};

/* `death` may be NULL. */
typedef void errand_end(void *context, const struct buffer *news, const struct death *death);

/* `parcel` may be -1. The errand frees itself after `on_end`, which is called from the loop. */
struct errand *errand_start(uv_loop_t *loop, const struct buffer *orders, int parcel,
                            errand_end *on_end, void *context, struct error *error);

void errand_kill(struct errand *errand);

#endif
