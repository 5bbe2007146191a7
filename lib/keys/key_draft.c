#include "lib/keys/key_draft.h"

#include "lib/memory.h"

#include <stdlib.h>
#include <string.h>

/* A question of one version. Lists of these are sorted by id until they become a key. */
struct entry {
    struct key_question question;
    const struct key_row *rows;
    size_t row_count;
};

struct entries {
    const char *version;
    struct entry *items;
    size_t count;
};

bool key_check_size(size_t length, struct error *error)
{
    return length <= KEY_SIZE_LIMIT ||
           error_set(error, "a key can have at most %d MiB", KEY_SIZE_LIMIT >> 20);
}

bool key_draft_add(struct key_draft *draft, struct key_row row, struct error *error)
{
    if (draft->count == KEY_ROW_LIMIT) {
        return cell_refuse(&row.answer, error, "is over the limit of %d answers", KEY_ROW_LIMIT);
    }
    if (draft->named_version[0] != '\0' && row.version[0] != '\0' &&
        strcmp(row.version, draft->named_version) != 0) {
        return cell_refuse(&row.answer, error,
                           "is for version %s, but the file's name says %s; correct one of them",
                           row.version, draft->named_version);
    }
    row.order = draft->count;
    draft->rows = memory_extend(draft->rows, draft->count, sizeof row);
    draft->rows[draft->count++] = row;
    return true;
}

bool key_draft_add_numbered(struct key_draft *draft, const char *version, size_t number,
                            struct cell answer, struct error *error)
{
    const char *id = arena_format(draft->arena, "q%zu", number);
    struct key_row row = {.version = version, .id = id, .answer = answer, .points = 1};
    return key_draft_add(draft, row, error);
}

/* Numbered questions go first, by number. */
static int compare_ids(const char *one, const char *other)
{
    size_t a = cell_question_number(one) - 1;
    size_t b = cell_question_number(other) - 1;
    return a != b ? (a > b) - (a < b) : strcasecmp(one, other);
}

static int compare_rows(const void *one, const void *other)
{
    const struct key_row *a = one;
    const struct key_row *b = other;
    int order = strcmp(a->version, b->version);
    order = order != 0 ? order : compare_ids(a->id, b->id);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

/* Questions with labels of their own stay as the file has them. */
static int compare_places(const void *one, const void *other)
{
    const struct key_row *a = ((const struct entry *)one)->rows;
    const struct key_row *b = ((const struct entry *)other)->rows;
    if (cell_question_number(a->id) > 0 || cell_question_number(b->id) > 0) {
        return compare_ids(a->id, b->id);
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* One past the place of the last of these rows that has an answer; or 0. */
static size_t end_of_answers(const struct key_row *rows, size_t count)
{
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        end = rows[i].answer.text[0] != '\0' && rows[i].order >= end ? rows[i].order + 1 : end;
    }
    return end;
}

/* The rows of one version. Empty ones at its end are the unused part of a longer form. */
static bool gather(const struct key_row *rows, size_t count, struct arena *arena,
                   struct entries *entries, struct error *error)
{
    *entries = (struct entries){rows->version, ARENA_NEW(arena, struct entry, count), 0};
    size_t last_answer = end_of_answers(rows, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_ids(rows[end].id, rows[first].id) == 0) {
            end++;
        }
        if (end_of_answers(rows + first, end - first) == 0) {
            if (rows[first].order < last_answer) {
                return cell_refuse(&rows[first].answer, error,
                                   "has no answer for %s; enter one, or - to drop the question",
                                   rows[first].id);
            }
            continue;
        }
        if (entries->count == KEY_QUESTION_LIMIT) {
            return error_set(error, "a key can have at most %d questions", KEY_QUESTION_LIMIT);
        }
        struct entry *entry = &entries->items[entries->count++];
        *entry = (struct entry){.rows = rows + first, .row_count = end - first};
        if (!key_question_of(entry->rows, entry->row_count, arena, &entry->question, error)) {
            return false;
        }
    }
    return true;
}

/* A version's own rows for a question replace the shared ones. */
static struct entries fold(const struct entries *own, const struct entries *shared,
                           struct arena *arena)
{
    struct entries whole = {own->version,
                            ARENA_NEW(arena, struct entry, own->count + shared->count), 0};
    size_t next = 0;
    for (size_t i = 0; i < own->count; i++) {
        for (; next < shared->count; next++) {
            int order = compare_ids(shared->items[next].question.id, own->items[i].question.id);
            if (order > 0) {
                break;
            }
            if (order < 0) {
                whole.items[whole.count++] = shared->items[next];
            }
        }
        whole.items[whole.count++] = own->items[i];
    }
    while (next < shared->count) {
        whole.items[whole.count++] = shared->items[next++];
    }
    return whole;
}

/* A gap is fine, and so are two rows for full points. Both, as in 1, 2, 2, 4, are a slip. */
static bool check_numbering(const struct entries *entries, struct error *error)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->items[i];
        size_t number = cell_question_number(entry->question.id);
        if (number == 0 || entry->row_count != 2 || entry->question.answer_count == 0 ||
            entry->rows[0].points != entry->rows[1].points) {
            continue;
        }
        size_t before = i > 0 ? cell_question_number(entry[-1].question.id) : 0;
        size_t after = i + 1 < entries->count ? cell_question_number(entry[1].question.id) : 0;
        if (after == number + 2 || before + 2 == number) {
            return cell_refuse(&entry->rows[1].answer, error,
                               "answers %s a second time, while q%zu has no answer; correct the "
                               "number, or write both answers in one cell, like B|D",
                               entry->question.id, after == number + 2 ? number + 1 : number - 1);
        }
    }
    return true;
}

