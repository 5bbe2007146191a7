#include "locate/pairing.h"

enum {
    PAIRING_LIMIT = 600, /* a patch that fits in more places says too little */
    SIDES = 4
};

/* A plan is drawn at a scan's scale, in pixels, so that the same search suits both. */
static const float PLAN_BOX = 20;
static const float PLAN_PAGE_LIMIT = 4000;
/* Of a step. More than a scan gets, so that no patch of a scan spans two of the plan. */
static const float PLAN_TOLERANCE = 0.33F;
static const float END_LEEWAY = 0.1F; /* on top of that, before a patch is said to end */

/* Ratios of the scales along the two axes. */
static const float MOST_STRETCH = 1.22F;  /* fitting to other paper */
static const float TILTED_STRETCH = 1.5F; /* a camera's tilt, or a template's rough proportions */
static const float FAX_STRETCH = 2.05F; /* 204 by 98 dpi, or 200 by 100, saved without saying so */
/* A ratio, either way, of a box's size to what the pitches imply. */
static const float MOST_SIZE_ERROR = 1.5F;

/* Shares of a patch's members that land on boxes. The others may be question numbers. */
static const float SNUG_LANDING = 0.92F;
static const float LEAST_LANDING = 0.65F;

/* Right, down, left and up. */
static const int OUTWARD[SIDES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static int *cells_of(const struct patch *patch, const struct blob *boxes, struct arena *arena)
{
    size_t count = (size_t)patch->columns * (size_t)patch->rows;
    int *cells = ARENA_NEW(arena, int, count);
    for (size_t i = 0; i < count; i++) {
        cells[i] = -1;
    }
    for (size_t i = 0; i < patch->count; i++) {
        const struct member *member = &patch->members[i];
        cells[member->row * patch->columns + member->column] = (int)(member->blob - boxes);
    }
    return cells;
}

struct plan plan_of(const struct layout *layout, bool may_be_tilted, struct arena *arena)
{
    struct plan plan = {.layout = layout, .box_count = layout_box_count(layout)};
    plan.most_stretch =
        may_be_tilted || layout->anchor != ANCHOR_NONE ? TILTED_STRETCH : MOST_STRETCH;
    plan.centres = ARENA_NEW(arena, struct point, plan.box_count);
    plan.blocks = ARENA_NEW(arena, const struct block *, plan.box_count);
    struct blob *boxes = ARENA_NEW(arena, struct blob, plan.box_count);
    float scale = lesser(PLAN_BOX / layout->blocks[0].size.y,
                         PLAN_PAGE_LIMIT / greater(layout->page.x, layout->page.y));
    size_t box = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t cell = 0; cell < block_box_count(block); cell++, box++) {
            plan.centres[box] = block_box_at(block, cell);
            plan.blocks[box] = block;
            boxes[box].centre = point_scale(plan.centres[box], scale);
            boxes[box].size = point_scale(block->size, scale);
        }
    }
    struct blobs blobs = blobs_file(boxes, plan.box_count, point_scale(layout->page, scale), arena);
    plan.patches = patches_find(&blobs, PLAN_TOLERANCE, arena);
    plan.cells = ARENA_NEW(arena, int *, plan.patches.count);
    for (size_t i = 0; i < plan.patches.count; i++) {
        struct patch *patch = plan.patches.items[i];
        plan.cells[i] = cells_of(patch, boxes, arena);
        patch->across = point_scale(patch->across, 1 / scale);
        patch->down = point_scale(patch->down, 1 / scale);
        patch->size = point_scale(patch->size, 1 / scale);
    }
    return plan;
}

struct plan plan_of_built_in(const struct layout *layout, bool may_be_tilted)
{
    struct kept {
        struct plan plan;
        struct kept *next;
    };
    static struct arena lasting;
    static struct kept *first;
    struct kept *kept = first;
    while (kept != NULL && kept->plan.layout != layout) {
        kept = kept->next;
    }
    if (kept == NULL) {
        kept = ARENA_NEW(&lasting, struct kept, 1);
        *kept = (struct kept){plan_of(layout, false, &lasting), first};
        first = kept;
    }
    struct plan plan = kept->plan;
    plan.most_stretch = may_be_tilted ? TILTED_STRETCH : plan.most_stretch;
    return plan;
}

int pairing_box(const struct pairing *pairing, const struct plan *plan, const struct member *member)
{
    int column = member->column;
    int row = member->row;
    int columns = pairing->patch->columns;
    int rows = pairing->patch->rows;
    for (int turn = 0; turn < pairing->turns; turn++) {
        int turned = rows - 1 - row;
        row = column;
        column = turned;
        turned = rows;
        rows = columns;
        columns = turned;
    }
    const struct patch *target = plan->patches.items[pairing->target];
    column += pairing->column;
    row += pairing->row;
    if (column < 0 || row < 0 || column >= target->columns || row >= target->rows) {
        return -1;
    }
    return plan->cells[pairing->target][row * target->columns + column];
}

static bool is_on_side(const struct patch *patch, const struct member *member, int side)
{
    int column = member->column + OUTWARD[side][0];
    int row = member->row + OUTWARD[side][1];
    return column < 0 || row < 0 || column >= patch->columns || row >= patch->rows;
}

