/* A plugin's options, from the config to its answer. tests/plugins/greet.c is the plugin. */
#include "harness/harness.h"

#define GREET_QUEUE "[queue greet]\nplugin = greet\n"
#define FIRST_OPTION_LINE CONFIG ":6: "

static const char *answer_with(const char *options)
{
    daemon_start_with_config(formatted(GREET_QUEUE "%s", options));
    drop("inbox/greet/name", "Ada");
    return wait_for_file("outbox/greet/name.out");
}

static const char *refusal_of(const char *options)
{
    write_config(formatted(GREET_QUEUE "%s", options));
    return run_graderd(2, "check-config", CONFIG).err;
}

TEST(an_option_that_is_not_set_has_its_fallback_or_no_value)
{
    assert_string_equal(answer_with(""), "Hello, Ada\n");
}

TEST(two_queues_of_one_plugin_each_have_their_own_options)
{
    assert_string_equal(
        answer_with("greeting = Hi\n[queue fr]\nplugin = greet\ngreeting = Salut\n"), "Hi, Ada\n");
    drop("inbox/fr/name", "Ada");
    expect_file("outbox/fr/name.out", "Salut, Ada\n");
}

TEST(a_file_option_is_read_from_the_configs_folder)
{
    write_file("etc/end.txt", "Bye");
    write_file("etc/graderd.ini",
               "[queue greet]\nplugin = " FIXTURE_DIR "/greet.so\nfooter = end.txt\n");
    daemon_start(".", "-c", "etc/graderd.ini");
    drop("inbox/greet/name", "Ada");
    expect_file("outbox/greet/name.out", "Hello, Ada\nfooter, Bye\n");
}

TEST(a_file_or_name_is_a_file_where_there_is_one)
{
    write_file("bold", "thick");
    assert_string_equal(answer_with("style = bold\n"), "Hello, Ada\nstyle file, thick\n");
}

TEST(a_file_or_name_is_otherwise_a_name)
{
    assert_string_equal(answer_with("style = bold\n"), "Hello, Ada\nstyle name, bold\n");
}

TEST(a_folder_of_that_name_is_no_file)
{
    write_file("bold/scan", "");
    assert_string_equal(answer_with("style = bold\n"), "Hello, Ada\nstyle name, bold\n");
}

TEST(prepare_gets_a_file_beside_an_option)
{
    write_file("book/index", "one.txt");
    write_file("book/one.txt", "Once");
    assert_string_equal(answer_with("index = book/index\n"), "Hello, Ada\nchapter, Once\n");
}

TEST(a_missing_file_beside_an_option_is_named)
{
    write_file("book/index", "absent.txt");
    const char *error = refusal_of("index = book/index\n");
    expect_contains(error, FIRST_OPTION_LINE);
    expect_contains(error, "absent.txt");
}

TEST(a_file_in_another_folder_is_not_beside_an_option)
{
    write_file("book/index", "../other.txt");
    write_file("other.txt", "Elsewhere");
    expect_contains(refusal_of("index = book/index\n"), "the index names no file");
}

TEST(a_missing_file_is_named_with_its_options_line)
{
    const char *error = refusal_of("footer = absent.txt\n");
    expect_contains(error, FIRST_OPTION_LINE);
    expect_contains(error, scratch_path("absent.txt"));
}

TEST(options_that_prepare_refuses_make_the_config_bad)
{
    expect_contains(refusal_of("greeting =\n"),
                    FIRST_OPTION_LINE "greet.so refuses its options: the greeting can't be empty");
    expect_contains(run_graderd(2, "watch", "-c", CONFIG).err, "the greeting can't be empty");
}

TEST(an_undeclared_option_is_told_the_declared_ones)
{
    expect_contains(refusal_of("foter = x\n"),
                    FIRST_OPTION_LINE "unknown key \"foter\" (the options of greet.so are: "
                                      "greeting, footer, index, style); did you mean \"footer\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_option_that_is_not_set_has_its_fallback_or_no_value),
        system_test(two_queues_of_one_plugin_each_have_their_own_options),
        system_test(a_file_option_is_read_from_the_configs_folder),
        system_test(a_file_or_name_is_a_file_where_there_is_one),
        system_test(a_file_or_name_is_otherwise_a_name),
        system_test(a_folder_of_that_name_is_no_file),
        system_test(prepare_gets_a_file_beside_an_option),
        system_test(a_missing_file_beside_an_option_is_named),
        system_test(a_file_in_another_folder_is_not_beside_an_option),
        system_test(a_missing_file_is_named_with_its_options_line),
        system_test(options_that_prepare_refuses_make_the_config_bad),
        system_test(an_undeclared_option_is_told_the_declared_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
