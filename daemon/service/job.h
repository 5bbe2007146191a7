/* One file's way through the stages: from intake, to the workers, to the spool. */
#ifndef SERVICE_JOB_H
#define SERVICE_JOB_H

#include "intake/intake.h"
#include "service/committer.h"
#include "service/setup.h"
#include "service/tally.h"

/* The stages that jobs pass through, and what they have come to. */
struct stages {
    struct setup *setup; /* the current one */
    struct intake *intake;
    struct pool *pool;
    struct committer committer;
    size_t running; /* jobs that have yet to reach the committer */
    size_t committing;
    size_t next_lane; /* whose turn it is */
    struct tallies tallies;
};

/* Whether the workers and the spool could take another job from this lane. */
bool job_has_room(const struct stages *stages, size_t lane);

/* Takes over the arrival. The job goes on by itself, and frees itself. */
void job_start(struct stages *stages, size_t lane, const struct arrival *arrival);

/* For committer_open. */
committer_callback job_on_commit_end;

#endif
