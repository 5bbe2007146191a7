/*
 * A grid that is missed would renumber every question after it. So besides the patches, this
 * follows up each lone blob of a box's size, and searches the paper beyond each grid.
 */
#include "locate/explore.h"

enum {
    GRID_LIMIT = 200,    /* bounds the time that a page of look-alikes takes */
    PATCHES_TRIED = 4,   /* the largest may be of frames or letters */
    HALFWAY_SAMPLES = 8, /* members, of which three quarters must agree */
    FRAMED_BOXES = 5,    /* more than the pieces of a letter */
    SEARCH_PITCHES = 4,  /* steps beyond a grid, for the next group of rows */
    SEARCH_GUTTER = 8    /* and for the next column */
};

static const float SMALLER_BY = 0.3F; /* shares of the usual size, for a student number's boxes */
static const float LARGER_BY = 0.35F;
static const float SHOWING_THROUGH = 0.35F; /* of the usual darkness: boxes on the other side */
static const float PARALLEL = 0.95F;        /* a cosine: 18 degrees */
static const float SEARCH_STEP = 1.5F;      /* pixels: less than the band that a ray searches */

struct exploration {
    struct grids grids;
    size_t box_count; /* past LAYOUT_BOX_LIMIT the page is no form, and nothing more is grown */
    struct arena *arena;
};

static void try_grid(struct exploration *exploration, const struct specimen *specimen,
                     struct point place, const struct member *member, int least_cells)
{
    struct grids *grids = &exploration->grids;
    if (grids->count == GRID_LIMIT || exploration->box_count > LAYOUT_BOX_LIMIT ||
        grids_hold(grids, place) || !specimen_look(specimen, place).is_box) {
        return;
    }
    struct grid grid = grid_grow(specimen, place, member, grids, exploration->arena);
    int cells = grid.columns * grid.rows;
    if (cells >= least_cells) {
        grids->items[grids->count++] = grid;
        exploration->box_count += (size_t)cells;
    }
}

static bool has_boxes_halfway(const struct specimen *specimen, struct point step)
{
    const struct patch *patch = specimen->patch;
    size_t count = patch->count < HALFWAY_SAMPLES ? patch->count : HALFWAY_SAMPLES;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        struct point centre = patch->members[i].blob->centre;
        found += specimen_look(specimen, point_step(centre, step, 0.5F)).is_box ||
                 specimen_look(specimen, point_step(centre, step, -0.5F)).is_box;
    }
    return point_length(step) > 2 * lesser(patch->size.x, patch->size.y) && found * 4 >= count * 3;
}

/* Where every other line is marked or broken, a patch steps over it. Returns whether it did. */
static bool halve_steps(struct specimen *specimen, struct arena *arena)
{
    bool across = has_boxes_halfway(specimen, specimen->patch->across);
    bool down = has_boxes_halfway(specimen, specimen->patch->down);
    if (across || down) {
        struct patch *finer = ARENA_NEW(arena, struct patch, 1);
        *finer = *specimen->patch;
        finer->across = point_scale(finer->across, across ? 0.5F : 1);
        finer->down = point_scale(finer->down, down ? 0.5F : 1);
        specimen->patch = finer;
    }
    return across || down;
}

static void follow_patch(struct exploration *exploration, struct specimen *specimen)
{
    bool is_guide = specimen->is_open || !halve_steps(specimen, exploration->arena);
    const struct patch *patch = specimen->patch;
    size_t grids_before = exploration->grids.count;
    for (size_t i = 0; i < patch->count; i++) {
        bool is_first = is_guide && exploration->grids.count == grids_before;
        try_grid(exploration, specimen, patch->members[i].blob->centre,
                 is_first && i < PATCHES_TRIED ? &patch->members[i] : NULL, 2);
    }
}

static void follow_lone_blobs(struct exploration *exploration, const struct specimen *specimen)
{
    const struct blobs *blobs = &specimen->survey->blobs;
    struct size_range sizes =
        size_range_around(specimen->patch->size, BLOB_PRINTED_SHARE, BLOB_PRINTED_SHARE);
    for (size_t i = 0; i < blobs->count; i++) {
        if (blobs->items[i].patch == NULL && size_range_has(&sizes, blobs->items[i].size)) {
            try_grid(exploration, specimen, blobs->items[i].centre, NULL, 2);
        }
    }
}

