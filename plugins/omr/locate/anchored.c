#include "locate/anchored.h"

#include "locate/markers.h"
#include "locate/snap.h"
#include "locate/upright.h"
#include "photo/region.h"

enum {
    TURNS = 4,
    BORDER_CELL = 3,       /* pixels that are taken as one, which closes gaps in a thin line */
    LIGHTEST_BORDER = 190, /* grey, on a whitened page */
    PAGE_LIMIT = MARKERS_GUESS_LIMIT
};

/* Shares of the boxes that are found, and then of the blobs near them that lie in line. */
static const float PLAIN_SHARE = 0.6F;
static const float LEAST_PURITY = 0.75F;
/* The same where only marks show. Fewer are found then, so they must be the better in line. */
static const float LEAST_SHARE = 0.12F;
static const float PUREST_BY_CHANCE = 0.88F;

static const float RIVAL_GLANCE = 0.65F; /* of the best, where that is plain */

static const float SMALLEST_BORDER = 0.15F; /* of the image's area; less is a frame or a picture */

/* Shares of a fit's merit. */
static const float DRIFT_COST = 0.3F;        /* for each step that its blocks had to move */
static const float AS_IT_LIES_WORTH = 0.04F; /* so that a tie leaves the page unturned */
static const float CLOSE_MERIT = 0.06F;      /* within this of the best, the boxes can't decide */

/* Around the largest connected piece of print. */
static struct quad printed_border(const struct image *image, struct arena *arena)
{
    struct image ink = {image->width / BORDER_CELL, image->height / BORDER_CELL, NULL};
    ink.pixels = arena_new(arena, (size_t)ink.width, (size_t)ink.height);
    for (int y = 0; y < ink.height * BORDER_CELL; y++) {
        const uint8_t *row = image_row(image, y);
        uint8_t *cells = image_row(&ink, y / BORDER_CELL);
        for (int x = 0; x < ink.width; x++, row += BORDER_CELL) {
            bool has_ink = cells[x];
            for (int i = 0; i < BORDER_CELL; i++) {
                has_ink |= row[i] < LIGHTEST_BORDER;
            }
            cells[x] = has_ink;
        }
    }
    struct quad border = light_region_above(&ink, 0, arena).quad;
    for (int i = 0; i < 4; i++) {
        border.corners[i] = point_scale(border.corners[i], BORDER_CELL);
    }
    return border;
}

static size_t list_pages(const struct survey *survey, const struct layout *layout,
                         const struct quad *paper, struct quad pages[PAGE_LIMIT],
                         struct arena *arena)
{
    if (layout->anchor == ANCHOR_MARKERS) {
        return markers_find(survey, layout->marker, pages, arena);
    }
    const struct image *image = survey->image;
    size_t count = 0;
    pages[count++] = quad_of_size(image_size(image));
    if (quad_area(paper) > 0) {
        pages[count++] = *paper;
    }
    if (layout->anchor == ANCHOR_PAGE) {
        pages[count] = printed_border(image, arena);
        count += quad_area(&pages[count]) > SMALLEST_BORDER * quad_area(&pages[0]) &&
                 quad_is_squarish(&pages[count]);
    }
    return count;
}

static float merit_of(const struct snapped *snapped, int turns)
{
    bool is_believable = snapped->share >= PLAIN_SHARE
                             ? snapped->purity >= LEAST_PURITY
                             : snapped->shows_only_marks && snapped->share >= LEAST_SHARE &&
                                   snapped->purity >= PUREST_BY_CHANCE;
    return is_believable ? snapped->share * (1 - DRIFT_COST * snapped->drift +
                                             (turns == 0 ? AS_IT_LIES_WORTH : 0))
                         : 0;
}

static enum verdict verdict_on(const struct image *image, const struct placement *placement)
{
    for (size_t box = 0; box < placement->box_count; box++) {
        if (!verify_is_in_view(image, &placement->boxes[box])) {
            return VERDICT_CUT_OFF;
        }
    }
    return VERDICT_FITS;
}

/* The best of a page's four ways up. Where the boxes fit two nearly as well, print decides. */
static struct anchored fit_page(const struct survey *survey, const struct layout *layout,
                                const struct quad *page, const bool is_hopeless[TURNS],
                                struct arena *arena)
{
    struct snapped ways[TURNS];
    float merits[TURNS];
    float most = 0;
    for (int turns = 0; turns < TURNS; turns++) {
        struct quad turned = quad_turned(page, turns);
        ways[turns] =
            is_hopeless[turns] ? (struct snapped){0} : snap_layout(survey, layout, &turned, arena);
        merits[turns] = merit_of(&ways[turns], turns);
        most = greater(most, merits[turns]);
    }
    struct anchored best = {.merit = most};
    float best_score = -INFINITY;
    float next_score = -INFINITY;
    for (int turns = 0; most > 0 && turns < TURNS; turns++) {
        if (merits[turns] >= most * (1 - CLOSE_MERIT)) {
            float score = upright_score(survey->image, &ways[turns].placement, arena) +
                          (turns == 0 ? AS_IT_LIES_WORTH * 3 : 0);
            next_score = greater(next_score, lesser(score, best_score));
            best.fit.placement = score > best_score ? ways[turns].placement : best.fit.placement;
            best_score = greater(score, best_score);
            best.fit.evidence.verdict = verdict_on(survey->image, &best.fit.placement);
        }
    }
    best.fit.either_way_up = best_score - next_score < UPRIGHT_DECISIVE;
    return best;
}

struct anchored anchored_fit(const struct survey *survey, const struct layout *layout,
                             const struct quad *paper, struct arena *arena)
{
    struct quad pages[PAGE_LIMIT];
    size_t count = list_pages(survey, layout, paper, pages, arena);
    struct anchored best = {0};
    float glances[PAGE_LIMIT * TURNS] = {0};
    float most = 0;
    for (size_t i = 0; i < count * TURNS; i++) {
        struct quad turned = quad_turned(&pages[i / TURNS], (int)(i % TURNS));
        glances[i] = snap_glance(survey, layout, &turned, arena);
        most = greater(most, glances[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bool is_hopeless[TURNS];
        for (size_t turns = 0; turns < TURNS; turns++) {
            is_hopeless[turns] =
                most > PLAIN_SHARE && glances[i * TURNS + turns] < RIVAL_GLANCE * most;
        }
        struct anchored other = fit_page(survey, layout, &pages[i], is_hopeless, arena);
        best = other.merit > best.merit ? other : best;
    }
    best.has_anchors = count > 0;
    return best;
}
