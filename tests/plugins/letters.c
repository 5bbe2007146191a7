/*
 * Makes each byte of the input a part. A part answers "PART/PARTS BYTE", and attaches its byte to
 * NAME.all.txt and to NAME.part-PART.txt. It warns about '?' and refuses '!'.
 */
#include "fixture.h"

#include <graderd/split.h>

#include <time.h>

static graderd_status split(const struct graderd_host *host, const struct graderd_job *job,
                            size_t *parts)
{
    (void)host;
    *parts = job->input.length;
    return GRADERD_OK;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    /* So that the parts end out of order. */
    if (job->part == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    }
    size_t number = job->part + 1;
    unsigned char letter = job->input.data[job->part];
    if (letter == '!') {
        host->diagnose(host, GRADERD_ERROR, 1, number, "no shouting");
        return GRADERD_BAD_INPUT;
    }
    if (letter == '?') {
        host->diagnose(host, GRADERD_WARNING, 1, number, "unsure");
    }
    char suffix[32];
    snprintf(suffix, sizeof suffix, "part-%zu.txt", number);
    host->attach(host, suffix, &letter, 1);
    host->attach(host, "all.txt", &letter, 1);
    say(host, "%zu/%zu %c\n", number, job->parts, letter);
    return GRADERD_OK;
}

static const struct graderd_split splitter = {sizeof splitter, GRADERD_SPLIT, split};
static const void *const extensions[] = {&splitter, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("letters"), .solve = solve,
                                                 .extensions = extensions};
