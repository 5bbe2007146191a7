#include "judge/programs/trial.h"

#include "judge/programs/interaction.h"
#include "judge/programs/plugin.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

enum {
    /* A busy machine's caches and shared cores cost CPU time, though seldom half as much again. */
    TRIES_NEAR_LIMIT = 3,
    NEAR_PERCENT = 160,

    EXCERPT_LIMIT = 500, /* bytes */
    EXCERPT_LINES = 10
};

static enum program_verdict verdict_of(const struct trial *trial, const struct execution *execution)
{
    const struct run_report *report = &execution->report;
    const char *sign = json_member_text(trial->program.sources.language->keys, "out_of_memory");
    if (report->end == RUN_OVER_MEMORY || report->end == RUN_OVER_OUTPUT) {
        return report->end == RUN_OVER_MEMORY ? MEMORY_LIMIT : OUTPUT_LIMIT;
    }
    if (report->end == RUN_OVER_IDLE || report->cpu > trial->problem->limits.cpu) {
        return TIME_LIMIT;
    }
    if (report->status == 0 || report->end == RUN_CANCELLED) {
        return ACCEPTED;
    }
    return *sign != '\0' &&
                   memmem(execution->errors.data, execution->errors.length, sign, strlen(sign))
               ? MEMORY_LIMIT
               : RUN_TIME_ERROR;
}

/* SIGKILL may have come from a machine that was short of memory. */
static bool deserves_another_try(const struct run_report *report, enum program_verdict verdict)
{
    return report->end == RUN_EXITED &&
           (verdict == TIME_LIMIT || report->status == W_EXITCODE(0, SIGKILL));
}

static void quote(struct buffer *details, const char *heading, struct bytes text)
{
    size_t length = 0;
    for (size_t lines = 0; length < MIN(text.length, EXCERPT_LIMIT) && lines < EXCERPT_LINES;
         length++) {
        lines += text.data[length] == '\n';
    }
    buffer_printf(details, "%s:%s", heading, text.length == 0 ? " nothing" : "");
    for (size_t at = 0; at < length; at++) {
        buffer_append_text(details, at == 0 || text.data[at - 1] == '\n' ? "\n  " : "");
        buffer_append(details, text.data[at] != '\0' ? &text.data[at] : "?", text.data[at] != '\n');
    }
    buffer_append_text(details, length < text.length ? "...\n" : "\n");
}

/* An exit status or a signal is the program's own choice, and so could spell out a hidden test. */
static void explain(const struct trial *trial, const struct test *test,
                    const struct execution *execution, struct outcome *outcome)
{
    enum program_verdict verdict = outcome->credit.verdict;
    struct buffer *lines = verdict == RUN_TIME_ERROR ? &outcome->details : &outcome->remark;
    if (verdict == RUN_TIME_ERROR ||
        (verdict == TIME_LIMIT && execution->report.end == RUN_OVER_IDLE)) {
        buffer_printf(lines, "%s\n", execution_describe(execution, &trial->judge->arena));
    }
    if (!trial->problem->is_interactive) {
        quote(&outcome->details, "input", test->input);
    }
    if (!trial->problem->is_interactive && verdict == WRONG_ANSWER) {
        quote(&outcome->details, "expected", test->answer);
        quote(&outcome->details, "output", execution->output);
    }
    if (execution->errors.length > 0) {
        quote(&outcome->details, "standard error", execution->errors);
    }
}

static bool interact(struct trial *trial, const struct test *test, struct execution *execution,
                     struct outcome *outcome, bool *was_kept_waiting, struct error *error)
{
    const struct problem *problem = trial->problem;
    struct execution validating = checking_execution(problem, test);
    bool has_decided = false;
    validating.limits.idle = INT64_MAX / 4; /* the program's own limits end the wait */
    bool good = interaction_run(&trial->program, execution, problem->validators->program,
                                &validating, &has_decided, error);
    enum program_verdict own = verdict_of(trial, execution);
    /* Once the program has failed, a validator that crashes for want of input is no matter. */
    if (good && (has_decided || own == ACCEPTED)) {
        good = checking_take_verdict(problem, problem->validators, &validating, outcome, error);
    }
    if (own != ACCEPTED && !(has_decided && outcome->credit.verdict == WRONG_ANSWER)) {
        outcome->credit = (struct credit){own, .score = NAN};
    }
    *was_kept_waiting =
        execution->report.end == RUN_OVER_IDLE &&
        validating.report.wall - validating.report.idle > execution->report.idle / 4;
    execution_close(&validating);
    return good;
}

