/* The checks that run the plugin. */
#include "cli/plugin/checks.h"

#include "base/units.h"
#include "workers/loading.h"

#include <string.h>

enum {
    EXCERPT_LIMIT = 60 /* bytes of a line that differs */
};

static const struct sample EMPTY = {.title = "an empty file"};

static bool declares_all_options(const struct solver *solver, const struct config_queue *queue)
{
    for (size_t i = 0; i < queue->option_count; i++) {
        if (solver_find_option(solver, queue->options[i].name) == NULL) {
            return false;
        }
    }
    return true;
}

enum verdict check_loading(struct candidate *candidate, struct buffer *remark)
{
    struct trial *trial = &candidate->trial;
    struct error error;
    struct solver *plain =
        loading_run(trial->local_pool, candidate->queue, LOADING_DESCRIBE, &error);
    if (plain == NULL) {
        buffer_append_text(remark, error.message);
        return VERDICT_FAILED;
    }
    bool declared = declares_all_options(plain, candidate->queue);
    solver_release(plain);

    trial->solver = loading_run(trial->local_pool, candidate->queue, LOADING_PREPARE, &error);
    if (trial->solver == NULL) {
        buffer_append_text(remark, error.message);
        /* With an errno, it is the host that couldn't read an option's file. */
        return declared && error.code == 0 ? VERDICT_FAILED : VERDICT_WRONG_CALL;
    }
    buffer_printf(remark, "%s %s", json_member_text(trial->solver->description, "name"),
                  json_member_text(trial->solver->description, "version"));
    return VERDICT_PASSED;
}

static bool are_equal(const struct buffer *one, const struct buffer *other)
{
    return one->length == other->length &&
           memcmp(buffer_text(one), buffer_text(other), one->length) == 0;
}

/* With its line end, since that is often all that differs. */
static void append_excerpt(struct buffer *remark, const char *text)
{
    size_t length = strcspn(text, "\n") + 1;
    buffer_printf(remark, "\"%.*s\"", length < EXCERPT_LIMIT ? (int)length : EXCERPT_LIMIT, text);
}

static void describe_difference(const char *expected, const char *found, struct buffer *remark)
{
    size_t line = 1;
    size_t start = 0;
    for (size_t i = 0; expected[i] != '\0' && expected[i] == found[i]; i++) {
        line += expected[i] == '\n';
        if (expected[i] == '\n' || i + 1 - start == EXCERPT_LIMIT) {
            start = i + 1;
        }
    }
    buffer_printf(remark, "line %zu of the answer has ", line);
    append_excerpt(remark, found + start);
    buffer_append_text(remark, " instead of ");
    append_excerpt(remark, expected + start);
}

static bool gives_its_answer(struct trial *trial, const struct sample *example,
                             struct buffer *remark)
{
    struct attempt attempt = trial_solve(trial, example);
    bool right = attempt.end == ATTEMPT_ANSWERED && are_equal(&attempt.answer, &example->answer);
    if (attempt.end != ATTEMPT_ANSWERED) {
        buffer_append_text(remark, attempt.reason.message);
    } else if (!right) {
        buffer_printf(remark, "%s: ", example->title);
        describe_difference(buffer_text(&example->answer), buffer_text(&attempt.answer), remark);
    }
    attempt_free(&attempt);
    return right;
}

enum verdict check_examples(struct candidate *candidate, struct buffer *remark)
{
    struct samples *examples = &candidate->examples;
    const char *folder = candidate->examples_folder;
    struct error error;
    if (folder != NULL && !samples_add_examples(examples, folder, &error)) {
        buffer_append_text(remark, error.message);
        return VERDICT_FAILED;
    }
    if (examples->count == 0) {
        buffer_printf(remark, "there are none; put NAME.in and NAME.ans in %s",
                      folder != NULL ? folder : "a folder, and name it with --examples");
        return VERDICT_SKIPPED;
    }
    for (size_t i = 0; i < examples->count; i++) {
        if (!gives_its_answer(&candidate->trial, &examples->items[i], remark)) {
            return VERDICT_FAILED;
        }
    }
    buffer_printf(remark, "%zu right, in %s", examples->count, folder);
    return VERDICT_PASSED;
}

/* Any file can reach the probe as well as `solve`. If either breaks, `remark` says how. */
static enum attempt_end endure(struct trial *trial, const struct sample *sample,
                               struct buffer *remark)
{
    struct attempt attempt = trial_solve(trial, sample);
    if (attempt.end == ATTEMPT_BROKE || !trial_probe(trial, sample, &attempt.reason)) {
        attempt.end = ATTEMPT_BROKE;
        buffer_append_text(remark, attempt.reason.message);
    }
    attempt_free(&attempt);
    return attempt.end;
}

