#include "cli/plugin/trial.h"

#include "base/file.h"
#include "base/sealed.h"
#include "lib/text.h"

#include <sys/mman.h>
#include <unistd.h>

void attempt_free(struct attempt *attempt)
{
    buffer_free(&attempt->answer);
    buffer_free(&attempt->rest);
}

void trial_renew_worker(struct trial *trial)
{
    pool_refresh(trial->local_pool->pool, 1);
}

/* Runs a task whose output is of no interest. */
static void run_task(struct trial *trial, struct task *task)
{
    struct result result = local_pool_result();
    task->solver = trial->solver;
    task->result = &result;
    local_pool_run(trial->local_pool, task);
    task->result = NULL;
    result_free(&result);
}

uint32_t trial_worker_age(struct trial *trial)
{
    struct task task = {.kind = TASK_DESCRIBE, .input = -1, .name = ""};
    run_task(trial, &task);
    return task.serial;
}

static int open_input(const struct sample *sample, struct error *error)
{
    int fd = sealed_copy_bytes(sample->input.data, sample->input.length);
    if (fd < 0) {
        error_system(error, "can't copy the input into memory");
    }
    return fd;
}

static bool append_file(const struct bundle *files, const char *suffix, struct buffer *contents)
{
    int fd = memfd_create("output", MFD_CLOEXEC);
    bool read = fd >= 0 && bundle_write(files, suffix, fd) && lseek(fd, 0, SEEK_SET) == 0 &&
                file_read(fd, (size_t)files->size, contents);
    file_close(&fd);
    return read;
}

static void take_answer(const struct bundle *files, struct attempt *attempt)
{
    for (const char *next = bundle_next(files, ""); next != NULL; next = bundle_next(files, next)) {
        bool is_answer = text_equal(next, RESULT_ANSWER);
        buffer_append_text(&attempt->rest, next);
        if (!append_file(files, next, is_answer ? &attempt->answer : &attempt->rest)) {
            error_system(&attempt->reason, "can't read the answer back");
            return;
        }
    }
    attempt->end = ATTEMPT_ANSWERED;
}

static void take_refusal(const struct solving *solving, struct attempt *attempt)
{
    const struct note *note = result_cause(solving->result);
    /* The plugin's own notes have a part's rank. Rank 0 is the host, speaking for it. */
    if (solving->end != SOLVING_BROKE && note->rank > 0) {
        attempt->end = ATTEMPT_REFUSED;
    }
    struct buffer text = {0};
    result_describe_note(note, solving->name, &text);
    error_set(&attempt->reason, "%s", buffer_text(&text));
    buffer_free(&text);
}

struct attempt trial_solve(struct trial *trial, const struct sample *sample)
{
    struct attempt attempt = {.end = ATTEMPT_BROKE};
    struct result result = local_pool_result();
    struct solving solving = {
        .solver = trial->solver,
        .input = open_input(sample, &attempt.reason),
        .input_size = sample->input.length,
        .name = sample->title,
        .with_sheets = true,
        .result = &result,
    };
    if (solving.input < 0) {
        return attempt;
    }
    local_pool_solve(trial->local_pool, &solving);
    result_describe(&result, "", &attempt.rest);
    if (solving.end >= SOLVING_POSTPONED) {
        attempt.reason = solving.error;
    } else if (result.answered) {
        take_answer(&result.files, &attempt);
    } else {
        take_refusal(&solving, &attempt);
    }
    file_close(&solving.input);
    result_free(&result);
    return attempt;
}

bool trial_probe(struct trial *trial, const struct sample *sample, struct error *error)
{
    if (!trial->solver->probes) {
        return true;
    }
    struct task task = {
        .kind = TASK_PROBE,
        .input = open_input(sample, error),
        .name = sample->title,
        .parts = 1,
    };
    if (task.input < 0) {
        return false;
    }
    run_task(trial, &task);
    file_close(&task.input);
    return task.end == TASK_RETURNED ||
           error_set(error, "%s: in probe: %s", sample->title, task.error.message);
}
