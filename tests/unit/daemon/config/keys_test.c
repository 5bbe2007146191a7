/* What each key of a config means. */
#include "parse.h"

#include <sched.h>

#define ALL_LIMITS                                                                                 \
    "timeout = 1s\nmemory = 2M\nmax_input = 3K\nmax_output = 4\nsettle = 5ms\ngrace = 6min\n"      \
    "min_age = 7s\n"

static const struct config_limits ALL_LIMITS_PARSED = {
    .timeout = 1000,
    .memory = 2097152,
    .max_input = 3072,
    .max_output = 4,
    .settle = 5,
    .grace = 360000,
    .min_age = 7000,
};

TEST(every_key_but_plugin_has_a_default)
{
    const struct config *config = parse(QUEUE);
    expect_contains(config->folders[FOLDER_INBOX], "/lib/graderd/inbox");
    assert_null(config->plugin_path);
    assert_int_equal(config->keep, 0);
    assert_int_equal(config->rescan, 2000);
    assert_int_equal(config->queues[0].pattern_count, 0);
    assert_int_equal(config->queues[0].limits.timeout, 30000);
    assert_int_equal(config->queues[0].limits.settle, 500);
    assert_int_equal(config->queues[0].limits.grace, 10000);
    assert_int_equal(config->queues[0].limits.min_age, 0);
}

TEST(the_folders_lie_in_the_root_which_starts_from_the_files_folder)
{
    const struct config *config = parse("[daemon]\nroot = ../r\n" QUEUE);
    assert_string_equal(config->folders[FOLDER_INBOX], scratch_path("r/inbox"));
    assert_string_equal(config->folders[FOLDER_OUTBOX], scratch_path("r/outbox"));
    assert_string_equal(config->folders[FOLDER_DONE], scratch_path("r/done"));
    assert_string_equal(config->folders[FOLDER_FAILED], scratch_path("r/failed"));
    assert_string_equal(config->folders[FOLDER_STATE], scratch_path("r/state"));
}

TEST(each_folder_can_be_set_apart_from_the_root)
{
    const struct config *config = parse(
        "[daemon]\nroot = r\ninbox = f0\noutbox = f1\ndone = f2\nfailed = f3\nstate = f4\n" QUEUE);
    for (int i = 0; i < FOLDER_COUNT; i++) {
        assert_string_equal(config->folders[i], scratch_path(formatted("etc/f%d", i)));
    }
}

TEST(workers_is_a_number_or_one_per_core)
{
    cpu_set_t cores;
    assert_int_equal(sched_getaffinity(0, sizeof cores, &cores), 0);
    assert_int_equal(parse(QUEUE)->workers, CPU_COUNT(&cores));
    assert_int_equal(parse("[daemon]\nworkers = Auto\n" QUEUE)->workers, CPU_COUNT(&cores));
    assert_int_equal(parse("[daemon]\nworkers = 1024\n" QUEUE)->workers, 1024);
}

TEST(keep_and_rescan_are_times)
{
    assert_int_equal(parse("[daemon]\nkeep = 1h\n" QUEUE)->keep, 3600000);
    assert_int_equal(parse("[daemon]\nkeep = forever\n" QUEUE)->keep, 0);
    assert_int_equal(parse("[daemon]\nrescan = 10ms\n" QUEUE)->rescan, 10);
}

TEST(a_queue_takes_every_limit)
{
    const struct config *config = parse(QUEUE ALL_LIMITS);
    assert_memory_equal(&config->queues[0].limits, &ALL_LIMITS_PARSED, sizeof ALL_LIMITS_PARSED);
    assert_int_equal(config->queues[0].option_count, 0);
}

TEST(the_daemons_limits_are_every_queues_defaults_wherever_it_stands)
{
    const struct config *config =
        parse(QUEUE "[daemon]\n" ALL_LIMITS "[queue own]\nplugin = ./q.so\ngrace = 0\n");
    assert_memory_equal(&config->queues[0].limits, &ALL_LIMITS_PARSED, sizeof ALL_LIMITS_PARSED);
    assert_int_equal(config->queues[1].limits.timeout, 1000);
    assert_int_equal(config->queues[1].limits.grace, 0);
    assert_int_equal(config->limits.grace, 360000);
}

TEST(a_plugin_is_looked_for_along_plugin_path_then_beside_the_file)
{
    static const char CONFIG[] = "[daemon]\nplugin_path = one:two\n[queue q]\nplugin = mine.so\n";
    static const char *const LAST_TO_FIRST[] = {"etc/mine.so", "etc/two/mine.so", "etc/one/mine.so",
                                                NULL};
    for (const char *const *path = LAST_TO_FIRST; *path != NULL; path++) {
        write_file(*path, "");
        assert_string_equal(parse(CONFIG)->queues[0].plugin, scratch_path(*path));
    }
}

TEST(match_lists_patterns_between_spaces_or_commas)
{
    const struct config_queue *queue = parse(QUEUE "match = *.a  *.b, c?;d,\n")->queues;
    assert_int_equal(queue->pattern_count, 4);
    assert_string_equal(queue->patterns[0], "*.a");
    assert_string_equal(queue->patterns[1], "*.b");
    assert_string_equal(queue->patterns[2], "c?");
    assert_string_equal(queue->patterns[3], "d");
}

TEST(any_other_key_of_a_queue_is_an_option_that_knows_its_line)
{
    const struct config_queue *queue = parse(QUEUE "\nlayout = form.json\n")->queues;
    assert_string_equal(queue->origin, FILE_NAME ":2");
    assert_int_equal(queue->option_count, 1);
    assert_string_equal(queue->options[0].name, "layout");
    assert_string_equal(queue->options[0].value, "form.json");
    assert_string_equal(queue->options[0].origin, FILE_NAME ":4");
}

TEST(a_queue_is_found_by_its_whole_name)
{
    const struct config *config = parse("[queue qq]\nplugin = ./q.so\n" QUEUE);
    assert_ptr_equal(config_find_queue(config, "q/file", 1), &config->queues[1]);
    assert_ptr_equal(config_find_queue(config, "qq", 2), &config->queues[0]);
    assert_null(config_find_queue(config, "qqq", 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_key_but_plugin_has_a_default),
        scratch_test(the_folders_lie_in_the_root_which_starts_from_the_files_folder),
        scratch_test(each_folder_can_be_set_apart_from_the_root),
        scratch_test(workers_is_a_number_or_one_per_core),
        scratch_test(keep_and_rescan_are_times),
        scratch_test(a_queue_takes_every_limit),
        scratch_test(the_daemons_limits_are_every_queues_defaults_wherever_it_stands),
        scratch_test(a_plugin_is_looked_for_along_plugin_path_then_beside_the_file),
        scratch_test(match_lists_patterns_between_spaces_or_commas),
        scratch_test(any_other_key_of_a_queue_is_an_option_that_knows_its_line),
        scratch_test(a_queue_is_found_by_its_whole_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