/* Whether there is plainly nothing like a box beyond one side of the patch. */
static bool ends_at(const struct survey *survey, const struct patch *patch, int side)
{
    struct size_range sizes = size_range_around(patch->size, BLOB_DISTANT_SHARE, BLOB_MARKED_SHARE);
    struct point step = point_step(point_scale(patch->across, (float)OUTWARD[side][0]), patch->down,
                                   (float)OUTWARD[side][1]);
    int balance = 0;
    for (size_t i = 0; i < patch->count; i++) {
        if (is_on_side(patch, &patch->members[i], side)) {
            struct point place = point_add(patch->members[i].blob->centre, step);
            float radius = point_length(step) * (PLAN_TOLERANCE + END_LEEWAY);
            balance += blobs_nearest(&survey->blobs, place, radius, &sizes) != NULL ? -2 : 1;
        }
    }
    return balance > 0;
}

static bool layout_goes_on(const struct pairing *pairing, const struct plan *plan, int side)
{
    const struct patch *patch = pairing->patch;
    bool is_upright = OUTWARD[side][0] != 0;
    int balance = 0;
    for (int i = 0; i < (is_upright ? patch->rows : patch->columns); i++) {
        int beyond = side >= 2 ? -1 : 0;
        struct member cell = {NULL, i, beyond < 0 ? beyond : patch->rows};
        if (is_upright) {
            cell = (struct member){NULL, beyond < 0 ? beyond : patch->columns, i};
        }
        balance += pairing_box(pairing, plan, &cell) >= 0 ? 1 : -1;
    }
    return balance > 0;
}

static bool is_within(float ratio, float limit)
{
    return ratio <= limit && ratio * limit >= 1;
}

/* Sets the scale, if the pitches and the boxes' sizes are in proportion. */
static bool proportions_agree(struct pairing *pairing, const struct plan *plan)
{
    const struct patch *target = plan->patches.items[pairing->target];
    const struct patch *patch = pairing->patch;
    struct point pitch = {point_length(target->across), point_length(target->down)};
    struct point size = target->size;
    if (pairing->turns % 2 == 1) {
        pitch = (struct point){pitch.y, pitch.x};
        size = (struct point){size.y, size.x};
    }
    struct point scale = {point_length(patch->across) / pitch.x,
                          point_length(patch->down) / pitch.y};
    float stretch = greater(scale.x, scale.y) / lesser(scale.x, scale.y);
    pairing->scale = lesser(scale.x, scale.y);
    bool is_fax = plan->most_stretch < TILTED_STRETCH &&
                  is_within(stretch / FAX_STRETCH, sqrtf(MOST_STRETCH));
    return (stretch <= plan->most_stretch || is_fax) &&
           is_within(patch->size.x / (size.x * scale.x), MOST_SIZE_ERROR) &&
           is_within(patch->size.y / (size.y * scale.y), MOST_SIZE_ERROR);
}

static bool faces(const struct pairing *pairing, struct point down)
{
    const struct patch *patch = pairing->patch;
    struct point step = pairing->turns % 2 == 0 ? patch->down : patch->across;
    float sign = pairing->turns < 2 ? 1 : -1;
    return sign * point_dot(step, down) >= point_length(step) * point_length(down) / 2;
}

/* One side may end early, as on a page that is cut off. */
static bool is_plausible(struct pairing *pairing, const struct plan *plan, const bool ends[SIDES])
{
    int early_ends = 0;
    for (int side = 0; side < SIDES && early_ends < 2; side++) {
        early_ends += ends[side] && layout_goes_on(pairing, plan, side);
    }
    if (early_ends > 1) {
        return false;
    }
    const struct patch *patch = pairing->patch;
    float landed = 0;
    for (size_t i = 0; i < patch->count; i++) {
        landed += pairing_box(pairing, plan, &patch->members[i]) >= 0 ? 1 : 0;
    }
    pairing->snug = early_ends == 0 && landed >= SNUG_LANDING * (float)patch->count;
    return landed >= LEAST_LANDING * (float)patch->count;
}

static void add_offsets(struct pairings *pairings, struct pairing pairing, const struct plan *plan,
                        const bool ends[SIDES])
{
    const struct patch *patch = pairing.patch;
    const struct patch *target = plan->patches.items[pairing.target];
    bool is_sideways = pairing.turns % 2 == 1;
    int spare_columns = target->columns - (is_sideways ? patch->rows : patch->columns);
    int spare_rows = target->rows - (is_sideways ? patch->columns : patch->rows);
    for (pairing.row = -1; pairing.row <= spare_rows + 1; pairing.row++) {
        for (pairing.column = -1; pairing.column <= spare_columns + 1; pairing.column++) {
            if (pairings->count < PAIRING_LIMIT && is_plausible(&pairing, plan, ends)) {
                pairings->items[pairings->count++] = pairing;
            }
        }
    }
}

struct pairings pairings_find(const struct survey *survey, const struct patch *patch,
                              const struct plan *plan, struct point down, struct arena *arena)
{
    bool ends[SIDES];
    for (int side = 0; side < SIDES; side++) {
        ends[side] = ends_at(survey, patch, side);
    }
    struct pairings pairings = {arena_raw(arena, PAIRING_LIMIT, sizeof(struct pairing)), 0};
    for (size_t target = 0; target < plan->patches.count; target++) {
        for (int turns = 0; turns < SIDES; turns++) {
            struct pairing pairing = {.patch = patch, .target = target, .turns = turns};
            if (faces(&pairing, down) && proportions_agree(&pairing, plan)) {
                add_offsets(&pairings, pairing, plan, ends);
            }
        }
    }
    /* With some left out, a rival to the best might go unseen. */
    pairings.count = pairings.count < PAIRING_LIMIT ? pairings.count : 0;
    return pairings;
}
