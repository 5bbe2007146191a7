/* Typed and scanned keys. */
#include "cases.h"
#include "outline.h"

#include "lib/keys/key_draft.h"

#define ABDCE "q1=A q2=B q3=D q4=C q5=E"
#define KEYS(...) EXPECT_EXAMPLES(read_key, __VA_ARGS__)

static const char *read_key(const char *file)
{
    return outline_of_key(file, strlen(file), "");
}

static const char *read_key_b(const char *file)
{
    return outline_of_key(file, strlen(file), "B");
}

TEST(a_table_gives_answers_points_and_penalties)
{
    KEYS({"question,answer,points,penalty,version\n1,A\n2,B|D,2\n3,AC\n4,-\n5,E,1,0.25\n",
          "q1=A q2=B*2|D*2 q3=AC q4=- q5=E~0.25"},
         {"1,A\n2,B|D,2\n3,AC\n4,-\n5,E,1,-0.25\n", "q1=A q2=B*2|D*2 q3=AC q4=- q5=E~0.25"},
         {"1;a;0,5;0,25\n2;b;1/2\n", "q1=A*0.5~0.25 q2=B*0.5"},
         {"1,AC,2\n1,A,1\n1,C,0.5\n", "q1=AC*2|A|C*0.5"}, {"1,A\n1,B\n2,C\n", "q1=A|B q2=C"},
         {"10,A\n5,B\n5,B\n", "q5=B q10=A"}, {"1,A\n2,B\n3,\n4,\n", "q1=A q2=B"});
}

TEST(columns_go_by_their_usual_names)
{
    KEYS(
        {"Midterm key\n\nPts,Topic,Correct Answer,Item\n2,Cells,A,1\n1,Genes,B,2\n", "q1=A*2 q2=B"},
        {"No.,Question,A,B,Answer\n1,What is it?,This,That,B\n", "q1=B"},
        {"Q,Key\nQ1,A\nQ 2,B\nQuestion 3,C\n4.,D\n", "q1=A q2=B q3=C q4=D"},
        {"Answer,Points\nA,2\nB,3\n", "q1=A*2 q2=B*3"}, {",Answer,Points\n3,A,2\n", "q3=A*2"},
        {"question,answer,points\n1,A,2\nTotal,,2\n", "q1=A*2"},
        {"Biology,2024\n1,A\n2,B\n", "q1=A q2=B"},
        {",1,A,2,1\n,2,B\n", "error: cell E1 (\"1\") could be a penalty"},
        {"Domanda,Risposta\n1,A\n", "q1=A"}, {"Quiz\n1,A,3,C\n2,B\n", "q1=A q2=B q3=C"},
        {"No,Key,No,Key\n1.,A,2.,B\n3.,C,4.,D\n", "q1=A q2=B q3=C q4=D"});
}

TEST(either_and_both_have_several_spellings)
{
    KEYS({"1,B/D\n2,b or d\n3,B | D\n", "q1=B|D q2=B|D q3=B|D"},
         {"1,A C\n2,A+C\n3,CA\n4,\"a, c\"\n5,A and C\n", "q1=AC q2=AC q3=AC q4=AC q5=AC"},
         {"1,AB or C\n2,\u2013\n3,(b)\n", "q1=AB|C q2=- q3=B"});
}

TEST(ids_and_answers_need_not_be_numbers_and_letters)
{
    KEYS({"question,answer\nroll_b,T\nMCQ_a,F\n", "roll_b=T MCQ_a=F"},
         {"phys1,A\nchem1,42\n", "phys1=A chem1=42"}, {"int1,7\nint2,42\n", "int1=7 int2=42"},
         {"1,2\n2,31\n3,-4\n4,1|2\n5,[1/2]\n", "q1=2 q2=31 q3=-4 q4=1|2 q5=1/2"},
         {"1;3,5\n2;12,00\n3;007\n", "q1=3.5 q2=12 q3=007"}, {"1,TRUE\n2,yes\n", "q1=TRUE q2=YES"});
}

