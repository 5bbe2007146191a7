/*
 * open-mcr's arrangement gives, for each version and each of the key's questions, the place where
 * the sheet has it. Its manual reads the numbers the other way round, so the sheets decide.
 */
#include "grading/scoring/steps.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLEAR_LEAD = 3 /* right answers, in the whole class */
};

static const struct key_version *arrange(const struct key_version *base,
                                         const struct key_version *order, bool is_reversed,
                                         struct arena *arena)
{
    /* The order's questions are q1, q2 and so on, and their answers are those numbers too. */
    size_t *places = ARENA_NEW(arena, size_t, order->count);
    for (size_t i = 0; i < order->count; i++) {
        size_t other = (strtoul(order->questions[i].answers->marks, NULL, 10) - 1) % order->count;
        places[is_reversed ? other : i] = is_reversed ? i : other;
    }
    struct key_question *questions =
        (void *)arena_copy(arena, base->questions, base->count * sizeof *questions);
    for (struct key_question *each = questions; each < questions + base->count; each++) {
        size_t number = each->id[0] == 'q' ? strtoul(each->id + 1, NULL, 10) : 0;
        if (number >= 1 && number <= order->count) {
            each->traits.same_as = each->id;
            each->id = order->questions[places[number - 1]].id;
        }
    }
    struct key_version arranged = {order->name, questions, base->count};
    return (const void *)arena_copy(arena, &arranged, sizeof arranged);
}

static size_t count_right(const struct key_version *key, const struct grades *grades)
{
    size_t right = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        for (size_t i = 0;
             row->marked != NULL && strcasecmp(row->version, key->name) == 0 && i < key->count;
             i++) {
            const struct key_question *question = &key->questions[i];
            size_t place =
                form_find(row->sheet->form, question->id, strtoul(question->id + 1, NULL, 10) - 1);
            right += place != NO_QUESTION &&
                     credit_for(question, row->marked[place]).outcome == OUTCOME_RIGHT;
        }
    }
    return right;
}

const char *arranging_apply(struct keyring *keyring, const struct grades *grades,
                            struct arena *arena)
{
    const struct key *arrangement = grades->exam->arrangement;
    if (arrangement == NULL || keyring->count == 0) {
        return NULL;
    }
    if (keyring->count > 1) {
        return arena_format(arena, "%s isn't used, since there is more than one key.",
                            arrangement->file);
    }
    const struct key_version **both[2];
    size_t right[2] = {0};
    for (size_t way = 0; way < 2; way++) {
        both[way] = ARENA_NEW(arena, const struct key_version *, arrangement->count);
        for (size_t i = 0; i < arrangement->count; i++) {
            both[way][i] = arrange(keyring->versions[0], &arrangement->versions[i], way, arena);
            right[way] += count_right(both[way][i], grades);
        }
    }
    bool is_reversed = right[1] >= right[0] + CLEAR_LEAD;
    *keyring = (struct keyring){both[is_reversed], arrangement->count};
    return arena_format(arena, "Each version's key is arranged by %s, whose numbers are %s.",
                        arrangement->file,
                        is_reversed ? "the key's, in the sheet's order, as the answers show"
                                    : "the sheet's, in the key's order");
}
