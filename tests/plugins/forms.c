/* Each byte is a page and a part: 's' is a sheet, '_' is empty, and any other is rejected. */
#include "fixture.h"

#include <graderd/sheets.h>
#include <graderd/split.h>

static const struct graderd_field fields[] = {
    {sizeof *fields, "student", "0042", 1, "id.jpg"},
    {sizeof *fields, "version", "B", 0, NULL},
    {sizeof *fields, "course", "\"Art\"", 0, "art.jpg"},
    {0},
};

static const char *const labels[] = {"T", "F"};
static const uint8_t grey[] = {31, 255};
static const int32_t boxes[] = {250, 668, 34, 36, -1, 0, 34, 36};
static const struct graderd_question questions[] = {
    {sizeof *questions, "q1", "A", 0, 2, grey, boxes, NULL, NULL, 0, GRADERD_CHOICE},
    {sizeof *questions, "q2", "", 1, 2, NULL, NULL, labels, "q2.jpg", 0, GRADERD_CHOICE},
};

static graderd_status count_pages(const struct graderd_host *host, const struct graderd_job *job,
                                  size_t *pages)
{
    (void)host;
    *pages = job->input.length;
    return GRADERD_OK;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    struct graderd_sheet sheet = {sizeof sheet, job->part + 1, fields, "quiz",
                                  "page.jpg",   NULL,          NULL};
    if (job->input.data[job->part] == '_') {
        sheets->skip(host, sheet.page);
        return GRADERD_OK;
    }
    if (job->input.data[job->part] != 's') {
        sheets->reject(host, sheet.page, "not a sheet");
        return GRADERD_OK;
    }
    sheets->sheet(host, &sheet);
    sheets->question(host, &questions[0]);
    sheets->question(host, &questions[1]);
    say(host, "page %zu\n", sheet.page);
    return GRADERD_OK;
}

static const struct graderd_extension reporter = {sizeof reporter, GRADERD_SHEETS};
static const struct graderd_split splitter = {sizeof splitter, GRADERD_SPLIT, count_pages};
static const void *const extensions[] = {&reporter, &splitter, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("forms"), .solve = solve,
                                                 .extensions = extensions};
