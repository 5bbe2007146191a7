#include "layout/parse_block.h"

#include "layout/check.h"
#include "layout/labels.h"
#include "layout/syntax.h"

#include <stdlib.h>
#include <string.h>

static size_t take_number(const char **text)
{
    char *end = NULL;
    *text += strspn(*text, " ");
    size_t number = **text >= '0' && **text <= '9' ? strtoul(*text, &end, 10) : SIZE_MAX;
    *text = end != NULL ? end + strspn(end, " ") : *text;
    return number;
}

static bool read_questions(const struct object *object, struct block *block)
{
    const json_t *value = object_get(object, "questions");
    if (json_is_array(value)) {
        block->names = object_texts(object, "questions", LAYOUT_BOX_LIMIT, &block->group_count);
        return block->names != NULL;
    }
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    size_t first = take_number(&text);
    size_t last = first;
    if (*text == '-') {
        text++;
        last = take_number(&text);
    }
    if (*text != '\0' || last < first || last > HIGHEST_QUESTION_NUMBER) {
        return object_expected(object, "questions",
                               "a rising range such as \"1-15\", or a list of ids");
    }
    block->group_count = last - first + 1;
    if (block->group_count > LAYOUT_BOX_LIMIT) {
        return object_refuse(object, "questions", "passes the limit of %d boxes", LAYOUT_BOX_LIMIT);
    }
    block->names = labels_numbered("q", first, block->group_count, object->arena);
    return true;
}

static bool check_repeats(const struct object *object, json_t *seen, const struct block *block)
{
    const json_t *joined = object_get(object, "joined");
    if (joined != NULL && !json_is_boolean(joined)) {
        return object_expected(object, "joined", "true or false");
    }
    for (size_t i = 0; i < block->group_count; i++) {
        if (json_object_get(seen, block->names[i]) != NULL && !json_is_true(joined)) {
            return object_refuse(
                object, "questions",
                "repeats %s; if both are parts of one answer, add \"joined\": true",
                block->names[i]);
        }
        json_object_set_new(seen, block->names[i], json_true());
    }
    return true;
}

static bool read_field(const struct object *object, struct block *block)
{
    const json_t *value = object_get(object, "field");
    bool has_length = object_get(object, "length") != NULL;
    if (json_is_array(value)) {
        if (has_length) {
            return object_refuse(object, "length", "doesn't go with a list of fields");
        }
        block->names = object_texts(object, "field", LAYOUT_BOX_LIMIT, &block->group_count);
        return block->names != NULL;
    }
    const char *name = NULL;
    block->group_count = 1;
    if (!object_text(object, "field", value, &name) ||
        (has_length && !object_count(object, "length", LAYOUT_BOX_LIMIT, &block->group_count))) {
        return false;
    }
    block->names = labels_repeated(name, block->group_count, object->arena);
    return true;
}

static bool read_groups(const struct object *object, json_t *seen, struct block *block)
{
    static const char *const KEYS[] = {"questions", "field",  "unused",      "length", "joined",
                                       "options",   "origin", "option_step", "step",   "size",
                                       "shape",     "order",  NULL};
    bool is_questions = object_get(object, "questions") != NULL;
    bool is_field = object_get(object, "field") != NULL;
    bool is_unused = object_get(object, "unused") != NULL;
    if (!object_has_only(object, KEYS)) {
        return false;
    }
    if (is_questions + is_field + is_unused != 1) {
        return error_status(object->error, GRADERD_BAD_OPTIONS,
                            "%sit must have exactly one of \"questions\", \"field\" and \"unused\"",
                            object->where);
    }
    if (!is_field && object_get(object, "length") != NULL) {
        return object_refuse(object, "length", "goes only with \"field\"");
    }
    if (!is_questions && object_get(object, "joined") != NULL) {
        return object_refuse(object, "joined", "goes only with \"questions\"");
    }
    if (is_questions) {
        block->role = ROLE_QUESTIONS;
        return read_questions(object, block) && check_repeats(object, seen, block);
    }
    block->role = is_field ? ROLE_FIELD : ROLE_UNUSED;
    return is_field ? read_field(object, block)
                    : object_count(object, "unused", LAYOUT_BOX_LIMIT, &block->group_count);
}

static bool spell_labels(const struct object *object, const char *text, struct block *block)
{
    if (strpbrk(text, " ,;-") != NULL) {
        return object_refuse(object, "options",
                             "must spell out each option with nothing between, as in \"ABCDE\", "
                             "or be a list");
    }
    block->labels = labels_spelled(text, &block->option_count, object->arena);
    int fewest = block->role == ROLE_QUESTIONS ? FEWEST_SPELLED_OPTIONS : 1;
    int most = block->role == ROLE_QUESTIONS ? MOST_SPELLED_OPTIONS : LAYOUT_OPTION_LIMIT;
    return (block->option_count >= (size_t)fewest && block->option_count <= (size_t)most) ||
           object_refuse(object, "options",
                         "must have %d to %d characters, or be a list of up to %d", fewest, most,
                         LAYOUT_OPTION_LIMIT);
}

