#include "judge/programs/checking.h"

#include "judge/programs/plugin.h"
#include "lib/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

#define INPUT "input"
#define ANSWER "answer"
#define OUTPUT "output"
#define FEEDBACK BOX_SCRATCH "/feedback"

enum {
    TESTLIB_WRONG = 1,
    TESTLIB_PRESENTATION = 2,
    TESTLIB_MORE_OUTPUT = 4,
    TESTLIB_POINTS = 7,
    TESTLIB_EARLY_END = 8,
    MESSAGE_LIMIT = 1000 /* bytes */
};

bool checking_read_flags(struct words flags, struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        bool is_both = text_equal(flag, "float_tolerance");
        bool is_absolute = is_both || text_equal(flag, "float_absolute_tolerance");
        bool is_relative = is_both || text_equal(flag, "float_relative_tolerance");
        if (text_equal(flag, "case_sensitive")) {
            comparison->minds_case = true;
        } else if (text_equal(flag, "space_change_sensitive")) {
            comparison->minds_space = true;
        } else if (!is_absolute && !is_relative) {
            return error_set(error, "the default validator has no flag \"%s\"", flag);
        } else {
            char *end = NULL;
            double tolerance = ++i < flags.count ? strtod(flags.items[i], &end) : NAN;
            if (end == NULL || !(tolerance >= 0) || *end != '\0') {
                return error_set(error, "the validator flag %s needs a number", flag);
            }
            comparison->has_tolerance = true;
            comparison->absolute = is_absolute ? tolerance : comparison->absolute;
            comparison->relative = is_relative ? tolerance : comparison->relative;
        }
    }
    return true;
}

static bool build(struct judge *judge, const struct problem *problem, struct validator *validator,
                  struct error *error)
{
    struct program *program = validator->program = ARENA_NEW(&judge->arena, struct program, 1);
    program->sources.files = validator->sources;
    bool has_script = pack_find(validator->sources, "build").data != NULL ||
                      pack_find(validator->sources, "run").data != NULL;
    bool good =
        (has_script ||
         sources_prepare(judge, validator->sources, NULL, &program->sources, error)) &&
        program_build(judge, problem, problem->validating.memory, program, error) &&
        (program->is_compiled || error_set(error, "it doesn't compile: %s", program->message));
    if (!good) {
        error->status = error->status == FAULT_STUDENT ? FAULT_PACKAGE : error->status;
        program_close(program);
        validator->program = NULL;
    }
    return good || error_prefix(error, "the validator %s", validator->name);
}

bool checking_prepare(struct judge *judge, struct problem *problem, struct error *error)
{
    bool good = true;
    for (size_t i = 0; good && i < problem->validator_count; i++) {
        good = problem->validators[i].program != NULL ||
               build(judge, problem, &problem->validators[i], error);
    }
    return good;
}

void checking_close(struct problem *problem)
{
    for (size_t i = 0; i < problem->validator_count; i++) {
        if (problem->validators[i].program != NULL) {
            program_close(problem->validators[i].program);
            problem->validators[i].program = NULL;
        }
    }
}

static struct execution execution_with(const struct problem *problem, const struct test *test,
                                       const char *second, const char *third)
{
    struct execution execution = {
        .limits = problem->validating, .is_trusted = true, .keeps = FEEDBACK};
    pack_add(&execution.files, INPUT, test->input, &execution.arena);
    pack_add(&execution.files, ANSWER, test->answer, &execution.arena);
    words_append(&execution.arguments,
                 (struct words){(const char *[]){BOX_SCRATCH "/" INPUT, second, third}, 3},
                 &execution.arena);
    return execution;
}

struct execution checking_execution(const struct problem *problem, const struct test *test)
{
    struct execution execution =
        execution_with(problem, test, BOX_SCRATCH "/" ANSWER, FEEDBACK "/");
    words_append(&execution.arguments, test->options.validator_flags, &execution.arena);
    return execution;
}

static void append_lines(struct buffer *lines, struct bytes text)
{
    buffer_append(lines, text.data,
                  text.length > 0 ? strnlen(text.data, MIN(text.length, MESSAGE_LIMIT)) : 0);
    if (lines->length > 0 && lines->data[lines->length - 1] != '\n') {
        buffer_append_text(lines, "\n");
    }
}

