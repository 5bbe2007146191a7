/* Has two tools, and an extension that no host knows. Its answer is the file's name. */
#include "fixture.h"

#include <graderd/tools.h>

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    say(host, "%s\n", job->name);
    return GRADERD_OK;
}

static int echo(int argc, char **argv)
{
    for (int i = 0; i < argc; i++) {
        printf("[%s]", argv[i]);
    }
    return 0;
}

static int create(int argc, char **argv)
{
    if (argc != 2) {
        return 2;
    }
    FILE *file = fopen(argv[1], "wx");
    return file != NULL && fclose(file) == 0 ? 0 : 1;
}

static const struct graderd_tool tools[] = {
    {sizeof *tools, "echo", "Prints its arguments", echo},
    {sizeof *tools, "create", "Makes a new file", create},
    {0},
};

static const struct graderd_extension unknown = {sizeof unknown, "telepathy/7"};
static const struct graderd_tools toolbox = {sizeof toolbox, GRADERD_TOOLS, tools};
static const void *const extensions[] = {&unknown, &toolbox, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("toolbox"), .solve = solve,
                                                 .extensions = extensions};
