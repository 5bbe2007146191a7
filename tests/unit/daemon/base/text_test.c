/* Strings, and above all names that aren't what they seem. */
#include "lib/text.h"

#include "harness/scratch.h"

static const char *appended(void (*append)(struct buffer *, const char *), const char *text)
{
    struct buffer buffer = {0};
    append(&buffer, text);
    return scratch_keep(buffer_take(&buffer));
}

#define expect_printable(text, shown)                                                              \
    assert_string_equal(appended(text_append_printable, text), shown)
#define expect_json(text, json) assert_string_equal(appended(text_append_json, text), json)

TEST(a_string_can_be_replaced_by_a_part_of_itself)
{
    char *text = text_copy_part("inbox/vote", 8);
    text_replace(&text, text + 6);
    assert_string_equal(text, "vo");
    text_replace(&text, NULL);
    assert_null(text);
}

TEST(formatted_text_may_have_any_length)
{
    assert_string_equal(scratch_keep(text_format("%s", "")), "");
    assert_string_equal(scratch_keep(text_format("%070000d", 0)), repeated("0", 70000));
}

TEST(a_prefix_or_suffix_may_be_the_whole_text_but_no_more)
{
    assert_true(text_starts_with("vote", "vote"));
    assert_false(text_starts_with("vote", "votes"));
    assert_true(text_ends_with(".so", ".so"));
    assert_false(text_ends_with("so", ".so"));
    assert_false(text_ends_with("a.so.1", ".so"));
}

TEST(a_word_is_short_and_in_lower_case)
{
    assert_true(text_is_word("page-3", "-", 6));
    assert_false(text_is_word("page-3", "-", 5));
    assert_false(text_is_word("page-3", "_", 6));
    assert_false(text_is_word("Page", "", 6));
    assert_false(text_is_word("", "", 6));
}

TEST(any_language_is_printed_as_it_is)
{
    expect_printable("Zoë 答案 🙂", "Zoë 答案 🙂");
}

TEST(what_would_disturb_a_line_is_escaped)
{
    expect_printable("a\nb\r\x1b[2J\x7f", "a\\nb\\x0d\\x1b[2J\\x7f");
    expect_printable("\xc2\x85", "\\xc2\\x85");
    expect_printable("\xe2\x80\xa8", "\\xe2\\x80\\xa8");
}

TEST(bytes_that_are_not_utf8_are_escaped)
{
    expect_printable("caf\xe9!", "caf\\xe9!");
    expect_printable("\xe2\x82", "\\xe2\\x82");                   /* cut off */
    expect_printable("\xc0\xaf", "\\xc0\\xaf");                   /* overlong */
    expect_printable("\xed\xa0\x80", "\\xed\\xa0\\x80");          /* a surrogate */
    expect_printable("\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"); /* beyond Unicode */
}

TEST(any_bytes_make_a_valid_json_string)
{
    expect_json("", "\"\"");
    expect_json("é\"\\\n", "\"é\\u0022\\u005c\\u000a\"");
    expect_json("caf\xe9", "\"caf\\ufffd\"");
}

TEST(the_hash_gives_the_published_values_of_fnv_1a)
{
    assert_int_equal(text_hash("", 0), 0xcbf29ce484222325U);
    assert_int_equal(text_hash("foobar", 6), 0x85944171f73967e8U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_string_can_be_replaced_by_a_part_of_itself),
        scratch_test(formatted_text_may_have_any_length),
        scratch_test(a_prefix_or_suffix_may_be_the_whole_text_but_no_more),
        scratch_test(a_word_is_short_and_in_lower_case),
        scratch_test(any_language_is_printed_as_it_is),
        scratch_test(what_would_disturb_a_line_is_escaped),
        scratch_test(bytes_that_are_not_utf8_are_escaped),
        scratch_test(any_bytes_make_a_valid_json_string),
        scratch_test(the_hash_gives_the_published_values_of_fnv_1a),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
