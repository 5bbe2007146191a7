#include "school.h"

#include <string.h>

enum part {
    SHEETS,
    CORRECTIONS,
    KEY,
    CLASS_LIST,
    LAYOUT,
    PART_COUNT
};
enum {
    ORDER_COUNT = 5 * 4 * 3 * 2
};

static const char *const FILES[PART_COUNT][2] = {
    [SHEETS] = {"scan", "plain 11 A ABCD\nplain 22 A ABEE\n"},
    [CORRECTIONS] = {"corrections.csv", "source,question,answer\nscan#2,3,C\n"},
    [KEY] = {"key.csv", "ABCD\n"},
    [CLASS_LIST] = {"roster.csv", ROSTER},
    [LAYOUT] = {"layout.json", "form plain\n"},
};

/* Returns false for an order in which the corrections would name a sheet that isn't there. */
static bool make_order(int number, enum part order[PART_COUNT])
{
    for (int count = 0; count < PART_COUNT; count++) {
        int place = number % (count + 1);
        number /= count + 1;
        if (count == CORRECTIONS && place == 0) {
            return false;
        }
        memmove(order + place + 1, order + place, (size_t)(count - place) * sizeof *order);
        order[place] = (enum part)count;
    }
    return true;
}

/* Each order has a folder of its own, and each run takes them all one file further. */
TEST(every_order_of_arrival_gives_the_same_gradebook)
{
    write_config(QUIZ_QUEUE);
    enum part order[PART_COUNT];
    for (int step = 0; step < PART_COUNT; step++) {
        for (int number = 0; number < ORDER_COUNT; number++) {
            if (make_order(number, order)) {
                hand_in(formatted("%d/%s", number, FILES[order[step]][0]), FILES[order[step]][1]);
            }
        }
        run_once(0);
    }
    expect_scores("1", "11=4 22=3");
    const char *gradebook = read_file("outbox/quiz/1/gradebook.csv");
    expect_contains(gradebook, "Student 22");
    for (int number = 0; number < ORDER_COUNT; number++) {
        if (make_order(number, order)) {
            expect_file(formatted("outbox/quiz/%d/gradebook.csv", number), gradebook);
            expect_contains(read_file(formatted("outbox/quiz/%d/scan.out", number)), "by layout");
        }
    }
}

TEST(corrections_that_come_before_their_sheets_are_refused_until_they_are_retried)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/corrections.csv", FILES[CORRECTIONS][1]);
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/corrections.csv.err"), "scan#2");
    hand_in("e/scan", FILES[SHEETS][1]);
    hand_in("e/key.csv", FILES[KEY][1]);
    run_graderd(0, "retry", "-c", CONFIG, "quiz/e/corrections.csv");
    run_once(0);
    expect_scores("e", "11=4 22=3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(every_order_of_arrival_gives_the_same_gradebook),
        system_test(corrections_that_come_before_their_sheets_are_refused_until_they_are_retried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
