/* The statistics of a class, and of each question. docs/grading.md defines them. */
#include "grading/scoring/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CLASS = 5,   /* below which a pattern is chance */
    LEAST_AGREEING = 3 /* students; two may share a guess */
};

/* Of the stronger half of a class: so many giving one other answer suggests a slip in the key. */
static const double AGREEING_SHARE = 0.6;

/* With no real link, a correlation times the root of the class less one is below this once in 20.
 */
static const double CHANCE_CORRELATION = -1.645;

static const double LEAST_VARIANCE = 1e-9; /* in points squared; less is an error of rounding */

/* Sums for a mean and a variance. */
struct moments {
    double count;
    double sum;
    double squares;
};

/* Sums over the students, for one question. */
struct tally {
    double points;
    double right;
    double totals_if_right;
};

static void add_to(struct moments *moments, double value)
{
    moments->count++;
    moments->sum += value;
    moments->squares += value * value;
}

/* Of the class itself, not of a population that it stands for. NAN if all are equal. */
static double variance_of(const struct moments *moments)
{
    double mean = moments->sum / moments->count;
    double variance = moments->squares / moments->count - mean * mean;
    return variance > LEAST_VARIANCE ? variance : NAN;
}

static int compare_scores(const void *one, const void *other)
{
    double a = *(const double *)one;
    double b = *(const double *)other;
    return (a > b) - (a < b);
}

/* Of the rows under `key`, or of all if that is NULL. */
static struct summary summarise(const struct grades *grades, const struct key_version *key,
                                struct arena *arena)
{
    struct summary summary = {0, NAN, NAN, NAN, NAN, NAN, 0, NAN};
    double *scores = ARENA_NEW(arena, double, grades->row_count);
    struct moments moments = {0};
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row_counts(row) && (key == NULL || row->key == key)) {
            scores[summary.count++] = row->score;
            summary.max = fmax(summary.max, row->max);
            add_to(&moments, row->score);
        }
    }
    if (summary.count > 0) {
        qsort(scores, summary.count, sizeof *scores, compare_scores);
        summary.mean = moments.sum / moments.count;
        summary.median = (scores[(summary.count - 1) / 2] + scores[summary.count / 2]) / 2;
        summary.deviation = sqrt(fmax(variance_of(&moments), 0));
        summary.lowest = scores[0];
        summary.highest = scores[summary.count - 1];
    }
    return summary;
}

static bool is_analysed(const struct row *row, const struct key_version *key)
{
    bool is_whole = row->key == key && row_counts(row);
    for (size_t i = 0; is_whole && row->is_set_by_hand && i < key->count; i++) {
        is_whole = row->key_places[i] != NO_QUESTION || key->questions[i].dropped;
    }
    return is_whole;
}

static const char *marks_of(const struct row *row, size_t question)
{
    size_t place = row->key_places[question];
    return place != NO_QUESTION ? row->marked[place] : "";
}

/* A number that is written in several columns has each label more than once. */
static void list_choices(struct item *item, const struct form_question *question,
                         struct arena *arena)
{
    item->choices = ARENA_NEW(arena, struct choice, question->option_count);
    for (size_t i = 0; i < question->option_count; i++) {
        const char *label = question->labels[i];
        if (i > 0 && strcmp(label, question->labels[0]) == 0) {
            break;
        }
        struct choice *choice = &item->choices[item->choice_count++];
        choice->label = label;
        for (size_t j = 0; j < item->question->answer_count; j++) {
            const struct key_answer *answer = &item->question->answers[j];
            choice->earns_points |= answer->points > 0 && strcasestr(answer->marks, label) != NULL;
        }
    }
}

static void count_choice(struct item *item, const char *marks, bool is_strong)
{
    if (marks[0] == '\0') {
        item->blank_count++;
        return;
    }
    for (size_t i = 0; i < item->choice_count; i++) {
        const char *label = item->choices[i].label;
        /* The first letters, in either case, spare most of the calls. */
        if ((label[0] | 0x20) == (marks[0] | 0x20) && strcasecmp(label, marks) == 0) {
            item->choices[i].count++;
            item->choices[i].strong_count += is_strong;
            return;
        }
    }
    item->several_count++;
}

