#include "grading/scoring/keyring.h"

#include <stdlib.h>
#include <string.h>

static int compare_versions(const void *one, const void *other)
{
    return strcmp((*(const struct key_version *const *)one)->name,
                  (*(const struct key_version *const *)other)->name);
}

static const struct key_version *named(const struct keyring *keyring, const char *name)
{
    for (size_t i = 0; i < keyring->count; i++) {
        if (strcasecmp(keyring->versions[i]->name, name) == 0) {
            return keyring->versions[i];
        }
    }
    return NULL;
}

struct keyring keyring_of(const struct key *keys, size_t count, struct arena *arena)
{
    struct keyring keyring = {ARENA_NEW(arena, const struct key_version *, 0), 0};
    /* From the newest, until one that covers every version. */
    bool is_complete = false;
    for (size_t i = count; i > 0 && !is_complete; i--) {
        for (size_t j = 0; j < keys[i - 1].count; j++) {
            const struct key_version *version = &keys[i - 1].versions[j];
            is_complete |= version->name[0] == '\0';
            if (named(&keyring, version->name) == NULL) {
                keyring.versions = arena_extend(arena, keyring.versions, keyring.count,
                                                sizeof(struct key_version *));
                keyring.versions[keyring.count++] = version;
            }
        }
    }
    qsort(keyring.versions, keyring.count, sizeof(struct key_version *), compare_versions);
    return keyring;
}

const struct key_version *keyring_find(const struct keyring *keyring, const char *version)
{
    bool is_only = keyring->count == 1 && version[0] == '\0';
    const struct key_version *key = named(keyring, is_only ? keyring->versions[0]->name : version);
    return key != NULL ? key : named(keyring, "");
}

bool keyring_has_versions(const struct keyring *keyring)
{
    return keyring->count > 0 && keyring->versions[keyring->count - 1]->name[0] != '\0';
}

const struct key_question *keyring_question(const struct key_version *key, const char *id,
                                            size_t place)
{
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *question = &key->questions[(place + i) % key->count];
        if (strcasecmp(question->id, id) == 0) {
            return question;
        }
    }
    return NULL;
}

static bool scores_alike(const struct key_question *one, const struct key_question *other)
{
    if (one->dropped || other->dropped) {
        return one->dropped == other->dropped;
    }
    const struct key_traits *a = &one->traits;
    const struct key_traits *b = &other->traits;
    bool alike = one->answer_count == other->answer_count && one->penalty == other->penalty &&
                 one->blank_points == other->blank_points && a->kind == b->kind &&
                 a->tolerance == b->tolerance && a->is_relative == b->is_relative &&
                 a->gives_partial == b->gives_partial && credit_limit(one) == credit_limit(other);
    for (size_t i = 0; alike && a->kind != QUESTION_WRITTEN && i < one->answer_count; i++) {
        alike = credit_for(other, one->answers[i].marks).points == one->answers[i].points;
    }
    return alike;
}

static void add_edit(struct grades *grades, struct key_edit edit, struct arena *arena)
{
    grades->edits = arena_extend(arena, grades->edits, grades->edit_count, sizeof edit);
    grades->edits[grades->edit_count++] = edit;
}

static void list_edits(const struct key_version *before, const struct key_version *after,
                       struct grades *grades, struct arena *arena)
{
    for (size_t i = 0; i < after->count; i++) {
        const struct key_question *old = keyring_question(before, after->questions[i].id, i);
        if (old == NULL || !scores_alike(old, &after->questions[i])) {
            add_edit(grades, (struct key_edit){after->name, old, &after->questions[i]}, arena);
        }
    }
    for (size_t i = 0; i < before->count; i++) {
        if (keyring_question(after, before->questions[i].id, i) == NULL) {
            add_edit(grades, (struct key_edit){after->name, &before->questions[i], NULL}, arena);
        }
    }
}

void keyring_compare(const struct keyring *before, const struct keyring *after,
                     struct grades *grades, struct arena *arena)
{
    for (size_t i = 0; i < after->count; i++) {
        const struct key_version *old = keyring_find(before, after->versions[i]->name);
        if (old != after->versions[i] && old != NULL) {
            list_edits(old, after->versions[i], grades, arena);
        }
    }
}

static bool is_same(struct keyring before, struct keyring after, struct arena *arena)
{
    struct grades changes = {0};
    keyring_compare(&before, &after, &changes, arena);
    bool same = changes.edit_count == 0 && before.count == after.count;
    for (size_t i = 0; same && i < after.count; i++) {
        same = compare_versions(&before.versions[i], &after.versions[i]) == 0;
    }
    return same;
}

size_t keyring_last_change(const struct key *keys, size_t count, struct arena *arena)
{
    size_t last = count > 0 ? count - 1 : 0;
    while (last > 0 &&
           is_same(keyring_of(keys, last, arena), keyring_of(keys, last + 1, arena), arena)) {
        last--;
    }
    return last;
}
