/*
 * Has an option of every kind. The answer is "GREETING, INPUT", then a line for each other option
 * that is set. The file `index` holds the name of a file beside it, which `prepare` asks for.
 */
#include "fixture.h"

#include <graderd/prepare.h>

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    static struct graderd_bytes chapter;
    *prepared = &chapter;
    if (host->option(host, "greeting")[0] == '\0') {
        host->diagnose(host, GRADERD_ERROR, 0, 0, "the greeting can't be empty");
        return GRADERD_BAD_OPTIONS;
    }
    struct graderd_bytes index = host->file(host, "index", NULL);
    if (index.data == NULL) {
        return GRADERD_OK;
    }
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)index.length, (const char *)index.data);
    chapter = host->file(host, "index", name);
    if (chapter.data == NULL) {
        host->diagnose(host, GRADERD_ERROR, 0, 0, "the index names no file");
        return GRADERD_BAD_OPTIONS;
    }
    return GRADERD_OK;
}

static void say_bytes(const struct graderd_host *host, const char *label,
                      struct graderd_bytes bytes)
{
    if (bytes.data != NULL) {
        say(host, "%s, %.*s\n", label, (int)bytes.length, (const char *)bytes.data);
    }
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    const struct graderd_bytes *chapter = job->prepared;
    say_bytes(host, host->option(host, "greeting"), job->input);
    say_bytes(host, "footer", host->file(host, "footer", NULL));
    say_bytes(host, "chapter", *chapter);

    struct graderd_bytes style = host->file(host, "style", NULL);
    if (style.data != NULL) {
        say_bytes(host, "style file", style);
    } else if (host->option(host, "style") != NULL) {
        say(host, "style name, %s\n", host->option(host, "style"));
    }
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof *options, "greeting", GRADERD_OPTION_TEXT, "Hello", "The first word"},
    {sizeof *options, "footer", GRADERD_OPTION_FILE, NULL, "A file to quote"},
    {sizeof *options, "index", GRADERD_OPTION_FILE, NULL, "A file that names a file to quote"},
    {sizeof *options, "style", GRADERD_OPTION_FILE_OR_NAME, NULL, "A file or a name to quote"},
    {0},
};

static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const void *const extensions[] = {&preparer, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("greet"), .solve = solve,
                                                 .options = options, .extensions = extensions};
