#include "locate/nudge.h"

enum {
    CROWD = 24 /* blobs near a box, or misses in a block, that are tried */
};

/* In steps from box to box. Each round of fitting is stricter than the last. */
static const float TOLERANCES[] = {0.3F, 0.22F, 0.16F};

static const float HALF_STEP = 0.56F;     /* and a little, to catch a form that is twice as dense */
static const float MOST_RESPACING = 0.1F; /* the share by which a measured step may be off */
static const float STIFFNESS = 2;    /* in boxes: how much it takes to change a block's steps */
static const float LONE_STEP = 1.6F; /* in box sizes */

/* Shares of a box's size. A template's boxes are often drawn inside the printed ones, or around. */
static const float NOMINAL_SMALLER_BY = 0.45F;
static const float NOMINAL_LARGER_BY = 1.1F;
/* The same, once the boxes have been measured on the page. */
static const float SMALLER_BY = 0.22F;
static const float LARGER_BY = 0.55F;

/* A block's own axes at one box, as the image shows them. */
struct cell {
    struct point centre;
    struct point across; /* one option */
    struct point along;  /* one group */
    float diagonal;      /* of those two steps */
    struct size_range sizes;
};

/* Where a box was found, in steps from where it was expected. */
struct find {
    struct point place; /* its option and group, from the block's middle */
    struct point miss;
};

/* A miss that grows steadily over a block. */
struct trend {
    struct point middle;
    struct point per_option;
    struct point per_group;
};

static bool is_across(struct point step)
{
    return fabsf(step.x) >= fabsf(step.y);
}

struct block nudge_prepare(const struct block *block)
{
    struct block whole = *block;
    struct point across = {LONE_STEP * block->size.x, 0};
    struct point down = {0, LONE_STEP * block->size.y};
    if (block->option_count == 1) {
        whole.option_step = block->group_count > 1 && is_across(block->group_step) ? down : across;
    }
    if (block->group_count == 1) {
        whole.group_step = is_across(whole.option_step) ? down : across;
    }
    return whole;
}

static struct cell cell_of(const struct nudger *nudger, const struct block *block, size_t box)
{
    struct point place = point_add(block_box_at(block, box), nudger->shift);
    struct frame steps = perspective_frame(
        &nudger->view, &(struct frame){place, block->option_step, block->group_step});
    struct frame own = perspective_frame(
        &nudger->view, &(struct frame){place, {block->size.x, 0}, {0, block->size.y}});
    struct point size = {point_length((struct point){own.right.x, own.down.x}),
                         point_length((struct point){own.right.y, own.down.y})};
    return (struct cell){
        steps.centre, steps.right, steps.down,
        sqrtf(point_dot(steps.right, steps.right) + point_dot(steps.down, steps.down)),
        nudger->knows_sizes ? size_range_around(size, SMALLER_BY, LARGER_BY)
                            : size_range_around(size, NOMINAL_SMALLER_BY, NOMINAL_LARGER_BY)};
}

static struct point miss_of(const struct cell *cell, struct point place)
{
    return frame_undo(&(struct frame){cell->centre, cell->across, cell->along}, place);
}

static bool is_within(struct point miss, float tolerance)
{
    return fabsf(miss.x) <= tolerance && fabsf(miss.y) <= tolerance;
}

/* The largest blob that is so near, which is the box rather than its letter. */
static const struct blob *blob_in(const struct nudger *nudger, const struct cell *cell,
                                  struct point expected, float tolerance)
{
    struct blob *near[CROWD];
    struct point place =
        point_step(point_step(cell->centre, cell->across, expected.x), cell->along, expected.y);
    float reach = tolerance * cell->diagonal;
    size_t count = blobs_near(&nudger->survey->blobs, place, reach, &cell->sizes, near, CROWD);
    const struct blob *best = NULL;
    for (size_t i = 0; i < count; i++) {
        bool is_taken =
            nudger->is_taken != NULL && nudger->is_taken[near[i] - nudger->survey->blobs.items];
        if (!is_taken &&
            is_within(point_subtract(miss_of(cell, near[i]->centre), expected), tolerance) &&
            (best == NULL || near[i]->size.x * near[i]->size.y > best->size.x * best->size.y)) {
            best = near[i];
        }
    }
    return best;
}

bool nudge_hits(const struct nudger *nudger, const struct block *block, size_t box)
{
    struct cell cell = cell_of(nudger, block, box);
    return blob_in(nudger, &cell, (struct point){0, 0}, TOLERANCES[1]) != NULL;
}

static struct point trend_at(const struct trend *trend, struct point place)
{
    return point_step(point_step(trend->middle, trend->per_option, place.x), trend->per_group,
                      place.y);
}

