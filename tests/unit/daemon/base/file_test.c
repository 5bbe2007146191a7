/* Copying a file that someone may still be writing. */
#include "base/file.h"

#include "harness/scratch.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char TEXT[] = "1 2 3\n";

/* Looks at a file of TEXT, lets it change to `new_length` bytes if that differs, and copies it. */
static bool copy_resized(size_t new_length, struct error *error)
{
    int from = open("from", O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int to = creat("to", 0600);
    struct stat seen;
    assert_true(file_write(from, TEXT, strlen(TEXT)));
    assert_int_equal(fstat(from, &seen), 0);
    if (new_length != strlen(TEXT)) {
        assert_int_equal(ftruncate(from, (off_t)new_length), 0);
    }
    bool copied = file_copy_steady(from, &seen, "from", strlen(TEXT), to, error);
    file_close(&from);
    file_close(&to);
    return copied;
}

TEST(a_steady_file_is_copied_whole)
{
    struct error error;
    assert_true(copy_resized(strlen(TEXT), &error));
    assert_string_equal(read_file("to"), TEXT);
}

TEST(a_file_that_changed_since_it_was_seen_is_refused)
{
    struct error error;
    assert_false(copy_resized(strlen(TEXT) - 1, &error));
    assert_false(copy_resized(strlen(TEXT) + 1, &error));
    assert_string_equal(error.message, "from is still being written");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_steady_file_is_copied_whole),
        scratch_test(a_file_that_changed_since_it_was_seen_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
