#include "grading/import/evaluation.h"

#include "cases.h"
#include "grading/scoring/grades.h"
#include "outline.h"

/* In these files ` stands for a double quote. */
#define SCHEME "`DEFAULT`: {`correct`: 4, `incorrect`: `-1/2`, `unmarked`: 0}"
#define SECTION(name, questions, correct, incorrect, unmarked)                                     \
    ", `" name "`: {`questions`: [" questions "], `marking`: {`correct`: " correct                 \
    ", `incorrect`: " incorrect ", `unmarked`: " unmarked "}}"
#define FILE_OF(source, options, schemes)                                                          \
    "{`source_type`: `" source "`, `options`: {" options "}, `marking_schemes`: {" schemes "}}"
#define CUSTOM(questions, answers, sections)                                                       \
    FILE_OF("custom", "`questions_in_order`: [" questions "], `answers_in_order`: [" answers "]",  \
            SCHEME sections)

static struct arena arena;

static const char *with_quotes(const char *file)
{
    char *text = arena_copy(&arena, file, strlen(file));
    for (char *quote = text; (quote = strchr(quote, '`')) != NULL;) {
        *quote = '"';
    }
    return text;
}

static bool read_key(const char *file, const char *table, struct key *key, struct error *error)
{
    struct evaluation evaluation;
    if (!evaluation_read(with_quotes(file), strlen(file), &arena, &evaluation, error)) {
        return false;
    }
    return table != NULL ? evaluation_key_from_table(&evaluation, with_quotes(table), strlen(table),
                                                     &arena, key, error)
                         : evaluation_key(&evaluation, &evaluation.answers, &arena, key, error);
}

static const char *outline_of(const char *file, const char *table)
{
    static struct buffer outline;
    struct key key;
    struct error error;
    buffer_free(&outline);
    if (read_key(file, table, &key, &error)) {
        outline_key(&key, &outline);
    } else {
        buffer_printf(&outline, "error: %s", error.message);
    }
    arena_free(&arena);
    return buffer_text(&outline);
}

static const char *outline_of_custom(const char *file)
{
    return outline_of(file, NULL);
}

static const char *outline_of_table(const char *table)
{
    return outline_of(FILE_OF("csv", "`answer_key_csv_path`: `a.csv`",
                              "`DEFAULT`: {`correct`: 1, `incorrect`: 0, `unmarked`: 0}" SECTION(
                                  "S", "`q1`", "2", "0", "0")),
                      table);
}

TEST(each_form_of_answer_is_scored_by_its_section_or_its_own_weights)
{
    static const struct {
        size_t question;
        const char *marked;
        double points;
    } CASES[] = {
        {0, "A", 4},  {0, "B", -0.5},  {0, "AB", -0.5}, {0, "", 0},   {1, "B", 4},
        {1, "CD", 4}, {1, "BC", -0.5}, {1, "DC", -0.5}, {2, "A", 1},  {2, "B", -1.5},
        {2, "AB", 2}, {2, "C", -2},    {2, "", -0.25},  {3, "07", 1}, {3, "70", 3},
        {3, "7", 3},  {3, "", 2},
    };
    static const double LIMITS[] = {4, 4, 2, 3};
    struct key key = {0};
    struct error error;
    if (!read_key(CUSTOM("`q1..3`, `age`",
                         "`A`, [`B`, `CD`], [[`A`, 9], [`B`, `-3/2`], [`AB`, 2], [`A`, 1]], `07`",
                         SECTION("HARD", "`q3`", "10", "-2", "`-0.25`")
                             SECTION("BONUS_AGE", "`age`", "1", "3", "2")),
                  NULL, &key, &error)) {
        fail_with("%s", error.message);
    }
    const struct key_question *questions = key.versions->questions;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_float_equal(credit_for(&questions[CASES[i].question], CASES[i].marked).points,
                           CASES[i].points, 0);
    }
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        assert_float_equal(credit_limit(&questions[i]), LIMITS[i], 0);
    }
    arena_free(&arena);
}

TEST(what_is_unsupported_or_inconsistent_is_named)
{
    EXPECT_EXAMPLES(
        outline_of_custom, {CUSTOM("`r09...10`", "`A`, `B`", ""), "r9=A*4~0.5 r10=B*4~0.5"},
        {CUSTOM("`q1..3`", "`A`", ""),
         "error: options: questions_in_order has 3, but answers_in_order has 1"},
        {CUSTOM("`q3..1`", "", ""), "error: options: questions_in_order: \"q3..1\" isn't a rising"},
        {CUSTOM("`q1..999999999`", "", ""),
         "error: options: questions_in_order: a key can have at most"},
        {CUSTOM("`q1..2`, `q2`", "`A`, `B`, `C`", ""), "error: the key has q2 twice"},
        {CUSTOM("`q1`", "7", ""), "error: options: answers_in_order: q1: an answer must be"},
        {CUSTOM("`q1`", "[[`A`, `1/0`]]", ""), "error: options: answers_in_order: q1: the value"},
        {CUSTOM("`q1`", "`A`", SECTION("S", "`q2`", "1", "0", "0")),
         "error: marking_schemes: S has q2, which"},
        {CUSTOM("`q1`", "`A`",
                SECTION("S", "`q1`", "1", "0", "0") SECTION("T", "`q1`", "1", "0", "0")),
         "error: marking_schemes: q1 is in S, and again in T"},
        {CUSTOM("`q1`", "`A`", SECTION("S", "`q1`", "[1, 2]", "0", "0")),
         "error: marking_schemes: S: marking: correct: points must"},
        {FILE_OF("custom", "`streak`: 1", SCHEME), "error: options: \"streak\" isn't supported"},
        {FILE_OF("csv", "`answer_key_csv_path`: `a.csv`", ""),
         "error: marking_schemes: DEFAULT: it is missing"},
        {FILE_OF("image", "", SCHEME), "error: source_type must"},
        {"{\n`a`: 1,}", "error: line 2"});
}

TEST(a_tables_cell_may_hold_a_list)
{
    EXPECT_EXAMPLES(outline_of_table, {"q1,A\nq2,`B,C`\nq3,07\n", "q1=A*2 q2=B|C q3=07"},
                    {"q1,`['A', 'BC',]`\r\nq2,`[``A``, ``B``]`", "q1=A*2|BC*2 q2=A|B"},
                    {"q1,`[['A', 3], ['B', '-1/2']]`\n", "q1=A*3|B*-0.5"},
                    {"Question;Answer\nq1;A, B\nq2;C\n", "q1=A*2|B*2 q2=C"},
                    {"q1,A\nq2,A,B\n", "error: cell A2 (\"q2\") must be followed by one cell"},
                    {"q1,`['A'`\n", "error: cell B1"},
                    {"q2,A\n", "error: marking_schemes: S has q1"},
                    {"q1,A\nq1,B\n", "error: the key has q1 twice"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_answer_is_scored_by_its_section_or_its_own_weights),
        cmocka_unit_test(what_is_unsupported_or_inconsistent_is_named),
        cmocka_unit_test(a_tables_cell_may_hold_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
