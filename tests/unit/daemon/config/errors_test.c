/* Every mistake in a config, with the line that is blamed for it. */
#include "parse.h"

#include <unistd.h>

/* `count` pieces, each with its number between `before` and `after`. */
static const char *numbered(const char *before, const char *after, int count)
{
    struct buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_printf(&text, "%s%d%s", before, i, after);
    }
    return scratch_keep(buffer_take(&text));
}

static void expect_daemon_error(const char *line, const char *message)
{
    expect_error(formatted("[daemon]\n%s\n" QUEUE, line), 2, message);
}

TEST(a_line_that_is_not_ini_is_refused)
{
    expect_error(QUEUE "\njust words\n", 4, "expected \"key = value\"");
    expect_error("\n[daemon\n" QUEUE, 2, "lacks its \"]\"");
    expect_error("[daemon] root = x\n", 1, "a line of its own");
    expect_error("; top\nroot = x\n", 2, "\"root\" must come after a heading");
}

TEST(a_file_that_is_not_text_is_refused)
{
    expect_error("\xFF\xFEx", 0, "not text");
}

TEST(a_config_needs_a_queue)
{
    expect_error("", 0, "there is no queue");
    expect_error("[daemon]\nworkers = 2\n", 0, "there is no queue");
}

TEST(an_unknown_section_is_refused_even_if_it_is_empty)
{
    expect_error(QUEUE "[deamon]\n", 3, "did you mean \"daemon\"?");
    expect_error("[qeue vote]\n", 1, "did you mean \"queue\"?");
    expect_error("[vote]\n", 1, "there are [daemon], [queue NAME]");
    expect_error("[daemon two]\n", 1, "unknown section [daemon two]");
}

TEST(nothing_may_be_said_twice)
{
    expect_error(QUEUE "Plugin = ./r.so\n", 3, "already set on line 2");
    expect_error(QUEUE QUEUE, 3, "there is already a [queue q]");
    expect_error("[daemon]\n" QUEUE "[daemon]\n", 4, "already a [daemon] on line 1");
}

TEST(an_unknown_daemon_key_gets_the_nearest_known_one)
{
    expect_daemon_error("plugin-path = x", "did you mean \"plugin_path\"?");
    expect_daemon_error("in_box = x", "did you mean \"inbox\"?");
    expect_daemon_error("grase = 1s", "did you mean \"grace\"?");
    expect_daemon_error("colour = red", "unknown key \"colour\" in [daemon]");
}

TEST(a_bad_daemon_value_is_refused)
{
    expect_daemon_error("root =", "root needs a path");
    expect_daemon_error("inbox = ~/in", "\"~\" isn't expanded");
    expect_daemon_error("workers = 0", "a number from 1 to 1024");
    expect_daemon_error("workers = 1025", "a number from 1 to 1024");
    expect_daemon_error("workers = 2x", "a number from 1 to 1024");
    expect_daemon_error("keep = 0", "write \"forever\" or an age");
    expect_daemon_error("keep = 30", "keep: \"30\" is not a time");
    expect_daemon_error("rescan = often", "rescan: \"often\" is not a time");
    expect_daemon_error("rescan = 9ms", "less than the least, 10ms");
    expect_daemon_error("grace = 1G", "grace: \"1G\" is not a time");
}

TEST(a_bad_limit_is_refused)
{
    expect_error(QUEUE "timeout = 10\n", 3, "timeout: \"10\" is not a time with a unit");
    expect_error(QUEUE "timeout = 0\n", 3, "less than the least, 1ms");
    expect_error(QUEUE "memory = 512\n", 3, "less than the least, 1M");
    expect_error(QUEUE "max_input = 10s\n", 3, "max_input: \"10s\" is not a size");
    expect_error(QUEUE "max_output = 0\n", 3, "less than the least, 1B");
}

TEST(a_queues_name_must_suit_a_folder)
{
    expect_error("[queue]\n", 1, "a queue needs a name");
    expect_error("[queue ..]\n", 1, "a queue's name is its folder's");
    expect_error("[queue a/b]\n", 1, "a queue's name is its folder's");
    expect_error(formatted("[queue %s]\n", repeated("n", 256)), 1, "over 255 bytes");
}

TEST(a_queue_needs_a_plugin_that_can_be_found)
{
    expect_error("\n[queue q]\nmatch = *\n", 2, "[queue q] needs a line such as");
    expect_error("[queue q]\nplugn = vote\n", 2, "did you mean \"plugin\"?");
    expect_error("[queue q]\nplugin =\n", 2, "plugin needs a name");
    expect_error("[queue q]\nplugin = absent\n", 2, "there is no plugin absent.so in ");
}

TEST(too_many_queues_options_or_keys_are_refused)
{
    expect_error(numbered("[queue q", "]\nplugin = /q.so\n", 1001), 2001, "at most 1000 queues");
    expect_error(formatted(QUEUE "%s", numbered("key", " = 1\n", 65)), 67, "at most 64 options");
    expect_error(formatted(QUEUE "%s", numbered("key", " = 1\n", 200)), 202, "at most 200 keys");
}

TEST(no_folder_may_be_or_lie_inside_another)
{
    expect_error("[daemon]\ndone = x\nfailed = ./x/\n" QUEUE, 3, "can't be or lie inside");
    expect_error("[daemon]\noutbox = in/out\ninbox = in\n" QUEUE, 3, "lie inside inbox");
    expect_error("[daemon]\nroot = r\ninbox = r\n" QUEUE, 3, "lie inside inbox");
}

TEST(a_link_does_not_hide_that_folders_overlap)
{
    make_folders_for("etc/in/");
    assert_int_equal(symlink("in", "etc/link"), 0);
    expect_error("[daemon]\ninbox = in\noutbox = link/out\n" QUEUE, 3, "lie inside inbox");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_line_that_is_not_ini_is_refused),
        scratch_test(a_file_that_is_not_text_is_refused),
        scratch_test(a_config_needs_a_queue),
        scratch_test(an_unknown_section_is_refused_even_if_it_is_empty),
        scratch_test(nothing_may_be_said_twice),
        scratch_test(an_unknown_daemon_key_gets_the_nearest_known_one),
        scratch_test(a_bad_daemon_value_is_refused),
        scratch_test(a_bad_limit_is_refused),
        scratch_test(a_queues_name_must_suit_a_folder),
        scratch_test(a_queue_needs_a_plugin_that_can_be_found),
        scratch_test(too_many_queues_options_or_keys_are_refused),
        scratch_test(no_folder_may_be_or_lie_inside_another),
        scratch_test(a_link_does_not_hide_that_folders_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
