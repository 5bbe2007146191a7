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

/* Sums over the students, for one question. An answer is right by 0 or 1; a written one by a share.
 */
struct tally {
    double points;
    struct moments right;
    struct moments totals;
    double products; /* of those two */
    size_t strong;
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

static bool has_key(const struct row *row, const void *key)
{
    return key == NULL || row->key == key;
}

struct summary analysis_summarise(const struct grades *grades,
                                  bool (*belongs)(const struct row *row, const void *context),
                                  const void *context, struct arena *arena)
{
    struct summary summary = {0, NAN, NAN, NAN, NAN, NAN, 0, NAN};
    double *scores = ARENA_NEW(arena, double, grades->row_count);
    struct moments moments = {0};
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row_counts(row) && belongs(row, context)) {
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
    item->several_count += item->question->traits.kind == QUESTION_CHOICE;
}

static const char *warning_for(const struct item *item, const struct tally *tally,
                               struct arena *arena)
{
    double students = tally->right.count;
    size_t strong = tally->strong;
    bool can_be_marked = item->choice_count == 0;
    for (size_t i = 0; i < item->choice_count; i++) {
        can_be_marked |= item->choices[i].earns_points;
    }
    if (credit_limit(item->question) == 0 || question_is_in_points(item->question->traits.kind)) {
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
    if (tally->right.sum == 0) {
        return "nobody gave the key's answer";
    }
    return item->point_biserial * sqrt(students - 1) < CHANCE_CORRELATION
               ? "weaker students gave the key's answer more often than stronger ones"
               : NULL;
}

static void tally_row(struct analysis *analysis, struct tally *tallies, const struct row *row,
                      struct moments *rights, double *shares)
{
    const struct key_version *key = analysis->key;
    bool is_strong = row->score >= analysis->summary.median;
    double total = 0;
    double right = 0;
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *question = &key->questions[i];
        const char *marks = marks_of(row, i);
        struct credit credit = credit_for(question, marks);
        shares[i] = credit.outcome == OUTCOME_RIGHT;
        if (question_is_in_points(question->traits.kind)) {
            shares[i] = *marks == '\0'      ? NAN
                        : credit.points > 0 ? credit.points / credit_limit(question)
                                            : 0;
        } else {
            count_choice(&analysis->items[i], marks, is_strong);
        }
        total += credit.points;
        right += isnan(shares[i]) ? 0 : shares[i];
        tallies[i].points += credit.points > 0 ? credit.points : 0;
    }
    for (size_t i = 0; i < key->count; i++) {
        if (!isnan(shares[i])) {
            add_to(&tallies[i].right, shares[i]);
            add_to(&tallies[i].totals, total);
            tallies[i].products += shares[i] * total;
            tallies[i].strong += is_strong;
        }
    }
    add_to(rights, right);
}

static void finish_item(struct item *item, const struct tally *tally, struct arena *arena)
{
    double students = tally->right.count > 0 ? tally->right.count : NAN;
    double limit = credit_limit(item->question);
    double covariance =
        (tally->products - tally->right.sum / students * tally->totals.sum) / students;
    item->difficulty = limit > 0 ? tally->points / students / limit : NAN;
    item->point_biserial =
        covariance / sqrt(variance_of(&tally->right) * variance_of(&tally->totals));
    item->warning = warning_for(item, tally, arena);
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
        if (example != NULL && example->key_places[i] != NO_QUESTION &&
            item->question->traits.kind == QUESTION_CHOICE) {
            list_choices(item, &example->sheet->form->questions[example->key_places[i]], arena);
        }
    }
}

static struct analysis analyse(const struct grades *grades, const struct key_version *key,
                               struct tally *tallies, struct arena *arena)
{
    struct analysis analysis = {key, analysis_summarise(grades, has_key, key, arena), NULL};
    start_items(&analysis, grades, arena);
    double *shares = ARENA_NEW(arena, double, key->count);
    struct moments rights = {0};
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (is_analysed(row, key)) {
            tally_row(&analysis, tallies, row, &rights, shares);
        }
    }
    double questions = 0;
    double item_variances = 0;
    for (size_t i = 0; i < key->count; i++) {
        finish_item(&analysis.items[i], &tallies[i], arena);
        questions += !key->questions[i].dropped;
        item_variances += fmax(variance_of(&tallies[i].right), 0);
    }
    if (questions > 1 && rights.count > 0) {
        analysis.summary.kr20 =
            questions / (questions - 1) * (1 - item_variances / variance_of(&rights));
    }
    return analysis;
}

static void add_moments(struct moments *all, struct moments more)
{
    *all =
        (struct moments){all->count + more.count, all->sum + more.sum, all->squares + more.squares};
}

/* One question, in all the versions that have it. */
struct pool {
    struct item item;
    struct tally tally;
    const char *warning; /* the first version's that has any */
    bool has_other_options;
};

