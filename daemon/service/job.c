#include "service/job.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "workers/solving.h"

#include <graderd/probe.h>

#include <stdlib.h>

/*
 * Results wait in memory for the spool, so a lane stops at a limit on their weight: two batches
 * of small ones, 16 MB, or 16 scratch files.
 */
enum {
    BACKLOG_LIMIT = 2 * COMMITTER_BATCH_LIMIT,
    BYTES_PER_WEIGHT = 32 * 1024,
    WEIGHT_OF_A_SCRATCH_FILE = 32
};

struct job {
    struct stages *stages;
    struct setup *setup;
    struct lane *lane;
    struct arrival arrival;
    struct result result;
    size_t weight;
    struct commit commit;

    /* A job either finds out a file's queue or solves it. */
    union {
        struct {
            struct task task;
            size_t next; /* the queue to ask */
            size_t best; /* the first that said maybe, or SIZE_MAX */
        } probing;
        struct solving solving;
    };
};

static void end(struct job *job, enum intake_return how, size_t lane)
{
    intake_return(job->stages->intake, &job->arrival, how, lane);
    free(job->commit.job.final_path);
    free(job->commit.job.trouble);
    result_free(&job->result);
    setup_release(job->setup);
    free(job);
}

static void stop_running(struct job *job)
{
    job->lane->running--;
    job->stages->running--;
}

static void give_back(struct job *job, enum intake_return how, size_t lane)
{
    stop_running(job);
    /* What was learnt under an older config says nothing of the queues that there are now. */
    end(job, job->setup == job->stages->setup ? how : INTAKE_AGAIN, lane);
}

static void postpone(struct job *job, const struct error *error)
{
    pause_begin(&job->lane->pause, job->lane->title, error->message);
    give_back(job, INTAKE_AGAIN, 0);
}

static void commit(struct job *job)
{
    if (intake_saw_write(job->stages->intake, &job->arrival)) {
        give_back(job, INTAKE_AGAIN, 0);
        return;
    }
    stop_running(job);
    file_close(&job->arrival.fd);
    const struct bundle *files = &job->result.files;
    job->weight = 1 + files->memory.capacity / BYTES_PER_WEIGHT +
                  job->result.note_count * RESULT_NOTE_LENGTH_LIMIT / BYTES_PER_WEIGHT +
                  (files->scratch >= 0 ? WEIGHT_OF_A_SCRATCH_FILE : 0);
    job->lane->backlog += job->weight;
    job->stages->committing++;
    job->commit.job.path = job->arrival.path;
    job->commit.job.identity = job->arrival.identity;
    job->commit.job.result = &job->result;
    committer_add(&job->stages->committer, &job->commit);
}

static void log_outcome(const struct job *job)
{
    const struct result *result = &job->result;
    const char *path = job->commit.job.final_path;
    struct log_topic topic = {result->answered ? "done" : "failed", job->lane->name, path};
    const struct note *cause = result_find(result, NOTE_ERROR);
    cause = cause != NULL ? cause : result_find(result, NOTE_REJECTED_PAGE);
    cause = cause != NULL ? cause : result_find(result, NOTE_WARNING);
    if (cause == NULL) {
        log_about(LOG_LEVEL_INFO, &topic, "done %s", path);
        return;
    }
    struct buffer text = {0};
    result_describe_note(cause, path, &text);
    if (result->note_count > 1) {
        buffer_printf(&text, " (and %zu more)", result->note_count - 1 + result->notes_left_out);
    }
    log_about(result->answered ? LOG_LEVEL_INFO : LOG_LEVEL_NOTICE, &topic, "%s %s", topic.event,
              buffer_text(&text));
    buffer_free(&text);
}

void job_on_commit_end(struct commit *commit)
{
    struct job *job = CONTAINER_OF(commit, struct job, commit);
    job->lane->backlog -= job->weight;
    job->stages->committing--;
    if (commit->job.verdict == SPOOL_COMMITTED) {
        tallies_count(&job->stages->tallies, job->lane->name, job->result.answered,
                      clock_since(job->arrival.identity.changed));
        log_outcome(job);
    }
    end(job, INTAKE_AGAIN, 0);
}

