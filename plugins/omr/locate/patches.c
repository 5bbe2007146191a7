#include "locate/patches.h"

#include "base/order.h"
#include "base/statistics.h"

#include <stdlib.h>

enum {
    NEIGHBOUR_LIMIT = 128,     /* above the 79 boxes that could lie within the longest step */
    LEAST_MEMBERS = 6,         /* fewer arise by chance in any text */
    CELLS_PER_MEMBER_LIMIT = 8 /* anything sparser is a chain of look-alikes */
};

static const float MOST_SHEAR = 0.45F;   /* the cosine between a row and a column: 63 degrees */
static const float STEP_MEMORY = 0.75F;  /* how slowly steps and sizes follow a change of scale */
static const float SHORTEST_STEP = 0.8F; /* in box sizes; any nearer, boxes would overlap */

/* In box sizes: the usual step, which is quicker to search, and the longest. */
static const float REACHES[] = {2, 5};

/* A blob at the corner of a cell of four. */
struct seed {
    struct blob *blob;
    struct point across;
    struct point down;
    int open_sides; /* how many of the two steps can't also be taken backwards */
    float area;
};

/* What is expected around one member. */
struct outlook {
    struct point centre;
    struct point across;
    struct point down;
    struct point size;
};

struct search {
    struct blobs *blobs;
    float tolerance;
    struct member *members; /* of the patch that is growing */
    struct outlook *outlooks;
    size_t count;
};

/* The shortest step from `blob` to a neighbour, and across `other` if that has a length. */
static struct point shortest_step(const struct blob *blob, struct blob *const *neighbours,
                                  size_t count, struct point other)
{
    struct point shortest = {0, 0};
    float least = INFINITY;
    float limit = MOST_SHEAR * MOST_SHEAR * point_dot(other, other);
    for (size_t i = 0; i < count; i++) {
        struct point step = point_subtract(neighbours[i]->centre, blob->centre);
        float square = point_dot(step, step);
        float along = point_dot(step, other);
        if (square > 0 && square < least && along * along <= limit * square) {
            shortest = step;
            least = square;
        }
    }
    return shortest;
}

static bool make_seed(const struct search *search, struct blob *blob, float size_share,
                      struct seed *seed)
{
    struct size_range sizes = size_range_around(blob->size, size_share, size_share);
    struct blob *neighbours[NEIGHBOUR_LIMIT];
    struct point first = {0, 0};
    struct point second = {0, 0};
    for (size_t i = 0; i < COUNT_OF(REACHES) && point_dot(second, second) == 0; i++) {
        float reach = REACHES[i] * greater(blob->size.x, blob->size.y);
        size_t count =
            blobs_near(search->blobs, blob->centre, reach, &sizes, neighbours, NEIGHBOUR_LIMIT);
        first = shortest_step(blob, neighbours, count, (struct point){0, 0});
        second = shortest_step(blob, neighbours, count, first);
    }
    float radius = search->tolerance * point_length(first) / 2 +
                   (size_share - BLOB_PRINTED_SHARE) * blob->size.y;
    struct point corner = point_add(blob->centre, point_add(first, second));
    if (point_length(second) < lesser(blob->size.x, blob->size.y) * SHORTEST_STEP ||
        blobs_nearest(search->blobs, corner, radius, &sizes) == NULL) {
        return false;
    }
    *seed = (struct seed){blob, first, second, 0, fabsf(point_cross(first, second))};
    const struct point steps[] = {first, second};
    struct size_range marked = size_range_around(blob->size, BLOB_NEAT_SHARE, BLOB_MARKED_SHARE);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        struct point halfway = point_step(blob->centre, steps[i], 0.5F);
        if (blobs_nearest(search->blobs, halfway, 2 * radius, &marked) != NULL) {
            return false; /* the step has skipped a marked box */
        }
        struct point behind = point_subtract(blob->centre, steps[i]);
        seed->open_sides += blobs_nearest(search->blobs, behind, radius, &sizes) == NULL;
    }
    if (fabsf(first.x) * point_length(second) < fabsf(second.x) * point_length(first)) {
        seed->across = second;
        seed->down = first;
    }
    seed->across = point_scale(seed->across, seed->across.x < 0 ? -1 : 1);
    seed->down = point_scale(seed->down, point_cross(seed->across, seed->down) < 0 ? -1 : 1);
    return true;
}

/* The surest seeds go first, and then the finest, since a coarse one may have skipped a box. */
static int compare_seeds(const void *left, const void *right)
{
    const struct seed *a = left;
    const struct seed *b = right;
    if (a->open_sides != b->open_sides) {
        return a->open_sides - b->open_sides;
    }
    if (a->area != b->area) {
        return a->area < b->area ? -1 : 1;
    }
    return ORDER_OF(a->blob, b->blob);
}

static struct point blend(struct point old, struct point new)
{
    return point_step(new, point_subtract(old, new), STEP_MEMORY);
}

