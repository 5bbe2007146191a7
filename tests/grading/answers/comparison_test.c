/* Comparing answers token by token. */
#include "judge/comparison.h"

#include "harness/check.h"
#include "unit/plugins/support/random.h"

#include <string.h>

#define BYTES(literal)                                                                             \
    ((struct graderd_bytes){(const unsigned char *)(literal), sizeof(literal) - 1})
#define REMARK(comparison, expected, submitted)                                                    \
    remark(comparison, BYTES(expected), BYTES(submitted))

static const struct comparison BRIEF = {0};
static const struct comparison FULL = {.reveals = true};
static const struct comparison TOLERANT = {
    .has_tolerance = true, .absolute = 1e-3, .relative = 1e-3};

/* Empty if and only if the answer is accepted. It lasts for one call. */
static const char *remark(const struct comparison *comparison, struct graderd_bytes expected,
                          struct graderd_bytes submitted)
{
    static struct buffer text;
    buffer_free(&text);
    enum verdict verdict = comparison_run(comparison, expected, submitted, &text);
    assert_int_equal(verdict == VERDICT_ACCEPTED, text.length == 0);
    return buffer_text(&text);
}

TEST(blank_space_and_letter_case_make_no_difference)
{
    assert_string_equal(REMARK(&BRIEF, "Yes 1\n2\n", "\r\n\tyES\v1  2"), "");
    assert_string_equal(REMARK(&BRIEF, "", " \n"), "");
    assert_string_not_equal(REMARK(&BRIEF, "1 2", "12"), "");
    assert_string_not_equal(REMARK(&BRIEF, "12", "1 2"), "");
}

TEST(the_first_difference_is_placed_in_the_submission)
{
    assert_string_equal(REMARK(&BRIEF, "a b c d", "a\r\n\rb x y"),
                        "line 3, token 2: \"x\" is wrong\n");
    assert_string_equal(REMARK(&FULL, "a b", "a x"),
                        "line 1, token 2: \"x\" is wrong; expected \"b\"\n");
    assert_string_equal(REMARK(&FULL, "a", "a\nb"),
                        "line 2, token 1: \"b\" is more than was asked for\n");
    assert_string_equal(REMARK(&BRIEF, "a b", "a\n\n"),
                        "line 1, token 1: the answer ends here, too soon\n");
    assert_string_equal(REMARK(&FULL, "a", "\n"), "the answer is empty; expected \"a\"\n");
}

TEST(a_students_token_is_made_printable_and_short)
{
    assert_string_equal(REMARK(&BRIEF, "a", "\x1b[2J\0\xff\0"),
                        "line 1, token 1: \"\\x1b[2J\\x00\\xff\\x00\" is wrong\n");
    unsigned char token[5000];
    memset(token, 'x', sizeof token);
    const char *text = remark(&BRIEF, BYTES("a"), (struct graderd_bytes){token, sizeof token});
    assert_in_range(strlen(text), 60, 100);
}

TEST(tolerance_is_absolute_or_relative)
{
    assert_string_equal(REMARK(&TOLERANT, "0 1000000 .5 200", "-0.0009 1000999 5E-1 +2.e2"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "0", "0.0011"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "1000000", "1001001"), "");
    assert_string_not_equal(REMARK(&BRIEF, "1.0", "1"), "");
}

TEST(tolerance_is_for_decimal_numbers_only)
{
    assert_string_equal(REMARK(&TOLERANT, "inf nan 0x10 1e999", "INF NaN 0X10 1E999"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "16", "0x10"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "0x10", "16"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "inf", "infinity"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "1e999", "5"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "1", "nan"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "1", "1e"), "");
    assert_string_not_equal(REMARK(&TOLERANT, "0", "."), "");
    assert_string_not_equal(REMARK(&TOLERANT, "0", ""), "");
}

