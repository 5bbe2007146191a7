#include "base/suggestion.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_WORD = 63
};

/* How many letters must be added, dropped, changed or swapped, letter case aside. */
static size_t distance_between(const char *one, const char *other)
{
    size_t rows = strlen(one);
    size_t columns = strlen(other);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD) {
        return SIZE_MAX;
    }
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool same = tolower((uint8_t)one[i - 1]) == tolower((uint8_t)other[j - 1]);
                best = MIN(cost[i - 1][j] + 1U, cost[i][j - 1] + 1U);
                best = MIN(best, cost[i - 1][j - 1] + (same ? 0U : 1U));
            }
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(struct suggestion *suggestion, const char *word)
{
    size_t distance = distance_between(suggestion->typed, word);
    bool near = distance <= (strlen(word) + 2) / 3;
    if (near && (suggestion->nearest == NULL || distance < suggestion->distance)) {
        suggestion->nearest = word;
        suggestion->distance = distance;
    }
}

bool suggestion_add(const struct suggestion *suggestion, struct error *error)
{
    if (suggestion->nearest != NULL) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, "; did you mean \"%s\"?",
                 suggestion->nearest);
    }
    return false;
}
