/* Answers with its input, after asking for a temporary file, which the sandbox refuses. */
#include "fixture.h"

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    FILE *file = tmpfile();
    if (file != NULL) {
        fclose(file);
    } else if (host->option(host, "insist") != NULL) {
        host->diagnose(host, GRADERD_ERROR, 0, 0, "no temporary file");
        return GRADERD_FAILED;
    }
    host->write(host, job->input.data, job->input.length);
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof *options, "insist", GRADERD_OPTION_TEXT, NULL, "Fail without the file"},
    {0},
};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("scribbler"), .solve = solve,
                                                 .options = options};
