#include "locate/column.h"

#include "base/warp.h"
#include "layout/labels.h"

enum {
    SETTLING_STEPS = 3, /* each way */
    GUIDING_ROWS = 4
};

/* In box sizes, by which a row may be off its expected place. */
static const float FIRST_REACH = 0.45F;
static const float NEXT_REACH = 0.12F;

static const float CLEARANCE = 1.2F;     /* half widths from a box's centre */
static const float TALLEST_STRIP = 2.4F; /* in box heights */
static const float LEAST_STRIP = 1.15F;
static const float LONGEST_STRIP = 4.5F; /* in its own heights */
static const float STRIP_ABOVE = 0.9F;   /* in pitches */
static const float STRIP_PITCHES = 2;    /* at the least */
static const float CUT_STEP = 2;         /* pixels */

struct frame column_strip(const struct frame *box, float option_pitch, float row_pitch)
{
    float box_height = 2 * point_length(box->down);
    float height = clamp(row_pitch, LEAST_STRIP * box_height, TALLEST_STRIP * box_height);
    float length = clamp(STRIP_PITCHES * option_pitch, LONGEST_STRIP * height, 6 * height);
    struct point right = point_scale(box->right, length / 2 / point_length(box->right));
    return (struct frame){point_subtract(frame_at(box, -CLEARANCE, 0), right), right,
                          point_scale(box->down, height / box_height)};
}

struct frame column_strip_above(const struct frame *box, float option_pitch, float row_pitch)
{
    float height = greater(STRIP_ABOVE * option_pitch, 2 * LEAST_STRIP * point_length(box->right));
    struct point down = point_scale(box->right, height / 2 / point_length(box->right));
    return (struct frame){point_subtract(frame_at(box, -CLEARANCE, 0), down),
                          point_scale(box->down, row_pitch / 2 / point_length(box->down)), down};
}

static struct frame shortened(struct frame strip, float length)
{
    struct point end = frame_at(&strip, 1, 0);
    strip.right = point_scale(strip.right, length / 2 / point_length(strip.right));
    strip.centre = point_subtract(end, strip.right);
    return strip;
}

static struct frame strip_before(const struct reading_desk *desk, const struct column *column,
                                 size_t row)
{
    const struct block *block = &column->block;
    int turns = desk->stance->turns;
    struct point first = stance_cell(column->grid, turns, row, 0)->centre;
    struct point along = point_subtract(
        stance_cell(column->grid, turns, row, block->option_count - 1)->centre, first);
    struct point right = block->option_count > 2
                             ? point_scale(along, 1 / greater(point_length(along), 1))
                             : desk->stance->right;
    struct point fall =
        point_subtract(stance_cell(column->grid, turns, block->group_count - 1, 0)->centre,
                       stance_cell(column->grid, turns, 0, 0)->centre);
    struct point down = block->group_count > 2 ? fall : desk->stance->down;
    struct frame box = {first, point_scale(right, block->size.x / 2),
                        point_scale(down, block->size.y / 2 / greater(point_length(down), 1))};
    return (desk->runs_down ? column_strip_above : column_strip)(
        &box, point_length(block->option_step), point_length(block->group_step));
}

bool column_meets_boxes(const struct grids *grids, struct point place)
{
    bool meets = false;
    for (struct grid *grid = grids->items; !meets && grid < grids->items + grids->count; grid++) {
        meets = grid->rows > 2 && grid->columns > 2 && grids_hold(&(struct grids){grid, 1}, place);
    }
    return meets;
}

/* How far a strip goes before it meets other boxes. What is right beside it is the number's own
 * cell. */
static float room_in(const struct reading_desk *desk, const struct frame *strip, float own_cell)
{
    float length = 2 * point_length(strip->right);
    float room = own_cell;
    while (room < length &&
           !column_meets_boxes(desk->grids, frame_at(strip, 1 - 2 * room / length, 0))) {
        room += CUT_STEP;
    }
    return lesser(room + CUT_STEP, length);
}

struct column column_of(const struct reading_desk *desk, const struct grid *grid)
{
    struct column column = {grid, stance_block(grid, desk->stance), {0}};
    size_t rows = column.block.group_count;
    struct frame *strips = ARENA_NEW(desk->arena, struct frame, rows);
    struct frame middle = strip_before(desk, &column, rows / 2);
    float room = room_in(desk, &middle, point_length(column.block.option_step));
    for (size_t row = 0; row < rows; row++) {
        strips[row] = strip_before(desk, &column, row);
        strips[row] = desk->runs_down ? strips[row] : shortened(strips[row], room);
    }
    column.numbers = sequence_over(desk->image, strips, (int)rows, desk->arena);
    return column;
}

static int count_rays(const struct specimen *specimen, const struct sighting *cells, size_t count,
                      struct point offset)
{
    int rays = 0;
    for (size_t i = 0; i < count; i++) {
        struct frame box = {point_add(cells[i].centre, offset), specimen->frame.right,
                            specimen->frame.down};
        rays += outline_rays(specimen->survey->image, &box, &specimen->outline, 0);
    }
    return rays;
}

/* The offset near `offset` at which these boxes' outlines show best. */
static struct point settle(const struct specimen *specimen, const struct sighting *cells,
                           size_t count, struct point offset, float reach)
{
    struct point best = offset;
    float most = -1;
    for (int y = -SETTLING_STEPS; y <= SETTLING_STEPS; y++) {
        for (int x = -SETTLING_STEPS; x <= SETTLING_STEPS; x++) {
            struct point step = {(float)x / SETTLING_STEPS, (float)y / SETTLING_STEPS};
            float merit =
                (float)count_rays(specimen, cells, count, point_step(offset, step, reach)) -
                point_length(step);
            best = merit > most ? point_step(offset, step, reach) : best;
            most = greater(most, merit);
        }
    }
    return best;
}

