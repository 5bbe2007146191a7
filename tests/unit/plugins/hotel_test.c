#include "expect.h"
#include "random.h"

#include <string.h>

enum {
    MAX_ROWS = 14,
    MAX_COLUMNS = 36,
    WALKS = 4 * 4 * 4 * 4
};

struct grid {
    int rows;
    int columns;
    char cells[MAX_ROWS][MAX_COLUMNS + 1];
};

/* Nine cells: HOTEL, and then the same four moves again. */
struct walk {
    int row[9];
    int column[9];
};

/* The names on one kind of path. */
struct names {
    char first[sizeof "LODGE\n"];
    bool differ;
};

enum verdict {
    ONE_NAME,
    TWO_NAMES,
    OFF_SIGN,
    NO_HOTEL,
    VERDICT_COUNT
};

/* `moves` has two bits for each move. */
static struct walk make_walk(int row, int column, size_t moves)
{
    struct walk walk = {{row}, {column}};
    for (size_t i = 0; i < 8; i++) {
        size_t move = moves >> i % 4 * 2 & 3;
        walk.row[i + 1] = walk.row[i] + (move == 0) - (move == 1);
        walk.column[i + 1] = walk.column[i] + (move == 2) - (move == 3);
    }
    return walk;
}

static char *cell_on_walk(struct grid *grid, const struct walk *walk, size_t step)
{
    int row = walk->row[step];
    int column = walk->column[step];
    bool inside = row >= 0 && row < grid->rows && column >= 0 && column < grid->columns;
    return inside ? &grid->cells[row][column] : NULL;
}

static bool crosses_itself(const struct walk *walk)
{
    bool crosses = false;
    for (size_t word = 0; word < 4; word++) {
        for (size_t name = 4; name < 9; name++) {
            crosses |=
                walk->row[word] == walk->row[name] && walk->column[word] == walk->column[name];
        }
    }
    return crosses;
}

/* Returns whether the walk begins with HOTEL. `names` is by whether it crosses itself. */
static bool try_walk(struct grid *grid, const struct walk *walk, struct names names[2])
{
    char letters[sizeof "HOTELODGE\n"] = "";
    size_t length = 0;
    for (const char *cell; length < 9 && (cell = cell_on_walk(grid, walk, length)) != NULL;) {
        letters[length++] = *cell;
    }
    if (strncmp(letters, "HOTEL", 5) != 0) {
        return false;
    }
    if (length == 9) {
        letters[length] = '\n';
        struct names *kind = &names[crosses_itself(walk)];
        kind->differ |= kind->first[0] != '\0' && strcmp(kind->first, letters + 4) != 0;
        memcpy(kind->first, letters + 4, sizeof kind->first);
    }
    return true;
}

static enum verdict try_all_walks(struct grid *grid, struct names *result)
{
    struct names names[2] = {0};
    bool found = false;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            for (size_t moves = 0; grid->cells[row][column] == 'H' && moves < WALKS; moves++) {
                struct walk walk = make_walk(row, column, moves);
                found |= try_walk(grid, &walk, names);
            }
        }
    }
    *result = names[names[0].first[0] == '\0'];
    if (result->first[0] == '\0') {
        return found ? OFF_SIGN : NO_HOTEL;
    }
    return result->differ ? TWO_NAMES : ONE_NAME;
}

static struct grid random_grid(uint64_t *seed)
{
    static const char *const fillers[] = {"HOTE", "HOTEL", "HOTELAB", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    const char *filler = fillers[random_below(seed, COUNT(fillers))];
    struct grid grid = {.rows = 1 + (int)random_below(seed, MAX_ROWS),
                        .columns = 1 + (int)random_below(seed, MAX_COLUMNS)};
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            grid.cells[row][column] = random_pick(seed, filler);
        }
    }

    int row = (int)random_below(seed, (size_t)grid.rows);
    int column = (int)random_below(seed, (size_t)grid.columns);
    struct walk planted = make_walk(row, column, random_below(seed, WALKS));
    for (size_t i = 0; i < 5; i++) {
        char *cell = cell_on_walk(&grid, &planted, i);
        if (cell != NULL) {
            *cell = "HOTEL"[i];
        }
    }
    return grid;
}

TEST(random_signs_agree_with_trying_all_paths)
{
    static const char *const errors[VERDICT_COUNT] = {
        [TWO_NAMES] = "expected one name", [OFF_SIGN] = "runs off", [NO_HOTEL] = "no HOTEL"};
    size_t seen[VERDICT_COUNT] = {0};
    uint64_t seed = 2;
    for (size_t round = 0; round < 2000; round++) {
        struct grid grid = random_grid(&seed);
        char input[sizeof grid.cells + 32];
        char *end = input + sprintf(input, "%d %d\n", grid.rows, grid.columns);
        for (int row = 0; row < grid.rows; row++) {
            end += sprintf(end, "%s\n", grid.cells[row]);
        }

        struct names names;
        enum verdict verdict = try_all_walks(&grid, &names);
        if (verdict == ONE_NAME) {
            expect_answer("hotel", input, names.first);
        } else {
            expect_bad_input("hotel", input, errors[verdict]);
        }
        seen[verdict]++;
    }
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        assert_true(seen[i] > 50);
    }
}

