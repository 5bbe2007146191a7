#include "locate/digit_grid.h"

#include "base/statistics.h"
#include "layout/labels.h"

#include <string.h>

enum {
    SIDE = 28,          /* samples across a box */
    MOST_AVERAGED = 12, /* boxes */
    FEWEST_DIGITS = 5,  /* to choose among */
    SHORTEST_STUDENT = 3,
    USUAL_STUDENT = 5,
    MOST_VERSIONS = 8
};

static const float INSIDE = 0.8F; /* of the way to a box's outline */

/* The digits of a grid's lines, in order; or NULL. */
static const char *digits_of(const struct sequence *numbers)
{
    if (numbers->step != 1 || numbers->first < 0 || numbers->first > 1 ||
        numbers->count > DIGIT_COUNT) {
        return NULL;
    }
    int last = DIGIT_COUNT - 1;
    bool has_ten = numbers->first + numbers->count > DIGIT_COUNT &&
                   sequence_evidence_at(numbers, last, 0) <=
                       greater(0, sequence_evidence_at(numbers, last, DIGIT_COUNT));
    return has_ten ? NULL : &"01234567890"[numbers->first];
}

bool digit_grid_is_counted_beside(const struct column *column)
{
    return column->numbers.count == DIGIT_COUNT && digits_of(&column->numbers) != NULL;
}

/* What is printed in the boxes of one digit. Their median has no marks, and less grain. */
static void read_inside(const struct reading_desk *desk, const struct column *column,
                        bool runs_down, size_t digit, struct legend *legend)
{
    const struct block *block = &column->block;
    size_t count = runs_down ? block->option_count : block->group_count;
    count = count < MOST_AVERAGED ? count : MOST_AVERAGED;
    uint8_t pixels[SIDE * SIDE];
    struct frame boxes[MOST_AVERAGED];
    for (size_t i = 0; i < count; i++) {
        const struct sighting *cell = stance_cell(column->grid, desk->stance->turns,
                                                  runs_down ? digit : i, runs_down ? i : digit);
        boxes[i] = stance_frame(desk->stance, block, cell->centre);
    }
    float stretch = block->size.y / block->size.x;
    for (int at = 0; at < SIDE * SIDE; at++) {
        int row = at / SIDE;
        struct point place = {((float)(2 * (at % SIDE) + 1) / SIDE - 1) * stretch,
                              (float)(2 * row + 1) / SIDE - 1};
        float radius = block->shape == SHAPE_ELLIPSE ? point_length(place)
                                                     : greater(fabsf(place.x), fabsf(place.y));
        float greys[MOST_AVERAGED];
        for (size_t i = 0; radius < INSIDE && i < count; i++) {
            greys[i] = image_sample(desk->image, frame_at(&boxes[i], place.x, place.y));
        }
        pixels[at] = radius < INSIDE ? (uint8_t)median(greys, count) : IMAGE_WHITE;
    }
    float half = SIDE / 2.0F;
    legend_read(&(struct image){SIDE, SIDE, pixels},
                (struct frame){{half, half}, {half, 0}, {0, half}}, legend);
}

static const char *digits_inside(const struct reading_desk *desk, const struct column *column,
                                 bool runs_down)
{
    struct legend *legends[DIGIT_COUNT];
    size_t count = runs_down ? column->block.group_count : column->block.option_count;
    for (size_t digit = 0; digit < count; digit++) {
        legends[digit] = arena_raw(desk->arena, 1, sizeof(struct legend));
        read_inside(desk, column, runs_down, digit, legends[digit]);
    }
    struct sequence digits = {.legends = legends, .count = (int)count};
    sequence_fit(&digits);
    return digits_of(&digits);
}

/* A line of text can pass for boxes, but its pieces don't have their size. */
static bool is_row_of_boxes(const struct grid *grid)
{
    struct size_range sizes =
        size_range_around(grid->specimen.patch->size, BLOB_PRINTED_SHARE, BLOB_PRINTED_SHARE);
    int odd = 0;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        odd += grid->cells[i].blob == NULL || !size_range_has(&sizes, grid->cells[i].blob->size);
    }
    return odd <= 1;
}

static bool make_field(const struct reading_desk *desk, struct column *column, size_t fewest_digits)
{
    struct block *block = &column->block;
    if (block->group_count == 1 && block->option_count <= MOST_VERSIONS &&
        is_row_of_boxes(column->grid)) {
        block->role = ROLE_FIELD;
        block->labels = LETTER_LABELS;
        return true;
    }
    const char *digits = digit_grid_is_counted_beside(column) ? digits_of(&column->numbers) : NULL;
    if (digits == NULL && block->group_count >= fewest_digits &&
        block->group_count <= DIGIT_COUNT) {
        digits = digits_inside(desk, column, true);
    }
    if (digits != NULL) {
        struct block rows = *block;
        block->group_count = rows.option_count;
        block->option_count = rows.group_count;
        block->group_step = rows.option_step;
        block->option_step = rows.group_step;
    } else if (block->option_count == DIGIT_COUNT && block->group_count > 1) {
        digits = digits_inside(desk, column, false);
    }
    if (digits != NULL) {
        block->role = ROLE_FIELD;
        block->labels = labels_spelled(arena_copy(desk->arena, digits, block->option_count),
                                       &block->option_count, desk->arena);
    }
    return digits != NULL;
}

/* To be the student's: the first from the top that is long enough, or else the longest. */
static bool is_likelier(const struct block *one, const struct block *other)
{
    if (other == NULL ||
        (one->group_count != other->group_count &&
         (one->group_count < USUAL_STUDENT || other->group_count < USUAL_STUDENT))) {
        return other == NULL || one->group_count > other->group_count;
    }
    return one->origin.y < other->origin.y - one->size.y;
}

void digit_grids_name(const struct reading_desk *desk, struct column *columns, size_t count)
{
    struct block *student = NULL;
    size_t found = 0;
    /* Beside a grid of ten, a shorter one is a piece of something. */
    size_t fewest_digits = FEWEST_DIGITS;
    for (const struct column *each = columns; each < columns + count; each++) {
        fewest_digits = each->block.role == ROLE_UNUSED && each->block.group_count == DIGIT_COUNT &&
                                each->block.option_count >= SHORTEST_STUDENT
                            ? DIGIT_COUNT
                            : fewest_digits;
    }
    for (struct column *each = columns; each < columns + count; each++) {
        struct block *block = &each->block;
        if (block->role != ROLE_UNUSED || !make_field(desk, each, fewest_digits)) {
            continue;
        }
        block->names = labels_repeated(arena_format(desk->arena, FIELD_SPARE "%zu", ++found),
                                       block->group_count, desk->arena);
        student =
            block->group_count >= SHORTEST_STUDENT && is_likelier(block, student) ? block : student;
    }
    if (student != NULL) {
        student->names = labels_repeated(FIELD_STUDENT, student->group_count, desk->arena);
    }
}