static bool take_score(const struct problem *problem, struct pack feedback, struct credit *credit,
                       struct error *error)
{
    struct bytes share = pack_find(feedback, "score_multiplier.txt");
    struct bytes text = share.data != NULL ? share : pack_find(feedback, "score.txt");
    char *end = NULL;
    if (text.data == NULL) {
        return problem->format == FORMAT_2025 || error_set(error, "it wrote no score.txt");
    }
    credit->is_multiplier = share.data != NULL;
    credit->score = strtod(text.data, &end);
    return (end != text.data && end[strspn(end, " \t\r\n")] == '\0' && isfinite(credit->score) &&
            (!credit->is_multiplier || (credit->score >= 0 && credit->score <= 1))) ||
           error_set(error, "it wrote a score that is none");
}

bool checking_take_verdict(const struct problem *problem, const struct validator *validator,
                           const struct execution *execution, struct outcome *outcome,
                           struct error *error)
{
    int status = (int)execution->report.status;
    int code = execution->report.end == RUN_EXITED && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    bool accepts = code == (validator->is_testlib ? 0 : EXIT_ACCEPTED);
    bool rejects = validator->is_testlib
                       ? code == TESTLIB_WRONG || code == TESTLIB_PRESENTATION ||
                             code == TESTLIB_MORE_OUTPUT || code == TESTLIB_EARLY_END
                       : code == EXIT_WRONG;
    struct bytes message = pack_find(execution->kept, "judgemessage.txt");
    outcome->credit.verdict = accepts ? ACCEPTED : WRONG_ANSWER;
    append_lines(&outcome->remark, pack_find(execution->kept, "teammessage.txt"));
    append_lines(&outcome->details, message.length > 0 ? message : execution->errors);
    struct arena arena = {0};
    const char *end = execution_describe(execution, &arena);
    bool good =
        accepts ? !problem->validator_scores ||
                      take_score(problem, execution->kept, &outcome->credit, error)
        : validator->is_testlib && code == TESTLIB_POINTS
            ? error_set(error, "testlib's points aren't supported")
            : rejects || error_set(error, "it gave no verdict: %s\n%s",
                                   *end != '\0' ? end : "it exited with status 0, not 42 or 43",
                                   buffer_text(&outcome->details));
    arena_free(&arena);
    return good || error_prefix(error, "the validator %s", validator->name);
}

static bool validate(const struct problem *problem, const struct validator *validator,
                     const struct test *test, struct bytes output, struct outcome *outcome,
                     struct error *error)
{
    struct execution execution =
        validator->is_testlib
            ? execution_with(problem, test, BOX_SCRATCH "/" OUTPUT, BOX_SCRATCH "/" ANSWER)
            : checking_execution(problem, test);
    if (validator->is_testlib) {
        pack_add(&execution.files, OUTPUT, output, &execution.arena);
    }
    bool good = program_run(validator->program, &execution, output, error) &&
                checking_take_verdict(problem, validator, &execution, outcome, error);
    execution_close(&execution);
    return good;
}

static struct graderd_bytes for_comparison(struct bytes bytes)
{
    return (struct graderd_bytes){(const unsigned char *)bytes.data, bytes.length};
}

bool checking_output(struct judge *judge, const struct problem *problem, const struct test *test,
                     struct bytes output, struct outcome *outcome, struct error *error)
{
    bool good = true;
    bool accepts = true;
    if (problem->validator_count > 0) {
        for (size_t i = 0; good && accepts && i < problem->validator_count; i++) {
            good = validate(problem, &problem->validators[i], test, output, outcome, error);
            accepts = outcome->credit.verdict == ACCEPTED;
        }
    } else if (plugin_checks(judge)) {
        good = plugin_check(judge, test, output, &accepts, &outcome->details, error);
    } else {
        const json_t *tolerance = json_object_get(judge->settings, "tolerance");
        struct comparison comparison = {true, tolerance != NULL, json_number_value(tolerance),
                                        .relative = json_number_value(tolerance)};
        good = checking_read_flags(test->options.validator_flags, &comparison, error);
        accepts = comparison_run(&comparison, for_comparison(test->answer), for_comparison(output),
                                 &outcome->details) == VERDICT_ACCEPTED;
    }
    outcome->credit.verdict = accepts ? ACCEPTED : WRONG_ANSWER;
    return good;
}
