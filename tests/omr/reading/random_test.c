/* A short run of what omr-evaluate measures at length. */
#include "expect.h"
#include "simulator/trial.h"

#include <inttypes.h>

enum {
    FIRST_SEED = 500000,
    SHEET_COUNT = 24
};

TEST(no_wrong_reading_of_a_random_sheet_goes_unflagged)
{
    struct tally tally = {0};
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SHEET_COUNT; seed++) {
        struct arena arena = {0};
        struct scene scene = scene_random(seed, &arena);
        struct trial trial = trial_run(plugin_load("omr"), &scene, trial_mode_of(seed), &arena);
        const char *findings = trial_judge(&trial, &scene, &tally, &arena);
        if (findings != NULL) {
            print_message("seed %" PRIu64 ": %s\n", seed, findings);
        }
        arena_free(&arena);
    }
    assert_int_equal(tally.miscounted, 0);
    for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        assert_int_equal(tally_total(&tally, subject).wrong_unflagged, 0);
    }

    /* Rejecting or flagging everything would pass the checks above. */
    assert_in_range(tally.rejected, 0, 1);
    struct score clean = tally.scores[SUBJECT_QUESTION][FLAW_NONE];
    assert_in_range(clean.flagged, 0, clean.count / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wrong_reading_of_a_random_sheet_goes_unflagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
