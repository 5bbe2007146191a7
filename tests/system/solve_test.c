/* graderd solve */
#include "harness/harness.h"

static const char VOTE_LIBRARY[] = BUILD_DIR "/plugins/vote.so";
static const char GREET[] = FIXTURE_DIR "/greet.so";

TEST(a_file_gives_its_answer_and_nothing_else)
{
    write_file("poll.txt", VOTE_FOR_D);
    struct outcome outcome = run_graderd(0, "solve", "vote", "poll.txt");
    assert_string_equal(outcome.out, "D\n");
    assert_string_equal(outcome.err, "");
    assert_string_equal(list_files(""), "poll.txt");
}

TEST(standard_input_is_read_when_there_is_no_file)
{
    assert_string_equal(process_run(0, GRADERD_COMMAND("solve", "hotel"), HOTEL_LODGE).out,
                        "LODGE\n");
}

TEST(a_plugin_may_be_given_by_its_path)
{
    assert_string_equal(process_run(0, GRADERD_COMMAND("solve", VOTE_LIBRARY), VOTE_FOR_R).out,
                        "R\n");
}

TEST(options_reach_the_plugin)
{
    write_file("name.txt", "Ada");
    write_file("end.txt", "Bye");
    struct outcome outcome =
        run_graderd(0, "solve", GREET, "-o", "greeting=a=b", "name.txt", "-o", "footer=end.txt");
    assert_string_equal(outcome.out, "a=b, Ada\nfooter, Bye\n");
}

TEST(a_limit_may_be_given_as_an_option)
{
    write_file("poll.txt", VOTE_FOR_D);
    expect_contains(run_graderd(1, "solve", "vote", "poll.txt", "-o", "max_input=4").err,
                    "too large");
}

TEST(json_prints_the_sheets_instead_of_the_answer)
{
    write_file("sheet.txt", OMR_B_THEN_A);
    const char *json = run_graderd(0, "solve", "omr", "sheet.txt", "--json").out;
    expect_starts_with(json, "{\"sheets\"");
    expect_contains(json, "[255,0,255,255,255]");
}

TEST(a_warning_goes_to_standard_error)
{
    write_file("sheet.txt", OMR_C_WITH_WARNING);
    struct outcome outcome = run_graderd(0, "solve", "omr", "sheet.txt");
    assert_string_equal(outcome.out, "C\n");
    expect_contains(outcome.err, ": warning: ");
}

TEST(a_refused_input_gives_status_1_and_no_answer)
{
    write_file("poll.txt", VOTE_WITH_TYPO);
    struct outcome outcome = run_graderd(1, "solve", "vote", "poll.txt");
    assert_string_equal(outcome.out, "");
    expect_starts_with(outcome.err, "poll.txt:2:3: expected D or R");
    expect_contains(run_graderd(1, "solve", "vote").err, "the file is empty");
}

TEST(a_wrong_call_gives_status_2_and_its_cause)
{
    expect_contains(run_graderd(2, "solve").err, "solve");
    expect_contains(run_graderd(2, "solve", "voet").err, "did you mean \"vote.so\"?");
    expect_contains(run_graderd(2, "solve", "vote", "absent.txt").err, "absent.txt");
    expect_contains(run_graderd(2, "solve", "vote", "-o", "colour").err, "colour");
    expect_contains(run_graderd(2, "solve", GREET, "-o", "greting=Hi").err,
                    "did you mean \"greeting\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_file_gives_its_answer_and_nothing_else),
        system_test(standard_input_is_read_when_there_is_no_file),
        system_test(a_plugin_may_be_given_by_its_path),
        system_test(options_reach_the_plugin),
        system_test(a_limit_may_be_given_as_an_option),
        system_test(json_prints_the_sheets_instead_of_the_answer),
        system_test(a_warning_goes_to_standard_error),
        system_test(a_refused_input_gives_status_1_and_no_answer),
        system_test(a_wrong_call_gives_status_2_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
