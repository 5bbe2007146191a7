#include "spool/planned_paths.h"

#include "lib/memory.h"
#include "lib/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct planned_path {
    char *path;
    unsigned uses;
};

static int compare_paths(const void *one, const void *other)
{
    return strcmp(((const struct planned_path *)one)->path,
                  ((const struct planned_path *)other)->path);
}

static void free_planned_path(void *planned_path)
{
    free(((struct planned_path *)planned_path)->path);
    free(planned_path);
}

/* Takes over `path`. */
static void book(struct planned_paths *planned_paths, char *path, enum path_use use)
{
    struct planned_path *fresh = memory_new(1, sizeof *fresh);
    fresh->path = path;
    struct planned_path **booked =
        memory_check(tsearch(fresh, &planned_paths->tree, compare_paths));
    (*booked)->uses |= use;
    if (*booked != fresh) {
        free_planned_path(fresh);
    }
}

void planned_paths_add(struct planned_paths *planned_paths, const struct item *item)
{
    const char *path = item->final_path;
    book(planned_paths, text_copy(path), USE_INPUT);
    for (size_t i = 0; i < item->suffix_count; i++) {
        book(planned_paths, text_format("%s.%s", path, item->suffixes[i]), USE_RESULT);
    }
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        book(planned_paths, text_copy_part(path, (size_t)(slash - path)), USE_FOLDER);
    }
}

bool planned_paths_have(const struct planned_paths *planned_paths, const char *path, unsigned uses)
{
    struct planned_path wanted = {.path = (char *)path};
    struct planned_path **booked = tfind(&wanted, &planned_paths->tree, compare_paths);
    return booked != NULL && ((*booked)->uses & uses) != 0;
}

void planned_paths_free(struct planned_paths *planned_paths)
{
    tdestroy(planned_paths->tree, free_planned_path);
    planned_paths->tree = NULL;
}
