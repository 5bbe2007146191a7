/*
 * How other parts plug into the hot folder, which knows nothing of them: the tables that they fill
 * in, and all that they may see of it and ask of it. Everything runs on the loop but `load`, which
 * may block, and whose errors start with the config's line.
 */
#ifndef SERVICE_HOOKS_H
#define SERVICE_HOOKS_H

#include "intake/intake.h"
#include "service/pause.h"
#include "spool/spool.h"
#include "workers/solving.h"

/* A queue or, after the last one, the files that no path routes. A reload makes new ones. */
struct lane {
    const struct config *config;
    const struct config_queue *queue; /* NULL for the last */
    size_t index;
    const char *name;      /* the queue's, or "" */
    const char *title;     /* for the log */
    struct solver *solver; /* NULL where there is no plugin */
    const char *kind;      /* of machine that can do its work; `load` may change it */
    struct pause pause;
    size_t running;
    size_t aside;   /* how many of the running jobs the hooks keep waiting, with no worker */
    size_t backlog; /* the weight of its results that aren't published yet */

    /* What each table's `load` has left; NULL in a queue that it has no part in. */
    const struct method_hooks *method;
    void *method_state;
    void *state;
};

/* One of the things that a method answers files by. */
struct method_case {
    const char *name; /* NULL where there is none */
    int64_t digest;   /* changes whenever an answer might */
};

/* A way to answer a queue's files other than by having its plugin solve them. */
struct method_hooks {
    /* Sets the lane's `method_state` if its config asks for this. */
    bool (*load)(struct lane *lane, struct error *error);
    void (*unload)(void *state);

    /* In place of solving_start, for the file at `path`. */
    bool (*start)(void *state, struct solving *solving, const char *path);

    struct method_case (*case_at)(const void *state, size_t index);
    struct method_case (*case_of)(const void *state, const char *path);
};

/* A file on its way from intake, through the workers, to the spool. */
struct job {
    struct lane *lane;
    struct arrival arrival;
    struct result result;

    /* The hooks set these. */
    void *state;                       /* if it isn't NULL, the job's hooks are called */
    struct solver *solver;             /* in place of the lane's; the job releases it */
    const struct filed_input *earlier; /* for a file that they handed out themselves */
    bool is_awaited;                   /* so its commit doesn't wait for others to join it */
};

/* Each of these takes the job over. */
void job_solve(struct job *job);
void job_commit(struct job *job);
void job_refuse(struct job *job, const char *reason, const char *advice);
void job_answer(struct job *job, const char *text);

/* The file stays where it is. To postpone it is to pause its lane too. */
void job_give_back(struct job *job, struct intake_return how);
void job_postpone(struct job *job, const struct error *error);

/* What the hooks see of the running daemon. It lasts until they are closed. */
struct hot_folder {
    uv_loop_t *loop;
    struct intake *intake;
    struct pool *pool;
    struct relay *relay;
    const struct config *config; /* these three change with each reload */
    struct lane *lanes;
    size_t lane_count;
    bool is_stalled; /* a commit is unfinished, and can't go on */
    bool is_paused;  /* some lane, or publishing */
};

struct hooks_status {
    bool is_busy;        /* something runs off the loop */
    bool has_work;       /* that needs only time */
    bool fell_short;     /* something is left undone */
    const char *title;   /* of their work, for people */
    const char *trouble; /* why that is paused, or NULL */
};

/* What becomes of a queue's files, beyond their being answered. `self` is what `open` gave. */
struct queue_hooks {
    /* Sets the lane's `state` if the queue is one of theirs. It follows the method's `load`. */
    bool (*load)(uv_loop_t *own_loop, struct lane *lane, struct error *error);
    void (*unload)(void *state);

    void *(*open)(const struct hot_folder *hot);
    void (*configure)(void *self); /* after `open`, and after each reload */
    /* Starts what is due; with `retry`, even what failed. Returns when to call again. */
    int64_t (*advance)(void *self, bool retry);
    struct hooks_status (*status)(const void *self);
    void (*stop)(void *self);
    void (*close)(void *self); /* once nothing is busy, and no job is left */

    /* Whether other files may have to wait for one of this name. */
    bool (*leads)(const char *name);

    /* `keep` spares their queues, and calls `expire` instead. Elsewhere it asks `may_expire`. */
    void (*expire)(void *self);
    bool (*may_expire)(const struct config *config, const char *folder);

    /* The rest concerns only their own lanes. */
    bool (*may_start)(const void *self);

    /* Files that were filed before, and are to be solved again. `take` fills in the job. */
    bool (*has_file)(const void *self, const struct lane *lane);
    enum intake_take (*take)(void *self, struct job *job, struct error *error);

    /* These three take the job over, the last two only if they return true. */
    void (*start)(void *self, struct job *job);
    bool (*solved)(struct job *job, enum solving_end end);
    bool (*before_commit)(struct job *job);

    /* The last that is heard of a job. Their context is its `state`. */
    void (*end)(struct job *job, bool is_committed);
    struct spool_hooks spool;
};

struct hooks {
    const struct method_hooks *method;
    const struct queue_hooks *queue;
};

#endif
