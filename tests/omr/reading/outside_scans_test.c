/* Real scans, as they came. */
#include "outside.h"

enum {
    MOST_FLAGGED = 3 /* percent: these sheets have erasures and white-out, which deserve flags */
};

static struct agreement read_folder(const char *folder, const char *layout)
{
    struct agreement agreement = {0};
    json_t *labels = outside_labels(folder);
    for (void *at = json_object_iter(labels); at != NULL; at = json_object_iter_next(labels, at)) {
        const char *scan = formatted("%s/%s", folder, json_object_iter_key(at));
        outside_compare(scan, formatted(OUTSIDE_SCANS "%s", scan), layout, &agreement);
    }
    return agreement;
}

static void expect_indiana_right(const char *layout)
{
    struct agreement agreement = read_folder("indiana", layout);
    expect_agreement(&agreement, MOST_FLAGGED);
    assert_int_equal(agreement.questions, 340);
    assert_int_equal(agreement.wrong, 0);
}

TEST(indiana_is_all_right_with_its_blank_as_the_layout)
{
    expect_indiana_right(OUTSIDE_SCANS "indiana/blank.jpg");
}

TEST(indiana_is_all_right_with_no_layout)
{
    expect_indiana_right(NULL);
}

TEST(the_short_open_mcr_form_needs_no_option)
{
    struct agreement agreement = read_folder("open-mcr-75", NULL);
    expect_agreement(&agreement, MOST_FLAGGED);
}

TEST(the_long_open_mcr_form_needs_no_option)
{
    struct agreement agreement = read_folder("open-mcr-150", NULL);
    expect_agreement(&agreement, MOST_FLAGGED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(indiana_is_all_right_with_its_blank_as_the_layout),
        scratch_test(indiana_is_all_right_with_no_layout),
        scratch_test(the_short_open_mcr_form_needs_no_option),
        scratch_test(the_long_open_mcr_form_needs_no_option),
    };
    return outside_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