/* Sets `*again` to whether the outcome may be the machine's doing. */
static bool try_test(struct trial *trial, const struct test *test, int tries,
                     struct outcome *outcome, bool *again, struct error *error)
{
    const struct problem *problem = trial->problem;
    struct execution execution = {test->options.arguments, .limits = problem->limits};
    execution.limits.cpu = problem->limits.cpu * NEAR_PERCENT / 100;
    execution.limits.idle = 2 * problem->limits.cpu + SECOND +
                            (tries > 0 && problem->is_interactive ? problem->validating.cpu : 0);
    execution.files = pack_below(trial->program.sources.data, "", &execution.arena);
    for (size_t i = 0; i < test->files.count; i++) {
        pack_add(&execution.files, test->files.items[i].path, test->files.items[i].bytes,
                 &execution.arena);
    }
    *outcome = (struct outcome){.credit.score = NAN};
    bool good = problem->is_interactive
                    ? interact(trial, test, &execution, outcome, again, error)
                    : program_run(&trial->program, &execution, test->input, error);
    if (good && !problem->is_interactive) {
        outcome->credit.verdict = verdict_of(trial, &execution);
        good = outcome->credit.verdict != ACCEPTED ||
               checking_output(trial->judge, problem, test, execution.output, outcome, error);
    }
    outcome->cpu = execution.report.cpu;
    outcome->memory = execution.report.memory;
    *again |= deserves_another_try(&execution.report, outcome->credit.verdict);
    if (good && outcome->credit.verdict != ACCEPTED) {
        explain(trial, test, &execution, outcome);
    }
    execution_close(&execution);
    return good;
}

static void free_outcome(struct outcome *outcome)
{
    buffer_free(&outcome->remark);
    buffer_free(&outcome->details);
}

static bool judge_test(const struct test *test, void *context, struct credit *credit,
                       struct error *error)
{
    struct trial *trial = context;
    struct outcome *outcome = &trial->outcomes[test->number];
    bool again = outcome->credit.verdict == NOT_RUN;
    bool good = plugin_answer(trial->judge, trial->problem->tests[test->number], error);
    for (int tries = 0; good && again && tries < TRIES_NEAR_LIMIT; tries++) {
        again = false;
        free_outcome(outcome);
        good = try_test(trial, test, tries, outcome, &again, error);
    }
    trial->slowest = MAX(trial->slowest, outcome->cpu);
    *credit = outcome->credit;
    return good || error_prefix(error, "test %s", test->name);
}

bool trial_run(struct trial *trial, struct pack files, struct error *error)
{
    struct judge *judge = trial->judge;
    struct problem *problem = trial->problem;
    struct program *program = &trial->program;
    trial->outcomes = ARENA_NEW(&judge->arena, struct outcome, problem->test_count);
    trial->credit.verdict = COMPILE_ERROR;
    bool good = sources_prepare(judge, files, problem, &program->sources, error) &&
                checking_prepare(judge, problem, error) &&
                program_build(judge, problem, problem->limits.memory, program, error);
    for (size_t i = 0; good && program->is_compiled && trial->runs_all && i < problem->test_count;
         i++) {
        good = judge_test(problem->tests[i], trial, &trial->credit, error);
    }
    return good && (!program->is_compiled ||
                    scoring_run(problem, judge_test, trial, &trial->credit, error));
}

void trial_close(struct trial *trial)
{
    for (size_t i = 0; trial->outcomes != NULL && i < trial->problem->test_count; i++) {
        free_outcome(&trial->outcomes[i]);
    }
    program_close(&trial->program);
}