static void on_solved(struct solving *solving)
{
    struct job *job = CONTAINER_OF(solving, struct job, solving);
    if (solving->end == SOLVING_POSTPONED) {
        postpone(job, &solving->error);
        return;
    }
    pause_end(&job->lane->pause, job->lane->title);
    if (solving->end == SOLVING_CANCELLED) {
        give_back(job, INTAKE_AGAIN, 0);
    } else if (solving->end == SOLVING_CUT_OFF && job->arrival.may_grow) {
        give_back(job, INTAKE_CUT_OFF, 0);
    } else {
        commit(job);
    }
}

static void solve(struct job *job)
{
    job->solving = (struct solving){
        .pool = job->stages->pool,
        .solver = job->lane->solver,
        .input = job->arrival.fd,
        .input_size = job->arrival.identity.size,
        .name = path_name(job->arrival.path),
        .with_sheets = true,
        .result = &job->result,
        .on_end = on_solved,
    };
    if (!solving_start(&job->solving)) {
        commit(job);
    }
}

static void refuse_unclaimed(struct job *job)
{
    const struct config *config = job->setup->config;
    struct buffer names = {0};
    uint64_t largest = 0;
    for (size_t i = 0; i < config->queue_count; i++) {
        buffer_append_item(&names, config->queues[i].name);
        uint64_t limit = config->queues[i].limits.max_input;
        largest = limit > largest ? limit : largest;
    }
    if (!solving_refuse_oversized(&job->result, job->arrival.identity.size, largest)) {
        char *reason = text_format("%sno queue recognises this file; the queues are %s",
                                   job->arrival.identity.size == 0 ? "the file is empty, so " : "",
                                   buffer_text(&names));
        result_refuse(&job->result, reason,
                      "Put it in the inbox's folder for the queue that it is meant for.");
        free(reason);
    }
    buffer_free(&names);
    commit(job);
}

static void on_probed(struct task *task);

static void ask_next_queue(struct job *job)
{
    result_free(&job->result);
    for (; job->probing.next < job->setup->config->queue_count; job->probing.next++) {
        struct solver *solver = job->setup->lanes[job->probing.next].solver;
        uint64_t size = job->arrival.identity.size;
        if (solver->probes && size > 0 && size <= solver->limits.max_input) {
            job->probing.task = (struct task){
                .kind = TASK_PROBE,
                .solver = solver,
                .input = job->arrival.fd,
                .name = path_name(job->arrival.path),
                .parts = 1,
                .result = &job->result,
                .on_end = on_probed,
            };
            pool_submit(job->stages->pool, &job->probing.task);
            return;
        }
    }
    pause_end(&job->lane->pause, job->lane->title);
    if (job->probing.best != SIZE_MAX) {
        give_back(job, INTAKE_RECOGNISED, job->probing.best);
    } else {
        refuse_unclaimed(job);
    }
}

static void on_probed(struct task *task)
{
    struct job *job = CONTAINER_OF(task, struct job, probing.task);
    if (task->end == TASK_POSTPONED) {
        postpone(job, &task->error);
        return;
    }
    if (task->end == TASK_CANCELLED) {
        give_back(job, INTAKE_AGAIN, 0);
        return;
    }
    uint64_t likeness = task->end == TASK_RETURNED ? task->value : GRADERD_NOT_MINE;
    size_t asked = job->probing.next++;
    if (likeness == GRADERD_MINE) {
        job->probing.best = asked;
        job->probing.next = SIZE_MAX;
    } else if (likeness == GRADERD_MAYBE_MINE && job->probing.best == SIZE_MAX) {
        job->probing.best = asked;
    }
    ask_next_queue(job);
}

bool job_has_room(const struct stages *stages, size_t lane)
{
    const struct lane *own = &stages->setup->lanes[lane];
    if (own->backlog >= BACKLOG_LIMIT || stages->committer.stalled) {
        return false;
    }
    return own->solver != NULL ? pool_has_room(stages->pool, own->solver)
                               : own->running < pool_limit(stages->pool);
}

void job_start(struct stages *stages, size_t lane, const struct arrival *arrival)
{
    struct job *job = memory_new(1, sizeof *job);
    job->stages = stages;
    job->setup = setup_hold(stages->setup);
    job->lane = &job->setup->lanes[lane];
    job->arrival = *arrival;
    job->result = result_in(job->setup->config->folders[FOLDER_STATE]);
    job->lane->running++;
    stages->running++;
    if (job->lane->solver != NULL) {
        solve(job);
    } else {
        job->probing.best = SIZE_MAX;
        ask_next_queue(job);
    }
}
