#include "locate/locate.h"

#include "locate/anchored.h"
#include "locate/folio_fit.h"
#include "locate/proof.h"
#include "locate/unknown.h"
#include "print/recognise.h"

static const float PLAIN_MERIT = 0.9F; /* about the share of boxes found; it ends the search */
static const float FAIR_MERIT = 0.7F; /* with less, the layout is also sought without its anchors */
static const float SOLE_SHARE = 0.62F; /* of the boxes; with less, there may be another sheet */

static struct fit fit_in_any_view(struct sight *sight, const struct layout *layout,
                                  struct point down)
{
    struct plan plan = plan_of(layout, sight->may_be_tilted, sight->arena);
    struct fit best = {0};
    for (enum ink_view view = 0; view < INK_VIEW_COUNT && best.evidence.verdict != VERDICT_FITS;
         view++) {
        best = fit_better(best, fit_layout(sight_survey(sight, view), &plan, down, sight->arena));
    }
    return best;
}

/* Sets `lacks_markers` if no view shows them. A layout that is exact can do without. */
static struct fit fit_by_anchors(struct sight *sight, const struct expectation *expected,
                                 bool *lacks_markers)
{
    struct anchored best = {0};
    *lacks_markers = true;
    for (enum ink_view view = 0; view < INK_VIEW_COUNT && best.merit < PLAIN_MERIT; view++) {
        struct anchored other = anchored_fit(sight_survey(sight, view), expected->layout,
                                             &expected->paper, sight->arena);
        *lacks_markers &= !other.has_anchors;
        best = other.merit > best.merit ? other : best;
    }
    bool is_sure = best.merit >= FAIR_MERIT;
    for (size_t box = 0; is_sure && box < best.fit.placement.box_count; box++) {
        is_sure = !best.fit.placement.is_unsure[box];
    }
    if (is_sure) {
        return best.fit;
    }
    struct fit unanchored = fit_in_any_view(sight, expected->layout, expected->down);
    return unanchored.evidence.verdict == VERDICT_FITS ? unanchored : best.fit;
}

/* Returns how many boxes the questions have, and sets the area that their centres span. */
static size_t span_questions(const struct layout *layout, struct area *span)
{
    size_t count = 0;
    *span = area_nothing();
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        if (block->role == ROLE_QUESTIONS) {
            count += block_box_count(block);
            *span = area_including(area_including(*span, block->origin), block_last(block));
        }
    }
    return count;
}

/* Whether `layout`, in whatever unit, has its questions within a box of where our sheet does. */
static bool describes_own(const struct layout *layout, const struct layout *own)
{
    struct area theirs;
    struct area ours;
    float scale = own->page.x / layout->page.x;
    float box = own->blocks[0].size.x;
    return span_questions(layout, &theirs) == span_questions(own, &ours) &&
           point_distance(point_scale(theirs.low, scale), ours.low) < box &&
           point_distance(point_scale(theirs.high, scale), ours.high) < box;
}

/* For a layout that was learned. One that a person has checked is doubted only if the print is
 * against it. */
static void prove(const struct sight *sight, struct fit *fit, struct location *location)
{
    enum proof proof = proof_of(sight->image, &fit->placement, sight->arena);
    fit->either_way_up &= proof != PROOF_CONFIRMS;
    location->is_irregular = proof == PROOF_SLIPPED;
    location->is_unproven =
        proof == PROOF_SLIPPED ||
        (proof == PROOF_NONE && fit->placement.layout->warrant == WARRANT_PRINT);
}

static const char *reason_for(enum verdict verdict, bool is_guessed)
{
    switch (verdict) {
    case VERDICT_MORE_BOXES:
        return "the page has more boxes than the layout, so it is another form";
    case VERDICT_QUESTIONS_MISSING:
        return "some of the layout's boxes aren't on the page: it is cut off, folded or another "
               "form";
    case VERDICT_CUT_OFF:
        return "questions are cut off at the edge of the page; scan or photograph the whole sheet";
    case VERDICT_AMBIGUOUS:
        return "the layout fits the page in more than one place, so it is cut off or another form";
    default:
        return is_guessed ? "no grid of answer boxes was found on the page"
                          : "the layout's boxes weren't found on the page: it is another form, or "
                            "not an answer sheet";
    }
}

bool locate_sheet(const struct image *image, int contrast, const struct expectation *expected,
                  struct arena *arena, struct location *location, struct error *error)
{
    *location = (struct location){0};
    struct design design;
    struct point down = expected->down;
    const struct layout *own = NULL;
    struct sighted_folio sighted;
    enum recognition recognition = design_recognise(image, arena, &design, &down, &sighted);
    if (recognition == RECOGNISED_SHEET) {
        own = design_layout(&design, arena);
        location->student = design.student;
        location->title = design.title;
    } else if (recognition == RECOGNISED_LATER_SHEET && expected->layout == NULL) {
        return error_status(
            error, GRADERD_BAD_INPUT,
            "the sheet was printed by a later release of graderd; upgrade to read it");
    }

    struct sight sight = {.image = image,
                          .contrast = contrast,
                          .may_be_tilted = expected->may_be_tilted,
                          .suspected =
                              expected->suspected != NULL ? expected->suspected : &(size_t){0},
                          .arena = arena};
    if (recognition == RECOGNISED_FOLIO) {
        return folio_fit(&sight, &sighted, location, error);
    }
    struct fit fit = {0};
    bool lacks_markers = false;
    if (expected->layout != NULL && expected->layout->anchor != ANCHOR_NONE) {
        fit = fit_by_anchors(&sight, expected, &lacks_markers);
    } else if (expected->layout != NULL) {
        fit = fit_in_any_view(&sight, expected->layout, down);
        if (own == NULL && expected->layout->imprint != NULL &&
            fit.evidence.verdict == VERDICT_FITS) {
            prove(&sight, &fit, location);
        }
    } else if (own == NULL) {
        fit = unknown_fit(&sight, down, location);
    }
    /* A pre-identified sheet lacks the number's boxes that its blank has. */
    if (own != NULL && fit.evidence.verdict != VERDICT_FITS &&
        (expected->layout == NULL || describes_own(expected->layout, own))) {
        fit = fit_in_any_view(&sight, own, down);
    }
    location->has_unread_code = location->is_guessed && recognition == RECOGNISED_UNREADABLE_CODE;
    bool is_whole = own != NULL || (expected->layout != NULL && expected->layout->imprint != NULL);
    location->is_crowded |=
        fit.evidence.verdict == VERDICT_MORE_BOXES ||
        (is_whole && fit.evidence.share_explained > 0 && fit.evidence.share_explained < SOLE_SHARE);
    location->is_cut_off = fit.evidence.verdict == VERDICT_CUT_OFF;
    location->placement = fit.placement;
    location->either_way_up = fit.either_way_up;
    return fit.evidence.verdict == VERDICT_FITS ||
           error_status(
               error, GRADERD_BAD_INPUT, "%s",
               lacks_markers
                   ? "the template's four markers weren't found; check that all are in view"
                   : reason_for(fit.evidence.verdict, location->is_guessed));
}
