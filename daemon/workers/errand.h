/*
 * Work for another machine, and what the daemon and its courier say to each other about it. The
 * courier is the one process on the daemon's machine that has the network. It gets open files, and
 * has no way to the folders.
 */
#ifndef WORKERS_ERRAND_H
#define WORKERS_ERRAND_H

#include "base/passing.h"
#include "config/config.h"

#include <sys/queue.h>

#define REMOTE_PROGRAM "graderd-remote"

/* Its first argument: one of these, and for the second then the config and the url, or "". */
#define REMOTE_COURIER "--courier=1"
#define REMOTE_WORK "--work"

enum errand_end {
    ERRAND_DONE,     /* see `reply` */
    ERRAND_RETURNED, /* no machine can do it now; see `error` */
    ERRAND_FATAL,    /* every machine that took it was lost; see `error` */
    ERRAND_CANCELLED
};

/* The caller owns it and its files, and keeps them until `on_end`. */
struct errand {
    const char *kind; /* of machine that can do it, such as "vote 0.1.0" */
    bool may_wait;    /* for such a machine, rather than be returned */
    uint64_t reply_limit;
    struct buffer order; /* the relay frees it */
    int files[PASSING_FILE_LIMIT];
    size_t file_count;
    void (*on_end)(struct errand *errand);

    enum errand_end end;
    struct bytes reply; /* which nobody has checked; it lasts until `on_end` returns */
    struct error error;

    /* The relay's. */
    int64_t number;
    bool is_sent;
    TAILQ_ENTRY(errand) link;
};

struct dispatch {
    enum dispatch_type {
        DISPATCH_SETTINGS, /* with a copy of each file; `remote` has no paths */
        DISPATCH_ERRAND,   /* with its files; `text` is its kind and `bytes` its order */
        DISPATCH_END,      /* from the courier; with the reply, or else `text` is the error */
        DISPATCH_REPORT    /* likewise; with a file of JSON, as relay_report gives it */
    } type;
    struct config_remote remote;
    int64_t number;
    bool may_wait;
    int64_t reply_limit;
    enum errand_end end;
    const char *text;
    struct bytes bytes;
};

void errand_code(struct codec *codec, struct dispatch *dispatch);
bool errand_send(int connection, struct dispatch dispatch, const int *files, size_t count);

#endif
