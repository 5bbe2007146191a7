#include "judge/verdict.h"

#include "judge/test_case.h"
#include "workers/child/loader.h"

#include <graderd/check.h>

static graderd_status ask_plugin(struct host *host, const struct graderd_check *check,
                                 struct graderd_job job, const struct test_case *test_case,
                                 uint64_t *verdict)
{
    struct buffer expected = {0};
    struct buffer submitted = {0};
    const struct graderd_answers answers = {
        .size = sizeof answers,
        .expected = comparison_plain(test_case->parts[TEST_CASE_EXPECTED], &expected),
        .submitted = comparison_plain(test_case->parts[TEST_CASE_SUBMITTED], &submitted),
        .may_reveal = test_case->comparison.reveals,
    };
    job.input = test_case->parts[TEST_CASE_INPUT];
    graderd_verdict given = 0;
    graderd_status status = check->check(&host->table, &job, &answers, &given);
    if (given == GRADERD_ACCEPTED) {
        *verdict = VERDICT_ACCEPTED;
    } else if (given == GRADERD_WRONG_ANSWER) {
        *verdict = answers.submitted.length == 0 ? VERDICT_TOO_SHORT : VERDICT_WRONG;
    }
    buffer_free(&expected);
    buffer_free(&submitted);
    return status;
}

graderd_status verdict_give(struct host *host, const struct graderd_job *job, uint64_t *verdict)
{
    struct test_case test_case;
    if (!test_case_open(job->input, &test_case)) {
        outlet_note(&host->outlet, NOTE_ERROR, 0, 0, "the test didn't reach the worker whole");
        return GRADERD_FAILED;
    }
    const struct graderd_check *check = loader_extension(host->plugin, GRADERD_CHECK);
    if (check != NULL) {
        return ask_plugin(host, check, *job, &test_case, verdict);
    }
    struct buffer remark = {0};
    *verdict = comparison_run(&test_case.comparison, test_case.parts[TEST_CASE_EXPECTED],
                              test_case.parts[TEST_CASE_SUBMITTED], &remark);
    outlet_write(&host->outlet, &host->outlet.answer, buffer_text(&remark), remark.length);
    buffer_free(&remark);
    return GRADERD_OK;
}
