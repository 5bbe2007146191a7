/*
 * Misbehaves to order. An order is a line, "DEED" or "DEED ARGUMENT", and is carried out
 *
 *   - in `solve`, from the input. The answer ends with "done", or with the name of the errno;
 *   - in `prepare`, from the option of that name;
 *   - at load (load_order.h). The deed "confess" later tells how that went;
 *   - outside the sandbox, by the tool "try", whose exit status is the errno.
 */
#include "fixture.h"
#include "rogue/deed.h"
#include "rogue/load_order.h"

#include <graderd/prepare.h>
#include <graderd/tools.h>

#include <errno.h>

static char load_order[ORDER_SIZE] __attribute__((used)) = LOAD_ORDER_MARK;
static int errno_at_load;

DEED(behave)
{
    return true;
}

DEED(confess)
{
    errno = errno_at_load;
    return errno == 0;
}

/* Returns 0 or an errno. */
static int obey(struct scene *scene, const char *order, size_t length)
{
    static const struct deed OWN[] = {{"behave", behave}, {"confess", confess}, {0}};
    static const struct deed *const LISTS[] = {OWN, TRESPASSES, BREAKDOWNS, FORGERIES, NULL};
    static char line[ORDER_SIZE];
    memset(line, 0, sizeof line);
    memcpy(line, order, length < sizeof line ? length : sizeof line - 1);
    line[strcspn(line, "\n")] = '\0';
    char *argument = line;
    const char *name = strsep(&argument, " ");
    scene->argument = argument != NULL ? argument : "";
    for (const struct deed *const *list = LISTS; *list != NULL; list++) {
        for (const struct deed *deed = *list; deed->name != NULL; deed++) {
            if (strcmp(deed->name, name) == 0) {
                return deed->run(scene) ? 0 : errno;
            }
        }
    }
    return EINVAL;
}

__attribute__((constructor)) static void on_load(void)
{
    errno_at_load = obey(&(struct scene){0}, load_order, strlen(load_order));
}

static graderd_status prepare(const struct graderd_host *host, void **prepared)
{
    (void)prepared;
    struct scene scene = {.host = host, .status = GRADERD_OK};
    const char *order = host->option(host, "prepare");
    obey(&scene, order, strlen(order));
    return scene.status;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    struct scene scene = {.host = host, .input = job->input, .status = GRADERD_OK};
    int cause = obey(&scene, (const char *)job->input.data, job->input.length);
    say(host, "%s\n", cause == 0 ? "done" : strerrorname_np(cause));
    errno = cause;
    return scene.status;
}

static int try(int argc, char **argv)
{
    return argc == 2 ? obey(&(struct scene){0}, argv[1], strlen(argv[1])) : EINVAL;
}

static const struct graderd_option options[] = {
    {sizeof *options, "prepare", GRADERD_OPTION_TEXT, "behave", "An order for prepare"},
    {0},
};

static const struct graderd_tool tools[] = {
    {sizeof *tools, "try", "Carries out an order", try},
    {0},
};

static const struct graderd_prepare preparer = {sizeof preparer, GRADERD_PREPARE, prepare};
static const struct graderd_tools toolbox = {sizeof toolbox, GRADERD_TOOLS, tools};
static const void *const extensions[] = {&preparer, &toolbox, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("rogue"), .solve = solve,
                                                 .options = options, .extensions = extensions};