enum verdict check_empty(struct candidate *candidate, struct buffer *remark)
{
    enum attempt_end end = endure(&candidate->trial, &EMPTY, remark);
    if (end == ATTEMPT_BROKE) {
        return VERDICT_FAILED;
    }
    buffer_append_text(remark, end == ATTEMPT_ANSWERED ? "answered" : "refused with a reason");
    return VERDICT_PASSED;
}

enum verdict check_garbage(struct candidate *candidate, struct buffer *remark)
{
    struct samples garbage = {0};
    samples_add_garbage(&garbage, &candidate->examples);
    size_t counts[ATTEMPT_BROKE + 1] = {0};
    for (size_t i = 0; i < garbage.count && counts[ATTEMPT_BROKE] == 0; i++) {
        counts[endure(&candidate->trial, &garbage.items[i], remark)]++;
    }
    samples_free(&garbage);
    if (counts[ATTEMPT_BROKE] > 0) {
        return VERDICT_FAILED;
    }
    buffer_printf(remark, "%zu refused with a reason, %zu answered", counts[ATTEMPT_REFUSED],
                  counts[ATTEMPT_ANSWERED]);
    return VERDICT_PASSED;
}

typedef bool sample_test(struct trial *trial, const struct sample *sample, struct buffer *remark);

/* Puts each example to the test or, for want of any, an empty file. */
static bool all_pass(struct candidate *candidate, sample_test *test, struct buffer *remark)
{
    bool passed = candidate->examples.count > 0 || test(&candidate->trial, &EMPTY, remark);
    for (size_t i = 0; passed && i < candidate->examples.count; i++) {
        passed = test(&candidate->trial, &candidate->examples.items[i], remark);
    }
    return passed;
}

static bool ends_as_before(struct trial *trial, const struct sample *sample,
                           const struct attempt *before)
{
    struct attempt again = trial_solve(trial, sample);
    /* A crash's last words hold addresses, and the other checks report it. */
    bool same = again.end == before->end &&
                (again.end == ATTEMPT_BROKE || (are_equal(&again.answer, &before->answer) &&
                                                are_equal(&again.rest, &before->rest)));
    attempt_free(&again);
    return same;
}

static bool repeats(struct trial *trial, const struct sample *sample, struct buffer *remark)
{
    trial_renew_worker(trial);
    struct attempt first = trial_solve(trial, sample);
    uint32_t age = trial_worker_age(trial);
    const char *fault = NULL;
    if (!ends_as_before(trial, sample, &first)) {
        fault = "the same worker gives another result the second time";
    } else if (first.end != ATTEMPT_BROKE && trial_worker_age(trial) <= age) {
        fault = "the same worker crashes the second time";
    } else {
        trial_renew_worker(trial);
        fault = ends_as_before(trial, sample, &first) ? NULL : "a new worker gives another result";
    }
    attempt_free(&first);
    if (fault != NULL) {
        buffer_printf(remark, "%s: %s", sample->title, fault);
    }
    return fault == NULL;
}

enum verdict check_repeat(struct candidate *candidate, struct buffer *remark)
{
    if (!all_pass(candidate, repeats, remark)) {
        return VERDICT_FAILED;
    }
    buffer_printf(remark, "the same result in the same worker and in a new one%s",
                  candidate->examples.count == 0 ? ", but only an empty file was tried" : "");
    return VERDICT_PASSED;
}

static bool survives(struct trial *trial, const struct sample *sample, struct buffer *remark)
{
    return endure(trial, sample, remark) != ATTEMPT_BROKE;
}

/* An import alone is no failure: a tool, or a library's unused corner, may be what calls it. */
enum verdict check_sandbox(struct candidate *candidate, struct buffer *remark)
{
    const struct config_limits *limits = &candidate->queue->limits;
    enum verdict verdict = VERDICT_FAILED;
    if (candidate->trial.solver == NULL) {
        buffer_append_text(remark, CHECKS_NOT_LOADED);
        verdict = VERDICT_SKIPPED;
    } else if (all_pass(candidate, survives, remark)) {
        buffer_printf(remark, "survives, within %s and %s", units_duration(limits->timeout).text,
                      units_size(limits->memory).text);
        verdict = VERDICT_PASSED;
    }
    struct buffer calls = {0};
    checks_list_refused_calls(&candidate->symbols, &calls);
    if (calls.length > 0) {
        buffer_printf(remark, "; it uses %s, but a worker has no files, processes or network",
                      buffer_text(&calls));
        verdict = verdict == VERDICT_PASSED ? VERDICT_WARNED : verdict;
    }
    buffer_free(&calls);
    return verdict;
}
