#include "judge/programs/scoring.h"

#include "lib/directory.h"
#include "lib/text.h"

#include <math.h>

const char *const VERDICT_NAMES[] = {"not run",
                                     "accepted",
                                     "wrong answer",
                                     "output limit exceeded",
                                     "time limit exceeded",
                                     "memory limit exceeded",
                                     "run-time error",
                                     "compile error"};

static const double ROUNDING = 1e-6;

struct scoring {
    const struct problem *problem;
    test_judge *judge;
    void *context;
    bool is_bound;             /* it only finds the most, so a score that is too high is cut down */
    struct directory verdicts; /* the credit of each group so far */
    struct arena arena;
};

/* Takes in one more of a group's members. `count` is how many came before it. */
static void take_in(struct credit *whole, const struct rules *rules, struct credit part,
                    size_t count)
{
    if (rules->verdict == WORST_ERROR ? part.verdict > whole->verdict
                                      : whole->verdict == ACCEPTED) {
        whole->verdict = part.verdict;
    }
    whole->score = count == 0                       ? part.score
                   : rules->score == SCORE_LEAST    ? fmin(whole->score, part.score)
                   : rules->score == SCORE_GREATEST ? fmax(whole->score, part.score)
                                                    : whole->score + part.score;
}

static bool score_test(struct scoring *scoring, const struct test *test, const struct rules *rules,
                       struct credit *credit, struct error *error)
{
    *credit = (struct credit){.score = NAN};
    if (!scoring->judge(test, scoring->context, credit, error)) {
        return false;
    }
    double usual = credit->verdict == ACCEPTED ? rules->accept_score : rules->reject_score;
    credit->score = isnan(credit->score)    ? usual
                    : credit->is_multiplier ? credit->score * usual
                                            : credit->score;
    return true;
}

static bool score_group(struct scoring *scoring, const struct group *group, struct credit *whole,
                        struct error *error)
{
    const struct rules *rules = &group->rules;
    size_t count = 0;
    bool accepts = rules->verdict == ALWAYS_ACCEPT;
    *whole = (struct credit){.verdict = ACCEPTED};
    /* One that isn't run has the verdict of the group that it required. */
    for (size_t i = 0; whole->verdict == ACCEPTED && i < rules->required.count; i++) {
        const struct listing *found =
            directory_find_exactly(&scoring->verdicts, rules->required.items[i]);
        whole->verdict = found != NULL ? ((const struct credit *)found->item)->verdict : ACCEPTED;
    }
    bool is_run = whole->verdict == ACCEPTED;
    for (size_t i = 0; is_run && i < group->count; i++) {
        const struct group_member *member = &group->members[i];
        struct credit part;
        if (!(member->test != NULL ? score_test(scoring, member->test, rules, &part, error)
                                   : score_group(scoring, member->group, &part, error))) {
            return false;
        }
        if (rules->ignores_sample && member->test == NULL && i + 1 < group->count &&
            text_equal(member->group->name, "sample")) {
            continue;
        }
        take_in(whole, rules, part, count++);
        accepts |= rules->accepts_any && part.verdict == ACCEPTED;
        if (part.verdict != ACCEPTED && !rules->goes_on) {
            break;
        }
    }
    if (rules->score == SCORE_ALL_OR_NOTHING) {
        whole->score = whole->verdict == ACCEPTED ? rules->most : 0;
    }
    whole->score /= rules->score == SCORE_AVERAGE && count > 0 ? (double)count : 1;
    whole->verdict = accepts ? ACCEPTED : whole->verdict;
    directory_add(&scoring->verdicts, group->name,
                  arena_copy(&scoring->arena, whole, sizeof *whole));
    bool is_in_range = !scoring->problem->is_scored || whole->score <= rules->most + ROUNDING;
    double score = whole->score;
    whole->score = fmin(score, rules->most);
    return is_in_range || scoring->is_bound ||
           error_set(error, "data/%s scored %g, above its greatest, %g", group->name, score,
                     rules->most);
}

static bool score(struct scoring scoring, struct credit *credit, struct error *error)
{
    const struct problem *problem = scoring.problem;
    scoring.verdicts.arena = &scoring.arena;
    bool good = score_group(&scoring, &problem->data, credit, error);
    directory_close(&scoring.verdicts);
    arena_free(&scoring.arena);
    if (!problem->is_scored || (problem->format == FORMAT_LEGACY && credit->verdict != ACCEPTED)) {
        credit->score = credit->verdict == ACCEPTED;
    }
    return good;
}

bool scoring_run(const struct problem *problem, test_judge *judge, void *context,
                 struct credit *credit, struct error *error)
{
    return score((struct scoring){problem, judge, .context = context}, credit, error);
}

static bool accept_test(const struct test *test, void *context, struct credit *credit,
                        struct error *error)
{
    (void)test;
    (void)error;
    const struct problem *problem = context;
    bool is_open = problem->validator_scores && problem->format != FORMAT_2025;
    *credit = (struct credit){ACCEPTED, .score = is_open ? INFINITY : NAN};
    return true;
}

double scoring_most(const struct problem *problem)
{
    struct credit credit;
    score((struct scoring){problem, accept_test, (void *)problem, .is_bound = true}, &credit,
          &(struct error){0});
    return credit.score;
}
