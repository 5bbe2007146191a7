#include "locate/folio_fit.h"

#include "locate/outline.h"
#include "locate/refine.h"
#include "print/finders.h"

#include <string.h>

enum {
    LEAST_ANCHORS = 2,
    SHIFT_STEPS = 4,     /* each way, that a cluster is tried at */
    MISSING_PERCENT = 7, /* of a cluster's boxes; a slip by a row or a column loses more */
    FEW_MISSING = 2,     /* as white-out may hide */
    PLAIN_PERCENT = 80,  /* seen as blobs; it ends the search among the views */
    ROUNDS = 2
};

/* Millimetres. */
static const float ANCHOR_REACH = 30; /* from where one is expected */
static const float SHIFT_STEP = 1.3F;
static const float BOX_REACH = 1.5F;
static const float FRAME_SLACK = 8; /* of a frame's corner, that a scan may lose */

static const float LEAST_SIZE = 0.7F; /* of an anchor or a bubble, to what is expected */
static const float MOST_SIZE = 1.5F;

struct fitter {
    const struct folio_plan *plan;
    const struct survey *survey;
    struct warp_fit anchored; /* the pairs of the code and the anchors */
    struct warp warp;
    struct point *centres; /* per box, in the layout */
    size_t *ends;          /* per cluster, among the boxes */
    const struct blob **seen;
    float zoom; /* pixels to the millimetre */
};

static const struct finder *find_anchor(const struct finders *finders, struct point expected,
                                        float zoom)
{
    const struct finder *nearest = NULL;
    float least = ANCHOR_REACH * zoom;
    for (const struct finder *each = finders->items; each < finders->items + finders->count;
         each++) {
        float size = (each->span.x + each->span.y) / 2 / (FOLIO_ANCHOR_SIDE * zoom);
        if (point_distance(each->centre, expected) < least && size > LEAST_SIZE &&
            size < MOST_SIZE) {
            least = point_distance(each->centre, expected);
            nearest = each;
        }
    }
    return nearest;
}

/* Each that is found tells better where the next is. Returns whether there are enough. */
static bool fit_anchors(struct fitter *fitter, const struct image *image,
                        const struct sighted_folio *sighted)
{
    const struct folio_plan *plan = fitter->plan;
    const struct symbol *symbol = &sighted->symbol;
    float module = area_size(plan->code).x / (float)sighted->modules;
    struct area centres =
        area_grown(plan->code, (struct point){module, module}, -FINDER_MODULES / 2.0F);
    fitter->zoom = sqrtf(point_cross(symbol->right, symbol->down)) / area_size(centres).x;
    warp_fit_start_page(&fitter->anchored, plan->layout.page);
    warp_fit_add(&fitter->anchored, centres.low, symbol->corner);
    warp_fit_add(&fitter->anchored, (struct point){centres.high.x, centres.low.y},
                 point_add(symbol->corner, symbol->right));
    warp_fit_add(&fitter->anchored, (struct point){centres.low.x, centres.high.y},
                 point_add(symbol->corner, symbol->down));
    struct finders finders = {0};
    finders_search(image, sighted->threshold, &finders);
    size_t count = 0;
    bool has_foot = false;
    for (size_t i = 0; warp_fit_solve(&fitter->anchored, &fitter->warp) && i < FOLIO_ANCHORS; i++) {
        const struct finder *found =
            find_anchor(&finders, warp_apply(&fitter->warp, plan->anchors[i]), fitter->zoom);
        if (found != NULL) {
            warp_fit_add(&fitter->anchored, plan->anchors[i], found->centre);
            has_foot |= plan->anchors[i].y > plan->layout.page.y / 2;
            count++;
        }
    }
    return count >= LEAST_ANCHORS && has_foot;
}

