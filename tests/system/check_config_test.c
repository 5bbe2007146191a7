/* graderd check-config. tests/unit/daemon has the errors that need no plugin to be loaded. */
#include "harness/harness.h"

static const char EXAMPLE[] = SOURCE_DIR "/conf/graderd.ini";

static const char *refusal_of(const char *config)
{
    write_file(CONFIG, config);
    return run_graderd(2, "check-config", CONFIG).err;
}

TEST(the_example_config_is_good)
{
    assert_string_equal(run_graderd(0, "check-config", EXAMPLE).err, "");
}

TEST(no_folder_is_made_or_changed)
{
    write_config("[queue vote]\nplugin = vote\n");
    drop("inbox/poll.txt", VOTE_FOR_D);
    run_graderd(0, "check-config", CONFIG);
    assert_string_equal(list_files(""), CONFIG ", inbox/poll.txt");
    assert_false(exists("inbox/vote"));
    assert_false(exists("outbox"));
    assert_false(exists("state"));
}

TEST(a_misspelt_daemon_key_gets_its_line_and_a_suggestion)
{
    expect_contains(refusal_of("[daemon]\nwrokers = 2\n"),
                    CONFIG ":2: unknown key \"wrokers\" in [daemon]; did you mean \"workers\"?");
}

TEST(a_misspelt_queue_key_gets_its_line_and_a_suggestion)
{
    const char *error = refusal_of("[queue vote]\nplugin = vote\n\ntimout = 5s\n");
    expect_contains(error, CONFIG ":4: unknown key \"timout\"");
    expect_contains(error, "did you mean \"timeout\"?");
}

TEST(a_plugin_that_is_not_there_gets_its_line_and_path)
{
    const char *error = refusal_of("[queue vote]\nplugin = lib/absent.so\n");
    expect_contains(error, CONFIG ":2: ");
    expect_contains(error, scratch_path("lib/absent.so"));
    expect_contains(error, "No such file");
}

TEST(a_plugin_that_is_no_library_gets_its_line_and_path)
{
    write_file("notes.so", repeated("This is no library.\n", 10));
    const char *error = refusal_of("[queue good]\nplugin = vote\n[queue bad]\nplugin = notes.so\n");
    expect_contains(error, CONFIG ":4: ");
    expect_contains(error, scratch_path("notes.so"));
}

TEST(a_config_that_is_not_there_is_named)
{
    expect_contains(run_graderd(2, "check-config", "absent.ini").err, "absent.ini");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_example_config_is_good),
        system_test(no_folder_is_made_or_changed),
        system_test(a_misspelt_daemon_key_gets_its_line_and_a_suggestion),
        system_test(a_misspelt_queue_key_gets_its_line_and_a_suggestion),
        system_test(a_plugin_that_is_not_there_gets_its_line_and_path),
        system_test(a_plugin_that_is_no_library_gets_its_line_and_path),
        system_test(a_config_that_is_not_there_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
