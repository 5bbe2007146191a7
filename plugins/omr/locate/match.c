#include "locate/match.h"

#include <string.h>

enum {
    RING_COUNT = 12,
    LEAST_TRIED = 60,          /* boxes beyond the pairing's, before it can be called hopeless */
    HOPELESS_LOSS_PERCENT = 75 /* of their points; marks alone cost at most half */
};

/* How far each ring of boxes reaches from the patch, in pitches. The fit is renewed after each. */
static const float RINGS[RING_COUNT] = {0.5F, 2, 4, 6, 9, 12, 16, 21, 27, 34, 44, INFINITY};

static const float STEP_TOLERANCE = 0.36F; /* of a step: under half, so no neighbour can stand in */

static float pitch_of(const struct block *block)
{
    float option = block->option_count > 1 ? point_length(block->option_step) : INFINITY;
    float group = block->group_count > 1 ? point_length(block->group_step) : INFINITY;
    return lesser(lesser(option, group), 2 * greater(block->size.x, block->size.y));
}

const struct blob *match_blob_at(const struct survey *survey, const struct plan *plan,
                                 const struct pairing *pairing, const struct block *block,
                                 struct point place)
{
    struct point known = plan->patches.items[pairing->target]->size;
    struct point ratio = {block->size.x / known.x, block->size.y / known.y};
    struct point seen = pairing->patch->size;
    struct point size = pairing->turns % 2 == 0
                            ? (struct point){seen.x * ratio.x, seen.y * ratio.y}
                            : (struct point){seen.x * ratio.y, seen.y * ratio.x};
    struct size_range sizes = size_range_around(size, BLOB_DISTANT_SHARE, BLOB_MARKED_SHARE);
    return blobs_nearest(&survey->blobs, place, STEP_TOLERANCE * pitch_of(block) * pairing->scale,
                         &sizes);
}

/* Gives each box its ring, or RING_COUNT if the pairing already has it. */
static void start_fit(const struct plan *plan, const struct pairing *pairing, struct warp_fit *fit,
                      uint8_t *rings)
{
    warp_fit_start_page(fit, plan->layout->page);
    memset(rings, 0, plan->box_count);
    struct area known = area_nothing();
    for (size_t i = 0; i < pairing->patch->count; i++) {
        const struct member *member = &pairing->patch->members[i];
        int box = pairing_box(pairing, plan, member);
        if (box >= 0) {
            warp_fit_add(fit, plan->centres[box], member->blob->centre);
            known = area_including(known, plan->centres[box]);
            rings[box] = RING_COUNT;
        }
    }
    float pitch = patch_pitch(plan->patches.items[pairing->target]);
    for (size_t box = 0; box < plan->box_count; box++) {
        struct point before = point_subtract(known.low, plan->centres[box]);
        struct point after = point_subtract(plan->centres[box], known.high);
        float distance = greater(greater(before.x, before.y), greater(after.x, after.y)) / pitch;
        while (rings[box] < RING_COUNT - 1 && distance > RINGS[rings[box]]) {
            rings[box]++;
        }
    }
}

bool match_grow(const struct survey *survey, const struct plan *plan, const struct pairing *pairing,
                int bearable_loss, struct match *match)
{
    struct warp_fit fit;
    uint8_t rings[LAYOUT_BOX_LIMIT];
    start_fit(plan, pairing, &fit, rings);
    *match = (struct match){.pairing = pairing};
    int tried = 0;
    for (int ring = 0; ring < RING_COUNT; ring++) {
        if (!warp_fit_solve(&fit, &match->warp)) {
            return false;
        }
        const uint8_t *end = rings + plan->box_count;
        for (const uint8_t *at = rings; (at = memchr(at, ring, (size_t)(end - at))) != NULL; at++) {
            struct point centre = plan->centres[at - rings];
            const struct blob *blob = match_blob_at(survey, plan, pairing, plan->blocks[at - rings],
                                                    warp_apply(&match->warp, centre));
            if (blob_is_member(blob)) {
                warp_fit_add(&fit, centre, blob->centre);
            } else {
                match->lost_points += blob != NULL ? MATCH_BOX_POINTS / 2 : MATCH_BOX_POINTS;
            }
            tried++;
        }
        bool hopeless = tried >= LEAST_TRIED &&
                        match->lost_points * 100 > tried * MATCH_BOX_POINTS * HOPELESS_LOSS_PERCENT;
        if (hopeless || match->lost_points > bearable_loss) {
            return false;
        }
    }
    return warp_fit_solve(&fit, &match->warp);
}
