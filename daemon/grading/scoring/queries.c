/* Signs that a key, a roster or a layout is wrong as a whole. docs/files.md has the thresholds. */
#include "grading/scoring/steps.h"

#include "grading/model/contest.h"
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

static bool is_confirmed(const struct exam *exam, const char *name)
{
    bool is = false;
    for (const struct decision *each = exam->decisions;
         each < exam->decisions + exam->decision_count; each++) {
        is = each->kind == DECIDE_CONFIRM && strcasecmp(each->value, name) == 0 ? !each->is_undoing
                                                                                : is;
    }
    return is;
}

/* Returns whether it is still open. */
static bool add(struct grades *grades, struct query query, struct arena *arena)
{
    if (is_confirmed(grades->exam, query.name)) {
        return false;
    }
    grades->queries = arena_extend(arena, grades->queries, grades->query_count, sizeof query);
    grades->queries[grades->query_count++] = query;
    return true;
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
                                        count > LISTED_ANSWERS ? " and more" : ""),
                           NULL},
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
                                            100 * mean_of(low), low->version),
                               NULL},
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
                                 lost, most, *now->name ? " for version " : "", now->name),
                    NULL},
                arena);
        }
    }
}

/* Returns whether it is still open. `asked` has the names of the forms that were asked about. */
static bool ask_about_form(struct grades *grades, const struct sheet *sheet,
                           struct directory *asked)
{
    const struct form *form = sheet->form;
    struct arena *arena = asked->arena;
    struct buffer details = {0};
    for (size_t i = 0; i < form->count; i++) {
        buffer_printf(&details, "%s:%zu ", form->questions[i].id, form->questions[i].option_count);
    }
    const char *name = name_by("layout", buffer_text(&details), arena);
    buffer_free(&details);
    if (directory_find_exactly(asked, name) == NULL) {
        struct query query = {
            name, "the form's layout is unsure",
            arena_format(
                arena,
                "The print doesn't bear out the %zu question%s that were found on %s. Check that "
                "each has its own number in the picture, and that none is missing. If not, drop a "
                "scan of the blank form as layout.pdf, or a layout file.",
                form->count, text_plural(form->count), sheet->source),
            sheet};
        directory_add(asked, name, add(grades, query, arena) ? grades : NULL);
    }
    return directory_find_exactly(asked, name)->item != NULL;
}

static bool is_in_force(const struct key *key, const struct keyring *in_force)
{
    bool is = false;
    for (size_t i = 0; i < in_force->count; i++) {
        is |= in_force->versions[i] >= key->versions &&
              in_force->versions[i] < key->versions + key->count;
    }
    return is;
}

/* One about a sheet holds back only the sheets that were read likewise, so those come last. */
static void ask_about_forms(struct grades *grades, const struct key *keys, size_t key_count,
                            struct arena *arena)
{
    struct directory asked = {.arena = arena};
    struct keyring in_force = keyring_of(keys, key_count, arena);
    for (const struct key *key = keys; key < keys + key_count; key++) {
        if (key->unsure != NULL && is_in_force(key, &in_force)) {
            ask_about_form(grades, key->unsure, &asked);
        }
    }
    bool holds_all = grades->query_count > 0;
    for (struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row->marked != NULL && row->sheet->layout_doubt && !row->is_set_by_hand &&
            ask_about_form(grades, row->sheet, &asked)) {
            row->concerns |= CONCERN_LAYOUT;
        } else if (holds_all && row->has_score) {
            row->concerns |= CONCERN_QUERY;
        }
    }
    directory_close(&asked);
}

/* A slip in a problem's name would leave its deadline unheeded. */
static void ask_about_problems(struct grades *grades, struct arena *arena)
{
    const struct exam *exam = grades->exam;
    for (size_t i = 0; exam->contest->attempt_count > 0 && i < exam->settings.policy_count; i++) {
        const char *name = exam->settings.policies[i].problem;
        if (name != NULL && form_find(exam->tests, name, 0) == NO_QUESTION) {
            add(grades,
                (struct query){
                    name_by("problem", name, arena), "the settings name an unknown problem",
                    arena_format(arena,
                                 "exam.ini has [problem %s], but no problem of that name is set. "
                                 "Mend the name, "
                                 "set the problem, or confirm that this is as it should be.",
                                 name),
                    NULL},
                arena);
        }
    }
    size_t left = 0;
    for (size_t i = 0; i < exam->contest->attempt_count; i++) {
        left += exam->contest->attempts[i].problem == NO_QUESTION &&
                exam->contest->attempts[i].refusal == NULL;
    }
    grades_remark(
        grades,
        left == 0 ? NULL
                  : arena_format(
                        arena, "%zu attempt%s at a problem that is no longer set, and so left out.",
                        left, left == 1 ? " is" : "s are"),
        arena);
}

void queries_add(struct grades *grades, const struct keyring *keyring, const struct key *keys,
                 size_t key_count, struct arena *arena)
{
    const char *doubt = grades->exam->roster_doubt;
    if (grades->exam->contest != NULL) {
        ask_about_problems(grades, arena);
    } else if (grades->exam->tests != NULL) {
        return;
    } else {
        ask_about_options(grades, keyring, arena);
        ask_about_versions(grades, arena);
        ask_about_length(grades, keys, key_count, arena);
    }
    if (doubt != NULL) {
        add(grades, (struct query){"roster", "the roster can be read in two ways", doubt, NULL},
            arena);
    }
    ask_about_forms(grades, keys, key_count, arena);
}
