/* Answers with its input, but for the one mistake that the option `flaw` names. */
#include "fixture.h"

#include <graderd/prepare.h>
#include <graderd/probe.h>

#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static bool has(const struct graderd_host *host, const char *flaw)
{
    return strcmp(host->option(host, "flaw"), flaw) == 0;
}

static bool is_binary(const struct graderd_job *job)
{
    return memchr(job->input.data, '\0', job->input.length) != NULL;
}

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    (void)prepared;
    if (has(host, "crashes-in-prepare")) {
        abort();
    }
    return GRADERD_OK;
}

static graderd_likeness probe(const struct graderd_host *host, const struct graderd_job *job)
{
    if (has(host, "crashes-in-probe") && is_binary(job)) {
        abort();
    }
    return GRADERD_MINE;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    static unsigned char calls;
    calls++;
    bool half_a_line = job->input.length == 1 && job->input.data[0] != '\n';
    if ((has(host, "crashes-on-empty") && job->input.length == 0) ||
        (has(host, "crashes-on-half-a-line") && half_a_line) ||
        (has(host, "crashes-when-reused") && calls > 1)) {
        abort();
    }
    if (has(host, "hangs-on-binary") && is_binary(job)) {
        pause();
    }
    if (has(host, "gives-no-reason") && is_binary(job)) {
        return GRADERD_BAD_INPUT;
    }
    if (has(host, "counts-in-a-side-file")) {
        host->attach(host, "count", &calls, sizeof calls);
    }
    if (has(host, "counts-in-the-answer") && calls > 1) {
        say(host, "again ");
    }
    if (has(host, "warns-of-its-process")) {
        graderd_diagnose(host, GRADERD_WARNING, (struct graderd_place){0}, "%d", getpid());
    }
    host->write(host, job->input.data, job->input.length);
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof *options, "flaw", GRADERD_OPTION_TEXT, "none", "The mistake to make"},
    {0},
};

static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, probe};
static const void *const extensions[] = {&preparer, &prober, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("flawed"), .solve = solve,
                                                 .options = options, .extensions = extensions};
