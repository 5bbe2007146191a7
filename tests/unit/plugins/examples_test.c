/* What every plugin has in common: its description, its examples, and files that suit none. */
#include "expect.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The caller frees the text. */
/* The caller frees the data, which a zero byte follows. */
static struct graderd_bytes read_whole(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    size_t length = (size_t)status.st_size;
    unsigned char *data = calloc(length + 1, 1);
    assert_int_equal(fread(data, 1, length, file), length);
    fclose(file);
    return (struct graderd_bytes){data, length};
}

static void check_example(const char *plugin, const char *input_path)
{
    char answer_path[PATH_MAX];
    int stem_length = (int)(strlen(input_path) - strlen(".in"));
    snprintf(answer_path, sizeof answer_path, "%.*s.ans", stem_length, input_path);
    struct graderd_bytes input = read_whole(input_path);
    struct graderd_bytes answer = read_whole(answer_path);
    struct fake_host *host = fake_host_create(input.data, input.length);
    assert_int_equal(fake_host_run(host, plugin_load(plugin)), GRADERD_OK);
    assert_string_equal(host->answer.text, (const char *)answer.data);
    assert_string_equal(host->warnings.text, "");
    assert_int_equal(plugin_probe(plugin, input), GRADERD_MINE);
    fake_host_free(host);
    free((void *)input.data);
    free((void *)answer.data);
}

static void expect_all_refuse(struct graderd_bytes input, graderd_status status, const char *error)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        expect_refusal(plugin_names[i], input, status, error);
    }
}

TEST(every_example_gives_its_answer)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%s/plugins/%s/examples/*.in", SOURCE_DIR,
                 plugin_names[i]);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            check_example(plugin_names[i], found.gl_pathv[j]);
        }
        globfree(&found);
    }
}

TEST(every_plugin_gives_its_name_and_the_version)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        assert_string_equal(plugin_load(plugin_names[i])->name, plugin_names[i]);
        assert_string_equal(plugin_load(plugin_names[i])->version, GRADERD_VERSION);
    }
}

TEST(an_empty_file_is_called_empty_and_waited_for)
{
    expect_all_refuse(BYTES(""), GRADERD_CUT_OFF, "1:1: the file is empty\n");
    expect_all_refuse(BYTES(" \r\n\t\n"), GRADERD_CUT_OFF, "empty, apart from blank space");
    expect_all_refuse(BYTES("\xFF\xFE"), GRADERD_CUT_OFF, "the file is empty");
}

TEST(a_binary_file_is_called_binary)
{
    expect_all_refuse(BYTES("\177ELF\2\1\1\0"), GRADERD_BAD_INPUT, "found a binary file");
    expect_all_refuse(BYTES("\0\0\0\0\0\0"), GRADERD_BAD_INPUT, "found a binary file");
    expect_all_refuse(BYTES("1\0\2\0\3\0\4\0"), GRADERD_BAD_INPUT, "found a binary file");
}

TEST(a_file_that_ends_inside_a_character_is_waited_for)
{
    expect_all_refuse(BYTES("1\xC2"), GRADERD_CUT_OFF, "1:2: the file looks cut off");
    expect_all_refuse(BYTES("\xFF\xFE\x31\0\n"), GRADERD_CUT_OFF, "in the middle of a character");
    expect_all_refuse(BYTES("\xFE\xFF\0\x31\xD8\x3D"), GRADERD_CUT_OFF, "middle of a character");
}

TEST(a_title_above_the_data_is_quoted)
{
    expect_all_refuse(BYTES("\nClass 7b\n5\n"), GRADERD_BAD_INPUT,
                      "in the line \"Class 7b\"; if this line is a title, remove it");
    expect_all_refuse(BYTES("\nClass 7b\n5\n"), GRADERD_BAD_INPUT, "2:1: expected");
    expect_all_refuse(BYTES("2024 finals\n5\n"), GRADERD_BAD_INPUT, "in the line \"2024 finals\"");
}

TEST(a_header_too_large_for_any_integer_is_quoted)
{
    expect_all_refuse(BYTES("18446744073709551617\n"), GRADERD_BAD_INPUT,
                      "found \"18446744073709551617\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_gives_its_answer),
        cmocka_unit_test(every_plugin_gives_its_name_and_the_version),
        cmocka_unit_test(an_empty_file_is_called_empty_and_waited_for),
        cmocka_unit_test(a_binary_file_is_called_binary),
        cmocka_unit_test(a_file_that_ends_inside_a_character_is_waited_for),
        cmocka_unit_test(a_title_above_the_data_is_quoted),
        cmocka_unit_test(a_header_too_large_for_any_integer_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
