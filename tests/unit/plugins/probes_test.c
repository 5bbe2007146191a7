/* Which plugin claims a file that isn't valid. Valid ones are in saved_forms_test.c. */
#include "expect.h"

#include <string.h>

/* `plugin` gives `likeness`, and every other one less. */
static void expect_best_claim(const char *plugin, const char *input, graderd_likeness likeness)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        graderd_likeness found = plugin_probe(plugin_names[i], bytes_of(input));
        if (strcmp(plugin_names[i], plugin) == 0 ? found != likeness : found >= likeness) {
            fail_msg("%s says %d of %s", plugin_names[i], found, input);
        }
    }
}

static void expect_no_claim(struct graderd_bytes input)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        if (plugin_probe(plugin_names[i], input) != GRADERD_NOT_MINE) {
            fail_msg("%s claims %s", plugin_names[i], (const char *)input.data);
        }
    }
}

TEST(a_file_with_a_mistake_still_goes_to_its_plugin)
{
    expect_best_claim("vote", "5\nDDXRR\n", GRADERD_MINE);
    expect_best_claim("vote", "2000000000\nDDR\n", GRADERD_MINE);
    expect_best_claim("hotel", "1 9\n\xD0\x9DOTELODGE\n", GRADERD_MINE);
    expect_best_claim("hotel", "3 4\nABC\n", GRADERD_MINE);
    expect_best_claim("omr", "1\n0 255 255 255\n0\n", GRADERD_MINE);
    expect_best_claim("omr", "1\n0.5 255.0 255.0 255.0 255.0\n0\n", GRADERD_MINE);
    expect_best_claim("omr", "1\n-1 255 300 255 255\n0\n", GRADERD_MINE);
}

TEST(data_under_a_title_may_be_its_plugins)
{
    expect_best_claim("vote", "Board vote\nMarch\n5\nDDRRR\n", GRADERD_MAYBE_MINE);
    expect_best_claim("hotel", "The sign\n1 9\nHOTELODGE\n", GRADERD_MAYBE_MINE);
    expect_best_claim("omr", "A,B,C,D,E\n1\n0,255,255,255,255\n0\n", GRADERD_MAYBE_MINE);
}

TEST(data_without_its_header_may_be_its_plugins)
{
    expect_best_claim("hotel", "HOTEL\nABCDO\nABEGD\n", GRADERD_MAYBE_MINE);
    expect_best_claim("omr", "0 255 255 255 255\n", GRADERD_MAYBE_MINE);
}

TEST(a_sign_of_mostly_d_and_r_is_no_vote)
{
    expect_best_claim("hotel", "2\n9\nDRDRDRDRD\nHOTELODGE\n", GRADERD_MINE);
}

TEST(notes_after_the_closing_zero_are_no_vote_and_no_sign)
{
    expect_best_claim("omr", "0\nDDRRR\n", GRADERD_MINE);
    expect_best_claim("omr", "0 DDRRR\n", GRADERD_MINE);
}

TEST(nobody_claims_prose)
{
    expect_no_claim(BYTES("Dear Dr Reed,\n\nthe 5 tests are attached.\n\nRegards\nDora\n"));
    expect_no_claim(BYTES("3 eggs\n2 cups of flour\n"));
    expect_no_claim(BYTES("1\nIntroduction\n"));
    expect_no_claim(BYTES("name,mark\nAda,9\nBo,7\n"));
}

TEST(nobody_claims_a_binary_file)
{
    expect_no_claim(BYTES("\177ELF\2\1\1\0\0\0"));
    expect_no_claim(BYTES("5\nDDRRR\n\0\1\2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_with_a_mistake_still_goes_to_its_plugin),
        cmocka_unit_test(data_under_a_title_may_be_its_plugins),
        cmocka_unit_test(data_without_its_header_may_be_its_plugins),
        cmocka_unit_test(a_sign_of_mostly_d_and_r_is_no_vote),
        cmocka_unit_test(notes_after_the_closing_zero_are_no_vote_and_no_sign),
        cmocka_unit_test(nobody_claims_prose),
        cmocka_unit_test(nobody_claims_a_binary_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
