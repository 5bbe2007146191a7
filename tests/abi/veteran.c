/*
 * A plugin as it was written for the first release, with no SDK. It uses every function of the ABI.
 * The input starts with "v", and each of its bytes is a part, which is answered with a line.
 */
#include <graderd/plugin.h>
#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/sheets.h>
#include <graderd/split.h>
#include <graderd/tools.h>

#include <stdio.h>
#include <string.h>

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    static struct graderd_bytes ending;
    ending = host->file(host, "ending", NULL);
    *prepared = &ending;
    return GRADERD_OK;
}

static graderd_likeness probe(const struct graderd_host *host, const struct graderd_job *job)
{
    (void)host;
    return job->input.length > 0 && job->input.data[0] == 'v' ? GRADERD_MINE : GRADERD_NOT_MINE;
}

static graderd_status split(const struct graderd_host *host, const struct graderd_job *job,
                            size_t *parts)
{
    if (probe(host, job) != GRADERD_MINE) {
        host->diagnose(host, GRADERD_ERROR, 1, 2, "expected v");
        return GRADERD_BAD_INPUT;
    }
    *parts = job->input.length;
    return GRADERD_OK;
}

static void report_sheet(const struct graderd_host *host, const struct graderd_sheets *sheets)
{
    const struct graderd_field fields[] = {{sizeof *fields, "student", "42", 0, "id.jpg"}, {0}};
    const uint8_t grey[] = {7};
    const int32_t boxes[] = {1, 2, 3, 4};
    const char *const labels[] = {"A"};
    struct graderd_sheet sheet = {sizeof sheet, 1, fields, "old", "page.jpg"};
    struct graderd_question question = {sizeof question, "q1",   "A",     0, 1, grey,
                                        boxes,           labels, "q1.jpg"};
    sheets->sheet(host, &sheet);
    sheets->question(host, &question);
    sheets->reject(host, 2, "torn");
    sheets->skip(host, 3);
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    const struct graderd_bytes *ending = job->prepared;
    char line[128];
    snprintf(line, sizeof line, "%s %zu/%zu %c", host->option(host, "label"), job->part + 1,
             job->parts, job->input.data[job->part]);
    host->write(host, line, strlen(line));
    if (ending->data != NULL) {
        host->write(host, ending->data, ending->length);
    }
    host->release(host, job->input.data, job->input.length);

    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    if (job->part == 0 && sheets->wanted) {
        report_sheet(host, sheets);
        host->attach(host, "name", job->name, strlen(job->name));
    }
    return GRADERD_OK;
}

static int count(int argc, char **argv)
{
    printf("%s %d\n", argv[0], argc);
    return 0;
}

static const struct graderd_option options[] = {
    {sizeof *options, "label", GRADERD_OPTION_TEXT, "part", "What each line starts with"},
    {sizeof *options, "ending", GRADERD_OPTION_FILE, NULL, "What each line ends with"},
    {0},
};

static const struct graderd_tool tools[] = {{sizeof *tools, "count", "Counts words", count}, {0}};

static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, probe};
static const struct graderd_split splitter = {sizeof splitter, GRADERD_SPLIT, split};
static const struct graderd_extension reporter = {sizeof reporter, GRADERD_SHEETS};
static const struct graderd_tools toolbox = {sizeof toolbox, GRADERD_TOOLS, tools};
static const struct graderd_extension stranger = {sizeof stranger, "unheard-of/1"};
static const void *const extensions[] = {&stranger, &preparer, &prober, &splitter,
                                         &reporter, &toolbox,  NULL};

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "veteran",
    .version = "1",
    .description = "Uses all of the first ABI",
    .solve = solve,
    .options = options,
    .extensions = extensions,
};