static bool make_version(struct entries *entries, struct arena *arena, struct key_version *version,
                         struct error *error)
{
    if (!check_numbering(entries, error)) {
        return false;
    }
    qsort(entries->items, entries->count, sizeof *entries->items, compare_places);
    struct key_question *questions = ARENA_NEW(arena, struct key_question, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        questions[i] = entries->items[i].question;
    }
    *version = (struct key_version){entries->version, questions, entries->count};
    return true;
}

static bool make_versions(const struct key_draft *draft, struct entries *lists, size_t count,
                          struct key *key, struct error *error)
{
    struct key_version *versions = ARENA_NEW(draft->arena, struct key_version, count);
    size_t first_named = lists->version[0] == '\0';
    /* Shared rows are a key for other versions too, unless they are only a part of the exam. */
    bool keeps_unnamed = first_named > 0 && (count == 1 || draft->named_version[0] == '\0');
    for (size_t i = first_named; i < count; i++) {
        if (first_named > 0 && !draft->has_primary) {
            lists[i] = fold(&lists[i], lists, draft->arena);
            keeps_unnamed &= lists[i].count == lists->count;
        }
    }
    lists->version = first_named > 0 ? draft->named_version : lists->version;
    *key = (struct key){.versions = versions};
    for (size_t i = keeps_unnamed ? 0 : first_named; i < count; i++) {
        if (!make_version(&lists[i], draft->arena, &versions[key->count++], error)) {
            return false;
        }
    }
    return true;
}

bool key_draft_finish(struct key_draft *draft, struct key *key, struct error *error)
{
    struct key_row *rows = draft->rows;
    struct entries lists[KEY_VERSION_LIMIT];
    size_t count = 0;
    if (draft->count > 0) {
        qsort(rows, draft->count, sizeof *rows, compare_rows);
    }
    for (size_t first = 0, end = 0; first < draft->count; first = end) {
        while (end < draft->count && strcmp(rows[end].version, rows[first].version) == 0) {
            end++;
        }
        if (count == KEY_VERSION_LIMIT) {
            return error_set(error, "a key can have at most %d versions", KEY_VERSION_LIMIT);
        }
        if (!gather(rows + first, end - first, draft->arena, &lists[count], error)) {
            return false;
        }
        count += lists[count].count > 0;
    }
    if (count == 0) {
        return error_set(error, "the key has no answers; write a row for each question, like 1,A");
    }
    return make_versions(draft, lists, count, key, error);
}
