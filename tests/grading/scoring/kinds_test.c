/* Numbers, labels, credit for each option, and answers that a person marks. */
#include "course.h"

#include <math.h>
#include <string.h>

#define ESSAYS "question,kind,answer,points\n1,,A,1\n2,written,,10\n3,written,,4\n"

static const char *key_refusal(const char *text)
{
    static struct error error;
    struct arena arena = {0};
    struct buffer notes = {0};
    struct key key;
    bool is_read = key_read(text, strlen(text), "", &arena, &key, &notes, &error);
    buffer_free(&notes);
    arena_free(&arena);
    return is_read ? "" : error.message;
}

TEST(numbers_go_by_value_and_tolerance)
{
    add_key("question;kind;answer;tolerance\n1;number;42\n2;number;3,5\n3;;−200;1%\n4;number;0,3;"
            "±0,1\n");
    add_sheet("a", "1", "", "042 3.50 A .4")->marked =
        (const char *const[]){"042", "3.50", "-202", ".4"};
    add_sheet("b", "2", "", "A A A A")->marked =
        (const char *const[]){"420", "35", "-202.1", "0.2.1"};
    assert_true(row_of("1")->score == 4);
    assert_true(row_of("2")->score == 0);
}

TEST(labels_stand_for_a_forms_options_in_their_order)
{
    add_key("question,options,answer\n1,TF,False\n2,АБВГДЕЖ,в\n3,\"Y, N\",Y\n4,АБВГ,Г+А\n");
    add_sheet("a", "1", "", "B C A AD");
    add_sheet("b", "2", "", "A B B D");
    assert_string_equal(scores(), "1=4/4 2=0/4");
}

TEST(each_right_option_earns_its_share_and_each_wrong_one_costs_it)
{
    add_key("question,answer,points,partial\n1,ABC,3,yes\n");
    add_sheet("a", "1", "", "ABC");
    add_sheet("b", "2", "", "AC");
    add_sheet("c", "3", "", "ABD");
    add_sheet("d", "4", "", "ADE");
    assert_string_equal(scores(), "1=3/3 2=2/3 3=1/3 4=0/3");
}

