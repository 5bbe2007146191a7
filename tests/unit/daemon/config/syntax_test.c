/* A config as people type it and editors save it. */
#include "parse.h"

#include <string.h>
#include <uchar.h>

static const char *value_in(const char *line)
{
    const struct config_queue *queue = parse(formatted(QUEUE "%s\n", line))->queues;
    assert_int_equal(queue->option_count, 1);
    assert_string_equal(queue->options[0].name, "tag");
    return queue->options[0].value;
}

TEST(spacing_and_the_case_of_keys_do_not_matter)
{
    assert_string_equal(value_in("tag=Two words"), "Two words");
    assert_string_equal(value_in("TAG \t=\t value \t"), "value");
    assert_string_equal(value_in("tag\xC2\xA0=\xC2\xA0value"), "value");
    assert_string_equal(value_in("tag: value"), "value");
    assert_string_equal(value_in("tag ="), "");
}

TEST(an_indented_key_is_a_key_of_its_own)
{
    assert_string_equal(value_in("    tag = value"), "value");
    assert_string_equal(value_in("\ttag = value"), "value");
}

TEST(a_comment_starts_with_a_semicolon_or_a_hash)
{
    assert_string_equal(value_in("; a = b\n  # c = d\ntag = value"), "value");
    assert_string_equal(value_in("tag = value ; why"), "value");
    assert_string_equal(value_in("tag = value # why"), "value");
    assert_string_equal(value_in("tag = a#b;c"), "a#b;c");
}

TEST(a_comment_is_never_taken_for_a_missing_value)
{
    assert_string_equal(value_in("tag = ; none"), "");
    assert_string_equal(value_in("tag = # none"), "");
}

TEST(quotes_around_a_value_are_taken_off)
{
    assert_string_equal(value_in("tag = \" a \""), " a ");
    assert_string_equal(value_in("tag = 'a' # why"), "a");
    assert_string_equal(value_in("tag = \"a\" and \"b\""), "\"a\" and \"b\"");
    assert_string_equal(value_in("tag = it's"), "it's");
}

TEST(quotes_protect_what_would_start_a_comment)
{
    assert_string_equal(value_in("tag = \"room #2\""), "room #2");
    assert_string_equal(value_in("tag = \"a ; b\" ; why"), "a ; b");
}

TEST(a_heading_may_be_spaced_quoted_and_commented)
{
    assert_string_equal(parse(" [ Queue  Class A ] ; why\nplugin = ./q.so")->queues->name,
                        "Class A");
    assert_string_equal(parse("[queue \"Class A\"]\nplugin = ./q.so")->queues->name, "Class A");
}

TEST(a_long_queue_name_is_kept_whole)
{
    const char *name = repeated("n", 255);
    assert_string_equal(parse(formatted("[queue %s]\nplugin = ./q.so", name))->queues->name, name);
}

TEST(a_long_line_is_kept_whole_or_refused_but_never_cut)
{
    const char *value = repeated("v", 4096 - strlen("tag = "));
    assert_string_equal(value_in(formatted("tag = %s", value)), value);
    expect_error(formatted(QUEUE "tag = %sv\n", value), 3, "a line can have at most 4096 bytes");
}

TEST(a_comment_may_have_any_length)
{
    assert_string_equal(value_in(formatted("; %s\ntag = value", repeated("a = b ", 2000))),
                        "value");
}

TEST(a_file_from_windows_is_read_and_keeps_its_line_numbers)
{
    assert_string_equal(parse("\xEF\xBB\xBF[queue q]\r\n\r\nplugin = ./q.so\r\n")->queues->origin,
                        FILE_NAME ":3");
}

TEST(a_file_in_utf16_is_read)
{
    static const char16_t TEXT[] = u"\uFEFF[queue Zoë]\r\nplugin = ./q.so\r\n";
    const struct config *config = parse_bytes((const char *)TEXT, sizeof TEXT - sizeof *TEXT);
    assert_string_equal(config->queues->name, "Zoë");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(spacing_and_the_case_of_keys_do_not_matter),
        scratch_test(an_indented_key_is_a_key_of_its_own),
        scratch_test(a_comment_starts_with_a_semicolon_or_a_hash),
        scratch_test(a_comment_is_never_taken_for_a_missing_value),
        scratch_test(quotes_around_a_value_are_taken_off),
        scratch_test(quotes_protect_what_would_start_a_comment),
        scratch_test(a_heading_may_be_spaced_quoted_and_commented),
        scratch_test(a_long_queue_name_is_kept_whole),
        scratch_test(a_long_line_is_kept_whole_or_refused_but_never_cut),
        scratch_test(a_comment_may_have_any_length),
        scratch_test(a_file_from_windows_is_read_and_keeps_its_line_numbers),
        scratch_test(a_file_in_utf16_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
