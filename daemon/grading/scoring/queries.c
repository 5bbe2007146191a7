/* Signs that a key or a roster is wrong as a whole. docs/files.md has the thresholds. */
#include "grading/scoring/steps.h"

#include "lib/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    LISTED_ANSWERS = 8,
    MOST_VERSIONS = 100 /* as in a key; each is compared with each */
};

/* Of a score's share of the maximum. A few students may happen to vary less than any class does. */
static const double LEAST_DEVIATION = 0.12;

/* A version is far worse if it is lower by a share, and by so many standard errors. */
static const double CLEAR_GAP = 0.15;
static const double CLEAR_ERRORS = 4;

/* Less proof is needed where it does little better than guessing. */
static const double GUESSING_SHARE = 0.4;
static const double WIDE_GAP = 0.3;
static const double WIDE_ERRORS = 2.5;

struct group {
    const char *version;
    double count;
    double sum;
    double squares;
};

static void add(struct grades *grades, struct query query, struct arena *arena)
{
    bool is_confirmed = false;
    for (size_t i = 0; i < grades->exam->decision_count; i++) {
        const struct decision *each = &grades->exam->decisions[i];
        if (each->kind == DECIDE_CONFIRM && strcasecmp(each->value, query.name) == 0) {
            is_confirmed = !each->is_undoing;
        }
    }
    if (!is_confirmed) {
        grades->queries = arena_extend(arena, grades->queries, grades->query_count, sizeof query);
        grades->queries[grades->query_count++] = query;
    }
}

/* So that to confirm one thing confirms no other. */
static const char *name_by(const char *word, const char *details, struct arena *arena)
{
    return arena_format(arena, "%s-%04" PRIx64, word, text_hash(details, strlen(details)) >> 48);
}

static void ask_about_options(struct grades *grades, const struct keyring *keyring,
                              struct arena *arena)
{
    struct buffer list = {0};
    size_t count = 0;
    size_t listed_length = 0;
    for (size_t i = 0; i < keyring->count; i++) {
        const struct key_version *key = keyring->versions[i];
        for (size_t j = 0; j < key->count; j++) {
            const char *marks = fitting_find_misfit(&key->questions[j], j, grades);
            if (marks != NULL) {
                buffer_printf(&list, "%s%s for %s%s%s", count > 0 ? ", " : "", marks,
                              key->questions[j].id, *key->name ? " of version " : "", key->name);
                listed_length = ++count <= LISTED_ANSWERS ? list.length : listed_length;
            }
        }
    }
    if (count > 0) {
        add(grades,
            (struct query){name_by("options", list.data, arena),
                           "the key has an answer that no sheet offers",
                           arena_format(arena,
                                        "Nobody could give the key's %.*s%s. If that is a slip, or "
                                        "a letter of another alphabet, drop a corrected key.",
                                        (int)listed_length, list.data,
                                        count > LISTED_ANSWERS ? " and more" : "")},
            arena);
    }
    buffer_free(&list);
}

/* The marked versions that the key for all versions grades. */
static size_t list_groups(const struct grades *grades, struct group **groups, struct arena *arena)
{
    struct directory names = {.arena = arena};
    size_t count = 0;
    *groups = ARENA_NEW(arena, struct group, grades->row_count);
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (!row_counts(row) || row->key == NULL || row->key->name[0] != '\0' ||
            row->version[0] == '\0' || row->is_set_by_hand || row->max <= 0) {
            continue;
        }
        if (directory_find(&names, row->version) == NULL) {
            directory_add(&names, row->version, &(*groups)[count]);
            (*groups)[count++].version = row->version;
        }
        struct group *group = directory_find(&names, row->version)->item;
        double share = (row->score - row->adjustment) / row->max;
        group->count++;
        group->sum += share;
        group->squares += share * share;
    }
    directory_close(&names);
    return count;
}

static double mean_of(const struct group *group)
{
    return group->sum / group->count;
}