TEST(rows_for_all_versions_are_folded_into_each)
{
    KEYS({"question,answer,version\n1,A\n2,B,a\n2,C,b\n", "[A] q1=A q2=B [B] q1=A q2=C"},
         {"question,answer,version\n1,A,all\n2,B\n2,C,B\n", "q1=A q2=B [B] q1=A q2=C"},
         {"Question,A,B\n1,A,C\n2,B,D\n", "[A] q1=A q2=B [B] q1=C q2=D"},
         {",Version A,Version B,Points\n1,A,C,2\n2,B,\n", "[A] q1=A*2 q2=B [B] q1=C*2"},
         {"Version A\n1,A\nVersion B\n1,C\n", "[A] q1=A [B] q1=C"},
         {"Form A\n1. A\nForm B\n1. C\n", "[A] q1=A [B] q1=C"},
         {"Form A,Form B\nA,B\nC,D\n", "[A] q1=A q2=C [B] q1=B q2=D"},
         {"A: AB\nB: DC\n", "[A] q1=A q2=B [B] q1=D q2=C"});
}

TEST(the_files_name_may_give_the_version)
{
    EXPECT_EXAMPLES(read_key_b, {"ABDCE", "[B] " ABDCE}, {"1,A\n2,C,,,b\n", "[B] q1=A q2=C"},
                    {"1,A,,,C\n", "error: cell B1 (\"A\") is for version C, but the file's name"});
}

TEST(just_the_letters_will_do)
{
    KEYS({"ABDCE", ABDCE}, {"abdce\n", ABDCE}, {"A B D C E", ABDCE}, {"A,B,D,C,E\n", ABDCE},
         {"A, B, D, C, E", ABDCE}, {"A\nB\nD\nC\nE\n", ABDCE}, {"Answer\nA\nB\nD\nC\nE", ABDCE},
         {"ABDC E", ABDCE}, {"Chem quiz 3\nABDC\nE\n", ABDCE}, {"Key: ABDCE", ABDCE},
         {"A,B,D\nC,E\n", ABDCE}, {"A\nB|D\nAC\n-\nE\n", "q1=A q2=B|D q3=AC q4=- q5=E"},
         {"A, B or D, A C, E", "q1=A q2=B|D q3=AC q4=E"}, {"TF-T", "q1=T q2=F q3=- q4=T"},
         {"3\n1\n42\n", "q1=3 q2=1 q3=42"}, {"T|F\nT\nF\n", "q1=T|F q2=T q3=F"});
}

TEST(numbered_lines_will_do)
{
    KEYS({"1. A\n2) B\nQ3: D\n4 c\n5 - E\n", ABDCE}, {"1.A 2.B 3.D\n4.C 5.E", ABDCE},
         {"1. A, 2. B, 3. D, 4. C, 5. E", ABDCE}, {"1A 2B 3D 4C 5E", ABDCE},
         {"2024 Midterm\n1. A\n2. B\nPart two\n3. D\n4. C\n5. E\n", ABDCE},
         {"1. A, C\n2. B or D\n3. -\n4. 12\n5. 1 or 2\n", "q1=AC q2=B|D q3=- q4=12 q5=1|2"},
         {"1-3: ABD\n4-5 C E\n", ABDCE}, {"1.\tA\n2.\tB\n", "q1=A q2=B"});
}

TEST(zipgrades_key_is_read)
{
    KEYS({"Key,Question Number,Response/Mapping,Point Value,Tags\n,1,A,1,cells\n,1,[a&i],-0.5\n"
          ",2,BC,2\nB,1,D,1\n",
          "q1=A~0.5 q2=BC*2 [B] q1=D"},
         {"A,1,A,1\nA,2,C,2,genes,hard\nA,2,B,1\nB,1,2\nB,2,1\n",
          "[A] q1=A q2=C*2|B [B] q1=C*2|B q2=A"},
         {",1,A,1,cells\n,1,,0\n,1,[a&i],0.25\n", "q1=A~-0.25"},
         {",1,A,1,cells\n,1,,0.5\n,2,B,1\n", "q1=A_0.5 q2=B"}, {"B,1,C\n,1,A\n", "q1=A [B] q1=C"},
         {"A,1,12,1\nB,1,7,1\n", "[A] q1=12 [B] q1=7"},
         {"A,1,A,1\nB,1,9\n", "error: cell C2 (\"9\") maps to a question that the primary"});
}

