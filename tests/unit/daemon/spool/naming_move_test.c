/* naming_move, into a filesystem that takes no colon and only short names. */
#include "spool/naming.h"

#include "harness/scratch.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 143 /* as on eCryptfs */
};

/* Takes the place of the C library's. */
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    if (strlen(to) > LONGEST_NAME || strchr(to, ':') != NULL) {
        errno = strlen(to) > LONGEST_NAME ? ENAMETOOLONG : EINVAL;
        return -1;
    }
    return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

/* Moves a new file to `name`.out, and returns the name that it got. */
static const char *move_to(const char *name)
{
    write_file("draft", name);
    const char *used = scratch_keep(naming_move(AT_FDCWD, "draft", AT_FDCWD, name, ".out"));
    if (used == NULL) {
        fail_with("can't move to %s: %s", name, strerror(errno));
    }
    assert_string_equal(read_file(formatted("%s.out", used)), name);
    return used;
}

TEST(a_file_that_has_the_name_is_never_replaced)
{
    write_file("scan.pdf.out", "first");
    assert_string_equal(move_to("scan.pdf"), "scan~2.pdf");
    assert_string_equal(read_file("scan.pdf.out"), "first");
}

TEST(a_name_that_is_refused_is_made_portable)
{
    assert_string_equal(move_to("10:30.pdf"), "10_30.pdf");
    assert_string_equal(move_to("10:30.pdf"), "10_30~2.pdf");
}

TEST(a_name_that_is_too_long_for_the_filesystem_is_cut)
{
    assert_true(text_ends_with(move_to(formatted("%s.pdf", repeated("n", 200))), ".pdf"));
}

TEST(a_missing_file_is_an_error)
{
    assert_null(naming_move(AT_FDCWD, "missing", AT_FDCWD, "scan.pdf", ""));
    assert_int_equal(errno, ENOENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_that_has_the_name_is_never_replaced),
        scratch_test(a_name_that_is_refused_is_made_portable),
        scratch_test(a_name_that_is_too_long_for_the_filesystem_is_cut),
        scratch_test(a_missing_file_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
