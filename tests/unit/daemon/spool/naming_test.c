#include "spool/naming.h"

#include "harness/scratch.h"
#include "lib/text.h"
#include "unit/plugins/support/random.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *variant(const char *name, uint64_t number, size_t reserved)
{
    return scratch_keep(naming_variant(name, number, reserved));
}

TEST(the_first_file_keeps_its_name_and_later_ones_are_numbered_before_the_extension)
{
    assert_string_equal(variant("scan.pdf", 1, 4), "scan.pdf");
    assert_string_equal(variant("scan.pdf", 2, 4), "scan~2.pdf");
    assert_string_equal(variant("a.b.c", 10, 4), "a.b~10.c");
}

TEST(a_name_with_no_extension_is_numbered_at_its_end)
{
    assert_string_equal(variant("scan", 2, 4), "scan~2");
    assert_string_equal(variant(".scan", 2, 4), ".scan~2");
    assert_string_equal(variant("Dr. Who and all his class", 2, 4), "Dr. Who and all his class~2");
}

TEST(a_name_is_cut_only_if_it_must_be_and_keeps_its_extension)
{
    const char *name = formatted("%s.pdf", repeated("n", NAME_MAX - 8));
    assert_string_equal(variant(name, 1, 4), name);
    assert_int_equal(strlen(variant(name, 1, 5)), NAME_MAX - 5);
    assert_true(text_ends_with(variant(name, 2, 4), "~2.pdf"));
}

TEST(a_name_is_never_cut_inside_a_character)
{
    for (size_t reserved = 4; reserved < 8; reserved++) {
        const char *cut = variant(repeated("\xF0\x9F\x93\x84", 63), 1, reserved);
        assert_int_equal(strcspn(cut, "~") % 4, 0);
    }
}

TEST(distinct_names_and_numbers_stay_distinct_and_fit)
{
    static const char BYTES[] = "ab. \n\xC3\xA9\x80\xFF";
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        char one[NAME_MAX + 1] = "";
        size_t length = NAME_MAX - random_below(&seed, round % 2 ? 40 : NAME_MAX);
        for (size_t i = 0; i < length; i++) {
            one[i] = random_pick(&seed, BYTES);
        }
        char other[sizeof one];
        memcpy(other, one, sizeof one);
        other[random_below(&seed, length)] = 'z';
        uint64_t number = UINT64_C(1) << random_below(&seed, round % 3 ? 2 : 63);
        size_t reserved = random_below(&seed, 100);

        const char *name = variant(one, number, reserved);
        assert_in_range(strlen(name), 1, NAME_MAX - reserved);
        assert_string_not_equal(name, variant(other, number, reserved));
        assert_string_not_equal(name, variant(one, number + 1, reserved));
    }
}

struct crowd {
    unsigned long size;
    int questions;
};

static bool is_in_crowd(const char *name, void *context)
{
    struct crowd *crowd = context;
    const char *tilde = strchr(name, '~');
    crowd->questions++;
    return (tilde != NULL ? strtoul(tilde + 1, NULL, 10) : 1) <= crowd->size;
}

TEST(the_first_free_number_is_chosen)
{
    for (unsigned long size = 0; size < 70; size++) {
        char *name = naming_choose("scan.pdf", 4, is_in_crowd, &(struct crowd){.size = size});
        assert_string_equal(scratch_keep(name), variant("scan.pdf", size + 1, 4));
    }
}

TEST(a_million_namesakes_take_few_questions)
{
    struct crowd crowd = {.size = 1000000};
    assert_string_equal(scratch_keep(naming_choose("a", 0, is_in_crowd, &crowd)), "a~1000001");
    assert_in_range(crowd.questions, 1, 50);
}

TEST(a_portable_name_has_nothing_that_windows_refuses)
{
    char name[] = "a b.\"*:<>?\\|\n\xFF.";
    naming_make_portable(name);
    assert_string_equal(name, "a b.___________");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(
            the_first_file_keeps_its_name_and_later_ones_are_numbered_before_the_extension),
        scratch_test(a_name_with_no_extension_is_numbered_at_its_end),
        scratch_test(a_name_is_cut_only_if_it_must_be_and_keeps_its_extension),
        scratch_test(a_name_is_never_cut_inside_a_character),
        scratch_test(distinct_names_and_numbers_stay_distinct_and_fit),
        scratch_test(the_first_free_number_is_chosen),
        scratch_test(a_million_namesakes_take_few_questions),
        scratch_test(a_portable_name_has_nothing_that_windows_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