static void add_to_pool(struct pool *pool, const struct item *item, const struct tally *tally,
                        struct arena *arena)
{
    struct item *all = &pool->item;
    if (pool->tally.right.count == 0) {
        all->choices = ARENA_NEW(arena, struct choice, item->choice_count);
        all->choice_count = item->choice_count;
    }
    for (size_t i = 0; tally->right.count > 0 && i < all->choice_count; i++) {
        struct choice choice = i < item->choice_count ? item->choices[i] : all->choices[i];
        pool->has_other_options |=
            pool->tally.right.count > 0 && choice.earns_points != all->choices[i].earns_points;
        choice.count += all->choices[i].count;
        choice.strong_count += all->choices[i].strong_count;
        all->choices[i] = choice;
    }
    all->blank_count += item->blank_count;
    all->several_count += item->several_count;
    pool->tally.points += tally->points;
    pool->tally.products += tally->products;
    pool->tally.strong += tally->strong;
    add_moments(&pool->tally.right, tally->right);
    add_moments(&pool->tally.totals, tally->totals);
}

static bool is_mapped(const struct key_version *key)
{
    bool is = false;
    for (size_t i = 0; i < key->count; i++) {
        is |= key->questions[i].traits.same_as != NULL;
    }
    return is;
}

struct pools {
    struct directory by_id;
    struct pool **all;
    size_t count;
};

/* A question that isn't mapped is the primary version's own, or else no other's. */
static void pool_version(struct pools *pools, const struct analysis *analysis,
                         const struct tally *tallies, bool is_primary)
{
    struct arena *arena = pools->by_id.arena;
    const struct key_version *key = analysis->key;
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *own = &key->questions[i];
        const char *id = own->traits.same_as != NULL ? own->traits.same_as
                         : is_primary || question_is_in_points(own->traits.kind)
                             ? own->id
                             : arena_format(arena, "%s (%s)", own->id, key->name);
        if (directory_find(&pools->by_id, id) == NULL) {
            struct key_question *question = (void *)arena_copy(arena, own, sizeof *own);
            struct pool *pool = ARENA_NEW(arena, struct pool, 1);
            question->id = id;
            pool->item.question = question;
            directory_add(&pools->by_id, id, pool);
            pools->all = arena_extend(arena, pools->all, pools->count, sizeof(struct pool *));
            pools->all[pools->count++] = pool;
        }
        struct pool *pool = directory_find(&pools->by_id, id)->item;
        add_to_pool(pool, &analysis->items[i], &tallies[i], arena);
        if (pool->warning == NULL && analysis->items[i].warning != NULL) {
            pool->warning = arena_format(arena, "as %s of version %s: %s", own->id, key->name,
                                         analysis->items[i].warning);
        }
    }
}

static const struct analysis *pool_versions(const struct grades *grades,
                                            struct tally *const *tallies, struct arena *arena)
{
    size_t primary = SIZE_MAX;
    bool has_any = false;
    for (size_t i = grades->analysis_count; i-- > 0;) {
        has_any |= is_mapped(grades->analyses[i].key);
        primary = is_mapped(grades->analyses[i].key) ? primary : i;
    }
    if (!has_any || grades->analysis_count < 2) {
        return NULL;
    }
    struct pools pools = {.by_id.arena = arena};
    for (size_t step = 0; step < grades->analysis_count; step++) {
        size_t i = (step + (primary != SIZE_MAX ? primary : 0)) % grades->analysis_count;
        pool_version(&pools, &grades->analyses[i], tallies[i], i == primary);
    }
    directory_close(&pools.by_id);
    struct key_version *key = ARENA_NEW(arena, struct key_version, 1);
    struct analysis *pooled = ARENA_NEW(arena, struct analysis, 1);
    *key = (struct key_version){.name = "all", .count = pools.count};
    *pooled = (struct analysis){key, grades->summary, ARENA_NEW(arena, struct item, pools.count)};
    for (size_t i = 0; i < pools.count; i++) {
        struct pool *pool = pools.all[i];
        struct item *item = &pooled->items[i];
        *item = pool->item;
        item->choice_count = pool->has_other_options ? 0 : item->choice_count;
        finish_item(item, &pool->tally, arena);
        /* Where the versions have answers of their own, one of them alone may be wrong. */
        item->warning =
            item->warning == NULL && pool->has_other_options ? pool->warning : item->warning;
    }
    return pooled;
}

void analysis_add(struct grades *grades, const struct keyring *keyring, struct arena *arena)
{
    grades->summary = analysis_summarise(grades, has_key, NULL, arena);
    grades->analyses = ARENA_NEW(arena, struct analysis, keyring->count);
    grades->analysis_count = keyring->count;
    struct tally **tallies = ARENA_NEW(arena, struct tally *, keyring->count);
    double weighted = 0;
    double students = 0;
    for (size_t i = 0; i < keyring->count; i++) {
        tallies[i] = ARENA_NEW(arena, struct tally, keyring->versions[i]->count);
        grades->analyses[i] = analyse(grades, keyring->versions[i], tallies[i], arena);
        const struct summary *summary = &grades->analyses[i].summary;
        if (!isnan(summary->kr20)) {
            weighted += summary->kr20 * (double)summary->count;
            students += (double)summary->count;
        }
    }
    grades->summary.kr20 = students > 0 ? weighted / students : NAN;
    grades->pooled = pool_versions(grades, tallies, arena);
}
