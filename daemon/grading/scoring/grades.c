#include "grading/scoring/grades.h"

#include "grading/model/binding.h"
#include "grading/model/contest.h"
#include "grading/model/joining.h"
#include "grading/scoring/steps.h"

#include <math.h>

/* Guessing under the wrong key gives a third at most, so chance doesn't reach these shares. */
static const double BETTER_SHARE = 0.5;
static const double BETTER_BY_SHARE = 0.3;
static const size_t BETTER_BY_QUESTIONS = 3;

static const unsigned SETTLED_BY_A_SCORE =
    CONCERN_UNREADABLE | CONCERN_MARKS | CONCERN_VERSION_DOUBT | CONCERN_NO_VERSION |
    CONCERN_NO_KEY | CONCERN_OTHER_VERSION | CONCERN_LACKS_QUESTIONS | CONCERN_PAGES |
    CONCERN_VOID_MARK | CONCERN_UNMARKED | CONCERN_PROGRAM;

/* A missing page may explain these, so it is asked about first. */
static const unsigned AFTER_THE_PAGES =
    CONCERN_NO_STUDENT | CONCERN_NO_VERSION | CONCERN_LACKS_QUESTIONS;

/* One form's questions, lined up with one key's. */
struct alignment {
    const struct form *form;
    const struct key_version *key;
    size_t *places;
    bool *counts; /* per question of the form */
    bool is_whole;
};

struct scorer {
    struct arena *arena;
    struct keyring keyring;
    struct keyring earlier; /* without the last key */
    struct alignment *alignments;
    size_t alignment_count;
    struct directory forms; /* for marking_apply */
};

struct total {
    bool is_known;
    double points;
    size_t right;
    size_t asked; /* these two leave out the written questions */
};

static struct alignment align(struct scorer *scorer, const struct form *form,
                              const struct key_version *key)
{
    for (size_t i = 0; i < scorer->alignment_count; i++) {
        if (scorer->alignments[i].form == form && scorer->alignments[i].key == key) {
            return scorer->alignments[i];
        }
    }
    struct alignment alignment = {form, key, ARENA_NEW(scorer->arena, size_t, key->count),
                                  ARENA_NEW(scorer->arena, bool, form->count), true};
    for (size_t i = 0; i < key->count; i++) {
        size_t place = alignment.places[i] = form_find(form, key->questions[i].id, i);
        if (place != NO_QUESTION) {
            alignment.counts[place] = !key->questions[i].dropped;
        }
        alignment.is_whole &= place != NO_QUESTION || key->questions[i].dropped ||
                              key->questions[i].traits.kind == QUESTION_WRITTEN;
    }
    scorer->alignments =
        arena_extend(scorer->arena, scorer->alignments, scorer->alignment_count, sizeof alignment);
    return scorer->alignments[scorer->alignment_count++] = alignment;
}

static struct total total_under(struct scorer *scorer, const struct row *row,
                                const struct key_version *key)
{
    if (key == NULL || row->marked == NULL) {
        return (struct total){0};
    }
    struct alignment alignment = align(scorer, row->sheet->form, key);
    struct total total = {.is_known = alignment.is_whole};
    for (size_t i = 0; total.is_known && i < key->count; i++) {
        bool is_read = key->questions[i].traits.kind != QUESTION_WRITTEN;
        total.asked += is_read;
        if (alignment.places[i] != NO_QUESTION) {
            struct credit credit = credit_for(&key->questions[i], row->marked[alignment.places[i]]);
            total.points += credit.points;
            total.right += is_read && credit.outcome == OUTCOME_RIGHT;
        }
    }
    return total;
}

static void look_for_better_version(struct scorer *scorer, struct row *row, struct total own)
{
    double best = own.is_known ? (double)own.right / (double)own.asked + BETTER_BY_SHARE : 0;
    for (size_t i = 0; i < scorer->keyring.count; i++) {
        const struct key_version *key = scorer->keyring.versions[i];
        if (key != row->key && key->name[0] != '\0') {
            struct total other = total_under(scorer, row, key);
            double share = (double)other.right / (double)other.asked;
            if (share >= best && share >= BETTER_SHARE &&
                other.right >= own.right + BETTER_BY_QUESTIONS) {
                row->better_version = key->name;
                best = share;
            }
        }
    }
    row->concerns |= own.is_known && row->better_version != NULL ? CONCERN_OTHER_VERSION : 0;
}

static void check_version(struct scorer *scorer, struct row *row, struct total total)
{
    if (!keyring_has_versions(&scorer->keyring)) {
        return;
    }
    if (row->version[0] == '\0') {
        row->concerns |= CONCERN_NO_VERSION;
    } else if (row->key == NULL) {
        row->concerns |= CONCERN_NO_KEY;
    }
    if (!row->has_settled_version) {
        row->concerns |= row->sheet->version_doubt ? CONCERN_VERSION_DOUBT : 0;
        look_for_better_version(scorer, row, total);
    }
}

