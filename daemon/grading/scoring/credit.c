#include "grading/scoring/grades.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

/* A bit for each letter, or 0 unless the marks are distinct letters. Digits keep their order. */
static uint32_t letters_of(const char *marks)
{
    uint32_t letters = 0;
    for (; *marks != '\0'; marks++) {
        unsigned place = (unsigned)toupper((unsigned char)*marks) - 'A';
        if (place > 'Z' - 'A' || (letters >> place & 1) != 0) {
            return 0;
        }
        letters |= 1U << place;
    }
    return letters;
}

static bool marks_agree(const char *one, const char *other)
{
    if (one[0] != '\0' && one[1] == '\0') {
        return toupper((unsigned char)one[0]) == toupper((unsigned char)other[0]) &&
               other[1] == '\0';
    }
    return strcasecmp(one, other) == 0 ||
           (letters_of(one) != 0 && letters_of(one) == letters_of(other));
}

static double best_answer(const struct key_question *question)
{
    double best = -INFINITY;
    for (size_t i = 0; i < question->answer_count; i++) {
        best = fmax(best, question->answers[i].points);
    }
    return best;
}

double credit_limit(const struct key_question *question)
{
    if (question->dropped) {
        return 0;
    }
    double limit = fmax(best_answer(question), question->blank_points);
    return fmax(limit, question->is_literal ? 0 - question->penalty : 0);
}

double credit_max(const struct key_version *key)
{
    double max = 0;
    for (size_t i = 0; key != NULL && i < key->count; i++) {
        max += credit_limit(&key->questions[i]);
    }
    return max;
}

struct credit credit_for(const struct key_question *question, const char *marked)
{
    if (question->dropped) {
        return (struct credit){OUTCOME_DROPPED, 0};
    }
    if (marked[0] == '\0') {
        return (struct credit){OUTCOME_IGNORED, question->blank_points};
    }
    double points = -INFINITY;
    bool wants_one = !question->is_literal;
    for (size_t i = 0; i < question->answer_count; i++) {
        const struct key_answer *answer = &question->answers[i];
        wants_one &= answer->marks[0] == '\0' || answer->marks[1] == '\0';
        if (answer->points > points &&
            (question->is_literal ? strcasecmp(marked, answer->marks) == 0
                                  : marks_agree(marked, answer->marks))) {
            points = answer->points;
        }
    }
    if (isfinite(points)) {
        if (points >= fmax(best_answer(question), 0)) {
            return (struct credit){OUTCOME_RIGHT, points};
        }
        return (struct credit){points > 0 ? OUTCOME_PARTLY_RIGHT : OUTCOME_WRONG, points};
    }
    if (wants_one && marked[1] != '\0' && letters_of(marked) != 0) {
        return (struct credit){OUTCOME_IGNORED, 0};
    }
    return (struct credit){OUTCOME_WRONG, 0 - question->penalty};
}
