/* corrections.csv and exam.ini. */
#include "cases.h"
#include "outline.h"

#define CORRECTIONS(...) EXPECT_EXAMPLES(read_corrections, __VA_ARGS__)
#define SETTINGS(...) EXPECT_EXAMPLES(read_settings, __VA_ARGS__)

static const char *read_corrections(const char *file)
{
    return outline_of_corrections(file, strlen(file));
}

static const char *read_settings(const char *file)
{
    return outline_of_settings(file, strlen(file));
}

TEST(every_kind_of_correction_is_read)
{
    CORRECTIONS(
        {"a.pdf#2,12,ca\na.pdf#2,Q3,b\nb.jpg,part_a,42\n",
         "a.pdf#2 q12=AC; a.pdf#2 q3=B; b.jpg part_a=42"},
        {"a,1,-\na,2,blank\na,3,None\na,4,\na,5,AUTO\n", "a q1=; a q2=; a q3=; a q4=; a q5=undo"},
        {"a,Student,\"1,234,567\"\na,version,b\n", "a student=1234567; a version=B"},
        {"a,ignore,Yes\nb,ignore,FALSE\nc,ignore,auto\n",
         "a ignore=; b ignore=undo; c ignore=undo"},
        {"007.0;adjust;-1,5\n8;score;+20\n", "007 adjust=-1.5; 8 score=20"});
}

TEST(the_header_is_optional_and_orders_the_columns)
{
    CORRECTIONS(
        {"Appeals\nNote,Answer,Source,Question\nlate,B,a.pdf,7\n", "a.pdf q7=B"},
        {"Appeals\na.pdf,7,B,asked twice\n", "a.pdf q7=B"},
        {"Student ID,Question,Answer\n12,adjust,1\n", "12 adjust=1"},
        {"source,question,answer\na,1,A\nsource,question,answer\nb,1,B\n", "a q1=A; b q1=B"},
        {"scan,student,12\n", "scan student=12"}, {"source,question,answer\n", ""});
}

TEST(an_unclear_correction_is_refused_by_its_cell)
{
    CORRECTIONS({"a,1,B|D\n", "error: cell C1 (\"B|D\") is a choice"},
                {"a,1,B,D\n", "error: cell D1 (\"D\") is beyond the last column"},
                {"a,adjust,1,5\n", "error: cell D1 (\"5\") is beyond the last column"},
                {"a,score,18/20\n", "error: cell C1 (\"18/20\") could be a fraction"},
                {"a,score,\n", "error: cell C1 is empty"},
                {"a,ignore,maybe\n", "error: cell C1 (\"maybe\") must be yes or no"},
                {"1.23E+09,score,1\n", "error: cell A1 (\"1.23E+09\") has lost digits"},
                {"a,1,A\n,2,B\n", "error: cell A2 is empty"},
                {"a,,B\n", "error: cell B1 names no question"},
                {"a 1 B\n", "error: cell A1 (\"a 1 B\") stands alone"},
                {"source,answer\na,B\n", "error: the header, in row 1, has no column called \"qu"},
                {"", "error: the file is empty"});
}

TEST(settings_need_no_heading)
{
    SETTINGS({"", "none, no title"}, {"hand_back = marks\n", "marks, no title"},
             {"\xEF\xBB\xBF[Exam]\r\n  Hand-Back: FULL ; at last\r\ntitle = \"Quiz #3\"\r\n",
              "full, Quiz #3"},
             {"title = Quiz #3 ; the last\n", "none, Quiz #3"});
}

TEST(a_long_title_stays_whole)
{
    char file[320] = "title = ";
    memset(file + strlen(file), 'x', 300);
    assert_int_equal(strlen(read_settings(file)), strlen("none, ") + 300);
}

TEST(a_wrong_setting_is_refused_by_its_line)
{
    SETTINGS(
        {"\nhand_back = all\n", "error: line 2: hand_back must be none, marks or full"},
        {"title = a\n[more]\ntitle = b\n", "error: line 3: \"title\" is already set on line 1"},
        {"; a note\nmarks\n", "error: line 2: expected \"key = value\""});
    expect_contains(read_settings("titel = Quiz\n"), "mean \"title\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_correction_is_read),
        cmocka_unit_test(the_header_is_optional_and_orders_the_columns),
        cmocka_unit_test(an_unclear_correction_is_refused_by_its_cell),
        cmocka_unit_test(settings_need_no_heading),
        cmocka_unit_test(a_long_title_stays_whole),
        cmocka_unit_test(a_wrong_setting_is_refused_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
