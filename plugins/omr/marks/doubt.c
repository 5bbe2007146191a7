#include "marks/doubt.h"

/* How many spreads from the usual make an oddity. */
static const float ODD_EMPTY = 4.5F;
static const float ODD_IN_UNANSWERED = 3;
static const float ODD_MARK = 3.5F;
static const float ODD_IN_PAIR = 2.5F;

/* Shares of the usual mark's level. Real pencil marks on one sheet go down to 0.4. */
static const float NEVER_FAINT = 0.7F;
static const float ALWAYS_FAINT = 0.5F;
static const float WORST_ERASURE = 0.25F; /* that a reader would still call clean */
static const float FAINTEST_TRACE = 0.07F;
static const float OVERDRAWN = 1.05F; /* crossing a mark out darkens it */
static const float BLACKED = 2;       /* which cancels, where the usual mark may be a cross */
static const float ARMS_IN_PAIR = 0.12F;
static const float PLAIN_ARMS = 0.5F;

/* The lighter of two marks, as a share of the darker. */
static const float UNEVEN_PAIR = 0.92F;
static const float UNEVEN_AMONG_SEVERAL = 0.6F;

/* In each measure's own unit: what the empty boxes and good marks of real scans stay below. */
static const float LEAST_SMUDGE = 0.04F;
static const float LEAST_STROKE = 0.012F;
static const float STROKE_BESIDE_MARK = 0.02F;
static const float LEAST_SPILL = 0.035F;
static const float LEAST_FADING = 0.5F;
static const float BARE_MARGIN = 0.1F;
static const float LEAST_BARE = 0.34F; /* a cross leaves more paper bare than this, and so a tick */
static const float HEAVY_CROSS = 0.42F;
static const float MOST_BARE = 0.6F; /* and no scribble leaves as much as this */

/* Levels above the rest of an unanswered question, on a smooth scan and on a grainy one. */
static const float STANDS_OUT = 0.028F;
static const float ALWAYS_STANDS_OUT = 0.07F;

/* A level. In more grain than this a light answer could hide, so it excuses no more. */
static const float MOST_GRAIN = 0.09F;

static const float ARMS_PER_SPILL = 4; /* a cross is thin, where a blot spills all round */

static bool is_faint(const struct habit *habit, const struct measure *box)
{
    return box->level < clamp(habit->level - ODD_MARK * habit->level_spread,
                              habit->level * ALWAYS_FAINT, habit->level * NEVER_FAINT);
}

bool doubt_is_weak(const struct habit *habit, const struct measure *box)
{
    return is_faint(habit, box) && box->level > WORST_ERASURE * habit->level;
}

static bool is_crossed_out(const struct habit *habit, const struct measure *box, float odd)
{
    return box->level > habit->level * OVERDRAWN + odd * habit->level_spread ||
           box->spill > habit->spill + odd * (habit->spill_spread + LEAST_SPILL / ODD_IN_PAIR) ||
           box->arms > habit->arms + odd * habit->arms_spread + ARMS_IN_PAIR * habit->level;
}

/* Of several marks, one that was perhaps erased or crossed out. */
static bool is_withdrawn(const struct habit *habit, const struct company *company,
                         const struct measure *box)
{
    if (habit->takes_several) {
        return box->level < UNEVEN_AMONG_SEVERAL * lesser(company->darkest, habit->level) ||
               is_crossed_out(habit, box, 2 * ODD_IN_PAIR);
    }
    /* Where one mark is usual, two are mostly a change of mind. They must be plainly alike. */
    bool cannot_tell = habit->lacks_greys || box->arms > PLAIN_ARMS * habit->level;
    return cannot_tell || box->level < UNEVEN_PAIR * company->darkest ||
           is_crossed_out(habit, box, ODD_IN_PAIR);
}

bool doubt_filled(const struct habit *habit, const struct company *company,
                  const struct measure *box)
{
    float odd_bare = habit->bare + ODD_MARK * habit->bare_spread + BARE_MARGIN;
    float odd_arms = habit->arms + ODD_MARK * habit->arms_spread + PLAIN_ARMS * habit->level;
    bool is_blacked = habit->bare > HEAVY_CROSS && box->level > BLACKED * habit->level;
    return is_blacked || is_faint(habit, box) ||
           box->bare > clamp(odd_bare, LEAST_BARE, MOST_BARE) ||
           box->arms > greater(odd_arms, ARMS_PER_SPILL * box->spill) ||
           (company->filled > 1 && is_withdrawn(habit, company, box));
}

/* Beside a plain mark, a trace is an erasure. Alone, it may be the answer. */
static float darkest_harmless(const struct habit *habit, const struct company *company)
{
    float grain = greater(LEAST_SMUDGE + 2 * habit->level_noise, ODD_EMPTY * habit->noise);
    float erasure = WORST_ERASURE * habit->level;
    if (company->filled > 0) {
        return greater(grain, erasure);
    }
    float odd = ODD_IN_UNANSWERED * habit->noise;
    float rest = greater(company->second_darkest, habit->level_noise / 2);
    /* Black and white is always grainy, and has no light answers to hide. */
    if (habit->lacks_greys) {
        return lesser(grain, rest + greater(odd, ALWAYS_STANDS_OUT));
    }
    float margin = clamp(odd, lesser(STANDS_OUT, FAINTEST_TRACE * habit->level), ALWAYS_STANDS_OUT);
    return lesser(lesser(grain, rest + margin), greater(company->lightest, 0) + MOST_GRAIN);
}

bool doubt_empty(const struct habit *habit, const struct company *company,
                 const struct measure *box)
{
    /* An outline that has gained ink matters only where there is no other answer. */
    float change = company->filled > 0 ? box->fading : fabsf(box->fading);
    if (change > greater(LEAST_FADING, ODD_EMPTY * habit->fading_noise) ||
        box->level > darkest_harmless(habit, company) + box->leeway) {
        return true;
    }
    if (box->leeway > 0) {
        return false; /* its letter would pass for a stroke */
    }
    float stroke =
        (company->filled > 0 ? STROKE_BESIDE_MARK : LEAST_STROKE) + 2 * habit->stroke_noise;
    return box->stroke > stroke ||
           (company->filled == 0 && box->spill > 2 * (LEAST_SPILL + habit->spill_noise));
}
