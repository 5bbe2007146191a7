/* Paths as text, and how they are resolved. */
#include "base/path.h"

#include "harness/scratch.h"

#include <unistd.h>

#define expect_path(made, expected) assert_string_equal(scratch_keep(made), expected)

TEST(joining_puts_one_slash_between_two_parts)
{
    expect_path(path_join("a", "b"), "a/b");
    expect_path(path_join("/", "b"), "/b");
    expect_path(path_join("", "b"), "b");
    expect_path(path_join("a", ""), "a");
}

TEST(a_path_is_split_at_its_last_slash)
{
    assert_string_equal(path_name("a/b/c"), "c");
    assert_string_equal(path_name("c"), "c");
    expect_path(path_folder("a/b/c"), "a/b");
    expect_path(path_folder("/c"), "/");
    expect_path(path_folder("c"), "");
}

TEST(a_relative_path_starts_from_its_base_or_the_current_folder)
{
    expect_path(path_resolve(NULL, "a"), scratch_path("a"));
    expect_path(path_resolve("base", "a"), scratch_path("base/a"));
    expect_path(path_resolve("base", scratch_path("a")), scratch_path("a"));
}

TEST(dots_are_resolved_even_where_nothing_exists)
{
    expect_path(path_resolve(NULL, "a//./b/../c/"), scratch_path("a/c"));
    expect_path(path_resolve("/", "../.."), "/");
}

TEST(links_are_followed_as_far_as_the_path_exists)
{
    make_folders_for("real/deep/");
    assert_int_equal(symlink("real/deep", "link"), 0);
    expect_path(path_resolve(NULL, "link/new"), scratch_path("real/deep/new"));
    expect_path(path_resolve(NULL, "link/../new"), scratch_path("real/new"));
}

TEST(a_path_is_below_a_folder_only_by_whole_names)
{
    assert_string_equal(path_below("/in", "/in/a/b"), "a/b");
    assert_string_equal(path_below("/in", "/in"), "");
    assert_string_equal(path_below("/", "/in"), "in");
    assert_null(path_below("/in", "/inbox"));
    assert_null(path_below("/in/a", "/in"));
}

TEST(a_plain_path_cannot_lead_out_of_its_folder)
{
    assert_true(path_is_plain("a/.b/..c/..."));
    assert_false(path_is_plain(""));
    assert_false(path_is_plain("/a"));
    assert_false(path_is_plain("a/"));
    assert_false(path_is_plain("a//b"));
    assert_false(path_is_plain("./a"));
    assert_false(path_is_plain("a/.."));
}

TEST(a_visible_path_is_plain_and_has_no_hidden_name)
{
    assert_true(path_is_visible("a./b.c"));
    assert_false(path_is_visible(".a/b"));
    assert_false(path_is_visible("a/.b/c"));
    assert_false(path_is_visible("/a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(joining_puts_one_slash_between_two_parts),
        scratch_test(a_path_is_split_at_its_last_slash),
        scratch_test(a_relative_path_starts_from_its_base_or_the_current_folder),
        scratch_test(dots_are_resolved_even_where_nothing_exists),
        scratch_test(links_are_followed_as_far_as_the_path_exists),
        scratch_test(a_path_is_below_a_folder_only_by_whole_names),
        scratch_test(a_plain_path_cannot_lead_out_of_its_folder),
        scratch_test(a_visible_path_is_plain_and_has_no_hidden_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
