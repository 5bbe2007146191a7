/* What the SDK promises a third party's plugin, beyond what the built-in plugins show. */
#include "expect.h"
#include "forms.h"
#include "random.h"

#include <graderd/text.h>

#include <stdlib.h>
#include <string.h>

enum {
    MEGABYTE = 1 << 20
};

struct reading {
    struct fake_host *host;
    struct graderd_text text;
};

/* The caller frees the host. */
static struct reading start_reading(struct graderd_bytes input)
{
    struct fake_host *host = fake_host_create(input.data, input.length);
    return (struct reading){host, graderd_text_open(&host->table, host->job.input)};
}

static void expect_number_refused(struct graderd_bytes input, const char *error)
{
    struct reading reading = start_reading(input);
    while (graderd_text_more(&reading.text)) {
        graderd_text_number(&reading.text, "a mark", 0, 9);
    }
    if (strstr(reading.host->errors.text, error) == NULL) {
        fail_msg("expected %s in %s", error, reading.host->errors.text);
    }
    fake_host_free(reading.host);
}

static void expect_released_in_steps(struct graderd_bytes unit)
{
    size_t length = (size_t)14 * MEGABYTE;
    unsigned char *input = malloc(length);
    assert_non_null(input);
    for (size_t i = 0; i < length; i++) {
        input[i] = unit.data[i % unit.length];
    }
    struct reading reading = start_reading((struct graderd_bytes){input, length});
    free(input);

    size_t count = graderd_text_letters(&reading.text, "A", "A", NULL, SIZE_MAX);
    assert_int_equal(count, length / unit.length);
    assert_in_range(reading.host->largest_release, MEGABYTE, 8 * MEGABYTE);
    assert_true(reading.host->released >= length - (size_t)4 * MEGABYTE);
    fake_host_free(reading.host);
}

TEST(every_kind_of_line_end_counts_as_one_line)
{
    expect_number_refused(BYTES("1\r\n2\r3\n\r\nx"), "5:1: ");
}

TEST(columns_count_characters_and_not_bytes)
{
    expect_number_refused(BYTES("\xEF\xBB\xBF\x31\xC2\xA0x"), "1:3: ");
    expect_number_refused(BYTES("\xFF\xFE\x31\0\xA0\0x\0"), "1:3: ");
}

TEST(a_character_beyond_16_bits_is_quoted_whole)
{
    expect_number_refused(BYTES("\xFF\xFE\x3D\xD8\x00\xDE"), "\"\xF0\x9F\x98\x80\" (U+1F600)");
    expect_number_refused(BYTES("1\xF0\x9F\x98\x80"), "\"1\xF0\x9F\x98\x80\" (with U+1F600)");
}

TEST(a_message_never_repeats_control_characters_or_broken_utf8)
{
    expect_number_refused(BYTES("\x1B[m"), "\"\xEF\xBF\xBD[m\" (with U+001B)");
    expect_number_refused(BYTES("\xE0\x80\xB1"), "the byte 0xE0");
    expect_number_refused(BYTES("\xED\xA0\x80"), "the byte 0xED");
    expect_number_refused(BYTES("\xFF\xFE\x00\xDC\x31\0"), "\"\xEF\xBF\xBD\x31\"");
}

TEST(a_long_value_is_quoted_in_part)
{
    expect_number_refused(BYTES("123456789012345678901234567890123456789012345678901234567890"),
                          "45678...\"\n");
}

TEST(only_the_first_refusal_counts)
{
    struct reading reading = start_reading(BYTES("1 2"));
    graderd_text_refuse(&reading.text, reading.text.place, "first");
    assert_false(graderd_text_more(&reading.text));
    assert_int_equal(graderd_text_number(&reading.text, "a mark", 0, 9), 0);
    assert_int_equal(reading.text.status, GRADERD_BAD_INPUT);
    assert_string_equal(reading.host->errors.text, "1:1: first\n");
    fake_host_free(reading.host);
}

TEST(a_fork_neither_moves_its_reader_nor_diagnoses)
{
    struct reading reading = start_reading(BYTES("7 x"));
    struct graderd_text fork = graderd_text_fork(&reading.text);
    graderd_text_number(&fork, "a mark", 0, 9);
    graderd_text_end_line(&fork);
    assert_int_equal(fork.status, GRADERD_BAD_INPUT);
    assert_int_equal(reading.host->errors.length, 0);
    assert_int_equal(graderd_text_number(&reading.text, "a mark", 0, 9), 7);
    fake_host_free(reading.host);
}

