/* Names and clocks are for people: neither says which file is which, or which came later. */
#include "actions.h"

#include "base/file.h"

#include <fcntl.h>
#include <string.h>

static const char *gradebook(void)
{
    return read_file("outbox/quiz/e/gradebook.csv");
}

static void grade_pile(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/pile", "plain 11 A ABCD\nplain 22 A ABEE\n");
    run_once(0);
}

TEST(what_comes_after_the_clock_was_set_back_is_still_newer)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", "plain 11 A ABCD\n");
    hand_in("e/key.csv", "AAAA\n");
    hand_in("e/roster.csv", ROSTER);
    correct("e", "11,adjust,10\n");
    shift_clock(3600);
    run_once(0);
    shift_clock(0);
    expect_scores("e", "11=11 22=");

    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/roster.csv", "student,name\n11,Student 11\n");
    correct("e", "11,adjust,1\n");
    run_once(0);
    expect_scores("e", "11=5");
    shell("rm -r state outbox");
    rebuild();
    expect_scores("e", "11=5");
}

TEST(a_file_under_a_name_that_was_tidied_away_inherits_no_correction)
{
    grade_pile();
    correct("e", "pile#1,adjust,1\npile,ignore,yes\n");
    run_once(0);
    tidy_away("e/pile");
    hand_in("e/pile", "plain 33 A ABCE\nplain 44 A AEEE\n");
    run_once(0);
    expect_scores("e", "33=3 44=1");
}

TEST(the_earlier_file_of_a_name_keeps_its_grades_and_can_still_be_corrected)
{
    grade_pile();
    correct("e", "pile#1,adjust,1\n");
    run_once(0);
    tidy_away("e/pile");
    run_once(0);
    expect_scores("e", "11=5 22=2");

    hand_in("e/pile", "plain 33 A ABCE\nplain 44 A AEEE\n");
    correct("e", "pile#2,2,B\npile (earlier 1)#2,3,C\n");
    run_once(0);
    expect_scores("e", "11=5 22=3 33=3 44=2");
    expect_contains(gradebook(), ",pile (earlier 1)#1,");
    expect_contains(gradebook(), ",pile#1,");

    const char *before = gradebook();
    shell("rm -r state outbox");
    rebuild();
    assert_string_equal(gradebook(), before);
}

TEST(a_correction_by_number_stays_with_the_sheet_that_had_the_number)
{
    grade_pile();
    correct("e", "22,3,C\n");
    run_once(0);
    correct("e", "pile#2,student,33\n");
    hand_in("e/late", "plain 22 A AEEE\n");
    run_once(0);
    expect_scores("e", "11=4 22=1 33=3");
}

/* `unit` is how one character is encoded, with '?' in its place and '0' for a zero byte. */
static void expect_grey_key(const char *exam, const char *mark, const char *unit)
{
    const char *sheet = "2\n0 255 255 255 255\n255 0 255 255 255\n0\n";
    drop(formatted("inbox/omr/%s/07.txt", exam), sheet);
    int key = creat(formatted("inbox/omr/%s/key.txt", exam), 0666);
    assert_true(file_write(key, mark, strlen(mark)));
    for (const char *next = sheet; *next != '\0'; next++) {
        for (const char *byte = unit; *byte != '\0'; byte++) {
            assert_true(file_write(key, *byte == '?' ? next : "", 1));
        }
    }
    file_close(&key);
    run_once(0);
    expect_contains(read_file(formatted("outbox/omr/%s/gradebook.csv", exam)), "\n07,,,2,2,100,");
}

TEST(a_key_of_grey_values_is_a_filled_sheet_whatever_its_byte_order_mark)
{
    write_config("[queue omr]\nplugin = omr.so\n");
    expect_grey_key("none", "", "?");
    expect_grey_key("utf-8", "\xEF\xBB\xBF", "?");
    expect_grey_key("utf-16le", "\xFF\xFE", "?0");
    expect_grey_key("utf-16be", "\xFE\xFF", "0?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(what_comes_after_the_clock_was_set_back_is_still_newer),
        system_test(a_file_under_a_name_that_was_tidied_away_inherits_no_correction),
        system_test(the_earlier_file_of_a_name_keeps_its_grades_and_can_still_be_corrected),
        system_test(a_correction_by_number_stays_with_the_sheet_that_had_the_number),
        system_test(a_key_of_grey_values_is_a_filled_sheet_whatever_its_byte_order_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
