/* omr: which boxes are filled on multiple-choice answer sheets, scanned or given as grey values. */
#include "decode/document.h"
#include "scan/option.h"
#include "scan/pages.h"
#include "text/probe.h"
#include "text/sheets.h"
#include "tools/tools.h"

#include <graderd/archives.h>
#include <graderd/output.h>
#include <graderd/prepare.h>
#include <graderd/printing.h>
#include <graderd/sheets.h>
#include <graderd/split.h>
#include <graderd/tools.h>

/* It lasts as long as the worker does. */
struct setup {
    struct arena arena;
    struct expectation expected;
};

static bool is_picture(const struct graderd_job *job)
{
    return job->input.length > 0 && document_probe(job->input) != GRADERD_NOT_MINE;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    if (host->file(host, GRADERD_PRINTING, "settings").data != NULL) {
        return tool_print_exam(host);
    }
    if (!is_picture(job)) {
        return text_read_sheets(host, job);
    }
    const struct setup *setup = job->prepared;
    return pages_read(host, job, setup != NULL ? &setup->expected : &(struct expectation){0});
}

static graderd_likeness probe(const struct graderd_host *host, const struct graderd_job *job)
{
    return is_picture(job) ? document_probe(job->input) : text_probe(host, job);
}

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    static struct setup setup;
    arena_free(&setup.arena);
    struct error error;
    if (!option_read(host, &setup.arena, &setup.expected, &error)) {
        graderd_diagnose(host, GRADERD_ERROR, (struct graderd_place){0}, LAYOUT_OPTION ": %s",
                         error.message);
        return GRADERD_BAD_OPTIONS;
    }
    *prepared = &setup;
    return GRADERD_OK;
}

static graderd_status split(const struct graderd_host *host, const struct graderd_job *job,
                            size_t *parts)
{
    (void)host;
    *parts = is_picture(job) ? pages_count_parts(job->input) : 1;
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof options[0], LAYOUT_OPTION, GRADERD_OPTION_FILE_OR_NAME, NULL,
     "a built-in form's name, a layout file or template, or a picture of the blank form"},
    {0},
};

static const struct graderd_tool tools[] = {
    {sizeof tools[0], "sheet", "write an answer sheet to print", tool_sheet},
    {sizeof tools[0], "learn", "write the layout of a blank form", tool_learn},
    {sizeof tools[0], "convert", "write an OMRChecker template as a layout", tool_convert},
    {0},
};

static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, probe};
static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const struct graderd_split splitter = {sizeof splitter, GRADERD_SPLIT, split};
static const struct graderd_extension reports_sheets = {sizeof reports_sheets, GRADERD_SHEETS};
static const struct graderd_extension takes_archives = {sizeof takes_archives, GRADERD_ARCHIVES};
static const struct graderd_extension prints = {sizeof prints, GRADERD_PRINTING};
static const struct graderd_tools toolbox = {sizeof toolbox, GRADERD_TOOLS, tools};
static const void *const extensions[] = {&prober,         &preparer, &splitter, &reports_sheets,
                                         &takes_archives, &toolbox,  &prints,   NULL};

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "omr",
    .version = GRADERD_VERSION,
    .description = "Reads multiple-choice answer sheets",
    .solve = solve,
    .options = options,
    .extensions = extensions,
};