TEST(a_word_is_found_wherever_it_is_in_a_long_row)
{
    enum {
        COLUMNS = 4200
    };
    for (size_t place = 4000; place + 9 <= COLUMNS; place++) {
        char input[COLUMNS + 16] = "";
        char *row = input + sprintf(input, "1 %d\n", COLUMNS);
        for (size_t i = 0; i < COLUMNS; i++) {
            row[i] = "EL"[i % 2];
        }
        for (size_t i = 0; i < 9; i++) {
            row[place + i] = "HOTELODGE"[i];
        }
        expect_answer("hotel", input, "LODGE\n");
    }
}

TEST(a_name_clear_of_its_own_word_beats_one_that_crosses_it)
{
    expect_answer("hotel", "2 5\nHELAR\nOTEBO\n", "LEBAR\n");
}

TEST(a_name_that_crosses_its_word_counts_if_it_is_the_only_one)
{
    expect_answer("hotel", "2 5\nHXLAR\nOTEBO\n", "LEBOR\n");
}

TEST(paths_that_give_the_same_name_are_no_conflict)
{
    expect_answer("hotel", "2 9\nHOTELODGE\nEGDOLETOH\n", "LODGE\n");
}

TEST(paths_that_give_different_names_are_both_placed)
{
    expect_bad_input("hotel", "3 9\nHOTELUNAR\nXXXXXXXXX\nHOTELARGO\n",
                     "2:1: expected one name, found that HOTEL from row 1, column 1 to row 1, "
                     "column 5 gives LUNAR, and HOTEL from row 3, column 1 to row 3, column 5 "
                     "gives LARGO");
}

TEST(a_name_that_runs_off_is_placed_in_the_file_and_on_the_sign)
{
    expect_bad_input("hotel", "1 8\n\nX, H, O, T, E, L, U, N\n",
                     "3:4: found HOTEL from row 1, column 2 to row 1, column 6, but the name runs "
                     "off the sign after LUN");
}

TEST(letters_that_touch_only_at_corners_are_no_hotel)
{
    expect_bad_input("hotel", "2 5\nHXTXL\nXOXEX\n", "2:1: found no HOTEL");
}

TEST(a_short_row_never_borrows_from_the_next)
{
    expect_bad_input("hotel", "2 3\nAB\nCDEF\n",
                     "2:3: too few letters in row 1: the header says 3, found 2");
    expect_bad_input("hotel", "2 3\nA\nBC\nDEF\n", "row 1: the header says 3, found 1");
}

TEST(a_long_row_gives_both_counts)
{
    expect_bad_input("hotel", "2 3\nABC\nDEFGH\n",
                     "3:4: too many letters in row 2: the header says 3, found 5");
}

TEST(a_sign_that_ends_early_gives_both_counts_and_is_waited_for)
{
    expect_cut_off("hotel", "3 3\nABC\nDEF\n", "too few rows: the header says 3, found 2");
    expect_cut_off("hotel", "2 3\nABC\nDE", "row 2: the header says 3, found 2");
}

TEST(a_short_last_row_with_its_newline_is_not_waited_for)
{
    expect_bad_input("hotel", "2 3\nABC\nDE\n", "row 2: the header says 3, found 2");
}

TEST(too_many_rows_give_both_counts)
{
    expect_bad_input("hotel", "1 3\nABC\nDEF\nGHI\n",
                     "3:1: too many rows: the header says 1, found 3");
}

TEST(a_huge_header_takes_no_memory)
{
    expect_bad_input("hotel", "2000000000000 2000000000000\nABC\n", "says 2000000000000, found 3");
    expect_cut_off("hotel", "2000000000000 3\nABC\n", "says 2000000000000, found 1");
}

TEST(a_header_must_be_two_numbers_above_zero)
{
    expect_bad_input("hotel", "1 0\n", "1:3: expected the number of columns");
    expect_bad_input("hotel", "1\nHOTELODGE\n", "2:1: expected the number of columns");
    expect_bad_input("hotel", "1 9 9\nHOTELODGE\n", "1:5: expected the end of the line");
}

TEST(a_cyrillic_lookalike_is_named_with_its_code_point)
{
    expect_bad_input("hotel", "1 9\n\xD0\x9DOTELODGE\n",
                     "2:1: expected a letter from A to Z, found \"\xD0\x9D\" (U+041D)");
    expect_bad_input("hotel", "1 9\n\xCDOTELODGE\n", "(the byte 0xCD, which isn't UTF-8)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_signs_agree_with_trying_all_paths),
        cmocka_unit_test(a_word_is_found_wherever_it_is_in_a_long_row),
        cmocka_unit_test(a_name_clear_of_its_own_word_beats_one_that_crosses_it),
        cmocka_unit_test(a_name_that_crosses_its_word_counts_if_it_is_the_only_one),
        cmocka_unit_test(paths_that_give_the_same_name_are_no_conflict),
        cmocka_unit_test(paths_that_give_different_names_are_both_placed),
        cmocka_unit_test(a_name_that_runs_off_is_placed_in_the_file_and_on_the_sign),
        cmocka_unit_test(letters_that_touch_only_at_corners_are_no_hotel),
        cmocka_unit_test(a_short_row_never_borrows_from_the_next),
        cmocka_unit_test(a_long_row_gives_both_counts),
        cmocka_unit_test(a_sign_that_ends_early_gives_both_counts_and_is_waited_for),
        cmocka_unit_test(a_short_last_row_with_its_newline_is_not_waited_for),
        cmocka_unit_test(too_many_rows_give_both_counts),
        cmocka_unit_test(a_huge_header_takes_no_memory),
        cmocka_unit_test(a_header_must_be_two_numbers_above_zero),
        cmocka_unit_test(a_cyrillic_lookalike_is_named_with_its_code_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
