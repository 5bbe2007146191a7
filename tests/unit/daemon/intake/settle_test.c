#include "intake/settle.h"

#include "harness/check.h"

enum {
    SETTLE = 500,
    GRACE = 10000,
    MIN_AGE = 3000
};

static const struct config_limits USUAL = {.settle = SETTLE, .grace = GRACE};
static const struct config_limits AGED = {.settle = SETTLE, .grace = GRACE, .min_age = MIN_AGE};

#define FACTS(seen, known, ...)                                                                    \
    ((struct settle_facts){                                                                        \
        .evidence = EVIDENCE_##seen, .writers = FILE_WRITERS_##known, __VA_ARGS__})

/* The file waits for `reason` until it has been quiet for exactly `quiet`. */
static void expect_wait(struct settle_facts facts, const struct config_limits *limits,
                        enum wait_reason reason, int64_t quiet)
{
    facts.quiet = quiet - 1;
    struct settle_verdict verdict = settle_judge(&facts, limits);
    assert_int_equal(verdict.reason, reason);
    assert_int_equal(verdict.wait, 1);
    facts.quiet = quiet;
    assert_int_equal(settle_judge(&facts, limits).reason, WAIT_NONE);
}

static struct settle_verdict judge(struct settle_facts facts)
{
    return settle_judge(&facts, &USUAL);
}

TEST(a_file_that_is_known_to_be_closed_is_taken_at_once)
{
    assert_int_equal(judge(FACTS(CLOSED, NONE, .quiet = 0)).reason, WAIT_NONE);
    assert_int_equal(judge(FACTS(CLOSED, UNKNOWN, .quiet = 0)).reason, WAIT_NONE);
    assert_int_equal(judge(FACTS(NONE, NONE, .quiet = 0)).reason, WAIT_NONE);
}

TEST(a_file_with_a_writer_is_never_taken_and_is_looked_at_again)
{
    for (int evidence = EVIDENCE_NONE; evidence <= EVIDENCE_CLOSED; evidence++) {
        struct settle_facts facts = FACTS(NONE, SOME, .impatient = true, .quiet = INT32_MAX);
        facts.evidence = (enum evidence)evidence;
        assert_int_equal(judge(facts).reason, WAIT_WRITER);
        assert_in_range(judge(facts).wait, 1, 1000);
    }
}

TEST(a_writer_that_has_just_closed_is_asked_about_again_soon)
{
    assert_in_range(judge(FACTS(CLOSED, SOME, .quiet = 0)).wait, 1, 10);
}

TEST(a_file_that_came_or_changed_with_no_close_must_settle)
{
    expect_wait(FACTS(CREATED, NONE, .remote = false), &USUAL, WAIT_SETTLING, SETTLE);
    expect_wait(FACTS(TOUCHED, NONE, .remote = false), &USUAL, WAIT_SETTLING, SETTLE);
}

TEST(a_file_that_was_closed_on_a_share_must_settle)
{
    expect_wait(FACTS(CLOSED, UNKNOWN, .remote = true), &USUAL, WAIT_SETTLING, SETTLE);
}

TEST(with_no_close_and_no_lease_a_file_waits_for_grace)
{
    expect_wait(FACTS(NONE, UNKNOWN, .remote = true), &USUAL, WAIT_UNSURE, GRACE);
    expect_wait(FACTS(CREATED, UNKNOWN, .remote = false), &USUAL, WAIT_UNSURE, GRACE);
    expect_wait(FACTS(TOUCHED, UNKNOWN, .remote = false), &USUAL, WAIT_UNSURE, GRACE);
}

TEST(with_no_lease_a_file_that_was_seen_open_waits_far_longer_for_its_close)
{
    expect_wait(FACTS(OPEN, UNKNOWN, .remote = false), &USUAL, WAIT_WRITER, INT64_C(60) * GRACE);
}

TEST(an_empty_or_cut_off_file_waits_for_grace)
{
    expect_wait(FACTS(CLOSED, NONE, .empty = true), &USUAL, WAIT_EMPTY, GRACE);
    expect_wait(FACTS(CLOSED, NONE, .cut_off = true), &USUAL, WAIT_CUT_OFF, GRACE);
}

TEST(min_age_holds_every_file_and_shortens_no_other_wait)
{
    expect_wait(FACTS(CLOSED, NONE, .empty = false), &AGED, WAIT_MIN_AGE, MIN_AGE);
    expect_wait(FACTS(CLOSED, NONE, .impatient = true), &AGED, WAIT_MIN_AGE, MIN_AGE);
    expect_wait(FACTS(CLOSED, NONE, .empty = true), &AGED, WAIT_EMPTY, GRACE);
}

TEST(a_single_run_never_waits_for_grace)
{
    assert_int_equal(judge(FACTS(NONE, NONE, .empty = true, .impatient = true)).reason, WAIT_NONE);
    expect_wait(FACTS(NONE, UNKNOWN, .impatient = true), &USUAL, WAIT_SETTLING, SETTLE);
}

TEST(a_file_on_a_share_is_looked_at_every_second_while_it_waits)
{
    assert_int_equal(judge(FACTS(NONE, UNKNOWN, .remote = true)).wait, 1000);
    assert_int_equal(judge(FACTS(NONE, UNKNOWN, .remote = false)).wait, GRACE);
}

TEST(a_write_proves_a_file_open_only_if_its_creation_was_seen)
{
    assert_int_equal(settle_after_write(EVIDENCE_CREATED), EVIDENCE_OPEN);
    assert_int_equal(settle_after_write(EVIDENCE_OPEN), EVIDENCE_OPEN);
    assert_int_equal(settle_after_write(EVIDENCE_CLOSED), EVIDENCE_TOUCHED);
    assert_int_equal(settle_after_write(EVIDENCE_NONE), EVIDENCE_TOUCHED);
}

TEST(every_reason_has_an_explanation)
{
    for (int reason = WAIT_NONE; reason <= WAIT_NOT_A_FILE; reason++) {
        assert_non_null(settle_explain((enum wait_reason)reason));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_known_to_be_closed_is_taken_at_once),
        cmocka_unit_test(a_file_with_a_writer_is_never_taken_and_is_looked_at_again),
        cmocka_unit_test(a_writer_that_has_just_closed_is_asked_about_again_soon),
        cmocka_unit_test(a_file_that_came_or_changed_with_no_close_must_settle),
        cmocka_unit_test(a_file_that_was_closed_on_a_share_must_settle),
        cmocka_unit_test(with_no_close_and_no_lease_a_file_waits_for_grace),
        cmocka_unit_test(with_no_lease_a_file_that_was_seen_open_waits_far_longer_for_its_close),
        cmocka_unit_test(an_empty_or_cut_off_file_waits_for_grace),
        cmocka_unit_test(min_age_holds_every_file_and_shortens_no_other_wait),
        cmocka_unit_test(a_single_run_never_waits_for_grace),
        cmocka_unit_test(a_file_on_a_share_is_looked_at_every_second_while_it_waits),
        cmocka_unit_test(a_write_proves_a_file_open_only_if_its_creation_was_seen),
        cmocka_unit_test(every_reason_has_an_explanation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