/* A cell beyond the grid. In perspective, the rows nearest to it tell best where it is. */
static struct sighting look_beyond(const struct reading_desk *desk, const struct column *column,
                                   int row, int option)
{
    const struct block *block = &column->block;
    const struct stance *stance = desk->stance;
    const struct specimen *specimen = &column->grid->specimen;
    float last = (float)block->group_count - 1;
    float near_row = clamp((float)row, 0, last);
    float far_row = clamp(near_row + (float)(row < 0 ? GUIDING_ROWS : -GUIDING_ROWS), 0, last);
    float near_option = clamp((float)option, 0, (float)block->option_count - 1);
    struct point near =
        stance_cell(column->grid, stance->turns, (size_t)near_row, (size_t)near_option)->centre;
    struct point far =
        stance_cell(column->grid, stance->turns, (size_t)far_row, (size_t)near_option)->centre;
    struct point fall = far_row != near_row
                            ? point_scale(point_subtract(near, far), 1 / (near_row - far_row))
                            : point_scale(stance->down, block->group_step.y);
    struct point aside = point_scale(block->option_step, (float)option - near_option);
    struct point place = point_step(
        point_step(point_step(near, fall, (float)row - near_row), stance->right, aside.x),
        stance->down, aside.y);
    struct sighting sighting = specimen_look(specimen, place);
    if (sighting.is_box || (float)row == near_row) {
        return sighting;
    }
    return specimen_look(
        specimen, point_add(place, settle(specimen, &sighting, 1, (struct point){0, 0},
                                          NEXT_REACH * lesser(block->size.x, block->size.y))));
}

struct column column_cut(const struct reading_desk *desk, const struct column *column,
                         struct cells cells)
{
    int turns = desk->stance->turns;
    bool is_sideways = stance_is_sideways(desk->stance);
    struct cells had = column_cells(column);
    int rows = cells.bottom - cells.top;
    int options = cells.right - cells.left;
    struct grid *grid = ARENA_NEW(desk->arena, struct grid, 1);
    *grid = (struct grid){
        column->grid->specimen, is_sideways ? rows : options, is_sideways ? options : rows,
        ARENA_NEW(desk->arena, struct sighting, (size_t)rows * (size_t)options), area_nothing()};
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int option = cells.left; option < cells.right; option++) {
            bool is_had = row >= 0 && row < had.bottom && option >= 0 && option < had.right;
            struct sighting *cell = &grid->cells[stance_cell(grid, turns, (size_t)(row - cells.top),
                                                             (size_t)(option - cells.left)) -
                                                 grid->cells];
            *cell = is_had ? *stance_cell(column->grid, turns, (size_t)row, (size_t)option)
                           : look_beyond(desk, column, row, option);
            grid->area = area_including(grid->area, cell->centre);
        }
    }
    struct column cut = column_of(desk, grid);
    cut.numbers.first = sequence_at(&column->numbers, cells.top);
    cut.numbers.step = column->numbers.step;
    return cut;
}

float column_share_outlined(const struct column *column)
{
    const struct grid *grid = column->grid;
    const struct specimen *specimen = &grid->specimen;
    float outlined = 0;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        struct frame box = {grid->cells[i].centre, specimen->frame.right, specimen->frame.down};
        outlined += grid->cells[i].is_box || outline_shows(specimen->survey->image, &box,
                                                           &specimen->outline, OUTLINE_TRACE)
                        ? 1
                        : 0;
    }
    return outlined / (float)(grid->rows * grid->columns);
}

struct column column_moved(const struct reading_desk *desk, const struct column *column,
                           struct point offset)
{
    const struct block *block = &column->block;
    struct grid *grid = (struct grid *)column_cut(desk, column, column_cells(column)).grid;
    float size = lesser(block->size.x, block->size.y);
    grid->area = area_nothing();
    for (size_t row = 0; row < block->group_count; row++) {
        struct sighting cells[LETTER_COUNT];
        for (size_t i = 0; i < block->option_count; i++) {
            cells[i] = *stance_cell(grid, desk->stance->turns, row, i);
        }
        offset = settle(&grid->specimen, cells, block->option_count, offset,
                        size * (row == 0 ? FIRST_REACH : NEXT_REACH));
        for (size_t i = 0; i < block->option_count; i++) {
            struct sighting *cell =
                &grid->cells[stance_cell(grid, desk->stance->turns, row, i) - grid->cells];
            *cell = specimen_look(&grid->specimen,
                                  point_add(cells[i].centre, settle(&grid->specimen, &cells[i], 1,
                                                                    offset, size * NEXT_REACH)));
            grid->area = area_including(grid->area, cell->centre);
        }
    }
    return column_of(desk, grid);
}

float column_share_plain(const struct column *column)
{
    const struct grid *grid = column->grid;
    float plain = 0;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        plain += grid->cells[i].is_box ? 1 : 0;
    }
    return plain / (float)(grid->rows * grid->columns);
}

struct column column_options(const struct reading_desk *desk, const struct column *column, int left,
                             int right)
{
    return column_cut(desk, column, (struct cells){0, column_rows(column), left, right});
}

bool column_is_like(const struct column *one, const struct column *other)
{
    const struct block *a = &one->block;
    const struct block *b = &other->block;
    return point_distance(a->option_step, b->option_step) <= SAME_PITCH * a->option_step.x &&
           point_distance(a->size, b->size) <= SAME_PITCH * point_length(a->size);
}
