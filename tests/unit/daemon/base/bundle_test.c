/* The files of one job, while they are gathered. */
#include "base/bundle.h"

#include "base/file.h"
#include "harness/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

/* More than a bundle keeps in memory. */
enum {
    LARGE = 300000
};

static void add(struct bundle *bundle, const char *suffix, uint32_t rank, const char *text)
{
    bundle_add(bundle, suffix, rank, text, strlen(text));
}

static void seal(struct bundle *bundle)
{
    struct error error;
    assert_true(bundle_seal(bundle, &error));
}

static const char *contents(const struct bundle *bundle, const char *suffix)
{
    int fd = creat(suffix, 0600);
    assert_true(bundle_write(bundle, suffix, fd));
    file_close(&fd);
    return read_file(suffix);
}

TEST(pieces_are_joined_by_rank_and_then_as_they_came)
{
    struct bundle bundle = bundle_in(".");
    add(&bundle, "out", 2, "c");
    add(&bundle, "out", 1, "a");
    add(&bundle, "png", 1, "picture");
    add(&bundle, "out", 2, "d");
    add(&bundle, "out", 1, "b");
    seal(&bundle);
    assert_string_equal(contents(&bundle, "out"), "abcd");
    assert_string_equal(contents(&bundle, "png"), "picture");
    assert_string_equal(contents(&bundle, "pdf"), "");
    bundle_free(&bundle);
}

TEST(each_suffix_is_listed_once_in_order)
{
    struct bundle bundle = bundle_in(".");
    add(&bundle, "png", 1, "x");
    add(&bundle, "json", 1, "");
    add(&bundle, "png", 2, "x");
    seal(&bundle);
    assert_string_equal(bundle_next(&bundle, ""), "json");
    assert_string_equal(bundle_next(&bundle, "json"), "png");
    assert_null(bundle_next(&bundle, "png"));
    bundle_free(&bundle);
}

TEST(a_dropped_rank_leaves_no_trace)
{
    struct bundle bundle = bundle_in(".");
    add(&bundle, "out", 1, "a");
    add(&bundle, "out", 2, "first try");
    add(&bundle, "png", 2, "first try");
    bundle_drop(&bundle, 2);
    add(&bundle, "out", 1, "b");
    add(&bundle, "out", 2, "c");
    seal(&bundle);
    assert_string_equal(contents(&bundle, "out"), "abc");
    assert_null(bundle_next(&bundle, "out"));
    bundle_free(&bundle);
}

TEST(a_large_bundle_leaves_memory_for_a_file_with_no_name)
{
    struct bundle bundle = bundle_in(".");
    add(&bundle, "out", 2, repeated("b", LARGE));
    add(&bundle, "out", 1, "a");
    assert_true(bundle.memory.length < LARGE);
    seal(&bundle);
    assert_string_equal(list_files(""), "");
    assert_string_equal(contents(&bundle, "out"), formatted("a%s", repeated("b", LARGE)));
    bundle_free(&bundle);
}

TEST(sealing_fails_if_the_scratch_file_could_not_be_written)
{
    struct bundle bundle = bundle_in("absent");
    struct error error;
    add(&bundle, "out", 1, repeated("b", LARGE));
    assert_false(bundle_seal(&bundle, &error));
    assert_int_equal(error.code, ENOENT);
    expect_starts_with(error.message, "can't write in absent: ");
    bundle_free(&bundle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(pieces_are_joined_by_rank_and_then_as_they_came),
        scratch_test(each_suffix_is_listed_once_in_order),
        scratch_test(a_dropped_rank_leaves_no_trace),
        scratch_test(a_large_bundle_leaves_memory_for_a_file_with_no_name),
        scratch_test(sealing_fails_if_the_scratch_file_could_not_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
