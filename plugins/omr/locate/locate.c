#include "locate/locate.h"

#include "layout/builtin.h"
#include "locate/anchored.h"
#include "locate/guess.h"
#include "print/recognise.h"

enum {
    /* A page with this many of a built-in form's name and number boxes is no other form. */
    TELLING_FIELD_BOXES = 100,
    LEAST_IRREGULAR_BOXES = 40, /* fewer are what chance finds in a page of text */
    TELLING_PATCH = 72          /* members: half of the largest block of either built-in form */
};

static const float LETTER_SHARE = 0.7F;     /* of its box's height, that no letter reaches */
static const float MOST_OVERLOOKED = 1.06F; /* times the boxes; more are another block */
static const float PLAIN_MERIT = 0.9F;      /* about the share of boxes found; it ends the search */
static const float FAIR_MERIT = 0.7F; /* with less, the layout is also sought without its anchors */
static const float TELLING_SHARE = 0.85F; /* of the page's boxes and of the form's */

/* A page, with each view of its ink made when it is first needed. */
struct sight {
    const struct image *image;
    int contrast;
    bool may_be_tilted;
    struct arena *arena;
    struct survey surveys[INK_VIEW_COUNT];
};

static const struct survey *survey_of(struct sight *sight, enum ink_view view)
{
    if (sight->surveys[view].image == NULL) {
        sight->surveys[view] = survey_page(sight->image, sight->contrast, view, sight->arena);
    }
    return &sight->surveys[view];
}

static struct fit better_failure(struct fit a, struct fit b)
{
    return b.evidence.verdict > a.evidence.verdict ? b : a;
}

static struct fit fit_in_any_view(struct sight *sight, const struct layout *layout,
                                  struct point down)
{
    struct plan plan = plan_of(layout, sight->may_be_tilted, sight->arena);
    struct fit best = {0};
    for (enum ink_view view = 0; view < INK_VIEW_COUNT && best.evidence.verdict != VERDICT_FITS;
         view++) {
        best = better_failure(best, fit_layout(survey_of(sight, view), &plan, down, sight->arena));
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
        struct anchored other =
            anchored_fit(survey_of(sight, view), expected->layout, &expected->paper, sight->arena);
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

static struct fit fit_built_in(const struct sight *sight, const struct survey *survey,
                               struct point down)
{
    struct arena *arena = sight->arena;
    struct fit best = {0};
    if (survey->patches.count == 0 || survey->patches.items[0]->count < TELLING_PATCH) {
        return best;
    }
    for (const struct layout *const *layout = BUILTIN_LAYOUTS;
         *layout != NULL && best.evidence.verdict != VERDICT_FITS; layout++) {
        struct plan plan = plan_of_built_in(*layout, sight->may_be_tilted);
        struct fit fit = fit_layout(survey, &plan, down, arena);
        if (fit.evidence.field_boxes >= TELLING_FIELD_BOXES &&
            fit.evidence.share_explained >= TELLING_SHARE &&
            fit.evidence.share_whole >= TELLING_SHARE &&
            (fit.evidence.verdict == VERDICT_FITS || warp_is_flat(&fit.placement.warp))) {
            best = better_failure(best, fit);
        }
    }
    return best;
}

static size_t count_agreeing(const struct guess *guess, const struct guess *guesses, size_t count)
{
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        agreeing += guesses[i].is_regular && guesses[i].boxes_seen + guesses[i].boxes_unseen ==
                                                 guess->boxes_seen + guess->boxes_unseen;
    }
    return agreeing;
}

static float box_size_of(const struct guess *guess)
{
    return guess->boxes_seen > 0 ? point_length(guess->fit.placement.boxes[0].down) : 0;
}

/* A view that misses the outlines finds the letters in them. Returns how many guesses remain. */
static size_t drop_letters(struct guess *guesses, size_t count)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = guesses[i].is_regular ? greater(largest, box_size_of(&guesses[i])) : largest;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (guesses[i].boxes_seen == 0 || box_size_of(&guesses[i]) >= LETTER_SHARE * largest) {
            guesses[kept++] = guesses[i];
        }
    }
    return kept;
}

/* The guess that most views agree on. It stays regular only if no view gives cause to doubt it. */
static struct guess choose_guess(const struct guess *guesses, size_t count)
{
    const struct guess *best = &guesses[0];
    size_t most_seen = 0;
    for (const struct guess *guess = guesses; guess < guesses + count; guess++) {
        size_t agreeing = count_agreeing(guess, guesses, count);
        size_t to_beat = count_agreeing(best, guesses, count);
        bool is_fuller = guess->is_regular != best->is_regular
                             ? guess->is_regular
                             : guess->boxes_seen > best->boxes_seen;
        best = agreeing > to_beat || (agreeing == to_beat && is_fuller) ? guess : best;
        most_seen = guess->boxes_seen > most_seen ? guess->boxes_seen : most_seen;
    }
    struct guess chosen = *best;
    chosen.is_regular &= count_agreeing(best, guesses, count) > count / 2 ||
                         (float)best->boxes_seen * MOST_OVERLOOKED >= (float)most_seen;
    return chosen.is_regular || chosen.boxes_seen >= LEAST_IRREGULAR_BOXES ? chosen
                                                                           : (struct guess){0};
}

/* A built-in form that is there but doesn't fit is refused. A guess would misnumber it. */
static struct fit fit_unknown(struct sight *sight, struct point down, struct location *location)
{
    struct fit known = {0};
    struct guess guesses[INK_VIEW_COUNT] = {0};
    size_t count = 0;
    for (enum ink_view view = 0; view < INK_VIEW_COUNT; view++) {
        const struct survey *survey = survey_of(sight, view);
        known = better_failure(known, fit_built_in(sight, survey, down));
        if (known.evidence.verdict == VERDICT_FITS) {
            return known;
        }
        if (known.evidence.verdict == VERDICT_OTHER_FORM) {
            guesses[count] = guess_layout(survey, down, sight->arena);
            if (guesses[count++].is_plain_to_see && view == INK_USUAL) {
                break;
            }
        }
    }
    if (known.evidence.verdict != VERDICT_OTHER_FORM) {
        return known;
    }
    struct guess guess = choose_guess(guesses, drop_letters(guesses, count));
    location->is_guessed = true;
    location->is_irregular = !guess.is_regular;
    return guess.fit;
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
    enum recognition recognition = design_recognise(image, arena, &design, &down);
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
                          .arena = arena};
    struct fit fit = {0};
    bool lacks_markers = false;
    if (expected->layout != NULL && expected->layout->anchor != ANCHOR_NONE) {
        fit = fit_by_anchors(&sight, expected, &lacks_markers);
    } else if (expected->layout != NULL) {
        fit = fit_in_any_view(&sight, expected->layout, down);
    } else if (own == NULL) {
        fit = fit_unknown(&sight, down, location);
    }
    /* A pre-identified sheet lacks the number's boxes that its blank has. */
    if (own != NULL && fit.evidence.verdict != VERDICT_FITS &&
        (expected->layout == NULL || describes_own(expected->layout, own))) {
        fit = fit_in_any_view(&sight, own, down);
    }
    location->has_unread_code = location->is_guessed && recognition == RECOGNISED_UNREADABLE_CODE;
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
