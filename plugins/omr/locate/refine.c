#include "locate/refine.h"

#include "base/statistics.h"
#include "locate/patches.h"

/*
 * How much a neighbour counts, by its distance in groups and in options. Printers and feeders
 * displace whole rows, so the boxes of a group move together, and its neighbours hardly matter.
 */
static const float BY_GROUP[] = {1, 0.2F, 0.05F, 0.02F};
static const float BY_OPTION[] = {1, 0.6F, 0.4F, 0.3F, 0.2F};

static const float TRUST_IN_WARP = 0.02F; /* in neighbours: it decides only where none was seen */
static const float MOST_RESIZING = 1.35F; /* of a size that was measured by hand, or through blur */

static const float MOST_TAPER =
    0.07F; /* by which a block's first and last groups differ in length */

/* A lone row, such as a version's, is in no patch. Its blobs count if they have a box's size. */
static const float TRUST_IN_LONE_BLOB = 0.15F; /* in neighbours */
static const float LONE_SIZE_SHARE = 0.18F;    /* by which its girth may differ from the box's */

/* A displacement, multiplied by its weight. */
struct pull {
    struct point sum;
    float weight;
};

/* The width and height of the upright rectangle around a box, added. */
static float girth_of(const struct frame *box, enum box_shape shape)
{
    if (shape == SHAPE_RECTANGLE) {
        return 2 * (fabsf(box->right.x) + fabsf(box->down.x) + fabsf(box->right.y) +
                    fabsf(box->down.y));
    }
    return 2 * (point_length((struct point){box->right.x, box->down.x}) +
                point_length((struct point){box->right.y, box->down.y}));
}

static struct pull pull_of(const struct blob *blob, const struct frame *box, enum box_shape shape)
{
    if (blob == NULL) {
        return (struct pull){{0, 0}, 0};
    }
    /* A mark that runs over one side makes the blob larger, and moves its centre. */
    float weight = 0;
    if (blob->patch != NULL) {
        struct point excess = point_subtract(blob->size, blob->patch->size);
        weight = 1 / (1 + point_dot(excess, excess));
    } else if (fabsf((blob->size.x + blob->size.y) / girth_of(box, shape) - 1) < LONE_SIZE_SHARE) {
        weight = TRUST_IN_LONE_BLOB;
    }
    return (struct pull){point_scale(point_subtract(blob->centre, box->centre), weight), weight};
}

static struct pull gather(const struct pull *line, ptrdiff_t stride, size_t count, size_t place,
                          const float *weights, size_t weight_count)
{
    struct pull total = {{0, 0}, 0};
    size_t first = place >= weight_count ? place - weight_count + 1 : 0;
    for (size_t i = first; i < count && i < place + weight_count; i++) {
        float weight = weights[i > place ? i - place : place - i];
        total.sum = point_step(total.sum, line[(ptrdiff_t)i * stride].sum, weight);
        total.weight += line[(ptrdiff_t)i * stride].weight * weight;
    }
    return total;
}

static void place_block(const struct block *block, const struct warp *warp,
                        const struct blob *const *seen, struct frame *boxes, struct pull *spare)
{
    size_t options = block->option_count;
    size_t count = block_box_count(block);
    struct pull *own = spare;
    struct pull *by_group = spare + count;
    for (size_t box = 0; box < count; box++) {
        boxes[box] = warp_frame(warp, block_box_at(block, box), block->size);
        own[box] = pull_of(seen[box], &boxes[box], block->shape);
    }
    for (size_t box = 0; box < count; box++) {
        by_group[box] = gather(own + box - box % options, 1, options, box % options, BY_OPTION,
                               COUNT_OF(BY_OPTION));
    }
    for (size_t box = 0; box < count; box++) {
        struct pull pull = gather(by_group + box % options, (ptrdiff_t)options, block->group_count,
                                  box / options, BY_GROUP, COUNT_OF(BY_GROUP));
        boxes[box].centre =
            point_step(boxes[box].centre, pull.sum, 1 / (pull.weight + TRUST_IN_WARP));
    }
}

static void resize(struct placement *placement, const struct blob *const *seen, float *ratios)
{
    const struct layout *layout = placement->layout;
    size_t count = 0;
    size_t box = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        for (size_t end = box + block_box_count(&layout->blocks[i]); box < end; box++) {
            if (blob_is_member(seen[box])) {
                ratios[count++] = (seen[box]->size.x + seen[box]->size.y) /
                                  girth_of(&placement->boxes[box], layout->blocks[i].shape);
            }
        }
    }
    float ratio = count > 0 ? clamp(median(ratios, count), 1 / MOST_RESIZING, MOST_RESIZING) : 1;
    for (box = 0; box < placement->box_count; box++) {
        placement->boxes[box].right = point_scale(placement->boxes[box].right, ratio);
        placement->boxes[box].down = point_scale(placement->boxes[box].down, ratio);
    }
}

struct placement refine_placement(const struct layout *layout, const struct warp *warp,
                                  const struct blob *const *seen, struct arena *arena)
{
    size_t count = layout_box_count(layout);
    struct placement placement = {layout, *warp, ARENA_NEW(arena, struct frame, count), count,
                                  NULL};
    struct pull *spare = ARENA_NEW(arena, struct pull, 2 * count);
    size_t first = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        place_block(&layout->blocks[i], warp, seen + first, placement.boxes + first, spare);
        first += block_box_count(&layout->blocks[i]);
    }
    resize(&placement, seen, ARENA_NEW(arena, float, count));
    return placement;
}

bool refine_for_taper(const struct block *block, const struct point *centres, struct frame *boxes)
{
    size_t options = block->option_count;
    size_t last = (block->group_count - 1) * options;
    float ratio = point_distance(centres[0], centres[options - 1]) /
                  greater(point_distance(centres[last], centres[last + options - 1]), 1);
    if (block->group_count < 3 || options < 3 || block_runs_down(block) ||
        fabsf(ratio - 1) < MOST_TAPER) {
        return false;
    }
    for (size_t box = 0; box < last + options; box++) {
        const struct point *row = centres + box - box % options;
        size_t above = box < 2 * options ? box % options : box - 2 * options;
        size_t below =
            box + 2 * options < last + options ? box + 2 * options : last + box % options;
        size_t rows = (below - above) / options;
        struct point across =
            point_scale(point_subtract(row[options - 1], row[0]), 1 / (float)(options - 1));
        struct point down =
            point_scale(point_subtract(centres[below], centres[above]), 1 / (float)rows);
        boxes[box] = (struct frame){
            centres[box], point_scale(across, block->size.x / 2 / point_length(block->option_step)),
            point_scale(down, block->size.y / 2 / point_length(block->group_step))};
    }
    return true;
}