TEST(a_run_of_letters_takes_just_its_alphabet_at_every_place_in_a_block)
{
    for (int byte = 0; byte <= 0xFF; byte++) {
        bool is_letter = byte != 0 && strchr("ABCXabcx", byte) != NULL;
        for (size_t place = 1; place < 70; place++) {
            unsigned char input[80];
            memset(input, 'b', sizeof input);
            input[place] = (unsigned char)byte;
            struct reading reading = start_reading((struct graderd_bytes){input, sizeof input});
            char letters[sizeof input];
            size_t count = graderd_text_letters(&reading.text, "", "A-CX", letters, sizeof letters);
            assert_int_equal(count == sizeof input, is_letter);
            fake_host_free(reading.host);
        }
    }
}

/* Takes letters in pieces of seeded sizes, and notes each piece and where it leaves the reader. */
static struct fake_host *log_letters(struct graderd_bytes input, uint64_t seed)
{
    struct reading reading = start_reading(input);
    while (graderd_text_more(&reading.text)) {
        char letters[200];
        size_t capacity = 1 + random_below(&seed, sizeof letters);
        size_t count = graderd_text_letters(&reading.text, "a letter", "A-CX", letters, capacity);
        fprintf(reading.host->answer.stream, "%.*s %zu\n", (int)count, letters,
                (size_t)reading.text.place.column);
    }
    assert_int_equal(fflush(reading.host->answer.stream), 0);
    return reading.host;
}

/* UTF-16 is always read a character at a time. */
TEST(letters_read_in_blocks_agree_with_those_read_one_by_one)
{
    uint64_t seed = 5;
    for (size_t round = 0; round < 1000; round++) {
        char input[500] = "";
        size_t length = 2 + random_below(&seed, sizeof input - 2);
        size_t run = 1 + random_below(&seed, 300);
        for (size_t i = 0; i < length; i++) {
            input[i] =
                random_pick(&seed, random_below(&seed, run) > 0 ? "ABCXabcx" : "  ,;\t\"\r\n\nD@");
        }
        struct graderd_bytes wide = form_apply(&(struct form){.encoding = "UTF-16LE"}, input);
        struct fake_host *fast = log_letters(bytes_of(input), seed);
        struct fake_host *slow = log_letters(wide, seed);
        assert_string_equal(fast->answer.text, slow->answer.text);
        assert_string_equal(fast->errors.text, slow->errors.text);
        fake_host_free(fast);
        fake_host_free(slow);
        form_free(wide);
    }
}

TEST(a_large_input_is_released_as_it_is_read)
{
    expect_released_in_steps(BYTES("A"));
    expect_released_in_steps(BYTES("A\0"));
}

TEST(an_answer_keeps_its_order_whatever_the_size_of_its_pieces)
{
    static char expected[300000];
    for (size_t i = 0; i < sizeof expected; i++) {
        expected[i] = (char)(i % 251);
    }
    struct fake_host *host = fake_host_create("", 0);
    struct graderd_answer answer;
    graderd_answer_open(&answer, &host->table);
    static const size_t pieces[] = {1, 65535, 1, 0, 100000, 60000, 60000, 7};
    size_t length = 0;
    for (size_t i = 0; i < COUNT(pieces); i++) {
        graderd_answer_write(&answer, expected + length, pieces[i]);
        length += pieces[i];
    }
    graderd_answer_flush(&answer);
    assert_int_equal(host->answer.length, length);
    assert_memory_equal(host->answer.text, expected, length);
    fake_host_free(host);
}

TEST(a_long_diagnostic_is_cut_between_characters)
{
    struct fake_host *host = fake_host_create("", 0);
    graderd_diagnose(&host->table, GRADERD_WARNING, (struct graderd_place){0, 0},
                     "%1021s\xE2\x82\xAC", "x");
    assert_string_equal(strchr(host->warnings.text, 'x'), "x\n");
    fake_host_free(host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_line_end_counts_as_one_line),
        cmocka_unit_test(columns_count_characters_and_not_bytes),
        cmocka_unit_test(a_character_beyond_16_bits_is_quoted_whole),
        cmocka_unit_test(a_message_never_repeats_control_characters_or_broken_utf8),
        cmocka_unit_test(a_long_value_is_quoted_in_part),
        cmocka_unit_test(only_the_first_refusal_counts),
        cmocka_unit_test(a_fork_neither_moves_its_reader_nor_diagnoses),
        cmocka_unit_test(a_run_of_letters_takes_just_its_alphabet_at_every_place_in_a_block),
        cmocka_unit_test(letters_read_in_blocks_agree_with_those_read_one_by_one),
        cmocka_unit_test(a_large_input_is_released_as_it_is_read),
        cmocka_unit_test(an_answer_keeps_its_order_whatever_the_size_of_its_pieces),
        cmocka_unit_test(a_long_diagnostic_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
