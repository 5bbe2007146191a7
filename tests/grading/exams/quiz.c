/*
 * Each line is a sheet: "FORM STUDENT VERSION MARKS", such as "plain 07 A ABCD". A mark in lower
 * case is doubtful. A layout is "form FORM", perhaps followed by a picture's name. With one, only
 * that form is read; with none, any but "odd" is guessed. A file named slow* takes a while,
 * and one named gated* waits at the gate.
 */
#include "fixture.h"
#include "gate.h"

#include <graderd/prepare.h>
#include <graderd/sheets.h>

#include <ctype.h>
#include <stdbool.h>
#include <time.h>

enum {
    SLOW_NANOSECONDS = 400 * 1000 * 1000
};

static graderd_status refuse(const struct graderd_host *host, graderd_status status,
                             const char *reason)
{
    host->diagnose(host, GRADERD_ERROR, 0, 0, reason);
    return status;
}

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    static char form[32];
    char text[80];
    char picture[32];
    *prepared = form;
    struct graderd_bytes layout = host->file(host, "layout", NULL);
    if (layout.data == NULL) {
        return GRADERD_OK;
    }
    snprintf(text, sizeof text, "%.*s", (int)layout.length, (const char *)layout.data);
    int words = sscanf(text, "form %31s %31s", form, picture);
    if (words < 1) {
        return refuse(host, GRADERD_BAD_OPTIONS, "it names no form");
    }
    bool is_whole = words == 1 || host->file(host, "layout", picture).data != NULL;
    return is_whole ? GRADERD_OK : refuse(host, GRADERD_BAD_OPTIONS, "its picture is missing");
}

static void report_marks(const struct graderd_host *host, const char *marks)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    for (size_t i = 0; marks[i] != '\0'; i++) {
        char id[24];
        snprintf(id, sizeof id, "q%zu", i + 1);
        char marked[] = {(char)toupper(marks[i]), '\0'};
        struct graderd_question question = {sizeof question,
                                            id,
                                            marked,
                                            marked[0] != marks[i],
                                            .option_count = 5,
                                            .grey = (const uint8_t[5]){0}};
        sheets->question(host, &question);
    }
}

static bool read_sheet(const struct graderd_host *host, const char *line, const char *layout,
                       size_t page)
{
    char form[32];
    char student[32];
    char version[32];
    char marks[32];
    if (sscanf(line, "%31s %31s %31s %31s", form, student, version, marks) != 4) {
        return false;
    }
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    if (*layout != '\0' ? strcmp(form, layout) != 0 : strcmp(form, "odd") == 0) {
        sheets->reject(host, page, "this is not the form");
        return false;
    }
    const struct graderd_field fields[] = {
        {sizeof *fields, "student", .value = student},
        {sizeof *fields, "version", .value = version},
        {0},
    };
    sheets->sheet(host,
                  &(struct graderd_sheet){sizeof(struct graderd_sheet), page, .fields = fields});
    report_marks(host, marks);
    say(host, "%s %s\n", marks, *layout != '\0' ? "by layout" : "by guess");
    return true;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    const char *layout = job->prepared;
    if (strncmp(job->name, "slow", strlen("slow")) == 0) {
        nanosleep(&(struct timespec){.tv_nsec = SLOW_NANOSECONDS}, NULL);
    }
    if (strncmp(job->name, "gated", strlen("gated")) == 0) {
        wait_at_gate(host);
    }
    char text[1024];
    snprintf(text, sizeof text, "%.*s", (int)job->input.length, (const char *)job->input.data);
    size_t page = 0;
    for (char *rest = text; rest != NULL && *rest != '\0';) {
        if (!read_sheet(host, strsep(&rest, "\n"), layout, ++page)) {
            return refuse(host, GRADERD_BAD_INPUT, "this is not the form");
        }
    }
    if (*layout == '\0') {
        host->attach(host, "html", "guessed", strlen("guessed"));
    }
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof *options, "layout", GRADERD_OPTION_FILE, NULL, "The form to read"},
    GATE_OPTION,
    {0},
};
static const struct graderd_extension reporter = {sizeof reporter, GRADERD_SHEETS};
static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const void *const extensions[] = {&reporter, &preparer, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("quiz"), .solve = solve,
                                                 .options = options, .extensions = extensions};
