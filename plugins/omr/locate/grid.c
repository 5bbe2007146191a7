#include "locate/grid.h"

#include "base/warp.h"

enum {
    SIDES = 4,
    LONGEST_LINE = 200, /* boxes; on A4 they would be 1.5 mm apart */
    LINE_PERCENT = 60,  /* of a line must be boxes: marks hide some, and numbers mimic some */
};

static const float OVERLAP = 0.85F; /* in box sizes: two boxes can be no nearer */

/* Cells from `low` to `high`, both included, counted from the first box. Each is {column, row}. */
struct span {
    int low[2];
    int high[2];
};

struct growth {
    const struct specimen *specimen;
    const struct grids *others;
    struct point pitch;
    struct warp_fit fit;
    struct warp warp;
    struct span span;
};

static bool grid_holds(const struct grid *grid, struct point place)
{
    struct point reach = point_scale(grid->specimen.patch->size, OVERLAP);
    if (place.x < grid->area.low.x - reach.x || place.x > grid->area.high.x + reach.x ||
        place.y < grid->area.low.y - reach.y || place.y > grid->area.high.y + reach.y) {
        return false;
    }
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        struct point offset = point_subtract(grid->cells[i].centre, place);
        if (fabsf(offset.x) < reach.x && fabsf(offset.y) < reach.y) {
            return true;
        }
    }
    return false;
}

bool grids_hold(const struct grids *grids, struct point place)
{
    for (size_t i = 0; i < grids->count; i++) {
        if (grid_holds(&grids->items[i], place)) {
            return true;
        }
    }
    return false;
}

static struct point plane_of(const struct growth *growth, int column, int row)
{
    return (struct point){(float)column * growth->pitch.x, (float)row * growth->pitch.y};
}

static struct sighting look_at(const struct growth *growth, int column, int row)
{
    return specimen_look(growth->specimen,
                         warp_apply(&growth->warp, plane_of(growth, column, row)));
}

/* Whether a row or column is one of boxes. If so, the fit learns from it. */
static bool take_line(struct growth *growth, struct span line)
{
    struct warp_fit fit = growth->fit;
    int count = (line.high[0] - line.low[0] + 1) * (line.high[1] - line.low[1] + 1);
    /* Of two boxes, one may be under white-out. The other must then be beyond doubt. */
    bool is_pair = count == 2;
    int spare = is_pair ? 1 : count * (100 - LINE_PERCENT) / 100;
    int certain = 0;
    for (int row = line.low[1]; row <= line.high[1]; row++) {
        for (int column = line.low[0]; column <= line.high[0]; column++) {
            struct sighting sighting = look_at(growth, column, row);
            if ((!sighting.is_box && spare-- == 0) || grids_hold(growth->others, sighting.centre)) {
                return false;
            }
            if (sighting.is_box && sighting.blob != NULL) {
                warp_fit_add(&fit, plane_of(growth, column, row), sighting.centre);
                certain += sighting.blob->patch == growth->specimen->patch;
            }
        }
    }
    if (is_pair && spare == 0 && certain == 0) {
        return false;
    }
    growth->fit = fit;
    return warp_fit_solve(&fit, &growth->warp);
}

/* Sides 0 and 1 are the low ends of the two axes, and 2 and 3 the high ends. */
static bool extend(struct growth *growth, int side)
{
    int axis = side % 2;
    struct span line = growth->span;
    int *end = side < 2 ? &growth->span.low[axis] : &growth->span.high[axis];
    line.low[axis] = line.high[axis] = *end + (side < 2 ? -1 : 1);
    if (growth->span.high[axis] - growth->span.low[axis] + 1 >= LONGEST_LINE ||
        !take_line(growth, line)) {
        return false;
    }
    *end = line.low[axis];
    return true;
}

/*
 * Starts with the patch's whole line through one member, the long way. A question's number may pass
 * for a box, but a long line of them doesn't.
 */
static void start_in_patch(struct growth *growth, const struct member *first)
{
    const struct patch *patch = growth->specimen->patch;
    int axis = patch->rows >= patch->columns;
    struct span line = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < patch->count; i++) {
        const struct member *member = &patch->members[i];
        int cell[2] = {member->column - first->column, member->row - first->row};
        warp_fit_add(&growth->fit, plane_of(growth, cell[0], cell[1]), member->blob->centre);
        if (cell[1 - axis] == 0) {
            line.low[axis] = cell[axis] < line.low[axis] ? cell[axis] : line.low[axis];
            line.high[axis] = cell[axis] > line.high[axis] ? cell[axis] : line.high[axis];
        }
    }
    if (warp_fit_solve(&growth->fit, &growth->warp) && take_line(growth, line)) {
        growth->span = line;
    }
}

/* A line that was taken while the grid was narrow may not hold up at its full length. */
static void trim(struct growth *growth, int side)
{
    int axis = side % 2;
    struct span *span = &growth->span;
    int *end = side < 2 ? &span->low[axis] : &span->high[axis];
    while (span->high[axis] > span->low[axis]) {
        struct span line = *span;
        line.low[axis] = line.high[axis] = *end;
        if (take_line(growth, line)) {
            return;
        }
        *end += side < 2 ? 1 : -1;
    }
}

static void grow(struct growth *growth)
{
    /* A side that failed gets a second try, since its line has become longer. */
    for (int round = 0; round < 2; round++) {
        bool is_open[SIDES] = {true, true, true, true};
        while (is_open[0] || is_open[1] || is_open[2] || is_open[3]) {
            for (int side = 0; side < SIDES; side++) {
                is_open[side] = is_open[side] && extend(growth, side);
            }
        }
    }
    for (int side = 0; side < SIDES; side++) {
        trim(growth, side);
    }
}

struct grid grid_grow(const struct specimen *specimen, struct point place,
                      const struct member *member, const struct grids *others, struct arena *arena)
{
    const struct patch *patch = specimen->patch;
    const struct image *image = specimen->survey->image;
    struct growth growth = {
        .specimen = specimen,
        .others = others,
        .pitch = {point_length(patch->across), point_length(patch->down)},
    };
    warp_fit_start(&growth.fit, (struct point){0, 0}, (float)(image->width + image->height) / 4);
    warp_fit_add(&growth.fit, plane_of(&growth, 0, 0), place);
    warp_fit_add(&growth.fit, plane_of(&growth, 1, 0), point_add(place, patch->across));
    warp_fit_add(&growth.fit, plane_of(&growth, 0, 1), point_add(place, patch->down));
    warp_fit_solve(&growth.fit, &growth.warp);
    if (member != NULL) {
        start_in_patch(&growth, member);
    }
    grow(&growth);

    const struct span *span = &growth.span;
    struct grid grid = {*specimen, span->high[0] - span->low[0] + 1,
                        span->high[1] - span->low[1] + 1, NULL, area_nothing()};
    grid.cells = ARENA_NEW(arena, struct sighting, (size_t)grid.columns * (size_t)grid.rows);
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        grid.cells[i] =
            look_at(&growth, span->low[0] + i % grid.columns, span->low[1] + i / grid.columns);
        grid.area = area_including(grid.area, grid.cells[i].centre);
    }
    return grid;
}
