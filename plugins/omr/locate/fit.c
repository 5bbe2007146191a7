/*
 * A grid of boxes also fits itself one row off, and often upside down. So every pairing is
 * followed up, and the best is believed only if each of its rivals can be ruled out.
 */
#include "locate/fit.h"

#include "locate/match.h"
#include "locate/refine.h"
#include "locate/upright.h"

#include <stdlib.h>

enum {
    PATCHES_TRIED = 3, /* the likeliest patch may be one that the layout leaves out */
    PATCH_LIMIT = 12,  /* of which those that are out of proportion cost nothing */
    RIVAL_LIMIT = 12,  /* matches that are verified, which bounds the time */
    RIVAL_PERCENT = 3, /* of all points: a match so near the best is checked too */
    RIVAL_POINTS = 3 * MATCH_BOX_POINTS,   /* on top of that, for the sake of small forms */
    DECISIVE_POINTS = 3 * MATCH_BOX_POINTS /* more than a few stray blobs could make up */
};

struct candidate {
    const struct match *match;
    struct fit fit;
};

static int compare_matches(const void *left, const void *right)
{
    const struct match *a = left;
    const struct match *b = right;
    if (a->lost_points != b->lost_points) {
        return a->lost_points - b->lost_points;
    }
    return a->pairing < b->pairing ? -1 : 1;
}

/* Fills `matches` with the best and its rivals, in order, and returns how many there are. */
static size_t find_matches(const struct survey *survey, const struct plan *plan,
                           const struct pairings *pairings, bool snug, struct match *matches)
{
    int all_points = (int)plan->box_count * MATCH_BOX_POINTS;
    int margin = all_points * RIVAL_PERCENT / 100 + RIVAL_POINTS;
    int bearable = all_points;
    size_t count = 0;
    for (size_t i = 0; i < pairings->count; i++) {
        if ((pairings->items[i].snug || !snug) &&
            match_grow(survey, plan, &pairings->items[i], bearable, &matches[count])) {
            int near = matches[count++].lost_points + margin;
            bearable = near < bearable ? near : bearable;
        }
    }
    qsort(matches, count, sizeof *matches, compare_matches);
    while (count > RIVAL_LIMIT || (count > 0 && matches[count - 1].lost_points > bearable)) {
        count--;
    }
    return count;
}

static struct fit check_match(const struct survey *survey, const struct plan *plan,
                              const struct match *match, struct arena *arena)
{
    const struct blob **seen = ARENA_NEW(arena, const struct blob *, plan->box_count);
    for (size_t box = 0; box < plan->box_count; box++) {
        seen[box] = match_blob_at(survey, plan, match->pairing, plan->blocks[box],
                                  warp_apply(&match->warp, plan->centres[box]));
    }
    struct fit fit = {.placement = refine_placement(plan->layout, &match->warp, seen, arena)};
    fit.evidence = verify_placement(survey, &fit.placement, seen, arena);
    fit.placement.is_unsure = fit.evidence.is_unsure;
    return fit;
}

/* Two pairings of a patch that spans a gap can come to the same thing. */
static bool is_same_place(const struct placement *a, const struct placement *b)
{
    const struct frame *box = &a->boxes[0];
    return point_distance(box->centre, b->boxes[0].centre) < point_length(box->down) &&
           point_dot(box->down, b->boxes[0].down) > 0;
}

/* Of candidates that all fit, in order of their points. */
static struct fit choose(const struct survey *survey, struct candidate *candidates, size_t count,
                         struct arena *arena)
{
    size_t best = 0;
    float uprightness[RIVAL_LIMIT] = {0};
    for (size_t i = 0; count > 1 && i < count; i++) {
        uprightness[i] = upright_score(survey->image, &candidates[i].fit.placement, arena);
        bool is_turned =
            candidates[i].match->pairing->turns != candidates[best].match->pairing->turns;
        best = is_turned && uprightness[i] > uprightness[best] ? i : best;
    }
    struct fit fit = candidates[best].fit;
    const struct match *chosen = candidates[best].match;
    for (size_t i = 0; i < count; i++) {
        const struct match *rival = candidates[i].match;
        if (rival->pairing->turns != chosen->pairing->turns) {
            fit.either_way_up |= uprightness[best] - uprightness[i] < UPRIGHT_DECISIVE;
        } else if (rival->lost_points < chosen->lost_points + DECISIVE_POINTS &&
                   !is_same_place(&fit.placement, &candidates[i].fit.placement)) {
            fit.evidence.verdict = VERDICT_AMBIGUOUS;
        }
    }
    return fit;
}

static struct fit fit_pairings(const struct survey *survey, const struct plan *plan,
                               const struct pairings *pairings, bool snug, struct arena *arena)
{
    struct match *matches = ARENA_NEW(arena, struct match, pairings->count);
    size_t match_count = find_matches(survey, plan, pairings, snug, matches);
    struct candidate candidates[RIVAL_LIMIT];
    size_t count = 0;
    struct fit failure = {0};
    for (size_t i = 0; i < match_count; i++) {
        struct fit fit = check_match(survey, plan, &matches[i], arena);
        if (fit.evidence.verdict == VERDICT_FITS) {
            candidates[count++] = (struct candidate){&matches[i], fit};
        } else if (i == 0) {
            failure = fit;
        }
        /* A worse match that happens to pass can't overrule a far better one that doesn't. */
        if (count == 0 && i + 1 < match_count &&
            matches[i + 1].lost_points >= matches[0].lost_points + DECISIVE_POINTS) {
            break;
        }
    }
    return count > 0 ? choose(survey, candidates, count, arena) : failure;
}

struct fit fit_layout(const struct survey *survey, const struct plan *plan, struct point down,
                      struct arena *arena)
{
    struct fit best = {0};
    for (size_t i = 0, tried = 0;
         i < survey->patches.count && i < PATCH_LIMIT && tried < PATCHES_TRIED; i++) {
        struct pairings pairings =
            pairings_find(survey, survey->patches.items[i], plan, down, arena);
        tried += pairings.count > 0;
        struct fit fit = fit_pairings(survey, plan, &pairings, true, arena);
        if (fit.evidence.verdict != VERDICT_FITS) {
            fit = fit_pairings(survey, plan, &pairings, false, arena);
        }
        if (fit.evidence.verdict >= VERDICT_AMBIGUOUS) {
            return fit;
        }
        best = fit.evidence.share_explained > best.evidence.share_explained ? fit : best;
    }
    return best;
}
