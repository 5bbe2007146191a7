#include "service/pins.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "grading/pinned.h"
#include "lib/memory.h"
#include "workers/test_set.h"

#include <stdlib.h>

static bool pin(struct lane *lane, const struct config_path *named, int *copy, struct error *error)
{
    if (named->path == NULL) {
        return true;
    }
    if (!lane->grades) {
        return error_set(error,
                         "%s: queue %s grades nothing: %s reports no sheets, and there is no "
                         "\"tests = DIR\"",
                         named->origin, lane->name, path_name(lane->solver->plugin_path));
    }
    *copy = copy == &lane->pinned.key ? pinned_key_copy(named->path, error)
                                      : sealed_copy_path(named->path, error);
    return (*copy >= 0 && grader_check_pinned(&lane->pinned, error)) ||
           error_prefix(error, "%s", named->origin);
}

static void name_tests(struct lane *lane)
{
    const struct test_names *names = &lane->tests->names;
    lane->test_names = memory_new(names->count, sizeof *lane->test_names);
    for (size_t i = 0; i < names->count; i++) {
        lane->test_names[i] = names->items[i].name;
    }
    lane->pinned.tests = lane->test_names;
    lane->pinned.test_count = names->count;
}

bool pins_load(struct lane *lane, const struct config_queue *queue, struct error *error)
{
    struct pinned *pinned = &lane->pinned;
    pinned->queue = queue->name;
    pinned->key_name = queue->key.path != NULL ? path_name(queue->key.path) : NULL;
    lane->grades = lane->solver->reports_sheets || queue->tests.path != NULL;
    lane->takes_layouts = lane->solver->reports_sheets && queue->tests.path == NULL &&
                          solver_find_option(lane->solver, LAYOUT_OPTION) != NULL;
    if (lane->tests != NULL) {
        name_tests(lane);
    }
    return pin(lane, &queue->key, &pinned->key, error) &&
           pin(lane, &queue->roster, &pinned->roster, error);
}

void pins_free(struct lane *lane)
{
    free(lane->test_names);
    file_close(&lane->pinned.key);
    file_close(&lane->pinned.roster);
}
