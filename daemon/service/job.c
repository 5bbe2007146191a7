#include "service/job.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"
#include "service/steps.h"
#include "workers/judging.h"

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
    INSPECTION_LIMIT = 16 /* per lane; each holds two descriptors, but no worker */
};

static void end(struct job *job, enum intake_return how, size_t lane)
{
    if (job->reread.pass == NULL) {
        intake_return(job->stages->intake, &job->arrival, how, lane);
    } else if (job->commit.job.verdict == SPOOL_COMMITTED || job->is_dropped) {
        rereading_return(&job->reread, &job->arrival, REREAD_DONE);
    } else {
        rereading_return(&job->reread, &job->arrival,
                         how == INTAKE_AWAITS_LAYOUT ? REREAD_LATER : REREAD_AGAIN);
    }
    solver_release(job->derived);
    buffer_free(&job->reason);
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

void job_give_back(struct job *job, enum intake_return how, size_t lane)
{
    stop_running(job);
    /* What was learnt under an older config says nothing of the queues that there are now. */
    end(job, job->setup == job->stages->setup ? how : INTAKE_AGAIN, lane);
}

void job_postpone(struct job *job, const struct error *error)
{
    pause_begin(&job->lane->pause, job->lane->title, error->message);
    job_give_back(job, INTAKE_AGAIN, 0);
}

void job_drop(struct job *job)
{
    job->is_dropped = true;
    job_give_back(job, INTAKE_AGAIN, 0);
}

/* Other files wait for a key or a layout, so those wait for none. */
static bool can_wait_for_more(const struct job *job)
{
    const struct lane *lane = job->lane;
    return job->setup == job->stages->setup && lane->backlog < COMMITTER_BATCH_LIMIT &&
           (job->commit.job.label == NULL || job->label.kind == DOCUMENT_SHEETS) &&
           intake_count_in_line(job->stages->intake, (size_t)(lane - job->setup->lanes)) > 0;
}

void job_commit(struct job *job)
{
    if (job->reread.pass == NULL && intake_saw_write(job->stages->intake, &job->arrival)) {
        job_give_back(job, INTAKE_AGAIN, 0);
        return;
    }
    if (job->commit.job.label != NULL) {
        if (exam_job_retract(job)) {
            return;
        }
        exam_job_label(job);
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
    job->commit.job.earlier = job->reread.input;
    committer_add(&job->stages->committer, &job->commit, can_wait_for_more(job));
}

void job_refuse(struct job *job, const char *reason, const char *advice)
{
    pause_end(&job->lane->pause, job->lane->title);
    result_refuse(&job->result, reason, advice);
    job_commit(job);
}

void job_answer(struct job *job, const char *text)
{
    job->result.answered = true;
    bundle_replace(&job->result.files, RESULT_ANSWER, text, strlen(text));
    if (bundle_seal(&job->result.files, &job->error)) {
        pause_end(&job->lane->pause, job->lane->title);
        job_commit(job);
    } else {
        job_postpone(job, &job->error);
    }
}

static void log_outcome(const struct job *job)
{
    const struct result *result = &job->result;
    const char *path = job->commit.job.final_path;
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
    struct job *job = CONTAINER_OF(commit, struct job, commit);
    job->lane->backlog -= job->weight;
    job->stages->committing--;
    if (commit->job.verdict == SPOOL_COMMITTED) {
        if (job->reread.pass == NULL) {
            tallies_count(&job->stages->tallies, job->lane->name, job->result.answered,
                          clock_since(job->arrival.identity.changed));
        }
        if (commit->job.has_parcel) {
            grader_note_parcel(job->stages->grader);
        }
        log_outcome(job);
    }
    job->stages->layouts.has_news |= job->label.kind == DOCUMENT_LAYOUT;
    end(job, INTAKE_AGAIN, 0);
}

static void on_solved(struct solving *solving)
{
    struct job *job = CONTAINER_OF(solving, struct job, solving);
    if (solving->end == SOLVING_POSTPONED) {
        job_postpone(job, &solving->error);
        return;
    }
    pause_end(&job->lane->pause, job->lane->title);
    if (solving->end == SOLVING_CANCELLED) {
        job_give_back(job, INTAKE_AGAIN, 0);
    } else if (solving->end == SOLVING_CUT_OFF && job->arrival.may_grow) {
        job_give_back(job, INTAKE_CUT_OFF, 0);
    } else if (solving->end == SOLVING_ANSWERED && job->label.kind == DOCUMENT_SCANNED_KEY) {
        document_job_start(job);
    } else if (solving->end == SOLVING_ANSWERED || !exam_job_try_as_table(job)) {
        job_commit(job);
    }
}

void job_clear_result(struct job *job)
{
    result_free(&job->result);
    job->result = result_in(job->setup->config->folders[FOLDER_STATE]);
}

void job_solve(struct job *job)
{
    job->solving = (struct solving){
        .pool = job->stages->pool,
        .solver = job->derived != NULL ? job->derived : job->lane->solver,
        .input = job->arrival.fd,
        .input_size = job->arrival.identity.size,
        .name = path_name(job->arrival.path),
        .with_sheets = true,
        .result = &job->result,
        .on_end = on_solved,
    };
    struct test_set *tests = job->lane->tests;
    bool started = tests != NULL ? judging_start(&job->solving, tests, job->arrival.path)
                                 : solving_start(&job->solving);
    if (!started) {
        job_commit(job);
    }
}

bool job_has_room(const struct stages *stages, size_t lane)
{
    const struct lane *own = &stages->setup->lanes[lane];
    if (own->backlog >= BACKLOG_LIMIT || stages->committer.stalled) {
        return false;
    }
    /* The pool counts by solver, and each layout has its own. Nor does it see all of a judging. */
    if (own->grades && (own->inspecting >= INSPECTION_LIMIT ||
                        own->running - own->inspecting >= pool_limit(stages->pool))) {
        return false;
    }
    return own->solver != NULL ? pool_has_room(stages->pool, own->solver)
                               : own->running < pool_limit(stages->pool);
}

static bool is_in_queue_folder(const struct job *job)
{
    const char *below = path_below(job->lane->name, job->arrival.path);
    return below != NULL && *below != '\0';
}

void job_start(struct stages *stages, size_t lane, const struct arrival *arrival,
               struct reread reread)
{
    struct job *job = memory_new(1, sizeof *job);
    job->stages = stages;
    job->setup = setup_hold(stages->setup);
    job->lane = &job->setup->lanes[lane];
    job->arrival = *arrival;
    job->reread = reread;
    job->result = result_in(job->setup->config->folders[FOLDER_STATE]);
    job->lane->running++;
    stages->running++;
    if (job->lane->solver == NULL) {
        probe_job_start(job);
    } else if (job->lane->grades && is_in_queue_folder(job)) {
        exam_job_start(job);
    } else {
        job_solve(job);
    }
}
