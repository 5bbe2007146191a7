#include "intake/precedence.h"

#include "base/clock.h"
#include "base/document.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static bool comes_soon(const struct index *index, const struct file_entry *entry, bool once)
{
    if (entry->reason >= WAIT_UNREADABLE) {
        return false;
    }
    if (entry->state != ENTRY_PARKED || settle_is_held(entry->reason)) {
        return true;
    }
    const struct config_limits *limits = index_limits(index, entry);
    return (!once || entry->reason == WAIT_SETTLING) &&
           (uint64_t)clock_since(entry->seen) < limits->grace + limits->settle + limits->min_age;
}

bool precedence_has_layout(const struct index *index, const char *folder, bool once)
{
    char *path = text_copy(folder);
    bool found = false;
    for (char *end = strchr(path, '\0'); !found && end != NULL; end = strrchr(path, '/')) {
        *end = '\0';
        const struct folder *above = index_find_folder(index, path);
        for (size_t i = 0; above != NULL && !found && i < above->layout_count; i++) {
            found = comes_soon(index, above->layouts[i], once);
        }
    }
    free(path);
    return found;
}

/* No exam reaches beyond one folder directly below its queue's. */
static size_t measure_reach(const char *folder)
{
    const char *below = strchr(folder, '/');
    return below != NULL ? (size_t)(strchrnul(below + 1, '/') - folder) : strlen(folder);
}

/* Of files that are found together, an evaluation.json follows what it names. */
static int turn_of(const struct file_entry *entry)
{
    struct document_name name = document_named(entry->name);
    return name.kind == DOCUMENT_CORRECTIONS ? 2 : name.is_evaluation;
}

static bool goes_before(const struct file_entry *entry, const struct file_entry *waiting)
{
    size_t reach = measure_reach(waiting->folder->path);
    if (entry->seen > waiting->seen || measure_reach(entry->folder->path) != reach ||
        strncmp(entry->folder->path, waiting->folder->path, reach) != 0) {
        return false;
    }
    return entry->seen < waiting->seen || turn_of(entry) < turn_of(waiting);
}

bool precedence_has_earlier(const struct index *index, const struct file_entry *waiting, bool once)
{
    const struct entry_list *lists[] = {&index->out, &index->lanes[waiting->lane], &index->parked};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct file_entry *entry = NULL;
        TAILQ_FOREACH (entry, &lists[i]->entries, link) {
            if (goes_before(entry, waiting) && comes_soon(index, entry, once)) {
                return true;
            }
        }
    }
    return false;
}
