#include "locate/digit_grid.h"

#include "base/statistics.h"
#include "layout/labels.h"
#include "numbers/digits.h"

#include <string.h>

enum {
    SIDE = 28,          /* samples across a box */
    MOST_AVERAGED = 12, /* boxes */
    LEAST_AGREEING = 5, /* digits */
    SHORTEST_STUDENT = 3,
    MOST_VERSIONS = 8
};

static const float INSIDE = 0.8F; /* of the way to a box's outline */

enum start {
    START_UNKNOWN,
    START_AT_0,
    START_AT_1
};

static enum start start_beside(struct column *column)
{
    struct sequence *numbers = &column->numbers;
    if (numbers->count != DIGIT_COUNT || numbers->step != 1) {
        return START_UNKNOWN;
    }
    if (numbers->first == 0) {
        return START_AT_0;
    }
    return numbers->first == 1 && sequence_read(numbers, DIGIT_COUNT - 1) == 0 ? START_AT_1
                                                                               : START_UNKNOWN;
}

bool digit_grid_is_counted_beside(struct column *column)
{
    return start_beside(column) != START_UNKNOWN;
}

/* What is printed in the boxes of one digit. Their median has no marks, and less grain. */
static int read_inside(const struct reading_desk *desk, const struct column *column, bool runs_down,
                       size_t digit)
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
            greys[i] = image_sample(desk->legends.image, frame_at(&boxes[i], place.x, place.y));
        }
        pixels[at] = radius < INSIDE ? (uint8_t)median(greys, count) : IMAGE_WHITE;
    }
    struct legends inside = {&(struct image){SIDE, SIDE, pixels}, desk->legends.budget};
    float half = SIDE / 2.0F;
    return legend_read(&inside, (struct frame){{half, half}, {half, 0}, {0, half}});
}

static enum start start_inside(const struct reading_desk *desk, const struct column *column,
                               bool runs_down)
{
    int from_0 = 0;
    int from_1 = 0;
    for (int digit = 0; digit < DIGIT_COUNT && from_0 < LEAST_AGREEING && from_1 < LEAST_AGREEING;
         digit++) {
        int number = read_inside(desk, column, runs_down, (size_t)digit);
        from_0 += number == digit;
        from_1 += number == (digit + 1) % DIGIT_COUNT;
    }
    if (from_0 >= LEAST_AGREEING - 1 && from_1 <= 1) {
        return START_AT_0;
    }
    return from_1 >= LEAST_AGREEING - 1 && from_0 <= 1 ? START_AT_1 : START_UNKNOWN;
}

static bool make_field(const struct reading_desk *desk, struct column *column)
{
    struct block *block = &column->block;
    if (block->group_count == 1 && block->option_count <= MOST_VERSIONS) {
        block->role = ROLE_FIELD;
        block->labels = LETTER_LABELS;
        return true;
    }
    enum start start = start_beside(column);
    if (start == START_UNKNOWN && block->group_count == DIGIT_COUNT) {
        start = start_inside(desk, column, true);
    }
    if (start != START_UNKNOWN) {
        struct block rows = *block;
        block->group_count = rows.option_count;
        block->option_count = rows.group_count;
        block->group_step = rows.option_step;
        block->option_step = rows.group_step;
    } else if (block->option_count == DIGIT_COUNT && block->group_count > 1) {
        start = start_inside(desk, column, false);
    }
    if (start != START_UNKNOWN) {
        block->role = ROLE_FIELD;
        block->labels = start == START_AT_0
                            ? DIGIT_LABELS
                            : labels_spelled("1234567890", &block->option_count, desk->arena);
    }
    return start != START_UNKNOWN;
}

void digit_grids_name(const struct reading_desk *desk, struct column *columns, size_t count)
{
    struct block *student = NULL;
    size_t found = 0;
    for (struct column *each = columns; each < columns + count; each++) {
        struct block *block = &each->block;
        if (block->role != ROLE_UNUSED || !make_field(desk, each)) {
            continue;
        }
        block->names = labels_repeated(arena_format(desk->arena, FIELD_SPARE "%zu", ++found),
                                       block->group_count, desk->arena);
        bool is_likelier = student == NULL || block->group_count > student->group_count ||
                           (block->group_count == student->group_count &&
                            block->origin.y < student->origin.y - block->size.y);
        student = block->group_count >= SHORTEST_STUDENT && is_likelier ? block : student;
    }
    if (student != NULL) {
        student->names = labels_repeated(FIELD_STUDENT, student->group_count, desk->arena);
    }
}
