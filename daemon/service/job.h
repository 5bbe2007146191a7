/* One file's way through the stages: from intake, to the workers, to the spool. */
#ifndef SERVICE_JOB_H
#define SERVICE_JOB_H

#include "intake/intake.h"
#include "service/committer.h"
#include "service/layouts.h"
#include "service/rereading.h"
#include "service/setup.h"
#include "service/tally.h"

/* The stages that jobs pass through, and what they have come to. */
struct stages {
    uv_loop_t *loop;
    struct setup *setup; /* the current one */
    struct intake *intake;
    struct pool *pool;
    struct committer committer;
    size_t running; /* jobs that have yet to reach the committer */
    size_t committing;
    size_t next_lane; /* whose turn it is */
    struct tallies tallies;
    struct grader *grader; /* NULL until some queue grades */
    int64_t grader_due;
    struct layouts layouts;
    struct rereading rereading;
    bool stopping;
};

/* Whether the workers and the spool could take another job from this lane. */
bool job_has_room(const struct stages *stages, size_t lane);

/* Takes over the arrival; `reread` is `{0}` for one from intake. The job frees itself. */
void job_start(struct stages *stages, size_t lane, const struct arrival *arrival,
               struct reread reread);

/* For committer_open. */
committer_callback job_on_commit_end;

#endif
