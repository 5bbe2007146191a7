/* A short run of what omr-evaluate measures at length. */
#include "expect.h"
#include "simulator/trial.h"

#include <inttypes.h>

enum {
    FIRST_SEED = 500000,
    SHEET_COUNT = 24
};

static void try_seed(uint64_t seed, struct tally *tally)
{
    struct arena arena = {0};
    struct scene scene = scene_random(seed, &arena);
    struct trial trial = trial_run(plugin_load("omr"), &scene, trial_mode_of(seed), &arena);
    const char *findings = trial_judge(&trial, &scene, tally, &arena);
    if (findings != NULL) {
        print_message("seed %" PRIu64 ": %s\n", seed, findings);
    }
    arena_free(&arena);
}

static void expect_no_silent_mistake(const struct tally *tally)
{
    assert_int_equal(tally->miscounted, 0);
    for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        assert_int_equal(tally_total(tally, subject).wrong_unflagged, 0);
    }
}

TEST(no_wrong_reading_of_a_random_sheet_goes_unflagged)
{
    struct tally tally = {0};
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SHEET_COUNT; seed++) {
        try_seed(seed, &tally);
    }
    expect_no_silent_mistake(&tally);

    /* Rejecting or flagging everything would pass the checks above. */
    assert_in_range(tally.rejected, 0, 1);
    struct score clean = tally.scores[SUBJECT_QUESTION][FLAW_NONE];
    assert_in_range(clean.flagged, 0, clean.count / 100);
}

TEST(forms_that_mislead_a_reader_are_read_whole)
{
    static const uint64_t SEEDS[] = {
        74,     /* every other row's outlines are broken */
        101,    /* white-out on the first of two options */
        119,    /* dark stripes, which pass for outlines */
        143,    /* rules that run close to the boxes */
        862,    /* frames that make a grid of their own */
        1395,   /* two options, so that no four boxes are unmarked */
        2764,   /* blocks that resemble a built-in form's */
        700076, /* a number's block that is larger than the questions */
        800650, /* a mark crossed out by a hand that runs over everywhere */
        900977, /* boxes that show through from the back */
    };
    struct tally tally = {0};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        try_seed(SEEDS[i], &tally);
    }
    expect_no_silent_mistake(&tally);
    assert_int_equal(tally.rejected, 0);
    struct score clean = tally.scores[SUBJECT_QUESTION][FLAW_NONE];
    assert_in_range(clean.flagged, 0, clean.count / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wrong_reading_of_a_random_sheet_goes_unflagged),
        cmocka_unit_test(forms_that_mislead_a_reader_are_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
