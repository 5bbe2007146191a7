#include "locate/unknown.h"

#include "layout/builtin.h"
#include "locate/guess.h"

enum {
    /* A page with this many of a built-in form's name and number boxes is no other form. */
    TELLING_FIELD_BOXES = 100,
    LEAST_IRREGULAR_BOXES = 40, /* fewer are what chance finds in a page of text */
    TELLING_PATCH = 72          /* members: half of the largest block of either built-in form */
};

static const float LETTER_SHARE = 0.7F;     /* of its box's height, that no letter reaches */
static const float MOST_OVERLOOKED = 1.06F; /* times the boxes; more are another block */
static const float TELLING_SHARE = 0.85F;   /* of the page's boxes and of the form's */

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
            best = fit_better(best, fit);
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

static size_t boxes_of(const struct guess *guess)
{
    return guess->boxes_seen + guess->boxes_unseen;
}

/* The fullest of those that go by the print. One that is borne out may still lack the last column.
 */
static struct guess choose_numbered(const struct guess *guesses, size_t count)
{
    struct guess best = {0};
    size_t most = 0;
    for (const struct guess *guess = guesses; guess < guesses + count; guess++) {
        bool is_better = guess->is_borne_out != best.is_borne_out ? guess->is_borne_out
                         : boxes_of(guess) != boxes_of(&best)
                             ? boxes_of(guess) > boxes_of(&best)
                             : box_size_of(&best) < LETTER_SHARE * box_size_of(guess) ||
                                   (guess->boxes_seen > best.boxes_seen &&
                                    box_size_of(guess) >= LETTER_SHARE * box_size_of(&best));
        best = guess->is_numbered && is_better ? *guess : best;
        most = guess->is_numbered && boxes_of(guess) > most ? boxes_of(guess) : most;
    }
    best.is_borne_out &= (float)boxes_of(&best) * MOST_OVERLOOKED >= (float)most;
    return best;
}

struct fit unknown_fit(struct sight *sight, struct point down, struct location *location)
{
    struct fit known = {0};
    struct bearing bearing = {0};
    struct guess guesses[INK_VIEW_COUNT] = {0};
    size_t count = 0;
    for (enum ink_view view = 0; view < INK_VIEW_COUNT; view++) {
        const struct survey *survey = sight_survey(sight, view);
        known = fit_better(known, fit_built_in(sight, survey, down));
        if (known.evidence.verdict == VERDICT_FITS) {
            return known;
        }
        if (known.evidence.verdict == VERDICT_OTHER_FORM) {
            guesses[count] = guess_layout(survey, down, &bearing, sight->arena);
            if (guesses[count++].is_plain_to_see) {
                break;
            }
        }
    }
    if (known.evidence.verdict != VERDICT_OTHER_FORM) {
        return known;
    }
    for (size_t i = 0; i < count; i++) {
        *sight->suspected =
            guesses[i].suspected > *sight->suspected ? guesses[i].suspected : *sight->suspected;
    }
    struct guess guess = choose_numbered(guesses, count);
    guess.is_borne_out &= (float)guess.question_count * MOST_OVERLOOKED >= (float)*sight->suspected;
    guess = guess.is_numbered ? guess : choose_guess(guesses, drop_letters(guesses, count));
    location->is_guessed = true;
    location->is_mirrored = guess.is_mirrored;
    location->is_warped = guess.is_warped;
    location->is_unproven = !guess.is_borne_out;
    location->is_crowded = guess.has_repeats && !guess.is_borne_out;
    location->is_irregular = !guess.is_regular;
    return guess.fit;
}
