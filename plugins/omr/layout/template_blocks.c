#include "layout/template_blocks.h"

#include "layout/check.h"
#include "layout/labels.h"
#include "layout/syntax.h"

#include <stdlib.h>
#include <string.h>

static const struct field_type {
    const char *name;
    const char *values; /* a character each */
    const char *direction;
} FIELD_TYPES[] = {
    {"QTYPE_INT", DIGITS, "vertical"},        {"QTYPE_INT_FROM_1", "1234567890", "vertical"},
    {"QTYPE_MCQ4", "ABCD", "horizontal"},     {"QTYPE_MCQ5", "ABCDE", "horizontal"},
    {"QTYPE_MCQ4_RTL", "DCBA", "horizontal"}, {"QTYPE_MCQ5_RTL", "EDCBA", "horizontal"},
};

/* "q1..10", or one label. */
struct range {
    const char *text;
    int prefix_length; /* or -1 for one label */
    size_t first;
    size_t count;
};

static bool read_range(const struct object *object, const char *key, const json_t *item,
                       struct range *range)
{
    *range = (struct range){.prefix_length = -1, .count = 1};
    if (!object_text(object, key, item, &range->text)) {
        return false;
    }
    if (strchr(range->text, '.') == NULL) {
        return true;
    }
    const char *first = range->text + strcspn(range->text, DIGITS ".");
    const char *dots = first + strspn(first, DIGITS);
    const char *last = dots + strspn(dots, ".");
    range->prefix_length = (int)(first - range->text);
    range->first = strtoul(first, NULL, 10);
    size_t end = strtoul(last, NULL, 10);
    range->count = end - range->first + 1;
    bool is_spelled = dots > first && (last - dots == 2 || last - dots == 3) && *last != '\0' &&
                      last[strspn(last, DIGITS)] == '\0';
    return (is_spelled && range->first <= end && end <= HIGHEST_QUESTION_NUMBER) ||
           object_refuse(object, key, "has \"%s\", which is not a rising range such as \"q1..10\"",
                         range->text);
}

bool template_names_read(const struct object *object, const char *key, const char ***names,
                         size_t *count)
{
    const json_t *list = object_get(object, key);
    *count = 0;
    if (!json_is_array(list)) {
        return object_expected(object, key, "a list of labels, such as [\"q1..10\"]");
    }
    struct range *ranges = ARENA_NEW(object->arena, struct range, json_array_size(list));
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_range(object, key, json_array_get(list, i), &ranges[i])) {
            return false;
        }
        total += ranges[i].count;
        if (total > LAYOUT_BOX_LIMIT) {
            return object_refuse(object, key, "passes the limit of %d boxes", LAYOUT_BOX_LIMIT);
        }
    }
    *names = ARENA_NEW(object->arena, const char *, total);
    for (const struct range *range = ranges; *count < total; range++) {
        for (size_t i = 0; i < range->count; i++) {
            (*names)[(*count)++] =
                range->prefix_length < 0
                    ? range->text
                    : arena_format(object->arena, "%.*s%zu", range->prefix_length, range->text,
                                   range->first + i);
        }
    }
    return true;
}

static bool read_type(const struct object *object, struct block *block, const char **direction)
{
    const char *name = NULL;
    if (!object_text(object, "fieldType", object_get(object, "fieldType"), &name)) {
        return false;
    }
    const char *known = "";
    for (const struct field_type *type = FIELD_TYPES; type < FIELD_TYPES + COUNT_OF(FIELD_TYPES);
         type++) {
        if (strcmp(type->name, name) == 0) {
            block->labels = labels_spelled(type->values, &block->option_count, object->arena);
            *direction = type->direction;
            return true;
        }
        known = arena_format(object->arena, "%s%s, ", known, type->name);
    }
    return object_refuse(object, "fieldType",
                         "is %s, which is not supported; use %sor \"bubbleValues\" and "
                         "\"direction\"",
                         name, known);
}

