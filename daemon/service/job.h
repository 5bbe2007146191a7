/* One file's way through the stages: from intake, to the workers, to the spool. */
#ifndef SERVICE_JOB_H
#define SERVICE_JOB_H

#include "service/committer.h"
#include "service/setup.h"
#include "service/tally.h"

/* The stages that jobs pass through, and what they have come to. */
struct stages {
    struct hot_folder hot;
    struct setup *setup; /* the current one */
    struct committer committer;
    size_t running; /* jobs that have yet to reach the committer */
    size_t committing;
    size_t unpacking;     /* how many of those are archives */
    size_t next_lane;     /* whose turn it is */
    bool took_from_hooks; /* last time that there was a choice */
    struct tallies tallies;
    const struct queue_hooks *hooks;
    void *hooks_self; /* NULL until the stages are open */
    bool stopping;
};

/* A job, with what the hooks don't see. */
struct whole_job {
    struct job job;
    struct stages *stages;
    struct setup *setup;
    size_t weight;
    struct commit commit;
    union {
        struct solving solving;
        struct {
            struct task task;
            size_t next; /* the queue to ask */
            size_t best; /* the first that said maybe, or SIZE_MAX */
        } probing;
    };
};

/* Whether the workers and the spool could take another job from this lane. */
bool job_has_room(const struct stages *stages, const struct lane *lane);

/* Takes over a job that has its lane and its arrival. It frees itself. */
void job_start(struct stages *stages, const struct job *job);

/* In probe_job.c: finds the queue of a file that no path routes. */
void probe_job_start(struct whole_job *whole);

/* For committer_open. */
committer_callback job_on_commit_end;

#endif
