#include "grading/scoring/grades.h"

#include "lib/keys/marks.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const double ROUNDING = 1e-13; /* the share by which decimals are out in binary */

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

static size_t count_marks(const char *marks)
{
    size_t count = 0;
    for (; *marks != '\0'; marks += marks_length(marks)) {
        count++;
    }
    return count;
}

/* The share of an answer's points that the marks earn; or NAN if they aren't that answer. */
static double share_of(const struct key_question *question, const char *marked, const char *answer)
{
    const struct key_traits *traits = &question->traits;
    if (traits->kind == QUESTION_NUMBER) {
        double given = NAN;
        double right = NAN;
        key_number(marked, &given);
        key_number(answer, &right);
        double leeway = traits->tolerance * (traits->is_relative ? fabs(right) : 1);
        return fabs(given - right) <= leeway + ROUNDING * (fabs(right) + leeway) ? 1 : NAN;
    }
    if (!traits->gives_partial && traits->labels == NULL) {
        return (question->is_literal ? strcasecmp(marked, answer) == 0
                                     : marks_agree(marked, answer))
                   ? 1
                   : NAN;
    }
    double net = 0;
    for (const char *mark = marked; *mark != '\0'; mark += marks_length(mark)) {
        char own[8] = "";
        net += strcasestr(answer, strncat(own, mark, marks_length(mark))) != NULL ? 1 : -1;
    }
    double share = net / (double)count_marks(answer);
    return share >= 1 || (traits->gives_partial && share > 0) ? share : NAN;
}

static struct credit credit_by_hand(const struct key_question *question, const char *marked)
{
    double points = 0;
    key_number(marked, &points);
    return (struct credit){points >= best_answer(question) ? OUTCOME_RIGHT
                           : points > 0                    ? OUTCOME_PARTLY_RIGHT
                                                           : OUTCOME_WRONG,
                           points};
}

struct credit credit_for(const struct key_question *question, const char *marked)
{
    if (question->dropped) {
        return (struct credit){OUTCOME_DROPPED, 0};
    }
    if (marked[0] == '\0') {
        return (struct credit){OUTCOME_IGNORED, question->blank_points};
    }
    if (question_is_in_points(question->traits.kind)) {
        return credit_by_hand(question, marked);
    }
    double points = -INFINITY;
    bool wants_one = !question->is_literal && question->traits.kind == QUESTION_CHOICE;
    for (size_t i = 0; i < question->answer_count; i++) {
        const struct key_answer *answer = &question->answers[i];
        wants_one &= answer->marks[0] == '\0' || answer->marks[marks_length(answer->marks)] == '\0';
        points = fmax(points, answer->points * share_of(question, marked, answer->marks));
    }
    if (isfinite(points)) {
        if (points >= fmax(best_answer(question), 0)) {
            return (struct credit){OUTCOME_RIGHT, points};
        }
        return (struct credit){points > 0 ? OUTCOME_PARTLY_RIGHT : OUTCOME_WRONG, points};
    }
    if (wants_one && marked[marks_length(marked)] != '\0' &&
        (letters_of(marked) != 0 || question->traits.labels != NULL)) {
        return (struct credit){OUTCOME_IGNORED, 0};
    }
    return (struct credit){OUTCOME_WRONG, 0 - question->penalty};
}

double credit_tidy(double points)
{
    return round(points * 1e6) / 1e6 + 0.0;
}
