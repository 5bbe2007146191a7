/*
 * Asks for a divisor of a number, other than 1 and itself, so it needs a check of its own. It
 * crashes on the input 0, its check forgets the verdict on 1, and it never answers 2 alike twice.
 */
#include "fixture.h"

#include <graderd/check.h>

#include <stdlib.h>
#include <time.h>

static unsigned long number_in(struct graderd_bytes text)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%.*s", (int)text.length, (const char *)text.data);
    return strtoul(digits, NULL, 10);
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    unsigned long number = number_in(job->input);
    if (number == 0) {
        abort();
    }
    unsigned long divisor = 2;
    while (divisor < number && number % divisor != 0) {
        divisor++;
    }
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    say(host, "%lu\n", number == 2 ? (unsigned long)now.tv_nsec : divisor);
    return GRADERD_OK;
}

static graderd_status check(const struct graderd_host *host, const struct graderd_job *job,
                            const struct graderd_answers *answers, graderd_verdict *verdict)
{
    unsigned long number = number_in(job->input);
    unsigned long given = number_in(answers->submitted);
    if (given > 1 && given < number && number % given == 0) {
        *verdict = GRADERD_ACCEPTED;
    } else if (number != 1) {
        *verdict = GRADERD_WRONG_ANSWER;
        say(host, "%lu won't do\n", given);
        if (answers->may_reveal) {
            say(host, "%lu would\n", number_in(answers->expected));
        }
    }
    return GRADERD_OK;
}

static const struct graderd_check checker = {sizeof checker, GRADERD_CHECK, check};
static const void *const extensions[] = {&checker, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("divisor"), .solve = solve,
                                                 .extensions = extensions};
