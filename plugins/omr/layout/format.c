/* Jansson can't lay out a line per block, or write each float as briefly as it allows. */
#include "layout/file.h"

#include "layout/syntax.h"
#include "lib/buffer.h"

#include <ctype.h>
#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int append(const char *data, size_t length, void *out)
{
    buffer_append(out, data, length);
    return 0;
}

static void put_text(struct buffer *out, const char *text)
{
    json_t *string = json_string(text);
    (void)json_dump_callback(string, append, out, JSON_ENCODE_ANY);
    json_decref(string);
}

static void put_list(struct buffer *out, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s", i == 0 ? "[" : ", ");
        put_text(out, texts[i]);
    }
    buffer_printf(out, "]");
}

static void put_numbers(struct buffer *out, const char *key, const float *numbers, size_t count)
{
    buffer_printf(out, "\"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        char text[32];
        int digits = FLT_DIG;
        do {
            (void)snprintf(text, sizeof text, "%.*g", digits, (double)numbers[i]);
        } while ((float)strtod(text, NULL) != numbers[i] && ++digits <= FLT_DECIMAL_DIG);
        buffer_printf(out, "%s%s", text, i + 1 < count ? ", " : "]");
    }
}

static void put_point(struct buffer *out, const char *key, struct point point)
{
    put_numbers(out, key, (float[]){point.x, point.y}, 2);
}

/* Whether the names are q7, q8 and so on. */
static bool is_range(const struct block *block, size_t *first)
{
    *first = block->names[0][0] == 'q' ? strtoul(block->names[0] + 1, NULL, 10) : 0;
    for (size_t i = 0; i < block->group_count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "q%zu", *first + i);
        if (*first + i > HIGHEST_QUESTION_NUMBER || strcmp(name, block->names[i]) != 0) {
            return false;
        }
    }
    return true;
}

static void put_questions(struct buffer *out, const struct block *block, json_t *seen)
{
    size_t first = 0;
    buffer_printf(out, "\"questions\": ");
    if (!is_range(block, &first)) {
        put_list(out, block->names, block->group_count);
    } else if (block->group_count == 1) {
        buffer_printf(out, "\"%zu\"", first);
    } else {
        buffer_printf(out, "\"%zu-%zu\"", first, first + block->group_count - 1);
    }
    size_t earlier = json_object_size(seen);
    for (size_t i = 0; i < block->group_count; i++) {
        json_object_set_new(seen, block->names[i], json_true());
    }
    if (json_object_size(seen) < earlier + block->group_count) {
        buffer_printf(out, ", \"joined\": true");
    }
}

static void put_field(struct buffer *out, const struct block *block)
{
    buffer_printf(out, "\"field\": ");
    for (size_t i = 1; i < block->group_count; i++) {
        if (strcmp(block->names[i], block->names[0]) != 0) {
            put_list(out, block->names, block->group_count);
            return;
        }
    }
    put_text(out, block->names[0]);
    buffer_printf(out, ", \"length\": %zu", block->group_count);
}

static void put_labels(struct buffer *out, const struct block *block)
{
    bool can_spell =
        block->role != ROLE_QUESTIONS || (block->option_count >= FEWEST_SPELLED_OPTIONS &&
                                          block->option_count <= MOST_SPELLED_OPTIONS);
    for (size_t i = 0; i < block->option_count; i++) {
        can_spell &= isalnum((unsigned char)block->labels[i][0]) && block->labels[i][1] == '\0';
    }
    buffer_printf(out, ", \"options\": ");
    if (!can_spell) {
        put_list(out, block->labels, block->option_count);
        return;
    }
    buffer_printf(out, "\"");
    for (size_t i = 0; i < block->option_count; i++) {
        buffer_printf(out, "%s", block->labels[i]);
    }
    buffer_printf(out, "\"");
}