static bool count_labels(const struct object *object, struct block *block)
{
    if (!object_count(object, "options", LAYOUT_OPTION_LIMIT, &block->option_count)) {
        return false;
    }
    block->labels = labels_numbered("", 1, block->option_count, object->arena);
    return true;
}

static bool read_labels(const struct object *object, struct block *block)
{
    const json_t *value = object_get(object, "options");
    if (json_is_array(value)) {
        block->labels = object_labels(object, "options", LAYOUT_OPTION_LIMIT, &block->option_count);
        return block->labels != NULL;
    }
    if (json_is_string(value)) {
        const char *text = NULL;
        return object_text(object, "options", value, &text) && spell_labels(object, text, block);
    }
    return block->role == ROLE_UNUSED
               ? count_labels(object, block)
               : object_expected(object, "options", "text such as \"ABCDE\", or a list of labels");
}

static bool check_labels(const struct object *object, const struct block *block)
{
    for (size_t i = 0; i < block->option_count; i++) {
        if (block->labels[i][0] == '\0') {
            return object_refuse(object, "options", "has an empty label");
        }
        for (size_t j = 0; j < i; j++) {
            if (strcmp(block->labels[i], block->labels[j]) == 0) {
                return object_refuse(object, "options", "has \"%s\" twice", block->labels[i]);
            }
        }
    }
    return true;
}

/* A step that is never taken may be left out. */
static bool read_step(const struct object *object, const char *key, size_t count,
                      struct point *step)
{
    return (count == 1 && object_get(object, key) == NULL) ||
           object_point(object, key, "[right, down]", step);
}

static bool read_grid(const struct object *object, struct block *block)
{
    if (!object_point(object, "origin", "[x, y]", &block->origin) ||
        !object_point(object, "size", "[width, height]", &block->size) ||
        !read_step(object, "option_step", block->option_count, &block->option_step) ||
        !read_step(object, "step", block->group_count, &block->group_step)) {
        return false;
    }
    /* The fit is checked against the places beside a block, so even these need a direction. */
    struct point across = {LAYOUT_USUAL_PITCH * block->size.x, 0};
    struct point down = {0, LAYOUT_USUAL_PITCH * block->size.y};
    if (object_get(object, "option_step") == NULL) {
        bool groups_run_across = fabsf(block->group_step.x) > fabsf(block->group_step.y);
        block->option_step = groups_run_across ? down : across;
    }
    if (object_get(object, "step") == NULL) {
        block->group_step = block_runs_down(block) ? across : down;
    }
    return true;
}

static bool read_shape(const struct object *object, struct block *block)
{
    const json_t *value = object_get(object, "shape");
    const char *shape = json_is_string(value) ? json_string_value(value) : "";
    block->shape = strcmp(shape, "rectangle") == 0 ? SHAPE_RECTANGLE : SHAPE_ELLIPSE;
    return value == NULL || block->shape == SHAPE_RECTANGLE || strcmp(shape, "ellipse") == 0 ||
           object_expected(object, "shape", "\"ellipse\" or \"rectangle\"");
}

static bool read_order(const struct object *object, struct block *block)
{
    const json_t *value = object_get(object, "order");
    if (value == NULL) {
        return true;
    }
    size_t *ranks = ARENA_NEW(object->arena, size_t, block->group_count);
    bool is_list = json_array_size(value) == block->group_count;
    for (size_t i = 0; i < block->group_count; i++) {
        double rank = is_list ? json_number_value(json_array_get(value, i))
                              : json_number_value(value) + (double)i;
        if (rank < 1 || rank > HIGHEST_QUESTION_NUMBER || rank != floor(rank)) {
            return object_refuse(
                object, "order",
                "must be a whole number from 1 to %d, or a list with one per group",
                HIGHEST_QUESTION_NUMBER);
        }
        ranks[i] = (size_t)rank;
    }
    block->ranks = ranks;
    return true;
}

bool block_parse(const struct object *object, enum anchor anchor, json_t *seen, struct block *block)
{
    *block = (struct block){0};
    if (!json_is_object(object->json)) {
        return error_status(object->error, GRADERD_BAD_OPTIONS, "%sit must be an object: {...}",
                            object->where);
    }
    return read_groups(object, seen, block) && read_labels(object, block) &&
           (anchor != ANCHOR_NONE || check_labels(object, block)) && read_grid(object, block) &&
           read_shape(object, block) && read_order(object, block);
}
