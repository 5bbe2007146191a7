#include "expect.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

enum {
    TREE_EMPLOYEES = 9,
    QUEUE_EMPLOYEES = 40000
};

/* The game as the rules give it: a speaker may silence anyone, even a friend, or nobody. */
struct game {
    char factions[TREE_EMPLOYEES + 1];
    size_t count;
    char winners[1 << TREE_EMPLOYEES][TREE_EMPLOYEES]; /* by voters and speaker; 0 until known */
};

static char play(struct game *game, unsigned voters, size_t speaker, size_t passes)
{
    while ((voters >> speaker & 1) == 0) {
        speaker = (speaker + 1) % game->count;
    }
    char own = game->factions[speaker];
    size_t next = (speaker + 1) % game->count;
    if (voters == 1U << speaker) {
        return own;
    }
    if (passes == 0 && game->winners[voters][speaker] != 0) {
        return game->winners[voters][speaker];
    }

    bool wins = false;
    for (size_t other = 0; other < game->count && !wins; other++) {
        if (other != speaker && (voters >> other & 1) != 0) {
            wins = play(game, voters & ~(1U << other), next, 0) == own;
        }
    }
    /* Passing stops after a whole round of it, or the game would have no end. */
    if (!wins && passes < game->count) {
        wins = play(game, voters, next, passes + 1) == own;
    }
    char winner = (own == 'D') == wins ? 'D' : 'R';
    if (passes == 0) {
        game->winners[voters][speaker] = winner;
    }
    return winner;
}

/* The textbook solution: of the first in each queue, the earlier silences the other. */
static const char *winner_by_queues(const char *factions, size_t count)
{
    static size_t turns[2][2 * QUEUE_EMPLOYEES];
    size_t ends[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        size_t faction = factions[i] == 'R';
        turns[faction][ends[faction]++] = i;
    }
    size_t front = 0;
    for (; front < ends[0] && front < ends[1]; front++) {
        size_t earlier = turns[1][front] < turns[0][front];
        turns[earlier][ends[earlier]++] = turns[earlier][front] + count;
    }
    return front < ends[0] ? "D\n" : "R\n";
}

TEST(every_small_vote_agrees_with_the_game_tree)
{
    for (size_t count = 1; count <= TREE_EMPLOYEES; count++) {
        for (unsigned order = 0; order < 1U << count; order++) {
            struct game game = {.count = count};
            for (size_t i = 0; i < count; i++) {
                game.factions[i] = "DR"[order >> i & 1];
            }
            const char answer[] = {play(&game, (1U << count) - 1, 0, 0), '\n', '\0'};
            expect_answer("vote", game.factions, answer);
        }
    }
}

/* The factions are all but equal, so that one misplaced letter changes the winner. */
TEST(close_votes_agree_with_two_queues)
{
    static char factions[QUEUE_EMPLOYEES + 1];
    uint64_t seed = 1;
    for (size_t round = 0; round < 2000; round++) {
        size_t count = 1 + random_below(&seed, round % 100 == 0 ? QUEUE_EMPLOYEES : 900);
        size_t run = 1 + random_below(&seed, round % 2 == 0 ? 20 : count / 2 + 1);
        for (size_t i = 0; i < count; i++) {
            factions[i] = "DR"[i / run % 2];
        }
        for (size_t swaps = random_below(&seed, count) >> round % 7; swaps > 0; swaps--) {
            char *one = factions + random_below(&seed, count);
            char *other = factions + random_below(&seed, count);
            char kept = *one;
            *one = *other;
            *other = kept;
        }
        factions[count] = '\0';
        expect_answer("vote", factions, winner_by_queues(factions, count));
    }
}

/* Near this share in front, the winner hangs on every letter, and the lead is large. */
TEST(votes_in_two_blocks_agree_with_two_queues)
{
    static char factions[QUEUE_EMPLOYEES + 1];
    for (size_t count = 500; count < 3000; count += 37) {
        for (size_t in_front = count * 40 / 100; in_front < count * 43 / 100; in_front++) {
            memset(factions, "DR"[count % 2], in_front);
            memset(factions + in_front, "RD"[count % 2], count - in_front);
            factions[count] = '\0';
            expect_answer("vote", factions, winner_by_queues(factions, count));
        }
    }
}

TEST(the_count_may_share_a_line_with_the_letters)
{
    expect_answer("vote", "3,R,D,D\n", "D\n");
}

TEST(letters_may_be_wrapped_at_any_width)
{
    expect_answer("vote", "21\nDDR\nRDRDRDRDRDR\nDRDRDRR\n",
                  winner_by_queues("DDRRDRDRDRDRDRDRDRDRR", 21));
}

TEST(too_few_letters_give_both_counts_and_are_waited_for)
{
    expect_cut_off("vote", "5\nDDR\n", "1:1: too few letters: the header says 5, found 3");
    expect_cut_off("vote", "5\n", "the header says 5, found 0");
}

TEST(too_many_letters_give_both_counts)
{
    expect_bad_input("vote", "2\nDDR\n", "too many letters: the header says 2, found 3");
}

TEST(a_huge_header_takes_no_memory)
{
    expect_cut_off("vote", "2000000000000000\nDDR\n", "says 2000000000000000, found 3");
}

TEST(a_count_below_one_is_refused)
{
    expect_bad_input("vote", "0\n", "1:1: expected the number of employees");
    expect_bad_input("vote", "-3\nDDR\n", "found \"-3\"");
}

TEST(a_wrong_letter_is_named_with_its_code_point)
{
    expect_bad_input("vote", "3\nDXR\n", "2:2: expected D or R, found \"X\" (U+0058)");
    expect_bad_input("vote", "3\nDD\xD0\xA0\n",
                     "2:3: expected D or R, found \"\xD0\xA0\" (U+0420)");
}

TEST(two_joined_votes_are_refused)
{
    expect_bad_input("vote", "1\nD\n1\nR\n", "3:1: expected D or R, found \"1\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_vote_agrees_with_the_game_tree),
        cmocka_unit_test(close_votes_agree_with_two_queues),
        cmocka_unit_test(votes_in_two_blocks_agree_with_two_queues),
        cmocka_unit_test(the_count_may_share_a_line_with_the_letters),
        cmocka_unit_test(letters_may_be_wrapped_at_any_width),
        cmocka_unit_test(too_few_letters_give_both_counts_and_are_waited_for),
        cmocka_unit_test(too_many_letters_give_both_counts),
        cmocka_unit_test(a_huge_header_takes_no_memory),
        cmocka_unit_test(a_count_below_one_is_refused),
        cmocka_unit_test(a_wrong_letter_is_named_with_its_code_point),
        cmocka_unit_test(two_joined_votes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