/* A block's own values and direction overrule its type's. */
static bool read_values(const struct object *object, struct block *block, bool *runs_down)
{
    const char *direction = "";
    if (object_get(object, "fieldType") != NULL && !read_type(object, block, &direction)) {
        return false;
    }
    if (object_get(object, "bubbleValues") != NULL) {
        block->labels =
            object_labels(object, "bubbleValues", LAYOUT_OPTION_LIMIT, &block->option_count);
    } else if (block->labels == NULL) {
        object_refuse(object, "fieldType", "is missing, and so is \"bubbleValues\"");
    }
    if (block->labels == NULL) {
        return false;
    }
    const json_t *own = object_get(object, "direction");
    if (own != NULL) {
        direction = json_is_string(own) ? json_string_value(own) : "";
    }
    *runs_down = strcmp(direction, "vertical") == 0;
    return *runs_down || strcmp(direction, "horizontal") == 0 ||
           object_expected(object, "direction", "\"horizontal\" or \"vertical\"");
}

static bool read_size(const struct object *object, struct point *size)
{
    return object_point(object, "bubbleDimensions", "[width, height]", size) &&
           ((size->x > 0 && size->y > 0) ||
            object_refuse(object, "bubbleDimensions", "must be above 0 each way"));
}

/* A gap that is never taken can be anything, and is often 0. It still gives a direction. */
static bool read_step(const struct object *object, const char *key, size_t count, bool runs_down,
                      struct point size, struct point page, struct point *step)
{
    const json_t *value = object_get(object, key);
    float side = greater(page.x, page.y);
    double gap = json_number_value(value);
    if (!json_is_number(value) || gap < 0) {
        return object_expected(object, key, "a number, 0 or more");
    }
    if (count == 1) {
        gap = LAYOUT_USUAL_PITCH * (runs_down ? size.y : size.x);
    } else if (gap < LAYOUT_SMALLEST_BOX * side || gap > side) {
        return object_refuse(object, key, "is %g, which puts %zu boxes %s", gap, count,
                             gap > side ? "off the page" : "in one place");
    }
    *step = runs_down ? (struct point){0, (float)gap} : (struct point){(float)gap, 0};
    return true;
}

static bool read_grid(const struct object *object, struct point page, bool runs_down,
                      struct block *block)
{
    struct point corner;
    if (!object_point(object, "origin", "[x, y]", &corner) ||
        (object_get(object, "bubbleDimensions") != NULL && !read_size(object, &block->size))) {
        return false;
    }
    block->origin = point_step(corner, block->size, 0.5F);
    /* It is only the part of a box that OMRChecker looks at. The page shows the true size. */
    float side = greater(page.x, page.y);
    block->size.x = clamp(block->size.x, LAYOUT_SMALLEST_BOX * side, LAYOUT_LARGEST_BOX * side);
    block->size.y = clamp(block->size.y, LAYOUT_SMALLEST_BOX * side, LAYOUT_LARGEST_BOX * side);
    if (!read_step(object, "bubblesGap", block->option_count, runs_down, block->size, page,
                   &block->option_step) ||
        !read_step(object, "labelsGap", block->group_count, !runs_down, block->size, page,
                   &block->group_step)) {
        return false;
    }
    struct point place = layout_is_on_page(block->origin, page) ? block_last(block) : block->origin;
    return layout_is_on_page(place, page) ||
           object_refuse(object, "origin", "and the gaps put a box at [%g, %g], off the page",
                         (double)place.x, (double)place.y);
}