TEST(open_mcrs_keys_are_read)
{
    KEYS({"Test Form Code,Source File,Q1,Q2,Q3\r\nA,a.png,A,[A|C],E\r\nB,b.png,B,D,\r\n",
          "[A] q1=A q2=AC q3=E [B] q1=B q2=D"},
         {"Test Form Code,Source File,Q1,Q2\n*,,A,B\n", "q1=A q2=B"},
         {"1,2,3,4,5\nA,B,D,C,E\n", ABDCE},
         {"Form,Q1,Q2\nA,A,B\nA,C,D\n", "error: cell A3 (\"A\") starts a second key"});
}

TEST(what_is_ambiguous_is_refused_by_its_cell)
{
    KEYS({"1,A,1\n1,A,2\n", "error: cell B2 (\"A\") gives q1 the answer that cell B1 does"},
         {"1,A\n2,B\n2,C\n4,D\n", "error: cell B3 (\"C\") answers q2 a second time, while q3"},
         {"1,A\n2,\n3,C\n", "error: cell B2 has no answer for q2"},
         {"1,A\n,B\n", "error: cell A2 names no question"},
         {"1,A\n1,-\n", "error: cell B2 (\"-\") drops q1"},
         {"1,A,1,1\n1,B,2,2\n", "error: cell B2 (\"B\") has another penalty"},
         {"1,02-Jan\n", "error: cell B1 (\"02-Jan\") is a date"},
         {"1,A,01/02/2024\n", "error: cell C1 (\"01/02/2024\") is a date"},
         {"1,1/2\n", "error: cell B1 (\"1/2\") could be a fraction"},
         {"1,A,C\n", "error: cell C1 (\"C\") isn't a number of points"},
         {"1,A (see notes)\n", "error: cell B1 (\"A (see notes)\") isn't an answer"},
         {"1,#REF!\n", "error: cell B1 (\"#REF!\") isn't an answer"},
         {"1,A\n2-5,B\n", "error: cell A2 (\"2-5\") isn't a question's number"},
         {"question,answer,points\n1,A,0,5\n", "error: cell D2 (\"5\") is beyond the last column"},
         {"1,A\n2,B,1,0,25\n", "error: cell E2 (\"25\") could be a version"},
         {"question,points\n1,2\n", "error: the header, in row 1, has no column called"},
         {"Domanda,Risposta,Livello\n1,A,3\n", "error: row 1 looks like a header"},
         {"AB CD AC", "error: line 1 (\"AB\") could be one question's answer or several"},
         {"ABDCE-BBACD-CCADE", "error: line 1 (\"ABDCE-BBACD-CCADE\") could be one"},
         {"ABXCE\nBBACD\n", "error: line 1 (\"ABXCE\") isn't a run of answers"},
         {"2024\nA\nB\n", "error: line 2 (\"A\") makes a list of both numbers and letters"},
         {"1. A\nB\n3. C\n", "error: line 2 (\"B\") isn't a question's number and answer"},
         {"n/a,A\n2,B\n", "error: cell A1 (\"n/a\") is above question 2"},
         {"l. A\n2. B\n", "error: line 1 (\"l. A\") isn't a question's number and answer"},
         {"1,A\n#REF!,B\n", "error: cell A2 (\"#REF!\") isn't a question's number"},
         {"1,\n2,\n3,\n", "error: line 1 (\"1\") could be a question or an answer"},
         {"1 5\n2 7\n", "error: line 1 (\"1\") could be a question or an answer"},
         {"1. A (2 points)\n2. B\n", "error: line 1 (\"A (2 points)\") isn't an answer"},
         {"1. A 2 points\n2. B\n", "error: line 1 (\"A 2 points\") isn't an answer"},
         {"1. A, 2\n2. B, 3\n", "error: line 1 (\"A,2\") isn't an answer"},
         {"1,n/a\n", "error: cell B1 (\"n/a\") isn't an answer"},
         {"1,A,-1\n", "error: cell B1 (\"A\") has negative points"},
         {"1-5: ABDC\n", "error: line 1 (\"1-5: ABDC\") must have 5 answers"},
         {"", "error: the key has no answers"}, {"question,answer\n", "error: the key has no answ"},
         {"Nothing to see here\n", "error: the key has no answers"});
}