TEST(a_key_that_contradicts_its_kinds_is_refused_and_a_column_of_remarks_is_not)
{
    static const char *const CASES[][2] = {
        {"question,kind,answer\n1,number,many\n", "isn't a number"},
        {"question,kind,answer\n1,number,\"1,000\"\n", "thousands"},
        {"question,answer,kind\n1,3,5,number\n", "cell"},
        {"question,kind,answer\n1,written,\n", "needs its question's points"},
        {"question,kind,answer,points\n1,written,B,2\n", "leave it empty"},
        {"question,kind,answer\n1,choice,A\n2,essai,\n", "isn't choice, number or written"},
        {"question,options,answer\n1,TF,A\n", "isn't among its question's options, TF"},
        {"question,options,answer\n1,3,D\n", "3 options"},
        {"question,kind,answer,tolerance\n1,choice,A,1\n", "isn't number"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        expect_contains(key_refusal(CASES[i][0]), CASES[i][1]);
    }
    assert_string_equal(
        key_refusal("question,answer,kind,options,page\n1,A,easy,a) Paris b) Rome,12-14\n"), "");
    assert_string_equal(key_refusal("question,kind,points\n1,written,5\n"), "");
}

TEST(an_unmarked_answer_holds_the_row_and_marks_add_up)
{
    add_key(ESSAYS);
    add_sheet("a", "1", "", "A C?");
    assert_string_equal(scores(), "1=1/15!");
    assert_string_equal(row_of("1")->review, "unmarked: q2 q3");
    add_corrections("source,question,answer,marker\n1,2,\"7,5\",first\n1,3,,first\n");
    assert_string_equal(row_of("1")->review, "unmarked: q3");
    add_corrections("a,3,3/4\n");
    assert_string_equal(scores(), "1=11.5/15");
    add_corrections("1,2,auto\n");
    assert_string_equal(scores(), "1=4/15!");
}

TEST(a_mark_that_cannot_stand_is_refused)
{
    add_key(ESSAYS);
    set_roster("student,name\n1,One\n2,Two\n");
    set_rubric("2,a,-6\n2,b,-6\n");
    add_sheet("a", "1", "", "A");
    expect_contains(refusal_of("1,2,18\n"), "18 is outside its range of 0 to 10");
    expect_contains(refusal_of("1,2,-1\n"), "outside");
    expect_contains(refusal_of("1,2,a+b\n"), "-2 is outside");
    expect_contains(refusal_of("1,2,c\n"), "neither points nor an item");
    expect_contains(refusal_of("1,2,a a\n"), "twice");
    expect_contains(refusal_of("1,2,7/8\n"), "out of 10");
    expect_contains(refusal_of("2,2,5\n"), "student 2 has no sheet");
}

TEST(a_changed_item_regrades_and_one_that_breaks_a_mark_asks)
{
    add_key(ESSAYS);
    set_rubric("question,item,points\n2,no units,-2\n3,idea,3\n,proof,1\n,slip,-0.5\n");
    add_sheet("a", "1", "", "A");
    add_corrections("1,2,No units\n1,3,idea slip\n");
    assert_string_equal(scores(), "1=11.5/15");
    set_rubric("2,no units,-4\n3,idea,2\n3,slip,-1\n");
    assert_string_equal(scores(), "1=8/15");
    set_rubric("2,no units,-4\n3,idea,6\n3,slip,-1\n");
    assert_string_equal(row_of("1")->review, "mark no longer valid: q3");
}

TEST(an_exam_that_is_all_written_needs_no_scans)
{
    add_key("question,kind,points\n1,written,5\n");
    set_roster("student,name\n1,One\n2,Two\n");
    add_corrections("1,1,4\n");
    assert_string_equal(scores(), "1=4/5 2=-");
}

TEST(mapped_versions_are_pooled_and_sections_and_topics_summed)
{
    add_key("question,version,answer,same_as,topic\n1,A,A,,x\n2,A,B,,y\n1,B,B,2,y\n2,B,A,1,x\n");
    set_roster("student,name\n1,a\n2,b\n3,c\n");
    for (size_t i = 0; i < 3; i++) {
        grade()->exam->roster->students[i].section = i < 2 ? "early" : "late";
    }
    add_sheet("a", "1", "A", "A C");
    add_sheet("b", "2", "B", "B A");
    add_sheet("c", "3", "B", "C A");
    const struct grades *grades = grade();
    assert_int_equal(grades->pooled->key->count, 2);
    assert_true(grades->pooled->items[0].difficulty == 1);
    assert_true(fabs(grades->pooled->items[1].difficulty - 1.0 / 3) < 1e-9);
    assert_int_equal(grades->pooled->items[1].choices[2].count, 2);
    assert_int_equal(grades->section_count, 2);
    assert_true(grades->sections[0].summary.mean == 1.5);
    assert_string_equal(grades->topics[1].name, "y");
    assert_true(grades->topics[1].shares[0] == 0.5 && grades->topics[1].shares[1] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(numbers_go_by_value_and_tolerance),
        course_test(labels_stand_for_a_forms_options_in_their_order),
        course_test(each_right_option_earns_its_share_and_each_wrong_one_costs_it),
        course_test(a_key_that_contradicts_its_kinds_is_refused_and_a_column_of_remarks_is_not),
        course_test(an_unmarked_answer_holds_the_row_and_marks_add_up),
        course_test(a_mark_that_cannot_stand_is_refused),
        course_test(a_changed_item_regrades_and_one_that_breaks_a_mark_asks),
        course_test(an_exam_that_is_all_written_needs_no_scans),
        course_test(mapped_versions_are_pooled_and_sections_and_topics_summed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