static const char *warning_for(const struct item *item, const struct tally *tally, double students,
                               size_t strong, struct arena *arena)
{
    bool can_be_marked = item->choice_count == 0;
    for (size_t i = 0; i < item->choice_count; i++) {
        can_be_marked |= item->choices[i].earns_points;
    }
    if (credit_limit(item->question) == 0) {
        return NULL;
    }
    if (!can_be_marked) {
        return "the key's answer isn't one of the sheet's options";
    }
    if (students < LEAST_CLASS) {
        return NULL;
    }
    for (size_t i = 0; i < item->choice_count; i++) {
        size_t agreeing = item->choices[i].strong_count;
        if (!item->choices[i].earns_points && agreeing >= LEAST_AGREEING &&
            (double)agreeing >= AGREEING_SHARE * (double)strong) {
            return arena_format(arena, "%zu of the %zu strongest students chose %s", agreeing,
                                strong, item->choices[i].label);
        }
    }
    if (tally->right == 0) {
        return "nobody gave the key's answer";
    }
    return item->point_biserial * sqrt(students - 1) < CHANCE_CORRELATION
               ? "weaker students gave the key's answer more often than stronger ones"
               : NULL;
}

static void tally_row(struct analysis *analysis, struct tally *tallies, const struct row *row,
                      struct moments *totals, struct moments *rights, bool *is_right)
{
    const struct key_version *key = analysis->key;
    double total = 0;
    double right = 0;
    for (size_t i = 0; i < key->count; i++) {
        const char *marks = marks_of(row, i);
        struct credit credit = credit_for(&key->questions[i], marks);
        is_right[i] = credit.outcome == OUTCOME_RIGHT;
        total += credit.points;
        right += is_right[i];
        tallies[i].points += credit.points > 0 ? credit.points : 0;
        count_choice(&analysis->items[i], marks, row->score >= analysis->summary.median);
    }
    for (size_t i = 0; i < key->count; i++) {
        tallies[i].right += is_right[i];
        tallies[i].totals_if_right += is_right[i] ? total : 0;
    }
    add_to(totals, total);
    add_to(rights, right);
}

static void start_items(struct analysis *analysis, const struct grades *grades, struct arena *arena)
{
    const struct key_version *key = analysis->key;
    const struct row *example = NULL;
    for (size_t i = 0; example == NULL && i < grades->row_count; i++) {
        example = is_analysed(&grades->rows[i], key) ? &grades->rows[i] : NULL;
    }
    analysis->items = ARENA_NEW(arena, struct item, key->count);
    for (size_t i = 0; i < key->count; i++) {
        struct item *item = &analysis->items[i];
        item->question = &key->questions[i];
        if (example != NULL && example->key_places[i] != NO_QUESTION) {
            list_choices(item, &example->sheet->form->questions[example->key_places[i]], arena);
        }
    }
}

static struct analysis analyse(const struct grades *grades, const struct key_version *key,
                               struct arena *arena)
{
    struct analysis analysis = {key, summarise(grades, key, arena), NULL};
    start_items(&analysis, grades, arena);
    struct tally *tallies = ARENA_NEW(arena, struct tally, key->count);
    bool *is_right = ARENA_NEW(arena, bool, key->count);
    struct moments totals = {0};
    struct moments rights = {0};
    size_t strong = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (is_analysed(row, key)) {
            tally_row(&analysis, tallies, row, &totals, &rights, is_right);
            strong += row->score >= analysis.summary.median;
        }
    }
    double students = totals.count > 0 ? totals.count : NAN;
    double questions = 0;
    double item_variances = 0;
    for (size_t i = 0; i < key->count; i++) {
        struct item *item = &analysis.items[i];
        double limit = credit_limit(item->question);
        double share = tallies[i].right / students;
        double variance = share * (1 - share);
        double covariance = (tallies[i].totals_if_right - share * totals.sum) / students;
        item->difficulty = limit > 0 ? tallies[i].points / students / limit : NAN;
        item->point_biserial =
            variance > 0 ? covariance / sqrt(variance * variance_of(&totals)) : NAN;
        item->warning = warning_for(item, &tallies[i], totals.count, strong, arena);
        questions += !item->question->dropped;
        item_variances += variance;
    }
    if (questions > 1 && totals.count > 0) {
        analysis.summary.kr20 =
            questions / (questions - 1) * (1 - item_variances / variance_of(&rights));
    }
    return analysis;
}

void analysis_add(struct grades *grades, const struct keyring *keyring, struct arena *arena)
{
    grades->summary = summarise(grades, NULL, arena);
    grades->analyses = ARENA_NEW(arena, struct analysis, keyring->count);
    grades->analysis_count = keyring->count;
    double weighted = 0;
    double students = 0;
    for (size_t i = 0; i < keyring->count; i++) {
        grades->analyses[i] = analyse(grades, keyring->versions[i], arena);
        const struct summary *summary = &grades->analyses[i].summary;
        if (!isnan(summary->kr20)) {
            weighted += summary->kr20 * (double)summary->count;
            students += (double)summary->count;
        }
    }
    grades->summary.kr20 = students > 0 ? weighted / students : NAN;
}
