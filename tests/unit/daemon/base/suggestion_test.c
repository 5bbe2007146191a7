/* "Did you mean ...?" */
#include "base/suggestion.h"

#include "harness/scratch.h"
#include "lib/memory.h"

static const char *nearest_to(const char *typed)
{
    static const char *const WORDS[] = {"inbox", "outbox", "timeout", "max_input", "max_output"};
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        suggestion_offer(&suggestion, WORDS[i]);
    }
    return suggestion.nearest != NULL ? suggestion.nearest : "nothing";
}

TEST(a_slip_of_any_kind_finds_its_word)
{
    assert_string_equal(nearest_to("timout"), "timeout");
    assert_string_equal(nearest_to("time_out"), "timeout");
    assert_string_equal(nearest_to("niobx"), "inbox");
    assert_string_equal(nearest_to("INBOX"), "inbox");
}

TEST(the_nearest_of_two_near_words_wins)
{
    assert_string_equal(nearest_to("max_ouput"), "max_output");
    assert_string_equal(nearest_to("max_iput"), "max_input");
}

TEST(a_word_that_is_far_from_all_finds_nothing)
{
    assert_string_equal(nearest_to("colour"), "nothing");
    assert_string_equal(nearest_to(""), "nothing");
    assert_string_equal(nearest_to(repeated("inbox", 100)), "nothing");
}

TEST(the_question_is_added_only_when_a_word_is_near)
{
    struct error error = {.message = "unknown key"};
    struct suggestion suggestion = {.typed = "rot"};
    assert_false(suggestion_add(&suggestion, &error));
    assert_string_equal(error.message, "unknown key");
    suggestion_offer(&suggestion, "root");
    assert_false(suggestion_add(&suggestion, &error));
    assert_string_equal(error.message, "unknown key; did you mean \"root\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_slip_of_any_kind_finds_its_word),
        scratch_test(the_nearest_of_two_near_words_wins),
        scratch_test(a_word_that_is_far_from_all_finds_nothing),
        scratch_test(the_question_is_added_only_when_a_word_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