static bool is_far_worse(const struct group *low, const struct group *high)
{
    double spread =
        low->squares - low->sum * mean_of(low) + high->squares - high->sum * mean_of(high);
    double deviation = sqrt(fmax(spread, 0) / fmax(low->count + high->count - 2, 1));
    double gap = mean_of(high) - mean_of(low);
    double errors = gap / fmax(deviation, LEAST_DEVIATION) / sqrt(1 / low->count + 1 / high->count);
    return (gap >= CLEAR_GAP && errors >= CLEAR_ERRORS) ||
           (mean_of(low) <= GUESSING_SHARE && gap >= WIDE_GAP && errors >= WIDE_ERRORS);
}

static void ask_about_versions(struct grades *grades, struct arena *arena)
{
    struct group *groups = NULL;
    size_t count = list_groups(grades, &groups, arena);
    count = count < MOST_VERSIONS ? count : MOST_VERSIONS;
    for (size_t i = 0; i < count * count; i++) {
        const struct group *low = &groups[i / count];
        const struct group *high = &groups[i % count];
        if (is_far_worse(low, high)) {
            add(grades,
                (struct query){"versions", "versions score very differently under one key",
                               arena_format(arena,
                                            "Sheets of version %s average %.0f%%, and those of "
                                            "version %s %.0f%%. If their answers differ, drop a "
                                            "key for each, such as key-%s.csv.",
                                            high->version, 100 * mean_of(high), low->version,
                                            100 * mean_of(low), low->version)},
                arena);
            return;
        }
    }
}

/* Those that count, and that some sheet has if there are any; without those that `but` counts. */
static size_t count_questions(const struct grades *grades, const struct key_version *key,
                              const struct key_version *but)
{
    size_t count = 0;
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *question = &key->questions[i];
        const struct key_question *kept =
            but != NULL ? keyring_question(but, question->id, i) : NULL;
        bool is_asked = grades->form_count == 0;
        for (size_t j = 0; !is_asked && j < grades->form_count; j++) {
            is_asked = form_find(grades->forms[j], question->id, i) != NO_QUESTION;
        }
        count += is_asked && !question->dropped && (kept == NULL || kept->dropped);
    }
    return count;
}

/* Of the versions that this one has replaced, so that a second slip is no proof; or NULL. */
static const struct key_version *find_longest_before(const struct grades *grades,
                                                     const struct key *keys,
                                                     const struct key_version *now)
{
    const struct key_version *longest = NULL;
    size_t most = 0;
    for (const struct key *key = keys; now < key->versions || now >= key->versions + key->count;
         key++) {
        for (const struct key_version *old = key->versions; old < key->versions + key->count;
             old++) {
            bool is_replaced = !*old->name || !*now->name || strcasecmp(old->name, now->name) == 0;
            size_t count = is_replaced ? count_questions(grades, old, NULL) : 0;
            longest = count > most ? old : longest;
            most = count > most ? count : most;
        }
    }
    return longest;
}

static void ask_about_length(struct grades *grades, const struct key *keys, size_t key_count,
                             struct arena *arena)
{
    struct keyring in_force = keyring_of(keys, key_count, arena);
    for (size_t i = 0; key_count > 1 && i < in_force.count; i++) {
        const struct key_version *now = in_force.versions[i];
        const struct key_version *longest = find_longest_before(grades, keys, now);
        size_t most = longest != NULL ? count_questions(grades, longest, NULL) : 0;
        size_t lost = longest != NULL ? count_questions(grades, longest, now) : 0;
        if (2 * lost > most) {
            add(grades,
                (struct query){
                    arena_format(arena, "questions%s%s-%zu", *now->name ? "-" : "", now->name,
                                 most - lost),
                    "the new key drops most of the old one's questions",
                    arena_format(arena,
                                 "It leaves out %zu of the %zu questions that an earlier "
                                 "key had%s%s. A key replaces the old one whole, so if "
                                 "this was meant as a change, drop one with every question.",
                                 lost, most, *now->name ? " for version " : "", now->name)},
                arena);
        }
    }
}

void queries_add(struct grades *grades, const struct keyring *keyring, const struct key *keys,
                 size_t key_count, struct arena *arena)
{
    const char *doubt = grades->exam->roster_doubt;
    if (grades->exam->tests != NULL) {
        return;
    }
    ask_about_options(grades, keyring, arena);
    ask_about_versions(grades, arena);
    ask_about_length(grades, keys, key_count, arena);
    if (doubt != NULL) {
        add(grades, (struct query){"roster", "the roster can be read in two ways", doubt}, arena);
    }
}
