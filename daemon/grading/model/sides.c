/* Finds out that other people's forms are the sides of one, since their numbers run on. */
#include "grading/model/binding.h"

#include "lib/keys/cells.h"

#include <stdlib.h>

enum {
    MOST_FORMS = 64 /* that are looked at; a pile of more is no one form's */
};

struct candidate {
    const struct form *form;
    size_t count; /* of its sheets */
    size_t first; /* the least and the greatest of its questions' numbers */
    size_t last;
};

static struct candidate candidate_of(const struct form *form)
{
    struct candidate candidate = {form, 0, SIZE_MAX, 0};
    for (size_t i = 0; i < form->count; i++) {
        size_t number = cell_question_number(form->questions[i].id);
        candidate.first = number < candidate.first ? number : candidate.first;
        candidate.last = number > candidate.last ? number : candidate.last;
    }
    return candidate;
}

static size_t find_candidate(const struct candidate *all, size_t count, const struct form *form)
{
    size_t place = 0;
    while (place < count && all[place].form != form) {
        place++;
    }
    return place;
}

static bool overlaps(const struct candidate *one, const struct candidate *other)
{
    return one->first <= other->last && other->first <= one->last;
}

/* Whether a version of some key asks nothing but its questions. */
static bool is_an_exam(const struct exam *exam, const struct candidate *candidate)
{
    for (const struct key *key = exam->keys; key < exam->keys + exam->key_count; key++) {
        for (const struct key_version *each = key->versions; each < key->versions + key->count;
             each++) {
            if (cell_question_number(each->questions->id) >= candidate->first &&
                cell_question_number(each->questions[each->count - 1].id) <= candidate->last) {
                return true;
            }
        }
    }
    return false;
}

static int compare_counts(const void *one, const void *other)
{
    const struct candidate *a = one;
    const struct candidate *b = other;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : (a->first > b->first) - (a->first < b->first);
}

/* The commonest forms that share no number. One stray from another exam makes no side. */
static size_t choose_sides(const struct exam *exam, const struct candidate *all, size_t count,
                           struct candidate *sides)
{
    size_t side_count = 0;
    for (const struct candidate *each = all; each < all + count; each++) {
        bool is_side = each->first > 0 && each->first <= each->last &&
                       2 * each->count >= all->count &&
                       (each->first == 1 || !is_an_exam(exam, each));
        for (size_t i = 0; i < side_count; i++) {
            is_side &= !overlaps(each, &sides[i]);
        }
        sides[side_count] = *each;
        side_count += is_side;
    }
    return side_count;
}

static struct side side_of(const struct candidate *own, const struct candidate *sides, size_t count)
{
    struct side side = {NULL, 1, count};
    size_t overlapping = 0;
    for (size_t i = 0; i < count; i++) {
        side.number += sides[i].last < own->first;
        overlapping += overlaps(own, &sides[i]);
    }
    return count > 1 && overlapping == 1 ? side : (struct side){0};
}

static bool may_be_side(const struct sheet *sheet)
{
    return sheet->rejection == NULL && sheet->side.count == 0 && sheet->title[0] == '\0';
}

const struct side *sides_of(const struct exam *exam, struct arena *arena)
{
    struct candidate all[MOST_FORMS];
    struct candidate chosen[MOST_FORMS];
    size_t count = 0;
    bool has_any = false;
    for (const struct sheet *sheet = exam->sheets; sheet < exam->sheets + exam->sheet_count;
         sheet++) {
        size_t place = may_be_side(sheet) ? find_candidate(all, count, sheet->form) : MOST_FORMS;
        if (place == count && count < MOST_FORMS) {
            all[count++] = candidate_of(sheet->form);
        }
        if (place < count) {
            all[place].count++;
        }
        has_any |= sheet->side.count > 0;
    }
    qsort(all, count, sizeof *all, compare_counts);
    size_t side_count = choose_sides(exam, all, count, chosen);
    if (!has_any && side_count < 2) {
        return NULL;
    }
    struct side *sides = ARENA_NEW(arena, struct side, exam->sheet_count);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        const struct sheet *sheet = &exam->sheets[i];
        size_t place = may_be_side(sheet) ? find_candidate(all, count, sheet->form) : count;
        sides[i] = place < count ? side_of(&all[place], chosen, side_count) : sheet->side;
    }
    return sides;
}
