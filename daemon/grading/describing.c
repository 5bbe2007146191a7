#include "grading/describing.h"

#include "grading/import/policy.h"
#include "grading/scoring/grades.h"
#include "lib/text.h"
#include <math.h>

enum {
    NAMES_SHOWN = 5
};

/* "20 questions, 25 points". */
static const char *describe_version(const struct key_version *version, struct arena *arena)
{
    double points = credit_max(version);
    size_t dropped = 0;
    size_t kinds[COUNT_OF(QUESTION_KINDS)] = {0};
    for (size_t i = 0; i < version->count; i++) {
        dropped += version->questions[i].dropped;
        kinds[version->questions[i].traits.kind]++;
    }
    const char *notes = dropped > 0 ? arena_format(arena, ", %zu dropped", dropped) : "";
    for (size_t i = QUESTION_NUMBER; i < COUNT_OF(kinds); i++) {
        notes = kinds[i] > 0
                    ? arena_format(arena, "%s, %zu %s%s", notes, kinds[i], QUESTION_KINDS[i],
                                   i == QUESTION_NUMBER ? text_plural(kinds[i]) : "")
                    : notes;
    }
    return arena_format(arena, "%zu question%s%s, %.10g point%s", version->count,
                        text_plural(version->count),
                        *notes != '\0' ? arena_format(arena, " (%s)", notes + 2) : "", points,
                        points == 1 ? "" : "s");
}

void describe_key(const struct key *key, struct arena *arena, struct buffer *text)
{
    for (size_t first = 0, end = 0; first < key->count; first = end) {
        const struct key_version *version = &key->versions[first];
        const char *size = describe_version(version, arena);
        for (end = first + 1; end < key->count && version->name[0] != '\0' &&
                              key->versions[end].name[0] != '\0' &&
                              text_equal(size, describe_version(&key->versions[end], arena));) {
            end++;
        }
        buffer_printf(text, "key: %s", size);
        if (version->name[0] != '\0') {
            buffer_printf(text, ", version%s %s", text_plural(end - first), version->name);
        } else if (key->count > 1) {
            buffer_append_text(text, ", any other version");
        }
        for (size_t i = first + 1; i < end; i++) {
            buffer_printf(text, "%s%s", i + 1 < end ? ", " : " and ", key->versions[i].name);
        }
        buffer_append_text(text, "\n");
    }
}

static void describe_left_out(const struct roster *roster, struct arena *arena, struct buffer *text)
{
    size_t count = 0;
    for (const struct person *each = roster->people; each < roster->people + roster->person_count;
         each++) {
        if (*roster_number_of(roster, each, arena) == '\0' && ++count <= NAMES_SHOWN) {
            buffer_append_text(text, count == 1 ? "Left out, for having no number: " : "; ");
            text_append_printable(text, *each->name != '\0' ? each->name : "a row with no name");
        }
    }
    if (count > NAMES_SHOWN) {
        buffer_printf(text, "; and %zu more", count - NAMES_SHOWN);
    }
    buffer_append_text(text, count > 0 ? ".\n" : "");
}

void describe_roster(const struct roster *roster, struct roster_evidence evidence,
                     struct arena *arena, struct buffer *text)
{
    buffer_printf(text, "roster: %zu student%s\n", roster->count, text_plural(roster->count));
    buffer_append_text(text, "The numbers are taken from ");
    table_name_column(&roster->table, roster->header_row, roster->number_column, text);
    if (evidence.matches > 0) {
        buffer_printf(text, ", which matches %zu of the %zu that have come in", evidence.matches,
                      evidence.numbers);
    } else if (evidence.numbers > 0) {
        buffer_printf(text, ", though no column matches the %zu that %s come in", evidence.numbers,
                      evidence.numbers == 1 ? "has" : "have");
    }
    buffer_append_text(text, ". If another column comes to match the students' work better, that "
                             "one is taken.\n");
    describe_left_out(roster, arena, text);
}

void describe_settings(const struct settings *settings, struct buffer *text)
{
    static const char *const HAND_BACK[] = {
        [HAND_BACK_NONE] = "no pages are handed back",
        [HAND_BACK_MARKS] = "students get a page with their marks",
        [HAND_BACK_FULL] = "students get a page with their marks and the right answers",
    };
    buffer_printf(text, "settings: %s", HAND_BACK[settings->hand_back]);
    if (settings->title != NULL) {
        buffer_printf(text, "; the title is \"%s\"", settings->title);
    }
    buffer_append_text(text, settings->allows_cancelling
                                 ? "; students may cancel a cross by blacking it out"
                                 : "");
    if (settings->pages > 1) {
        buffer_printf(text, "; each student has %zu pages", settings->pages);
    }
    if (settings->counts_as != NULL) {
        buffer_printf(text, "; in its course it makes up for %s", settings->counts_as);
    }
    buffer_append_text(text, "\n");
}

void describe_rubric(struct rubric rubric, struct buffer *text)
{
    buffer_printf(text, "rubric: %zu item%s\n", rubric.count, text_plural(rubric.count));
    for (size_t i = 0; i < rubric.count; i++) {
        const char *question = rubric.items[i].question;
        if (i == 0 || !text_equal(question, rubric.items[i - 1].question)) {
            buffer_printf(text, "The items of %s count %s.\n", question,
                          rubric_deducts(rubric, question) ? "down from its full points"
                                                           : "up from 0");
        }
    }
}

void describe_course(const struct course *course, struct buffer *text)
{
    double weight = 0;
    for (size_t i = 0; i < course->group_count; i++) {
        weight += course->groups[i].weight;
    }
    buffer_printf(text, "course: %zu group%s, %zu grade%s\n", course->group_count,
                  text_plural(course->group_count), course->grade_count,
                  text_plural(course->grade_count));
    for (const struct exam_group *each = course->groups;
         each < course->groups + course->group_count; each++) {
        buffer_printf(text, "%s: %s, %.4g%% of the total", each->name, each->patterns,
                      100 * each->weight / weight);
        if (each->drop_count > 0) {
            buffer_printf(text, ", without the lowest %zu", each->drop_count);
        }
        buffer_append_text(text, "\n");
    }
}

void describe_encoding(struct bytes bytes, struct arena *arena, struct buffer *text)
{
    struct plaintext plain;
    struct error unused;
    if (bytes.data != NULL && plaintext_decode(bytes.data, bytes.length, arena, &plain, &unused) &&
        plain.guessed_encoding[0] != '\0') {
        buffer_printf(text, "It was read as %s. If accents look wrong, save it as UTF-8.\n",
                      plain.guessed_encoding);
    }
}

static void describe_policy(const struct settings *settings, const char *problem,
                            struct buffer *text)
{
    struct policy policy = policy_of(settings, problem, NAN);
    policy_describe(&policy, text);
    buffer_printf(text, isnan(policy.points) ? "\n" : "; %g points\n", policy.points);
}

void describe_policies(const struct settings *settings, struct buffer *text)
{
    buffer_append_text(text, "settings: ");
    describe_policy(settings, "", text);
    for (size_t i = 0; i < settings->policy_count; i++) {
        if (settings->policies[i].problem != NULL) {
            buffer_printf(text, "problem %s: ", settings->policies[i].problem);
            describe_policy(settings, settings->policies[i].problem, text);
        }
    }
}
