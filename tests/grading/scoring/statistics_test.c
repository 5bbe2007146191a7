/* The statistics, against the textbook's formulas worked the long way. */
#include "course.h"
#include "unit/plugins/support/random.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_STUDENTS = 60,
    QUESTIONS = 12
};

struct group {
    size_t size;
    bool right[MOST_STUDENTS][QUESTIONS];
    double totals[MOST_STUDENTS];
    double mean;
    double variance;
};

static void expect_near(double found, double expected)
{
    if (isnan(found) != isnan(expected) || fabs(found - expected) > 1e-9) {
        fail_with("expected %.12f, found %.12f", expected, found);
    }
}

static struct group sit_exam(uint64_t seed)
{
    struct group group = {.size = 5 + random_below(&seed, MOST_STUDENTS - 5)};
    add_key("AAAAAAAAAAAA");
    for (size_t student = 0; student < group.size; student++) {
        char marks[2 * QUESTIONS + 1] = "";
        size_t ability = random_below(&seed, 90);
        for (size_t i = 0; i < QUESTIONS; i++) {
            bool right = group.right[student][i] = random_below(&seed, 100) < ability + i;
            marks[2 * i] = random_pick(&seed, right ? "A" : "BCDE-");
            marks[2 * i + 1] = ' ';
            group.totals[student] += right;
        }
        char number[24];
        snprintf(number, sizeof number, "%zu", student + 1);
        add_sheet(number, number, "", marks);
        group.mean += group.totals[student] / (double)group.size;
    }
    for (size_t student = 0; student < group.size; student++) {
        group.variance += pow(group.totals[student] - group.mean, 2) / (double)group.size;
    }
    return group;
}

/* Returns p times q. */
static double check_item(const struct group *group, const struct item *item, size_t question)
{
    double sums[2] = {0};
    double counts[2] = {0};
    for (size_t student = 0; student < group->size; student++) {
        sums[group->right[student][question]] += group->totals[student];
        counts[group->right[student][question]]++;
    }
    double p = counts[1] / (double)group->size;
    expect_near(item->difficulty, p);
    expect_near(item->point_biserial, (sums[1] / counts[1] - sums[0] / counts[0]) /
                                          sqrt(group->variance) * sqrt(p * (1 - p)));
    size_t chosen = item->blank_count;
    for (size_t i = 0; i < item->choice_count; i++) {
        chosen += item->choices[i].count;
    }
    assert_int_equal(item->choices[0].count, (size_t)counts[1]);
    assert_int_equal(chosen, group->size);
    return p * (1 - p);
}

TEST(random_classes_agree_with_the_textbook)
{
    for (uint64_t seed = 1; seed <= 40; seed++) {
        struct group group = sit_exam(seed);
        const struct grades *grades = grade();
        double variances = 0;
        for (size_t i = 0; i < QUESTIONS; i++) {
            variances += check_item(&group, &grades->analyses[0].items[i], i);
        }
        expect_near(grades->summary.mean, group.mean);
        expect_near(grades->summary.deviation, sqrt(group.variance));
        expect_near(grades->summary.kr20,
                    QUESTIONS / (QUESTIONS - 1.0) * (1 - variances / group.variance));
        course_end(NULL);
    }
}

TEST(a_small_class_gives_the_figures_worked_by_hand)
{
    add_key("AAA");
    add_sheet("a", "1", "", "A A A");
    add_sheet("b", "2", "", "A A B");
    add_sheet("c", "3", "", "A B B");
    add_sheet("d", "4", "", "B B B");
    const struct summary *summary = &grade()->summary;
    expect_near(summary->median, 1.5);
    expect_near(summary->kr20, 0.75); /* 3/2 * (1 - 0.625 / 1.25) */
}

TEST(a_class_with_no_variation_has_no_correlations)
{
    add_key("AA");
    add_sheet("a", "1", "", "A B");
    add_sheet("b", "2", "", "A B");
    assert_true(isnan(grade()->summary.kr20));
    assert_true(isnan(grade()->analyses[0].items[0].point_biserial));
}

TEST(a_slip_in_the_key_gets_a_warning_and_its_neighbours_none)
{
    add_key("ABCF");
    const char *const marks[] = {"A B D A", "A B D B", "A B D C", "A C D D", "B A C E", "C C A A"};
    for (size_t i = 0; i < 6; i++) {
        add_sheet(marks[i], marks[i], "", marks[i]);
    }
    const struct item *items = grade()->analyses[0].items;
    assert_null(items[0].warning);
    assert_null(items[1].warning);
    expect_contains(items[2].warning, "chose D");
    expect_contains(items[3].warning, "isn't one of the sheet's options");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(random_classes_agree_with_the_textbook),
        course_test(a_small_class_gives_the_figures_worked_by_hand),
        course_test(a_class_with_no_variation_has_no_correlations),
        course_test(a_slip_in_the_key_gets_a_warning_and_its_neighbours_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
