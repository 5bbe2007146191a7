/*
 * HOTEL is traced backwards from each L. Both the word and the name stay within four cells of
 * that L, so a row can be searched as soon as the four below it are in.
 */
#include "sign.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The compiler turns this into SSE2 or NEON where that is the baseline, and plain code elsewhere.
 */
typedef char block __attribute__((vector_size(16)));

enum {
    BLOCK_CELLS = sizeof(block),
    STRETCH_BLOCKS = 256, /* sifted together: many, but still in the nearest cache afterwards */
    REACH = WORD_LENGTH - 1,
    BAND_ROWS = 2 * REACH + 1,
    /* Zeros on both sides of a row stand for "off the sign", so no step needs a bounds check. */
    MARGIN = BLOCK_CELLS + REACH
};

/* Paths of a lower rank count only if there is none of a higher one. */
enum rank {
    RANK_NONE,
    RANK_OFF_SIGN,
    RANK_CROSSES_ITSELF,
    RANK_CLEAR
};

struct sign {
    size_t rows;
    size_t columns;
    size_t rows_added;
    const char *band[BAND_ROWS]; /* the rows around the one being searched */
    enum rank best_rank;
    struct finding finding;
    char storage[]; /* a row of zeros, and then a ring of rows */
};

/* From the L. */
struct offset {
    int row;
    int column;
};

struct trace {
    struct cell last;
    struct offset letters[WORD_LENGTH];
};

static char *stored_row(struct sign *sign, size_t slot)
{
    return sign->storage + MARGIN + slot * (sign->columns + MARGIN);
}

struct sign *sign_create(size_t rows, size_t columns)
{
    if (columns > SIZE_MAX / 2 / (BAND_ROWS + 1)) {
        return NULL;
    }
    size_t slots = 1 + (rows < BAND_ROWS ? rows : BAND_ROWS);
    struct sign *sign = calloc(1, sizeof *sign + MARGIN + slots * (columns + MARGIN));
    if (sign == NULL) {
        return NULL;
    }
    sign->rows = rows;
    sign->columns = columns;
    for (size_t i = 0; i < BAND_ROWS; i++) {
        sign->band[i] = stored_row(sign, 0);
    }
    return sign;
}

static char letter_at(const struct sign *sign, const struct trace *trace, struct offset offset)
{
    return sign->band[REACH + offset.row][(ptrdiff_t)trace->last.column + offset.column];
}

static bool is_on_word(const struct trace *trace, struct offset offset)
{
    for (size_t i = 0; i < REACH; i++) {
        if (trace->letters[i].row == offset.row && trace->letters[i].column == offset.column) {
            return true;
        }
    }
    return false;
}

/* The name is the word moved so that its H lies on the L. */
static enum rank spell_name(const struct sign *sign, const struct trace *trace, char *name)
{
    enum rank rank = RANK_CLEAR;
    for (size_t i = 0; i < WORD_LENGTH; i++) {
        struct offset offset = {trace->letters[i].row - trace->letters[0].row,
                                trace->letters[i].column - trace->letters[0].column};
        name[i] = letter_at(sign, trace, offset);
        if (name[i] == '\0') {
            return RANK_OFF_SIGN;
        }
        if (is_on_word(trace, offset)) {
            rank = RANK_CROSSES_ITSELF;
        }
    }
    return rank;
}

static void weigh_path(struct sign *sign, const struct trace *trace)
{
    struct path path = {
        .first = {trace->last.row + (size_t)trace->letters[0].row,
                  trace->last.column + (size_t)trace->letters[0].column},
        .last = trace->last,
    };
    enum rank rank = spell_name(sign, trace, path.name);

    struct finding *finding = &sign->finding;
    if (rank > sign->best_rank) {
        sign->best_rank = rank;
        finding->kind = rank == RANK_OFF_SIGN ? FOUND_OFF_SIGN : FOUND_ONE_NAME;
        finding->path = path;
    } else if (rank == sign->best_rank && finding->kind == FOUND_ONE_NAME &&
               strcmp(path.name, finding->path.name) != 0) {
        finding->kind = FOUND_TWO_NAMES;
        finding->rival = path;
    }
}