TEST(a_byte_order_mark_and_utf16_are_taken_off)
{
    assert_string_equal(REMARK(&BRIEF, "x", "\xEF\xBB\xBFx"), "");
    assert_string_equal(REMARK(&BRIEF, "x y", "x\0 \0y\0"), "");
    assert_string_equal(
        REMARK(&BRIEF, "\u00e9\u20ac\U0001F600", "\xFE\xFF\x00\xE9\x20\xAC\xD8\x3D\xDE\x00"), "");
    assert_string_equal(REMARK(&BRIEF, "\uFFFD\uFFFD", "\xFF\xFE\x3D\xD8x"), "");
    struct buffer storage = {0};
    struct graderd_bytes plain = comparison_plain(BYTES("\xFF\xFEx\0\xE9\0"), &storage);
    assert_int_equal(plain.length, 3);
    assert_memory_equal(plain.data, "x\u00e9", 3);
    buffer_free(&storage);
}

TEST(a_stray_zero_does_not_make_an_answer_utf16)
{
    assert_string_equal(REMARK(&BRIEF, "5", "5\0\n"), "line 1, token 1: \"5\\x00\" is wrong\n");
    assert_string_equal(REMARK(&BRIEF, "1 2 3", "1 2 3\0"),
                        "line 1, token 3: \"3\\x00\" is wrong\n");
}

TEST(an_answer_in_a_legacy_encoding_is_compared_as_bytes)
{
    assert_string_equal(REMARK(&BRIEF, "caf\xE9", "caf\xE9"), "");
    assert_string_not_equal(REMARK(&BRIEF, "café", "caf\xE9"), "");
}

/* The same numbers give the same tokens, in a random encoding and with random blanks. */
static struct graderd_bytes write_out(const size_t *numbers, size_t count, uint64_t *seed,
                                      struct buffer *text)
{
    size_t width = 1 + random_below(seed, 2);
    buffer_resize(text, 0);
    buffer_append_text(text, width == 2 ? "\xFF\xFE" : "");
    for (size_t i = 0; i < count; i++) {
        for (size_t rest = numbers[i] + 1; rest > 0; rest /= 3) {
            char first = random_below(seed, 2) == 0 ? 'a' : 'A';
            buffer_append(text, (char[]){(char)(first + (char)(rest % 3)), 0}, width);
        }
        do {
            buffer_append(text, (char[]){" \t\r\n"[random_below(seed, 4)], 0}, width);
        } while (random_below(seed, 3) == 0);
    }
    return (struct graderd_bytes){(const unsigned char *)buffer_text(text), text->length};
}

TEST(only_the_same_tokens_are_accepted_and_a_brief_remark_never_depends_on_the_right_one)
{
    uint64_t seed = 1;
    struct buffer texts[3] = {{0}};
    for (int round = 0; round < 2000; round++) {
        size_t numbers[20];
        size_t count = 1 + random_below(&seed, 20);
        for (size_t i = 0; i < count; i++) {
            numbers[i] = random_below(&seed, 30);
        }
        struct graderd_bytes submitted = write_out(numbers, count, &seed, &texts[0]);
        assert_string_equal(
            remark(&TOLERANT, write_out(numbers, count, &seed, &texts[1]), submitted), "");

        size_t changed = random_below(&seed, count);
        numbers[changed] += 1 + random_below(&seed, 30);
        buffer_resize(&texts[2], 0);
        buffer_append_text(&texts[2],
                           remark(&BRIEF, write_out(numbers, count, &seed, &texts[1]), submitted));
        assert_int_not_equal(texts[2].length, 0);
        numbers[changed] += 100;
        assert_string_equal(
            remark(&BRIEF, write_out(numbers, changed + 1, &seed, &texts[1]), submitted),
            texts[2].data);
    }
    for (size_t i = 0; i < 3; i++) {
        buffer_free(&texts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blank_space_and_letter_case_make_no_difference),
        cmocka_unit_test(the_first_difference_is_placed_in_the_submission),
        cmocka_unit_test(a_students_token_is_made_printable_and_short),
        cmocka_unit_test(tolerance_is_absolute_or_relative),
        cmocka_unit_test(tolerance_is_for_decimal_numbers_only),
        cmocka_unit_test(a_byte_order_mark_and_utf16_are_taken_off),
        cmocka_unit_test(a_stray_zero_does_not_make_an_answer_utf16),
        cmocka_unit_test(an_answer_in_a_legacy_encoding_is_compared_as_bytes),
        cmocka_unit_test(
            only_the_same_tokens_are_accepted_and_a_brief_remark_never_depends_on_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
