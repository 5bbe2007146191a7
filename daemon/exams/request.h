/* One run of the grader or of the judge, as the daemon sees it. */
#ifndef EXAMS_REQUEST_H
#define EXAMS_REQUEST_H

#include "lib/records/orders.h"

#include <uv.h>

/* The caller sets the first members, keeps it until `on_end`, and ends with request_free. */
struct request {
    struct buffer orders;
    int record;             /* a file for the grader to inspect; or 0 */
    const int *judge_files; /* borrowed, for each enum judge_descriptor; NULL for the grader */
    void (*on_end)(struct request *request);

    enum request_end {
        REQUEST_PASSED,    /* `text` is what the grader had to say, if anything */
        REQUEST_REFUSED,   /* `text` says what is wrong with the file */
        REQUEST_POSTPONED, /* no file is to blame; `text` says what is */
        REQUEST_CANCELLED
    } end;
    const char *text;
    struct buffer news;

    /* Private. */
    struct error failure;
    bool is_started;
    uv_process_t process;
    int news_file;
    struct request_line *line;
    struct request *next;
};

/* `{0}` is an empty line, whose requests take turns. */
struct request_line {
    struct request *first;
    size_t width; /* how many may run at once, if that is more than one */
};

void request_join(struct request_line *line, struct request *request);

/* Starts those whose turn it is. Their `on_end` is called from the loop. */
void request_advance(uv_loop_t *loop, struct request_line *line);

size_t request_count(const struct request_line *line);

/* Runs a loop that is the caller's own until the request has ended. It needs no `on_end`. */
void request_run(uv_loop_t *own_loop, struct request *request);

/* Ends them all as cancelled: those that run, once they have been killed. */
void request_cancel(struct request_line *line);

/* The first news of this kind; its `data` is NULL if there is none. */
struct bytes request_find(const struct request *request, enum grader_message_kind kind);

/* It can then be given new orders. */
void request_free(struct request *request);

#endif