static struct trend trend_of(const struct find *finds, size_t count)
{
    struct point place = {0, 0};
    struct trend trend = {{0, 0}, {0, 0}, {0, 0}};
    for (size_t i = 0; i < count; i++) {
        place = point_step(place, finds[i].place, 1 / (float)count);
        trend.middle = point_step(trend.middle, finds[i].miss, 1 / (float)count);
    }
    struct point spread = {STIFFNESS, STIFFNESS};
    for (size_t i = 0; i < count; i++) {
        struct point from_mean = point_subtract(finds[i].place, place);
        struct point miss = point_subtract(finds[i].miss, trend.middle);
        trend.per_option = point_step(trend.per_option, miss, from_mean.x);
        trend.per_group = point_step(trend.per_group, miss, from_mean.y);
        spread =
            point_add(spread, (struct point){from_mean.x * from_mean.x, from_mean.y * from_mean.y});
    }
    trend.per_option = point_scale(trend.per_option, 1 / spread.x);
    trend.per_group = point_scale(trend.per_group, 1 / spread.y);
    trend.middle = trend_at(&trend, point_scale(place, -1));
    return trend;
}

static struct point middle_of(const struct block *block)
{
    return (struct point){((float)block->option_count - 1) / 2,
                          ((float)block->group_count - 1) / 2};
}

/* Also sets `seen`. It and `cells` are per box. */
static size_t gather(const struct nudger *nudger, const struct block *block,
                     const struct cell *cells, const struct trend *trend, float tolerance,
                     struct find *finds, const struct blob **seen)
{
    size_t count = 0;
    for (size_t box = 0; box < block_box_count(block); box++) {
        size_t group = box / block->option_count;
        struct point place = point_subtract(
            (struct point){(float)(box % block->option_count), (float)group}, middle_of(block));
        seen[box] = blob_in(nudger, &cells[box], trend_at(trend, place), tolerance);
        if (seen[box] != NULL) {
            finds[count++] = (struct find){place, miss_of(&cells[box], seen[box]->centre)};
        }
    }
    return count;
}

/* The miss that most others are near. Half a step each way would average to none. */
static struct point commonest_miss(const struct find *finds, size_t count)
{
    struct point best = {0, 0};
    float most = 0;
    for (size_t i = 0; i < count; i += count / CROWD + 1) {
        float near = 0;
        for (size_t j = 0; j < count; j++) {
            near += is_within(point_subtract(finds[j].miss, finds[i].miss), TOLERANCES[2]) ? 1 : 0;
        }
        near *= 1 - point_dot(finds[i].miss, finds[i].miss);
        best = near > most ? finds[i].miss : best;
        most = greater(near, most);
    }
    return best;
}

/* All blobs of a box's size that are nearer to its boxes than to where the next would be. */
static size_t count_near(const struct nudger *nudger, const struct block *block)
{
    size_t total = 0;
    for (size_t box = 0; box < block_box_count(block); box++) {
        struct cell cell = cell_of(nudger, block, box);
        struct blob *near[CROWD];
        size_t count = blobs_near(&nudger->survey->blobs, cell.centre, cell.diagonal / 2,
                                  &cell.sizes, near, CROWD);
        for (size_t i = 0; i < count; i++) {
            total += is_within(miss_of(&cell, near[i]->centre), HALF_STEP);
        }
    }
    return total;
}

struct nudged nudge_block(const struct nudger *nudger, struct block *block,
                          const struct blob **seen)
{
    struct arena scratch = {0};
    struct find *finds = arena_raw(&scratch, block_box_count(block), sizeof *finds);
    struct cell *cells = arena_raw(&scratch, block_box_count(block), sizeof *cells);
    for (size_t box = 0; box < block_box_count(block); box++) {
        cells[box] = cell_of(nudger, block, box);
    }
    struct trend trend = {{0, 0}, {0, 0}, {0, 0}};
    struct nudged fate = {0};
    trend.middle = commonest_miss(finds, gather(nudger, block, cells, &trend, 0.5F, finds, seen));
    for (size_t i = 0; i < COUNT_OF(TOLERANCES); i++) {
        fate.found = gather(nudger, block, cells, &trend, TOLERANCES[i], finds, seen);
        trend = trend_of(finds, fate.found);
    }
    arena_free(&scratch);
    fate.drift = greater(fabsf(trend.middle.x), fabsf(trend.middle.y));
    struct point first = trend_at(&trend, point_scale(middle_of(block), -1));
    struct frame axes = {{0, 0}, block->option_step, block->group_step};
    block->origin = point_add(block_at(block, first.y, first.x), nudger->shift);
    block->option_step = frame_at(&axes, 1 + trend.per_option.x, trend.per_option.y);
    block->group_step = frame_at(&axes, trend.per_group.x, 1 + trend.per_group.y);
    struct nudger in_place = *nudger;
    in_place.shift = (struct point){0, 0};
    fate.near = count_near(&in_place, block);
    fate.is_ambiguous =
        greater(fabsf(trend.per_option.x), fabsf(trend.per_group.y)) > MOST_RESPACING;
    return fate;
}