static size_t match(const struct fitter *fitter, const struct point *expected, size_t first,
                    size_t end, struct point shift)
{
    float side = fitter->plan->layout.blocks->size.x * fitter->zoom;
    struct size_range sizes = {{side * LEAST_SIZE, side * LEAST_SIZE},
                               {side * MOST_SIZE, side * MOST_SIZE}};
    size_t count = 0;
    for (size_t box = first; box < end; box++) {
        fitter->seen[box] =
            blobs_nearest(&fitter->survey->blobs, point_step(expected[box], shift, fitter->zoom),
                          BOX_REACH * fitter->zoom, &sizes);
        count += fitter->seen[box] != NULL;
    }
    return count;
}

/* Where most of a cluster's boxes have a blob, and of such places the nearest. */
static void match_nearby(const struct fitter *fitter, const struct point *expected, size_t first,
                         size_t end)
{
    struct point best = {0, 0};
    size_t most = match(fitter, expected, first, end, best);
    bool is_plain = (end - first - most) * 100 < (end - first) * MISSING_PERCENT / 2;
    for (int y = -SHIFT_STEPS; !is_plain && y <= SHIFT_STEPS; y++) {
        for (int x = -SHIFT_STEPS; x <= SHIFT_STEPS; x++) {
            struct point shift = {(float)x * SHIFT_STEP, (float)y * SHIFT_STEP};
            size_t count = match(fitter, expected, first, end, shift);
            if (count > most || (count == most && point_length(shift) < point_length(best))) {
                best = shift;
                most = count;
            }
        }
    }
    match(fitter, expected, first, end, best);
}

/* Returns how many boxes were seen. */
static size_t fit_boxes(struct fitter *fitter, struct point *expected)
{
    size_t clusters = fitter->plan->cluster_count;
    size_t count = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        struct warp_fit fit = fitter->anchored;
        count = 0;
        for (size_t i = 0, first = 0; i < clusters; first = fitter->ends[i++]) {
            for (size_t box = first; box < fitter->ends[i]; box++) {
                expected[box] = warp_apply(&fitter->warp, fitter->centres[box]);
            }
            if (round == 0) {
                match_nearby(fitter, expected, first, fitter->ends[i]);
            } else {
                match(fitter, expected, first, fitter->ends[i], (struct point){0, 0});
            }
            for (size_t box = first; box < fitter->ends[i]; box++) {
                if (fitter->seen[box] != NULL) {
                    warp_fit_add(&fit, fitter->centres[box], fitter->seen[box]->centre);
                    count++;
                }
            }
            if (round == 0 || i + 1 == clusters) {
                warp_fit_solve(&fit, &fitter->warp);
            }
        }
    }
    return count;
}

static void list_boxes(struct fitter *fitter, size_t count, struct arena *arena)
{
    const struct folio_plan *plan = fitter->plan;
    fitter->centres = ARENA_NEW(arena, struct point, count);
    fitter->ends = ARENA_NEW(arena, size_t, plan->cluster_count);
    for (size_t i = 0, block = 0, box = 0; i < plan->cluster_count; i++) {
        for (; block < plan->cluster_ends[i]; block++) {
            for (size_t j = 0; j < block_box_count(&plan->layout.blocks[block]); j++) {
                fitter->centres[box++] = block_box_at(&plan->layout.blocks[block], j);
            }
        }
        fitter->ends[i] = box;
    }
}

static struct fitter fit_in_best_view(struct fitter anchored, struct sight *sight, size_t count)
{
    struct fitter best = anchored;
    struct point *expected = ARENA_NEW(sight->arena, struct point, count);
    size_t most = 0;
    for (enum ink_view view = 0; view < INK_VIEW_COUNT && most * 100 < count * PLAIN_PERCENT;
         view++) {
        struct fitter fitter = anchored;
        fitter.survey = sight_survey(sight, view);
        fitter.seen = ARENA_NEW(sight->arena, const struct blob *, count);
        size_t seen = fit_boxes(&fitter, expected);
        best = seen > most || view == 0 ? fitter : best;
        most = seen > most ? seen : most;
    }
    return best;
}

