/*
 * HOTEL is traced from each E that lies between a T and an L. Both the word and the name stay
 * within five cells of that E, so a row can be searched as soon as the five below it are in.
 */
#include "sign.h"

#include "sift.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    LETTER_E = WORD_LENGTH - 2,
    LETTER_L = WORD_LENGTH - 1,
    REACH = WORD_LENGTH,
    BAND_ROWS = 2 * REACH + 1,
    STRETCH = 128 * SIFT_STEP, /* cells sifted together: their marks stay in the nearest cache */
    /* Zeros on both sides of a row stand for "off the sign", so no step needs a bounds check. */
    MARGIN = SIFT_STEP,
    SIDE_COUNT = 4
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

/* From the E. */
struct offset {
    int row;
    int column;
};

struct trace {
    struct cell origin; /* of the E */
    struct offset letters[WORD_LENGTH];
};

static const struct offset SIDES[SIDE_COUNT] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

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
    return sign->band[REACH + offset.row][(ptrdiff_t)trace->origin.column + offset.column];
}

static bool is_on_word(const struct trace *trace, struct offset offset)
{
    for (size_t i = 0; i < LETTER_L; i++) {
        if (trace->letters[i].row == offset.row && trace->letters[i].column == offset.column) {
            return true;
        }
    }
    return false;
}

/* The name is the word moved so that its H lies on the L. */
static enum rank spell_name(const struct sign *sign, const struct trace *trace, char *name)
{
    const struct offset *word = trace->letters;
    struct offset shift = {word[LETTER_L].row - word[0].row,
                           word[LETTER_L].column - word[0].column};
    enum rank rank = RANK_CLEAR;
    for (size_t i = 0; i < WORD_LENGTH; i++) {
        struct offset offset = {word[i].row + shift.row, word[i].column + shift.column};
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

static struct cell cell_of(const struct trace *trace, size_t index)
{
    return (struct cell){trace->origin.row + (size_t)trace->letters[index].row,
                         trace->origin.column + (size_t)trace->letters[index].column};
}

static void weigh_path(struct sign *sign, const struct trace *trace)
{
    struct path path = {.first = cell_of(trace, 0), .last = cell_of(trace, LETTER_L)};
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
    if (index == 0) {
        weigh_path(sign, trace);
        return;
    }
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct offset neighbour = {trace->letters[index].row + SIDES[i].row,
                                   trace->letters[index].column + SIDES[i].column};
        if (letter_at(sign, trace, neighbour) == "HOTEL"[index - 1]) {
            trace->letters[index - 1] = neighbour;
            trace_back(sign, trace, index - 1);
        }
    }
}

/* Traces on from the marked E to each L beside it, and back to each H. */
static void trace_from(struct sign *sign, struct cell origin)
{
    struct trace trace = {.origin = origin};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        if (letter_at(sign, &trace, SIDES[i]) == 'L') {
            trace.letters[LETTER_L] = SIDES[i];
            trace_back(sign, &trace, LETTER_E);
        }
    }
}

/* Searches the middle row of the band. */
static void search_row(struct sign *sign, size_t row)
{
    const char *const *middle = sign->band + REACH;
    for (size_t start = 0; start < sign->columns; start += STRETCH) {
        char marks[STRETCH];
        size_t count = sign->columns - start < STRETCH ? sign->columns - start : STRETCH;
        sift_row(middle[-1] + start, middle[0] + start, middle[1] + start, count, marks);
        const char *end = marks + count;
        for (const char *mark = marks; (mark = memchr(mark, 1, (size_t)(end - mark))) != NULL;
             mark++) {
            trace_from(sign, (struct cell){row, start + (size_t)(mark - marks)});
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