static void search_along(struct exploration *exploration, const struct specimen *specimen,
                         struct point from, struct point step, int pitches, int least_cells)
{
    float length = point_length(step);
    struct point unit = point_scale(step, 1 / length);
    for (int i = 0; (float)i * SEARCH_STEP < length * (float)pitches; i++) {
        struct point place = point_step(from, unit, length + (float)i * SEARCH_STEP);
        if (specimen_is_at(specimen, place)) {
            /* An outline is first seen from a little short of its place. */
            if (!grids_hold(&exploration->grids, place)) {
                try_grid(exploration, specimen, point_step(place, unit, SEARCH_STEP / 2), NULL,
                         least_cells);
            }
            if (grids_hold(&exploration->grids, place)) {
                return;
            }
        }
    }
}

static void search_beyond(struct exploration *exploration, const struct grid *grid)
{
    const struct specimen *specimen = &grid->specimen;
    int width = grid->columns < grid->rows ? grid->columns : grid->rows;
    int least_cells = width < 3 ? 4 : width;
    bool is_tall = grid->rows >= grid->columns;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2;
        int low = corner / 2;
        struct point from =
            grid_cell(grid, right * (grid->columns - 1), low * (grid->rows - 1))->centre;
        search_along(exploration, specimen, from,
                     point_scale(specimen->patch->across, right ? 1 : -1),
                     is_tall ? SEARCH_GUTTER : SEARCH_PITCHES, least_cells);
        search_along(exploration, specimen, from, point_scale(specimen->patch->down, low ? 1 : -1),
                     is_tall ? SEARCH_PITCHES : SEARCH_GUTTER, least_cells);
    }
}

/* Whether two patches run the same way, so that their rows and columns mean the same. */
static bool is_parallel(const struct patch *a, const struct patch *b)
{
    return point_dot(a->across, b->across) >
           PARALLEL * point_length(a->across) * point_length(b->across);
}

/* Frames around groups of questions lie in rows and columns too. */
static bool is_frames(const struct survey *survey, const struct patch *patch)
{
    struct size_range sizes = {{0, 0}, point_scale(patch->size, 0.5F)};
    struct blob *inside[4 * FRAMED_BOXES];
    size_t count =
        blobs_near(&survey->blobs, patch->members[0].blob->centre,
                   greater(patch->size.x, patch->size.y) / 2, &sizes, inside, COUNT_OF(inside));
    size_t members = 0;
    for (size_t i = 0; i < count; i++) {
        members += inside[i]->patch != NULL;
    }
    return members >= FRAMED_BOXES;
}

struct grids explore_page(const struct survey *survey, struct arena *arena)
{
    struct exploration exploration = {{ARENA_NEW(arena, struct grid, GRID_LIMIT), 0}, 0, arena};
    struct specimen usual;
    size_t first = 0;
    for (; first < survey->patches.count && first < PATCHES_TRIED; first++) {
        const struct patch *patch = survey->patches.items[first];
        if (!is_frames(survey, patch) && specimen_take(survey, patch, &usual)) {
            follow_patch(&exploration, &usual);
        }
        if (exploration.grids.count > 0) {
            break;
        }
    }
    if (exploration.grids.count == 0) {
        return exploration.grids;
    }
    struct size_range sizes = size_range_around(usual.patch->size, SMALLER_BY, LARGER_BY);
    for (size_t i = first + 1; i < survey->patches.count; i++) {
        const struct patch *patch = survey->patches.items[i];
        struct specimen specimen;
        if (size_range_has(&sizes, patch->size) && is_parallel(patch, usual.patch) &&
            specimen_take(survey, patch, &specimen) &&
            specimen.outline.darkness > SHOWING_THROUGH * usual.outline.darkness) {
            follow_patch(&exploration, &specimen);
        }
    }
    follow_lone_blobs(&exploration, &usual);
    for (size_t i = 0; i < exploration.grids.count && exploration.box_count <= LAYOUT_BOX_LIMIT;
         i++) {
        const struct grid *grid = &exploration.grids.items[i];
        if (grid->columns > 1 && grid->rows > 1) {
            search_beyond(&exploration, grid);
        }
    }
    return exploration.box_count <= LAYOUT_BOX_LIMIT ? exploration.grids : (struct grids){0};
}
