#include "service/job.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"

#include <stdlib.h>
#include <string.h>

/*
 * Results wait in memory for the spool, so a lane stops at a limit on their weight: two batches
 * of small ones, 16 MB, or 16 scratch files.
 */
enum {
    BACKLOG_LIMIT = 2 * COMMITTER_BATCH_LIMIT,
    BYTES_PER_WEIGHT = 8 * 1024,
    WEIGHT_OF_A_SCRATCH_FILE = 128,
    ASIDE_LIMIT = 16 /* per lane; each holds a few descriptors, but no worker */
};

static const struct intake_return LOOK_AGAIN = {0};

static struct whole_job *whole_of(struct job *job)
{
    return CONTAINER_OF(job, struct whole_job, job);
}

static void end(struct whole_job *whole, struct intake_return how)
{
    struct job *job = &whole->job;
    if (job->earlier == NULL) {
        intake_return(whole->stages->hot.intake, &job->arrival, how);
    }
    if (job->state != NULL) {
        whole->stages->hooks->end(job, whole->commit.job.verdict == SPOOL_COMMITTED);
    }
    solver_release(job->solver);
    free(whole->commit.job.final_path);
    free(whole->commit.job.trouble);
    buffer_free(&whole->commit.job.member_paths);
    result_free(&job->result);
    setup_release(whole->setup);
    free(whole);
}

static void stop_running(struct whole_job *whole)
{
    whole->job.lane->running--;
    whole->stages->running--;
}

void job_give_back(struct job *job, struct intake_return how)
{
    struct whole_job *whole = whole_of(job);
    stop_running(whole);
    /* What was learnt under an older config says nothing of the queues that there are now. */
    end(whole, whole->setup == whole->stages->setup ? how : LOOK_AGAIN);
}

void job_postpone(struct job *job, const struct error *error)
{
    pause_begin(&job->lane->pause, job->lane->title, error->message);
    job_give_back(job, LOOK_AGAIN);
}

static bool can_wait_for_more(const struct whole_job *whole)
{
    const struct lane *lane = whole->job.lane;
    return whole->setup == whole->stages->setup && lane->backlog < COMMITTER_BATCH_LIMIT &&
           !whole->job.is_awaited && whole->job.result.member_count == 0 &&
           intake_count_in_line(whole->stages->hot.intake, lane->index) > 0;
}

void job_commit(struct job *job)
{
    struct whole_job *whole = whole_of(job);
    struct stages *stages = whole->stages;
    if (job->earlier == NULL && intake_saw_write(stages->hot.intake, &job->arrival)) {
        job_give_back(job, LOOK_AGAIN);
        return;
    }
    if (job->state != NULL && stages->hooks->before_commit(job)) {
        return;
    }
    stop_running(whole);
    file_close(&job->arrival.fd);
    const struct bundle *files = &job->result.files;
    whole->weight = 1 + files->memory.capacity / BYTES_PER_WEIGHT +
                    job->result.note_count * RESULT_NOTE_LENGTH_LIMIT / BYTES_PER_WEIGHT +
                    (files->scratch >= 0 ? WEIGHT_OF_A_SCRATCH_FILE : 0);
    job->lane->backlog += whole->weight;
    stages->unpacking += job->result.member_count > 0;
    stages->committing++;
    whole->commit.job = (struct spool_job){
        .path = job->arrival.path,
        .identity = job->arrival.identity,
        .result = &job->result,
        .earlier = job->earlier,
        .hooks = job->state != NULL ? &stages->hooks->spool : NULL,
        .context = job->state,
    };
    committer_add(&stages->committer, &whole->commit, can_wait_for_more(whole));
}

void job_refuse(struct job *job, const char *reason, const char *advice)
{
    pause_end(&job->lane->pause, job->lane->title);
    result_refuse(&job->result, reason, advice);
    job_commit(job);
}

void job_answer(struct job *job, const char *text)
{
    struct error error;
    job->result.answered = true;
    bundle_replace(&job->result.files, RESULT_ANSWER, text, strlen(text));
    if (bundle_seal(&job->result.files, &error)) {
        pause_end(&job->lane->pause, job->lane->title);
        job_commit(job);
    } else {
        job_postpone(job, &error);
    }
}