/* A cluster that doesn't show whole may have slipped. Returns whether any doesn't. */
static bool doubt_clusters(const struct fitter *fitter, const struct image *image,
                           struct placement *placement, struct arena *arena)
{
    struct frame samples[OUTLINE_SAMPLES];
    size_t count = 0;
    for (size_t box = 0; box < placement->box_count;
         box += placement->box_count / OUTLINE_SAMPLES + 1) {
        samples[count++] = placement->boxes[box];
    }
    struct outline outline = outline_of(image, samples, count, SHAPE_ELLIPSE);
    bool *is_unsure = ARENA_NEW(arena, bool, placement->box_count);
    bool has_any = false;
    for (size_t i = 0, first = 0; i < fitter->plan->cluster_count; first = fitter->ends[i++]) {
        size_t missing = 0;
        size_t size = fitter->ends[i] - first;
        for (size_t box = first; box < fitter->ends[i]; box++) {
            is_unsure[box] = fitter->seen[box] == NULL &&
                             !outline_shows(image, &placement->boxes[box], &outline, OUTLINE_TRACE);
            missing += is_unsure[box];
        }
        if (missing >= FEW_MISSING && missing * 100 > size * MISSING_PERCENT) {
            memset(is_unsure + first, true, size);
            has_any = true;
        }
    }
    placement->is_unsure = is_unsure;
    return has_any;
}

static bool is_in_view(const struct image *image, const struct folio *folio,
                       const struct folio_plan *plan, const struct placement *placement)
{
    bool is = true;
    for (size_t box = 0; box < placement->box_count; box++) {
        is &= verify_is_in_view(image, &placement->boxes[box]);
    }
    for (size_t i = 0; i < folio->question_count; i++) {
        struct area area = area_grown(plan->areas[i], (struct point){FRAME_SLACK, FRAME_SLACK}, -1);
        const struct point corners[] = {
            area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}};
        for (size_t j = 0; folio->questions[i].kind == QUESTION_WRITTEN && j < COUNT_OF(corners);
             j++) {
            is &= image_holds(image, warp_apply(&placement->warp, corners[j]));
        }
    }
    return is;
}

bool folio_fit(struct sight *sight, const struct sighted_folio *sighted, struct location *location,
               struct error *error)
{
    struct arena *arena = sight->arena;
    struct folio *folio = (void *)arena_copy(arena, &sighted->folio, sizeof *folio);
    struct folio_plan *plan = ARENA_NEW(arena, struct folio_plan, 1);
    *plan = folio_plan(folio, arena);
    struct fitter fitter = {.plan = plan};
    bool is_anchored = fit_anchors(&fitter, sight->image, sighted);
    size_t count = layout_box_count(&plan->layout);
    location->placement = (struct placement){&plan->layout, .warp = fitter.warp};
    if (is_anchored && count > 0) {
        list_boxes(&fitter, count, arena);
        fitter = fit_in_best_view(fitter, sight, count);
        location->placement = refine_placement(&plan->layout, &fitter.warp, fitter.seen, arena);
        location->is_warped = doubt_clusters(&fitter, sight->image, &location->placement, arena);
    }
    location->folio = folio;
    location->plan = plan;
    location->title = folio->title;
    location->student = folio->is_named ? folio->copy : NULL;
    location->is_cut_off =
        is_anchored && !is_in_view(sight->image, folio, plan, &location->placement);
    return (is_anchored && !location->is_cut_off) ||
           error_status(error, GRADERD_BAD_INPUT,
                        "it is page %d%s%s, but %s; scan or photograph the whole page again",
                        folio->number,
                        *folio->copy == '\0' ? ""
                        : folio->is_named    ? " of student "
                                             : " of copy ",
                        folio->copy,
                        is_anchored ? "its answers are cut off"
                                    : "the squares in its margins are cut off or spoilt");
}
