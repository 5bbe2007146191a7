#include "layout/file.h"

#include "layout/check.h"
#include "layout/json.h"
#include "layout/parse_block.h"
#include "layout/syntax.h"
#include "layout/template.h"

#include <ctype.h>
#include <string.h>

static bool check_version(const struct object *top)
{
    const json_t *version = object_get(top, VERSION_KEY);
    if (version == NULL) {
        return error_status(top->error, GRADERD_BAD_OPTIONS,
                            "this is not a layout file: it has no \"" VERSION_KEY "\" key");
    }
    if (json_number_value(version) > LAYOUT_FILE_VERSION) {
        return object_refuse(top, VERSION_KEY,
                             "is %g, but this graderd reads only version %d; upgrade graderd",
                             json_number_value(version), LAYOUT_FILE_VERSION);
    }
    return json_number_value(version) == LAYOUT_FILE_VERSION ||
           object_refuse(top, VERSION_KEY, "must be the number %d", LAYOUT_FILE_VERSION);
}

static bool read_name(const struct object *top, struct layout *layout)
{
    const json_t *name = object_get(top, "name");
    layout->name = "custom";
    return name == NULL || object_text(top, "name", name, &layout->name);
}

static bool read_blocks(const struct object *top, struct layout *layout)
{
    const json_t *list = object_get(top, "blocks");
    layout->block_count = json_array_size(list);
    if (layout->block_count == 0 || layout->block_count > LAYOUT_BLOCK_LIMIT) {
        return object_expected(top, "blocks",
                               arena_format(top->arena, "a list of 1 to %d", LAYOUT_BLOCK_LIMIT));
    }
    struct block *blocks = ARENA_NEW(top->arena, struct block, layout->block_count);
    layout->blocks = blocks;
    json_t *seen = json_object();
    bool is_read = true;
    /* Past the limit, which layout_check reports, the rest could only cost memory. */
    for (size_t i = 0, boxes = 0; is_read && i < layout->block_count && boxes <= LAYOUT_BOX_LIMIT;
         i++) {
        struct object object = {json_array_get(list, i),
                                arena_format(top->arena, "block %zu: ", i + 1), top->arena,
                                top->error};
        is_read = block_parse(&object, layout->anchor, seen, &blocks[i]);
        boxes += block_box_count(&blocks[i]);
    }
    json_decref(seen);
    return is_read;
}

static bool read_name_area(const struct object *top, struct layout *layout)
{
    float sides[4] = {0};
    if (object_get(top, "name_area") == NULL) {
        return true;
    }
    if (!object_numbers(top, "name_area", "[left, top, right, bottom]", sides, COUNT_OF(sides))) {
        return false;
    }
    layout->name_area = (struct area){{sides[0], sides[1]}, {sides[2], sides[3]}};
    return (sides[2] > sides[0] && sides[3] > sides[1]) ||
           object_refuse(top, "name_area", "is empty; it must be [left, top, right, bottom]");
}

static bool read_imprint(const struct object *top, struct layout *layout)
{
    const json_t *rows = object_get(top, "imprint");
    if (rows == NULL) {
        return true;
    }
    struct imprint *imprint = ARENA_NEW(top->arena, struct imprint, 1);
    for (size_t row = 0; row < IMPRINT_ROWS; row++) {
        const json_t *line = json_array_get(rows, row);
        const char *digits = json_string_value(line);
        if (json_array_size(rows) != IMPRINT_ROWS || json_string_length(line) != IMPRINT_COLUMNS ||
            strspn(digits, "0123456789abcdefABCDEF") != IMPRINT_COLUMNS) {
            return object_refuse(top, "imprint", "must be %d rows of %d hexadecimal digits",
                                 IMPRINT_ROWS, IMPRINT_COLUMNS);
        }
        for (size_t column = 0; column < IMPRINT_COLUMNS; column++) {
            int digit = tolower((unsigned char)digits[column]);
            imprint->ink[row][column] = (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
        }
    }
    layout->imprint = imprint;
    return true;
}

static bool read_anchor(const struct object *top, struct layout *layout)
{
    const json_t *value = object_get(top, "anchor");
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    size_t anchor = ANCHOR_NONE;
    while (value != NULL && strcmp(name, ANCHOR_NAMES[anchor]) != 0) {
        if (++anchor == COUNT_OF(ANCHOR_NAMES)) {
            return object_expected(top, "anchor", "\"none\", \"picture\", \"page\" or \"markers\"");
        }
    }
    layout->anchor = (enum anchor)anchor;
    const json_t *marker = object_get(top, "marker");
    if ((marker != NULL) != (anchor == ANCHOR_MARKERS)) {
        return object_refuse(top, "marker", "and \"anchor\": \"markers\" need each other");
    }
    return marker == NULL || object_file_name(top, "marker", marker, &layout->marker_file);
}

static bool read_proposal(const struct object *top, struct layout *layout)
{
    const json_t *value = object_get(top, "proposal");
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    layout->is_proposal = value != NULL;
    layout->warrant = value == NULL                           ? WARRANT_PERSON
                      : strcmp(name, PROPOSAL_BORNE_OUT) == 0 ? WARRANT_PRINT
                                                              : WARRANT_NONE;
    return layout->warrant != WARRANT_NONE || strcmp(name, PROPOSAL_UNSURE) == 0 ||
           object_expected(top, "proposal",
                           "\"" PROPOSAL_BORNE_OUT "\" or \"" PROPOSAL_UNSURE "\"");
}

static bool read_own_format(const struct object *top, struct layout *layout)
{
    static const char *const KEYS[] = {VERSION_KEY, "name",   "page",   "blocks",   "name_area",
                                       "imprint",   "anchor", "marker", "proposal", NULL};
    return check_version(top) && object_has_only(top, KEYS) && read_name(top, layout) &&
           object_point(top, "page", "[width, height]", &layout->page) &&
           read_anchor(top, layout) && read_blocks(top, layout) && read_name_area(top, layout) &&
           read_imprint(top, layout) && read_proposal(top, layout);
}

const struct layout *layout_parse(struct graderd_bytes file, struct arena *arena,
                                  struct error *error)
{
    struct object top = {layout_json_load(file, template_is_meant, error), "", arena, error};
    if (top.json == NULL) {
        return NULL;
    }
    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    bool is_read =
        template_is_meant(top.json) ? template_parse(&top, layout) : read_own_format(&top, layout);
    json_decref(top.json);
    return is_read && layout_check(layout, error) ? layout : NULL;
}
