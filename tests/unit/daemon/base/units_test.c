/* Durations and sizes as people write them. */
#include "base/units.h"

#include "harness/check.h"
#include "lib/memory.h"

typedef bool parser(const char *text, uint64_t *amount, struct error *error);

static uint64_t parsed(parser *parse, const char *text)
{
    uint64_t amount = 0;
    struct error error;
    if (!parse(text, &amount, &error)) {
        fail_with("%s", error.message);
    }
    return amount;
}

static void expect_refusal(parser *parse, const char *text)
{
    uint64_t amount = 0;
    struct error error;
    if (parse(text, &amount, &error)) {
        fail_with("\"%s\" was taken for %ju", text, (uintmax_t)amount);
    }
    expect_contains(error.message, text);
    expect_contains(error.message, "such as");
}

TEST(a_duration_takes_any_usual_spelling_of_its_unit)
{
    assert_int_equal(parsed(units_parse_duration, "500ms"), 500);
    assert_int_equal(parsed(units_parse_duration, "10 Seconds"), 10000);
    assert_int_equal(parsed(units_parse_duration, ".5m"), 30000);
    assert_int_equal(parsed(units_parse_duration, "1.5 h"), 5400000);
    assert_int_equal(parsed(units_parse_duration, "30d"), 2592000000);
    assert_int_equal(parsed(units_parse_duration, "1 week"), 604800000);
}

TEST(only_a_duration_of_zero_needs_no_unit)
{
    assert_int_equal(parsed(units_parse_duration, "0"), 0);
    expect_refusal(units_parse_duration, "10");
}

TEST(sizes_are_bytes_or_powers_of_1024)
{
    assert_int_equal(parsed(units_parse_size, "100"), 100);
    assert_int_equal(parsed(units_parse_size, "1.5k"), 1536);
    assert_int_equal(parsed(units_parse_size, "256MB"), UINT64_C(256) << 20);
    assert_int_equal(parsed(units_parse_size, "2 GiB"), UINT64_C(2) << 30);
    assert_int_equal(parsed(units_parse_size, "1T"), UINT64_C(1) << 40);
}

TEST(anything_but_plain_digits_and_one_unit_is_refused)
{
    /* "M" is a unit of both kinds, so it is the number that is at fault. */
    static const char *const WRONG[] = {
        "",     "M",    ".M",    "-1M",    "+1M",   "1e3M", "0x10M",
        "infM", "1,5M", "1 2 M", "1.2.3M", "1M 5M", "1X",   "99999999999999999999M",
    };
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        expect_refusal(units_parse_duration, WRONG[i]);
        expect_refusal(units_parse_size, WRONG[i]);
    }
}

TEST(an_amount_is_printed_in_the_largest_unit_that_divides_it)
{
    assert_string_equal(units_duration(0).text, "0ms");
    assert_string_equal(units_duration(1500).text, "1500ms");
    assert_string_equal(units_duration(120000).text, "2min");
    assert_string_equal(units_size(1025).text, "1025B");
    assert_string_equal(units_size(UINT64_C(1536) << 20).text, "1536M");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duration_takes_any_usual_spelling_of_its_unit),
        cmocka_unit_test(only_a_duration_of_zero_needs_no_unit),
        cmocka_unit_test(sizes_are_bytes_or_powers_of_1024),
        cmocka_unit_test(anything_but_plain_digits_and_one_unit_is_refused),
        cmocka_unit_test(an_amount_is_printed_in_the_largest_unit_that_divides_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