static void try_step(struct search *search, size_t from, int columns, int rows)
{
    struct outlook outlook = search->outlooks[from];
    const struct member *parent = &search->members[from];
    struct point expected = point_step(point_step(outlook.centre, outlook.across, (float)columns),
                                       outlook.down, (float)rows);
    float pitch = lesser(point_length(outlook.across), point_length(outlook.down));
    struct size_range sizes = size_range_around(outlook.size, BLOB_NEAT_SHARE, BLOB_NEAT_SHARE);
    struct blob *blob = blobs_nearest(search->blobs, expected, search->tolerance * pitch, &sizes);
    if (blob == NULL || blob->patch != NULL) {
        return;
    }
    struct point step = point_subtract(blob->centre, outlook.centre);
    if (rows == 0) {
        outlook.across = blend(outlook.across, point_scale(step, (float)columns));
    } else if (columns == 0) {
        outlook.down = blend(outlook.down, point_scale(step, (float)rows));
    }
    outlook.centre = blend(blob->centre, expected);
    outlook.size = blend(outlook.size, blob->size);
    blob->patch = parent->blob->patch;
    search->members[search->count] =
        (struct member){blob, parent->column + columns, parent->row + rows};
    search->outlooks[search->count++] = outlook;
}

static void flood(struct search *search, const struct seed *seed, const struct patch *patch)
{
    /* The diagonal steps get round a box that a mark has disfigured. */
    static const int STEPS[][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    seed->blob->patch = patch;
    search->members[0] = (struct member){seed->blob, 0, 0};
    search->outlooks[0] =
        (struct outlook){seed->blob->centre, seed->across, seed->down, seed->blob->size};
    search->count = 1;
    for (size_t from = 0; from < search->count; from++) {
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            try_step(search, from, STEPS[i][0], STEPS[i][1]);
        }
    }
}

/* Returns whether what the flood found is solid enough to be a patch. */
static bool describe(const struct search *search, struct patch *patch, struct arena *arena)
{
    struct area extent = area_nothing();
    for (size_t i = 0; i < search->count; i++) {
        const struct member *member = &search->members[i];
        extent = area_including(extent, (struct point){(float)member->column, (float)member->row});
    }
    *patch = (struct patch){.count = search->count,
                            .columns = (int)area_size(extent).x + 1,
                            .rows = (int)area_size(extent).y + 1};
    if (patch->count < LEAST_MEMBERS || patch->columns < 2 || patch->rows < 2 ||
        (size_t)patch->columns * (size_t)patch->rows > patch->count * CELLS_PER_MEMBER_LIMIT) {
        return false;
    }
    patch->members = ARENA_NEW(arena, struct member, patch->count);
    float *widths = ARENA_NEW(arena, float, 2 * patch->count);
    float *heights = widths + patch->count;
    float share = 1 / (float)patch->count;
    for (size_t i = 0; i < patch->count; i++) {
        struct member member = search->members[i];
        patch->members[i] = (struct member){member.blob, member.column - (int)extent.low.x,
                                            member.row - (int)extent.low.y};
        patch->across = point_step(patch->across, search->outlooks[i].across, share);
        patch->down = point_step(patch->down, search->outlooks[i].down, share);
        widths[i] = member.blob->size.x;
        heights[i] = member.blob->size.y;
    }
    patch->size = (struct point){median(widths, patch->count), median(heights, patch->count)};
    return true;
}

/* The letters inside boxes make as large a patch as the boxes do, but of smaller blobs. */
static int compare_patches(const void *left, const void *right)
{
    const struct patch *a = *(const struct patch *const *)left;
    const struct patch *b = *(const struct patch *const *)right;
    float weight_a = (float)a->count * a->size.x * a->size.y;
    float weight_b = (float)b->count * b->size.x * b->size.y;
    if (weight_a != weight_b) {
        return weight_a > weight_b ? -1 : 1;
    }
    return a->members[0].blob < b->members[0].blob ? -1 : 1;
}

/* Adds the patches that grow from blobs that are in none yet. */
static void sow(struct search *search, float size_share, struct patches *patches,
                struct arena *arena)
{
    const struct blobs *blobs = search->blobs;
    struct seed *seeds = arena_raw(arena, blobs->count, sizeof *seeds);
    size_t seed_count = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        struct blob *blob = &blobs->items[i];
        seed_count += blob->patch == NULL &&
                      lesser(blob->size.x, blob->size.y) >= PATCH_SMALLEST_BOX &&
                      make_seed(search, blob, size_share, &seeds[seed_count]);
    }
    qsort(seeds, seed_count, sizeof *seeds, compare_seeds);

    struct patch *patch = ARENA_NEW(arena, struct patch, 1);
    for (size_t i = 0; i < seed_count; i++) {
        if (seeds[i].blob->patch != NULL) {
            continue;
        }
        flood(search, &seeds[i], patch);
        if (describe(search, patch, arena)) {
            patches->items[patches->count++] = patch;
            patch = ARENA_NEW(arena, struct patch, 1);
            continue;
        }
        for (size_t member = 0; member < search->count; member++) {
            search->members[member].blob->patch = NULL;
        }
    }
}

struct patches patches_find(struct blobs *blobs, float tolerance, struct arena *arena)
{
    struct search search = {
        .blobs = blobs,
        .tolerance = tolerance,
        .members = arena_raw(arena, blobs->count, sizeof(struct member)),
        .outlooks = arena_raw(arena, blobs->count, sizeof(struct outlook)),
    };
    struct patches patches = {ARENA_NEW(arena, struct patch *, blobs->count / LEAST_MEMBERS), 0};
    sow(&search, BLOB_PRINTED_SHARE, &patches, arena);
    /* Where questions have two options, no four boxes together are all unmarked. */
    sow(&search, BLOB_NEAT_SHARE, &patches, arena);
    qsort(patches.items, patches.count, sizeof(struct patch *), compare_patches);
    return patches;
}
