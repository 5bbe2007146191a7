/* Text files as editors save them. */
#include "lib/encoding.h"

#include "harness/scratch.h"

#define expect_normal(literal, expected)                                                           \
    assert_string_equal(normalised(literal, sizeof(literal) - 1), expected)

/* The text, or "error: " and the message. */
static const char *normalised(const char *bytes, size_t length)
{
    struct buffer text = {0};
    struct error error;
    buffer_append(&text, bytes, length);
    bool good = encoding_normalise(&text, &error);
    const char *kept = scratch_keep(buffer_take(&text));
    return good ? kept : formatted("error: %s", error.message);
}

TEST(plain_text_is_left_alone)
{
    expect_normal("", "");
    expect_normal("é ©\t\n", "é ©\t\n");
}

TEST(bytes_that_are_not_utf8_are_kept)
{
    expect_normal("root = /srv/caf\xE9\x81\n", "root = /srv/caf\xE9\x81\n");
    expect_normal("\xEF\xBB\xBF/\xFF", "/\xFF");
}

TEST(every_line_end_becomes_a_newline)
{
    expect_normal("a\r\nb\rc\n\r\r\nd\r", "a\nb\nc\n\n\nd\n");
}

TEST(a_mark_a_no_break_space_and_a_final_ctrl_z_are_tidied)
{
    expect_normal("\xEF\xBB\xBFx\xC2\xA0y\x1A", "x y");
}

TEST(utf16_is_read_in_either_byte_order_with_or_without_a_mark)
{
    expect_normal("\xFF\xFEx\0\xAC\x20\r\0\n\0", "x€\n");
    expect_normal("\xFE\xFF\0x\xD8\x3D\xDE\x42", "x🙂");
    expect_normal("x\0y\0", "xy");
    expect_normal("\0x\0y", "xy");
}

TEST(utf32_is_read_by_its_mark)
{
    expect_normal("\xFF\xFE\0\0x\0\0\0", "x");
    expect_normal("\0\0\xFE\xFF\0\0\0x", "x");
}

TEST(what_is_not_text_is_refused)
{
    expect_normal("PK\3\4\0\0", "error: the file is binary, not text");
    expect_normal("\xFF\xFEx\0y", "error: the file is damaged UTF-16, or not text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(plain_text_is_left_alone),
        scratch_test(bytes_that_are_not_utf8_are_kept),
        scratch_test(every_line_end_becomes_a_newline),
        scratch_test(a_mark_a_no_break_space_and_a_final_ctrl_z_are_tidied),
        scratch_test(utf16_is_read_in_either_byte_order_with_or_without_a_mark),
        scratch_test(utf32_is_read_by_its_mark),
        scratch_test(what_is_not_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