static void log_outcome(const struct job *job, const char *path)
{
    const struct result *result = &job->result;
    struct log_topic topic = {result->answered ? "done" : "failed", job->lane->name, path};
    const struct note *cause = result_cause(result);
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
    struct whole_job *whole = CONTAINER_OF(commit, struct whole_job, commit);
    const struct job *job = &whole->job;
    job->lane->backlog -= whole->weight;
    whole->stages->committing--;
    whole->stages->unpacking -= job->result.member_count > 0;
    const struct buffer *members = &commit->job.member_paths;
    for (size_t at = 0; at < members->length; at += strlen(members->data + at) + 1) {
        intake_notice(whole->stages->hot.intake, members->data + at, job->arrival.turn);
    }
    if (commit->job.verdict == SPOOL_COMMITTED) {
        if (job->earlier == NULL) {
            tallies_count(&whole->stages->tallies, job->lane->name, job->result.answered,
                          clock_since(job->arrival.identity.changed));
        }
        log_outcome(job, commit->job.final_path);
    }
    end(whole, LOOK_AGAIN);
}

static void on_solved(struct solving *solving)
{
    struct whole_job *whole = CONTAINER_OF(solving, struct whole_job, solving);
    struct job *job = &whole->job;
    if (solving->end == SOLVING_POSTPONED) {
        job_postpone(job, &solving->error);
        return;
    }
    pause_end(&job->lane->pause, job->lane->title);
    if (solving->end == SOLVING_CANCELLED) {
        job_give_back(job, LOOK_AGAIN);
    } else if (solving->end == SOLVING_CUT_OFF && job->arrival.may_grow) {
        job_give_back(job, (struct intake_return){.is_cut_off = true});
    } else if (job->state == NULL || !whole->stages->hooks->solved(job, solving->end)) {
        job_commit(job);
    }
}

void job_solve(struct job *job)
{
    struct whole_job *whole = whole_of(job);
    const struct lane *lane = job->lane;
    whole->solving = (struct solving){
        .pool = whole->stages->hot.pool,
        .solver = job->solver != NULL ? job->solver : lane->solver,
        .input = job->arrival.fd,
        .input_size = job->arrival.identity.size,
        .name = path_name(job->arrival.path),
        .with_sheets = true,
        .unpacks = job->earlier == NULL && lane->method == NULL,
        .result = &job->result,
        .on_end = on_solved,
    };
    bool started = lane->method != NULL
                       ? lane->method->start(lane->method_state, &whole->solving, job->arrival.path)
                       : solving_start(&whole->solving);
    if (!started) {
        job_commit(job);
    }
}

bool job_has_room(const struct stages *stages, const struct lane *lane)
{
    const struct pool *pool = stages->hot.pool;
    if (lane->backlog >= BACKLOG_LIMIT || stages->committer.stalled) {
        return false;
    }
    /* An archive's members are to take its place in the order, once they are all there. */
    if (stages->unpacking > 0 && stages->committer.pause.reason == NULL) {
        return false;
    }
    /* The pool counts tasks by solver, but hooks may use others, and have steps between tasks. */
    if (lane->state != NULL &&
        (lane->aside >= ASIDE_LIMIT ||
         lane->running - lane->aside >= pool_width(pool, lane->queue->remote, lane->kind))) {
        return false;
    }
    return lane->solver != NULL ? pool_has_room(pool, lane->solver)
                                : lane->state != NULL || lane->running < pool_limit(pool);
}

void job_start(struct stages *stages, const struct job *job)
{
    struct whole_job *whole = memory_new(1, sizeof *whole);
    whole->job = *job;
    whole->stages = stages;
    whole->setup = setup_hold(stages->setup);
    whole->job.result = result_in(whole->setup->config->folders[FOLDER_STATE]);
    job->lane->running++;
    stages->running++;
    if (job->lane->queue == NULL) {
        probe_job_start(whole);
    } else if (job->lane->state != NULL) {
        stages->hooks->start(stages->hooks_self, &whole->job);
    } else {
        job_solve(&whole->job);
    }
}