static void put_order(struct buffer *out, const struct block *block)
{
    bool counts_up = true;
    for (size_t i = 0; i < block->group_count; i++) {
        counts_up &= block->ranks[i] == block->ranks[0] + i;
    }
    buffer_printf(out, ", \"order\": %s%zu", counts_up ? "" : "[", block->ranks[0]);
    for (size_t i = 1; !counts_up && i < block->group_count; i++) {
        buffer_printf(out, ", %zu%s", block->ranks[i], i + 1 < block->group_count ? "" : "]");
    }
}

static void put_block(struct buffer *out, const struct block *block, json_t *seen)
{
    switch (block->role) {
    case ROLE_QUESTIONS:
        put_questions(out, block, seen);
        put_labels(out, block);
        break;
    case ROLE_FIELD:
        put_field(out, block);
        put_labels(out, block);
        break;
    case ROLE_UNUSED:
        buffer_printf(out, "\"unused\": %zu, \"options\": %zu", block->group_count,
                      block->option_count);
        break;
    }
    if (block->ranks != NULL) {
        put_order(out, block);
    }
    static const char *const KEYS[] = {"origin", "option_step", "step", "size"};
    const struct point points[] = {block->origin, block->option_step, block->group_step,
                                   block->size};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        buffer_printf(out, ", ");
        put_point(out, KEYS[i], points[i]);
    }
    buffer_printf(out, ", \"shape\": \"%s\"",
                  block->shape == SHAPE_RECTANGLE ? "rectangle" : "ellipse");
}

static void put_imprint(struct buffer *out, const struct imprint *imprint)
{
    buffer_printf(out, ",\n  \"imprint\": [");
    for (size_t row = 0; row < IMPRINT_ROWS; row++) {
        buffer_printf(out, "%s\n    \"", row > 0 ? "," : "");
        for (size_t column = 0; column < IMPRINT_COLUMNS; column++) {
            buffer_printf(out, "%x", imprint->ink[row][column]);
        }
        buffer_printf(out, "\"");
    }
    buffer_printf(out, "\n  ]");
}

static void put_layout(struct buffer *out, const struct layout *layout)
{
    buffer_printf(out, "{\n  \"" VERSION_KEY "\": %d,\n  \"name\": ", LAYOUT_FILE_VERSION);
    put_text(out, layout->name);
    buffer_printf(out, ",\n  ");
    put_point(out, "page", layout->page);
    if (layout->anchor != ANCHOR_NONE) {
        buffer_printf(out, ",\n  \"anchor\": \"%s\"", ANCHOR_NAMES[layout->anchor]);
    }
    if (layout->is_proposal) {
        buffer_printf(out, ",\n  \"proposal\": \"%s\"",
                      layout->warrant == WARRANT_PRINT ? PROPOSAL_BORNE_OUT : PROPOSAL_UNSURE);
    }
    if (layout->marker_file != NULL) {
        buffer_printf(out, ",\n  \"marker\": ");
        put_text(out, layout->marker_file);
    }
    if (layout_has_name_area(layout)) {
        struct area area = layout->name_area;
        buffer_printf(out, ",\n  ");
        put_numbers(out, "name_area", (float[]){area.low.x, area.low.y, area.high.x, area.high.y},
                    4);
    }
    buffer_printf(out, ",\n  \"blocks\": [");
    json_t *seen = json_object();
    for (size_t i = 0; i < layout->block_count; i++) {
        buffer_printf(out, "%s\n    {", i > 0 ? "," : "");
        put_block(out, &layout->blocks[i], seen);
        buffer_printf(out, "}");
    }
    json_decref(seen);
    buffer_printf(out, "\n  ]");
    if (layout->imprint != NULL) {
        put_imprint(out, layout->imprint);
    }
    buffer_printf(out, "\n}\n");
}

const char *layout_format(const struct layout *layout, struct arena *arena)
{
    struct buffer text = {0};
    put_layout(&text, layout);
    const char *copy = arena_copy(arena, text.data, text.length);
    buffer_free(&text);
    return copy;
}