static bool add_labels(const struct object *object, const struct block *block,
                       const char *const *names, struct template_blocks *blocks)
{
    blocks->box_count += block_box_count(block);
    if (blocks->box_count > LAYOUT_BOX_LIMIT) {
        return object_refuse(object, "fieldLabels", "passes the limit of %d boxes",
                             LAYOUT_BOX_LIMIT);
    }
    for (size_t group = 0; group < block->group_count; group++) {
        if (json_object_get(blocks->numbers, names[group]) != NULL) {
            return object_refuse(object, "fieldLabels",
                                 "repeats %s; to join two groups, list them in \"customLabels\"",
                                 names[group]);
        }
        json_object_set_new(blocks->numbers, names[group], json_integer((json_int_t)blocks->count));
        blocks->labels[blocks->count++] =
            (struct template_label){.name = names[group], .block = block, .group = group};
    }
    return true;
}

static bool read_block(const struct object *object, struct point page, struct point size,
                       struct template_blocks *blocks)
{
    /* OMRChecker's schema lets a block have any other key, and the program passes over it. */
    struct block *block = ARENA_NEW(object->arena, struct block, 1);
    block->size = size;
    const char **names = NULL;
    bool runs_down = false;
    if (!template_names_read(object, "fieldLabels", &names, &block->group_count)) {
        return false;
    }
    return block->group_count == 0 ||
           (read_values(object, block, &runs_down) && read_grid(object, page, runs_down, block) &&
            add_labels(object, block, names, blocks));
}

bool template_blocks_read(const struct object *top, struct point page,
                          struct template_blocks *blocks)
{
    struct point size;
    json_t *all = object_get(top, "fieldBlocks");
    if (!read_size(top, &size)) {
        return false;
    }
    if (!json_is_object(all)) {
        return object_expected(top, "fieldBlocks", "an object with a block under each name");
    }
    blocks->labels = ARENA_NEW(top->arena, struct template_label, LAYOUT_BOX_LIMIT);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (all, name, value) {
        struct object object = {value,
                                arena_format(top->arena, "block \"%s\": ", object_shown(name)),
                                top->arena, top->error};
        if (!read_block(&object, page, size, blocks)) {
            return false;
        }
    }
    return blocks->count > 0 || object_refuse(top, "fieldBlocks", "has no labels");
}

static struct block block_of(const struct template_label *labels, size_t count, bool is_ranked,
                             struct arena *arena)
{
    const char **names = ARENA_NEW(arena, const char *, count);
    size_t *ranks = ARENA_NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = labels[i].answer;
        ranks[i] = labels[i].rank;
    }
    struct block block = *labels->block;
    block.role = labels->role;
    block.origin = block_at(labels->block, (float)labels->group, 0);
    block.group_count = count;
    block.names = names;
    block.ranks = is_ranked ? ranks : NULL;
    return block;
}

/* Questions and fields are reported apart, so only the order among each matters. */
static bool is_in_order(const struct template_blocks *blocks, enum block_role role)
{
    size_t latest = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        if (blocks->labels[i].role == role) {
            if (blocks->labels[i].rank < latest) {
                return false;
            }
            latest = blocks->labels[i].rank;
        }
    }
    return true;
}

bool template_blocks_finish(const struct object *top, const struct template_blocks *blocks,
                            struct layout *layout)
{
    const bool is_ranked[] = {[ROLE_QUESTIONS] = !is_in_order(blocks, ROLE_QUESTIONS),
                              [ROLE_FIELD] = !is_in_order(blocks, ROLE_FIELD)};
    struct block *made = ARENA_NEW(top->arena, struct block, blocks->count);
    const struct template_label *labels = blocks->labels;
    layout->blocks = made;
    for (size_t first = 0, end = 0; first < blocks->count; first = end) {
        while (end < blocks->count && labels[end].block == labels[first].block &&
               labels[end].role == labels[first].role) {
            end++;
        }
        made[layout->block_count++] =
            block_of(labels + first, end - first, is_ranked[labels[first].role], top->arena);
    }
    return layout->block_count <= LAYOUT_BLOCK_LIMIT ||
           object_refuse(top, "fieldBlocks", "passes the limit of %d blocks", LAYOUT_BLOCK_LIMIT);
}
