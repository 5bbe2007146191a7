#include "service/committer.h"

#include "base/clock.h"
#include "lib/memory.h"

#include <stdlib.h>

#define WHAT "publishing"

enum {
    /* Milliseconds: twenty sheets or so then share four syncs, and nobody notices the wait. */
    GATHERING_TIME = 200
};

bool committer_open(struct committer *committer, uv_loop_t *loop, const struct config *config,
                    committer_callback *on_end, struct error *error)
{
    *committer = (struct committer){.loop = loop, .on_end = on_end, .due = INT64_MAX};
    TAILQ_INIT(&committer->waiting);
    TAILQ_INIT(&committer->held);
    committer->spool = spool_open(config, error);
    if (committer->spool == NULL) {
        return false;
    }
    committer->stalled = !spool_commit(committer->spool, NULL, 0, error);
    if (committer->stalled) {
        pause_begin(&committer->pause, WHAT, error->message);
    }
    return true;
}

void committer_add(struct committer *committer, struct commit *commit, bool more_is_coming)
{
    if (!more_is_coming) {
        committer_hurry(committer);
    } else if (committer->due == INT64_MAX) {
        committer->due = clock_now() + GATHERING_TIME;
    }
    commit->job.verdict = SPOOL_PENDING;
    TAILQ_INSERT_TAIL(&committer->waiting, commit, link);
}

void committer_hurry(struct committer *committer)
{
    committer->due = 0;
}

static void give_back(const struct committer *committer, struct commit_list *list)
{
    for (struct commit *commit = NULL; (commit = TAILQ_FIRST(list)) != NULL;) {
        TAILQ_REMOVE(list, commit, link);
        committer->on_end(commit);
    }
}

static void commit_batch(uv_work_t *work)
{
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    committer->succeeded =
        spool_commit(committer->spool, committer->batch, committer->batch_size, &committer->error);
}

static void on_batch_committed(uv_work_t *work, int status)
{
    (void)status;
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    committer->busy = false;
    committer->stalled = !committer->succeeded;
    struct commit_list ended = TAILQ_HEAD_INITIALIZER(ended);
    for (size_t i = 0; i < committer->batch_size; i++) {
        struct commit *commit = CONTAINER_OF(committer->batch[i], struct commit, job);
        if (commit->job.verdict == SPOOL_PENDING) {
            committer_hurry(committer);
            continue; /* it keeps its place at the front, as the spool asks */
        }
        TAILQ_REMOVE(&committer->waiting, commit, link);
        if (commit->job.verdict == SPOOL_HELD) {
            pause_begin(&committer->pause, WHAT, commit->job.trouble);
            TAILQ_INSERT_TAIL(&committer->held, commit, link);
        } else {
            TAILQ_INSERT_TAIL(&ended, commit, link);
        }
    }
    if (committer->stalled) {
        pause_begin(&committer->pause, WHAT, committer->error.message);
    } else if (TAILQ_EMPTY(&committer->held)) {
        pause_end(&committer->pause, WHAT);
    }
    /* The disk can work while these are logged. During a pause, the next turn may retry more. */
    if (committer->pause.reason == NULL) {
        committer_advance(committer, false);
    }
    give_back(committer, &ended);
}

int64_t committer_advance(struct committer *committer, bool retry)
{
    if (committer->busy) {
        return INT64_MAX;
    }
    retry =
        retry && committer->pause.reason != NULL && !pause_holds(&committer->pause, clock_now());
    for (struct commit *commit = NULL; retry && (commit = TAILQ_FIRST(&committer->held));) {
        TAILQ_REMOVE(&committer->held, commit, link);
        committer_add(committer, commit, false);
    }
    if (!retry && (committer->stalled || TAILQ_EMPTY(&committer->waiting))) {
        return INT64_MAX;
    }
    if (!retry && committer->due > clock_now()) {
        return committer->due;
    }
    committer->batch_size = 0;
    struct commit *commit = TAILQ_FIRST(&committer->waiting);
    for (; commit != NULL && committer->batch_size < COMMITTER_BATCH_LIMIT;
         commit = TAILQ_NEXT(commit, link)) {
        committer->batch[committer->batch_size++] = &commit->job;
    }
    committer->due = commit != NULL ? 0 : INT64_MAX;
    committer->busy = true;
    uv_queue_work(committer->loop, &committer->work, commit_batch, on_batch_committed);
    return INT64_MAX;
}

void committer_close(struct committer *committer)
{
    spool_close(committer->spool);
    committer->spool = NULL;
    TAILQ_CONCAT(&committer->waiting, &committer->held, link);
    give_back(committer, &committer->waiting);
    free(committer->pause.reason);
}