TEST(a_key_may_reach_its_limit_but_not_pass_it)
{
    struct buffer file = {0};
    for (int i = 0; i < KEY_QUESTION_LIMIT; i++) {
        buffer_append_text(&file, "A");
    }
    expect_contains(read_key(file.data), " q10000=A");
    buffer_append_text(&file, "A");
    assert_string_equal(read_key(file.data), "error: a key can have at most 10000 questions");
    buffer_free(&file);
}

static struct sheet page(size_t number, const char *version)
{
    static const struct form_question QUESTIONS[] = {{.id = "q1"}, {.id = "q2"}, {.id = "q3"}};
    static const struct form FORM = {QUESTIONS, 3};
    static const char *const MARKED[] = {"B", "", "AC"};
    static const bool SURE[3] = {false};
    return (struct sheet){.id.part = (int64_t)number,
                          .form = &FORM,
                          .marked = MARKED,
                          .doubts = SURE,
                          .version = version};
}

TEST(a_scanned_key_has_the_marked_questions_of_each_version)
{
    struct sheet pages[] = {page(1, ""), page(2, "B"), page(3, "A")};
    assert_string_equal(outline_of_sheets(pages, 1, ""), "q1=B q3=AC");
    assert_string_equal(outline_of_sheets(pages + 1, 2, ""), "[A] q1=B q3=AC [B] q1=B q3=AC");
    pages[0].version_doubt = true;
    assert_string_equal(outline_of_sheets(pages, 1, "C"), "[C] q1=B q3=AC");
}

TEST(a_scanned_key_that_is_unclear_is_refused_by_its_page)
{
    struct sheet pages[] = {page(1, "A"), page(2, "A")};
    expect_contains(outline_of_sheets(pages, 2, ""), "pages 1 and 2 are both version A");
    expect_contains(outline_of_sheets(pages, 1, "B"), "page 1 is marked as version A, but");
    expect_contains(outline_of_sheets(pages, 0, ""), "this has 0");
    pages[1].version = "";
    expect_contains(outline_of_sheets(pages, 2, ""), "page 2 has no version");
    pages[1].version_doubt = true;
    expect_contains(outline_of_sheets(pages, 2, ""), "page 2 has a doubtful version");
    pages[1] = (struct sheet){.id.part = (int64_t)2, .rejection = "too dark"};
    expect_contains(outline_of_sheets(pages, 2, ""), "page 2 couldn't be read (too dark)");
    pages[0].marked = (const char *const[]){"", "", ""};
    expect_contains(outline_of_sheets(pages, 1, ""), "page 1 has no marks");
    pages[0].doubts = (const bool[]){false, true, false};
    expect_contains(outline_of_sheets(pages, 1, ""), "page 1 has a doubtful mark in q2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_gives_answers_points_and_penalties),
        cmocka_unit_test(columns_go_by_their_usual_names),
        cmocka_unit_test(either_and_both_have_several_spellings),
        cmocka_unit_test(ids_and_answers_need_not_be_numbers_and_letters),
        cmocka_unit_test(rows_for_all_versions_are_folded_into_each),
        cmocka_unit_test(the_files_name_may_give_the_version),
        cmocka_unit_test(just_the_letters_will_do),
        cmocka_unit_test(numbered_lines_will_do),
        cmocka_unit_test(zipgrades_key_is_read),
        cmocka_unit_test(open_mcrs_keys_are_read),
        cmocka_unit_test(what_is_ambiguous_is_refused_by_its_cell),
        cmocka_unit_test(a_key_may_reach_its_limit_but_not_pass_it),
        cmocka_unit_test(a_scanned_key_has_the_marked_questions_of_each_version),
        cmocka_unit_test(a_scanned_key_that_is_unclear_is_refused_by_its_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
