#include "layout/template.h"

#include "layout/check.h"
#include "layout/syntax.h"
#include "layout/template_blocks.h"
#include "layout/template_columns.h"

#include <string.h>

/* Of these settings only the marker's file matters, since each sheet is calibrated. */
static const struct preprocessor {
    const char *name;
    enum anchor anchor; /* ANCHOR_NONE if it moves nothing */
    const char *settings[8];
} PREPROCESSORS[] = {
    {"CropOnMarkers",
     ANCHOR_MARKERS,
     {"relativePath", "sheetToMarkerWidthRatio", "apply_erode_subtract", "marker_rescale_range",
      "marker_rescale_steps", "max_matching_variation", "min_matching_threshold"}},
    {"CropPage", ANCHOR_PAGE, {"morphKernel"}},
    {"GaussianBlur", ANCHOR_NONE, {"kSize", "sigmaX"}},
    {"Levels", ANCHOR_NONE, {"low", "high", "gamma"}},
    {"MedianBlur", ANCHOR_NONE, {"kSize"}},
};

static const char *first_key_of(const json_t *json, const char *const *keys)
{
    while (*keys != NULL && json_object_get(json, *keys) == NULL) {
        keys++;
    }
    return *keys;
}

static const char *version_1_key(const json_t *json)
{
    static const char *const KEYS[] = {
        "qBlocks", "QBlocks", "dimensions", "Dimensions", "concatenations", "Concatenations", NULL};
    return first_key_of(json, KEYS);
}

bool template_is_meant(const json_t *json)
{
    static const char *const KEYS[] = {"fieldBlocks", "pageDimensions", "bubbleDimensions", NULL};
    return json_object_get(json, VERSION_KEY) == NULL &&
           (first_key_of(json, KEYS) != NULL || version_1_key(json) != NULL);
}

/* The daemon keeps a layout's pictures in one folder with it. */
static bool read_marker(const struct object *settings, struct layout *layout)
{
    const char *path = json_string_value(object_get(settings, "relativePath"));
    if (path == NULL) {
        return object_expected(settings, "relativePath", "the name of the marker's picture");
    }
    for (const char *slash = NULL; (slash = strpbrk(path, "/\\")) != NULL;) {
        path = slash + 1;
    }
    json_t *name = json_string(path);
    bool is_read = object_file_name(settings, "relativePath", name, &layout->marker_file);
    json_decref(name);
    return is_read;
}

static bool read_preprocessor(const struct object *step, struct layout *layout)
{
    const char *name = NULL;
    if (!object_text(step, "name", object_get(step, "name"), &name)) {
        return false;
    }
    const struct preprocessor *known = PREPROCESSORS;
    while (strcmp(known->name, name) != 0) {
        if (++known == PREPROCESSORS + COUNT_OF(PREPROCESSORS)) {
            return error_status(step->error, GRADERD_BAD_OPTIONS,
                                "the preprocessor \"%s\" is not supported; measure the template "
                                "from the page, with CropPage, or from markers, with CropOnMarkers",
                                name);
        }
    }
    struct object settings = {object_get(step, "options"), arena_format(step->arena, "%s: ", name),
                              step->arena, step->error};
    if (settings.json != NULL && !json_is_object(settings.json)) {
        return object_expected(step, "options", "an object: {...}");
    }
    /* Each crop works on what the one before it left, so the last is what places are taken from. */
    if (known->anchor != ANCHOR_NONE) {
        layout->anchor = known->anchor;
        layout->marker_file = NULL;
    }
    return object_has_only(&settings, known->settings) &&
           (known->anchor != ANCHOR_MARKERS || read_marker(&settings, layout));
}

static bool read_preprocessors(const struct object *top, struct layout *layout)
{
    const json_t *list = object_get(top, "preProcessors");
    layout->anchor = ANCHOR_PICTURE;
    if (list != NULL && !json_is_array(list)) {
        return object_expected(top, "preProcessors", "a list");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct object step = {json_array_get(list, i),
                              arena_format(top->arena, "preprocessor %zu: ", i + 1), top->arena,
                              top->error};
        if (!read_preprocessor(&step, layout)) {
            return false;
        }
    }
    return true;
}

/* A switch or a number only tunes the reading. More than that might say where the boxes are. */
static bool check_old_options(const struct object *top)
{
    json_t *options = object_get(top, "options");
    if (options != NULL && !json_is_object(options)) {
        return object_expected(top, "options", "an object: {...}");
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (options, key, value) {
        if (!json_is_boolean(value) && !json_is_number(value)) {
            return object_refuse(top, "options", "has \"%s\", which is not supported",
                                 object_shown(key));
        }
    }
    return true;
}

static bool check_keys(const struct object *top)
{
    static const char *const KEYS[] = {"pageDimensions", "bubbleDimensions", "preProcessors",
                                       "fieldBlocks",    "customLabels",     "outputColumns",
                                       "emptyValue",     "options",          NULL};
    const char *old = version_1_key(top->json);
    if (old != NULL) {
        return object_refuse(top, old,
                             "belongs to OMRChecker's version 1 format, which is not supported; "
                             "rewrite the template with \"pageDimensions\" and \"fieldBlocks\"");
    }
    return object_has_only(top, KEYS) && check_old_options(top);
}

bool template_parse(const struct object *top, struct layout *layout)
{
    layout->name = "template";
    struct template_blocks blocks = {.numbers = json_object()};
    bool is_read = check_keys(top) && read_preprocessors(top, layout) &&
                   object_point(top, "pageDimensions", "[width, height]", &layout->page) &&
                   layout_check_page(layout->page, "pageDimensions", top->error) &&
                   template_blocks_read(top, layout->page, &blocks) &&
                   template_columns_read(top, &blocks) &&
                   template_blocks_finish(top, &blocks, layout);
    json_decref(blocks.numbers);
    return is_read;
}