/* A doubt about a question that doesn't count needs nobody's time. */
static void keep_doubts_that_count(struct scorer *scorer, struct row *row)
{
    const struct form *form = row->sheet->form;
    const bool *counts = row->key != NULL ? align(scorer, form, row->key).counts : NULL;
    for (size_t i = 0; i < form->count; i++) {
        row->doubts[i] &= counts == NULL || counts[i];
        row->concerns |= row->doubts[i] ? CONCERN_MARKS : 0;
    }
}

static void apply_ruling(struct row *row, struct total now, struct total earlier)
{
    const struct decision *score = row->ruling.score;
    const struct decision *adjustment = row->ruling.adjustment;
    row->is_set_by_hand = score != NULL && !score->is_undoing;
    if (row->is_set_by_hand) {
        now = earlier = (struct total){.is_known = true, .points = score->points};
        row->concerns &= ~SETTLED_BY_A_SCORE;
    }
    /* A score that was given outright takes in the adjustments before it. */
    if (adjustment != NULL && !adjustment->is_undoing &&
        (!row->is_set_by_hand || adjustment > score)) {
        row->adjustment = adjustment->points;
    }
    row->has_score = now.is_known;
    row->score = now.is_known ? credit_tidy(now.points + row->adjustment) : 0;
    row->had_score = earlier.is_known;
    row->earlier_score = earlier.is_known ? credit_tidy(earlier.points + row->adjustment) : 0;
}

static void score_row(struct scorer *scorer, const struct exam *exam, struct row *row)
{
    const struct key_version *key = keyring_find(&scorer->keyring, row->version);
    if (key != NULL) {
        marking_apply(exam, row, key, &scorer->forms);
    }
    struct total total = total_under(scorer, row, key);
    if (row->marked != NULL) {
        row->key = key;
        row->key_places = key != NULL ? align(scorer, row->sheet->form, key).places : NULL;
        row->concerns |= key != NULL && !total.is_known ? CONCERN_LACKS_QUESTIONS : 0;
        check_version(scorer, row, total);
        keep_doubts_that_count(scorer, row);
    }
    const struct key_version *earlier = keyring_find(&scorer->earlier, row->version);
    apply_ruling(row, total, earlier == key ? total : total_under(scorer, row, earlier));
    row->concerns &= (row->concerns & CONCERN_PAGES) != 0 ? ~AFTER_THE_PAGES : ~0U;
    if (key == NULL && row->is_set_by_hand && scorer->keyring.count > 0) {
        key = scorer->keyring.versions[0];
    }
    row->max = credit_tidy(credit_max(key));
}

void grades_remark(struct grades *grades, const char *remark, struct arena *arena)
{
    if (remark != NULL) {
        grades->remarks = arena_extend(arena, grades->remarks, grades->remark_count, sizeof remark);
        grades->remarks[grades->remark_count++] = remark;
    }
}

struct grades grades_of(const struct exam *exam, struct arena *arena)
{
    struct grades grades = {.exam = exam->contest != NULL ? contest_join(exam, arena)
                                    : exam->tests != NULL ? joining_by_student(exam, arena)
                                                          : binding_of(exam, arena)};
    roll_call(&grades, arena);
    size_t key_count = 0;
    const struct key *keys = key_sheets_take(&grades, &key_count, arena);
    size_t earlier_count = keyring_last_change(keys, key_count, arena);
    /* Key sheets come in no order, so there is no last one to tell the changes of. */
    grades.last_key = key_count > 0 ? &keys[earlier_count] : NULL;
    grades.is_first_key = earlier_count == 0 || exam->key_count == 0;
    struct scorer scorer = {.arena = arena,
                            .forms.arena = arena,
                            .keyring = keyring_of(keys, key_count, arena),
                            .earlier = keyring_of(keys, earlier_count, arena)};
    fitting_apply(&scorer.earlier, &grades, arena);
    arranging_apply(&scorer.earlier, &grades, arena);
    grades_remark(&grades, fitting_apply(&scorer.keyring, &grades, arena), arena);
    grades_remark(&grades, arranging_apply(&scorer.keyring, &grades, arena), arena);
    for (size_t i = 0; i < grades.row_count; i++) {
        score_row(&scorer, grades.exam, &grades.rows[i]);
    }
    directory_close(&scorer.forms);
    queries_add(&grades, &scorer.keyring, keys, key_count, arena);
    for (struct row *row = grades.rows; row < grades.rows + grades.row_count; row++) {
        row->review = review_of(&grades, row, arena);
    }
    columns_choose(&grades, &scorer.keyring, arena);
    keyring_compare(&scorer.earlier, &scorer.keyring, &grades, arena);
    analysis_add(&grades, &scorer.keyring, arena);
    breakdown_add(&grades, arena);
    return grades;
}
