#include "intake/route.h"

#include "../config/parse.h"

enum {
    VOTE,
    SCANS,
    UNROUTED
};

static size_t route(const char *folder, const char *name)
{
    return route_file(parse("[queue vote]\nplugin = ./v.so\nmatch = *.vote poll*\n"
                            "[queue scans]\nplugin = ./s.so\nmatch = *.pdf\n"),
                      folder, name);
}

TEST(a_queues_folder_decides_at_any_depth_whatever_the_name)
{
    assert_int_equal(route("scans", "x.vote"), SCANS);
    assert_int_equal(route("vote/scans/a", "x.pdf"), VOTE);
}

TEST(only_a_whole_name_directly_under_the_inbox_is_a_queues_folder)
{
    assert_int_equal(route("votes", "x"), UNROUTED);
    assert_int_equal(route("vot", "x"), UNROUTED);
    assert_int_equal(route("class/vote", "x"), UNROUTED);
    assert_int_equal(route("", "vote"), UNROUTED);
}

TEST(outside_the_queues_folders_a_pattern_decides_in_any_case)
{
    assert_int_equal(route("", "x.vote"), VOTE);
    assert_int_equal(route("class/a", "SCAN0001.PDF"), SCANS);
    assert_int_equal(route("", "caf\xe9\n.pdf"), SCANS);
    assert_int_equal(route("x.pdf", "x.txt"), UNROUTED);
}

TEST(the_first_queue_that_matches_wins)
{
    assert_int_equal(route("", "poll.pdf"), VOTE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_queues_folder_decides_at_any_depth_whatever_the_name),
        scratch_test(only_a_whole_name_directly_under_the_inbox_is_a_queues_folder),
        scratch_test(outside_the_queues_folders_a_pattern_decides_in_any_case),
        scratch_test(the_first_queue_that_matches_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
