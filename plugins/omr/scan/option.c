#include "scan/option.h"

#include "layout/builtin.h"
#include "layout/file.h"
#include "scan/blank.h"
#include "scan/marker.h"

#include <string.h>
#include <strings.h>

static const struct layout *find_built_in(const char *name, struct arena *arena,
                                          struct error *error)
{
    const char *names = "";
    for (const struct layout *const *layout = BUILTIN_LAYOUTS; *layout != NULL; layout++) {
        if (strcasecmp((*layout)->name, name) == 0) {
            return *layout;
        }
        names = arena_format(arena, "%s%s%s", names, *names != '\0' ? ", " : "", (*layout)->name);
    }
    error_status(error, GRADERD_BAD_OPTIONS,
                 "there is no file \"%.200s\", and no built-in layout of that name (%s)", name,
                 names);
    return NULL;
}

static const struct layout *learn(struct graderd_bytes file, struct arena *arena,
                                  struct error *error)
{
    struct arena scratch = {0};
    struct sheet sheet;
    const struct layout *layout = NULL;
    if (blank_learn(file, (struct point){0, 0}, &scratch, &sheet, error)) {
        layout = blank_keep(sheet.location.placement.layout, arena);
    }
    arena_free(&scratch);
    return layout;
}

static const struct layout *parse(const struct graderd_host *host, struct graderd_bytes file,
                                  struct arena *arena, struct error *error)
{
    const struct layout *layout = layout_parse(file, arena, error);
    if (layout == NULL || layout->marker_file == NULL) {
        return layout;
    }
    struct graderd_bytes picture = host->file(host, LAYOUT_OPTION, layout->marker_file);
    if (picture.data == NULL) {
        error_status(error, GRADERD_BAD_OPTIONS,
                     "the marker's picture \"%s\" is missing; put it in the same folder",
                     layout->marker_file);
        return NULL;
    }
    struct layout *whole = ARENA_NEW(arena, struct layout, 1);
    *whole = *layout;
    whole->marker = marker_decode(picture, layout->marker_file, arena, error);
    return whole->marker != NULL ? whole : NULL;
}

bool option_read(const struct graderd_host *host, struct arena *arena, struct expectation *expected,
                 struct error *error)
{
    *expected = (struct expectation){0};
    const char *value = host->option(host, LAYOUT_OPTION);
    struct graderd_bytes file = host->file(host, LAYOUT_OPTION, NULL);
    if (file.data == NULL) {
        if (value == NULL || *value == '\0') {
            return true;
        }
        expected->layout = find_built_in(value, arena, error);
    } else if (file.length > 0 && document_probe(file) != GRADERD_NOT_MINE) {
        expected->layout = learn(file, arena, error);
    } else {
        expected->layout = parse(host, file, arena, error);
    }
    error->status = GRADERD_BAD_OPTIONS;
    return expected->layout != NULL;
}