/* Finds every way to the H from the word's letter number `index`, which has been placed. */
static void trace_back(struct sign *sign, struct trace *trace, size_t index)
{
    static const struct offset sides[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    if (index == 0) {
        weigh_path(sign, trace);
        return;
    }
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        struct offset neighbour = {trace->letters[index].row + sides[i].row,
                                   trace->letters[index].column + sides[i].column};
        if (letter_at(sign, trace, neighbour) == "HOTEL"[index - 1]) {
            trace->letters[index - 1] = neighbour;
            trace_back(sign, trace, index - 1);
        }
    }
}

static block find_in_block(const char *letters, char wanted)
{
    block loaded;
    memcpy(&loaded, letters, sizeof loaded);
    return (block)(loaded == wanted);
}

static bool is_empty(block found)
{
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

/* Marks the cells of a block that share a side with `wanted`. `band_row` points into the band. */
static inline block find_beside(const char *const *band_row, ptrdiff_t column, char wanted)
{
    return find_in_block(band_row[-1] + column, wanted) |
           find_in_block(band_row[0] + column - 1, wanted) |
           find_in_block(band_row[0] + column + 1, wanted) |
           find_in_block(band_row[1] + column, wanted);
}

static inline block find_e_beside_t(const char *const *band_row, ptrdiff_t column)
{
    return find_in_block(band_row[0] + column, 'E') & find_beside(band_row, column, 'T');
}

static inline block find_l_beside_e(const char *const *band_row, ptrdiff_t column)
{
    return find_in_block(band_row[0] + column, 'L') & find_beside(band_row, column, 'E');
}

/* Traces from each L of a block that ends a chain of T, E and L. */
static void search_block(struct sign *sign, size_t row, ptrdiff_t column)
{
    const char *const *middle = sign->band + REACH;
    block endings = find_in_block(*middle + column, 'L') &
                    (find_e_beside_t(middle - 1, column) | find_e_beside_t(middle, column - 1) |
                     find_e_beside_t(middle, column + 1) | find_e_beside_t(middle + 1, column));
    if (is_empty(endings)) {
        return;
    }
    for (size_t i = 0; i < BLOCK_CELLS; i++) {
        if (endings[i] != 0) {
            struct trace trace = {.last = {row, (size_t)column + i}};
            trace_back(sign, &trace, REACH);
        }
    }
}

/*
 * Searches the middle row of the band. No processor could predict which blocks have an L beside an
 * E, so they are listed first, without a branch.
 */
static void search_row(struct sign *sign, size_t row)
{
    ptrdiff_t columns = (ptrdiff_t)sign->columns;
    for (ptrdiff_t column = 0; column < columns;) {
        ptrdiff_t listed[STRETCH_BLOCKS];
        size_t count = 0;
        for (size_t i = 0; i < STRETCH_BLOCKS && column < columns; i++, column += BLOCK_CELLS) {
            listed[count] = column;
            count += !is_empty(find_l_beside_e(sign->band + REACH, column));
        }
        for (size_t i = 0; i < count; i++) {
            search_block(sign, row, listed[i]);
        }
    }
}

/* Moves the band down, so that it ends with row number `row`. */
static void slide_band(struct sign *sign, const char *letters, size_t row)
{
    memmove(sign->band, sign->band + 1, sizeof sign->band - sizeof *sign->band);
    sign->band[BAND_ROWS - 1] = letters;
    if (row >= REACH) {
        search_row(sign, row - REACH);
    }
}

char *sign_next_row(struct sign *sign)
{
    return stored_row(sign, 1 + sign->rows_added % BAND_ROWS);
}

void sign_add_row(struct sign *sign)
{
    slide_band(sign, sign_next_row(sign), sign->rows_added);
    sign->rows_added++;
    if (sign->rows_added == sign->rows) {
        for (size_t i = 0; i < REACH; i++) {
            slide_band(sign, stored_row(sign, 0), sign->rows + i);
        }
    }
}

struct finding sign_finding(const struct sign *sign)
{
    return sign->finding;
}

void sign_free(struct sign *sign)
{
    free(sign);
}
