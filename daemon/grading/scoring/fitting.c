/* Holds a key's answers against the options that the sheets offer. */
#include "grading/scoring/steps.h"

#include "lib/keys/marks.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_OPTIONS = 10 /* that a letter or a digit can stand for */
};

/* What a whole key is written in. One digit among letters is a slip, and not another notation. */
struct notation {
    bool has_true;
    bool has_letters; /* other than T and F */
    bool has_digits;
    bool has_zero;
};

static bool is_true(const char *text)
{
    return strcasecmp(text, "T") == 0 || strcasecmp(text, "true") == 0;
}

static bool is_false(const char *text)
{
    return strcasecmp(text, "F") == 0 || strcasecmp(text, "false") == 0;
}

/* As the first form that offers these marks has it, or else the first that has it at all; or NULL.
 */
static const struct form_question *find_question(const struct grades *grades, const char *id,
                                                 size_t likely, const char *marks)
{
    const struct form_question *first = NULL;
    for (size_t i = 0; i < grades->form_count; i++) {
        size_t place = form_find(grades->forms[i], id, likely);
        const struct form_question *each =
            place != NO_QUESTION ? &grades->forms[i]->questions[place] : NULL;
        if (each != NULL && form_offers(each, marks)) {
            return each;
        }
        first = first != NULL ? first : each;
    }
    return first;
}

const char *fitting_find_misfit(const struct key_question *question, size_t place,
                                const struct grades *grades)
{
    for (size_t i = 0; i < question->answer_count; i++) {
        const char *marks = question->answers[i].marks;
        const struct form_question *boxes = find_question(grades, question->id, place, marks);
        bool is_written = question_is_in_points(question->traits.kind);
        if (question->answers[i].points > 0 && boxes != NULL && !is_written &&
            (boxes->kind == QUESTION_WRITTEN ||
             !form_offers(boxes, question->traits.kind == QUESTION_NUMBER ? "1" : marks))) {
            return marks;
        }
    }
    return NULL;
}

static bool is_plain_choice(const struct key_question *question)
{
    return question->traits.kind == QUESTION_CHOICE && question->traits.labels == NULL;
}

static struct notation notation_of(const struct key_version *key)
{
    struct notation notation = {0};
    for (const struct key_question *each = key->questions; each < key->questions + key->count;
         each++) {
        for (size_t i = 0; is_plain_choice(each) && i < each->answer_count; i++) {
            const char *marks = each->answers[i].marks;
            notation.has_true |= is_true(marks);
            notation.has_letters |=
                isalpha((unsigned char)*marks) && !is_true(marks) && !is_false(marks);
            notation.has_digits |= isdigit((unsigned char)*marks) != 0;
            notation.has_zero |= strchr(marks, '0') != NULL;
        }
    }
    return notation;
}

/* The label for true or false; or NULL where F may as well be the sixth option. */
static const char *fit_truth(const struct form_question *question, bool truth,
                             const struct notation *notation)
{
    size_t true_place = 0;
    size_t false_place = 1;
    for (size_t i = 0; i < question->option_count; i++) {
        if (is_true(question->labels[i]) || (is_false(question->labels[i]) && i < 2)) {
            true_place = is_true(question->labels[i]) ? i : 1 - i;
            false_place = true_place ^ 1;
        }
    }
    bool is_unclear = notation->has_letters && false_place == 1 && !is_false(question->labels[1]) &&
                      form_offers(question, "F") && question->option_count > 2;
    size_t place = truth ? true_place : false_place;
    return is_unclear || place >= question->option_count ? NULL : question->labels[place];
}

/* Each of the marks counts from `first`, and they must be in order. */
static const char *fit_places(const struct form_question *question, const char *marks, char first,
                              struct arena *arena)
{
    const char *labels = "";
    for (size_t least = 0; *marks != '\0'; marks++) {
        size_t place = (size_t)(toupper((unsigned char)*marks) - first);
        if (place < least || place >= question->option_count) {
            return NULL;
        }
        labels = arena_format(arena, "%s%s", labels, question->labels[place]);
        least = place + 1;
    }
    return labels;
}

/* What the marks stand for, or NULL. */
static const char *fit(const struct form_question *question, const char *marks,
                       const struct notation *notation, struct arena *arena)
{
    /* The boxes of a written number aren't options. */
    if (question->option_count < 2 || question->option_count > MOST_OPTIONS ||
        form_offers(question, "0")) {
        return NULL;
    }
    if (is_true(marks) ||
        (is_false(marks) && (notation->has_true || marks[1] != '\0' || !notation->has_letters))) {
        bool has_own_box = form_offers(question, marks) &&
                           (is_true(marks) || form_offers(question, "T") || !notation->has_true);
        return has_own_box ? NULL : fit_truth(question, is_true(marks), notation);
    }
    const char *label = question->labels[0];
    bool has_latin_labels = isalpha((unsigned char)label[0]) && label[1] == '\0' &&
                            (question->option_count > 2 || toupper((unsigned char)*label) == 'A');
    if (form_offers(question, marks)) {
        return NULL;
    }
    if (isdigit((unsigned char)*marks)) {
        bool is_clear =
            !notation->has_letters && !notation->has_zero && !isdigit((unsigned char)*label);
        return is_clear ? fit_places(question, marks, '1', arena) : NULL;
    }
    return has_latin_labels || notation->has_digits ? NULL
                                                    : fit_places(question, marks, 'A', arena);
}

/* The key's own labels stand for the options in their order, unless the form has them all. */
static const char *fit_labels(const struct form_question *question, const char *labels,
                              const char *marks, struct arena *arena)
{
    if (question->option_count > 0 && form_offers(question, labels)) {
        return NULL;
    }
    const char *fitted = "";
    for (size_t place = 0; *labels != '\0'; labels += marks_length(labels), place++) {
        if (memmem(marks, strlen(marks), labels, marks_length(labels)) != NULL) {
            fitted = place < question->option_count
                         ? arena_format(arena, "%s%s", fitted, question->labels[place])
                         : arena_format(arena, "%s%c", fitted, (char)('A' + place));
        }
    }
    return fitted;
}

/* A number that is written in several columns has each label more than once. */
static bool is_number(const struct form_question *question, const char *marks)
{
    size_t zeros = 0;
    for (size_t i = 0; i < question->option_count; i++) {
        zeros += strcmp(question->labels[i], "0") == 0;
    }
    return (zeros > 1 || question->kind == QUESTION_NUMBER) && key_number(marks, &(double){0});
}

static const struct key_version *fit_version(const struct key_version *key,
                                             const struct grades *grades, const char **example,
                                             struct arena *arena)
{
    struct notation notation = notation_of(key);
    struct key_version *fitted = (void *)arena_copy(arena, key, sizeof *key);
    struct key_question *questions =
        (void *)arena_copy(arena, key->questions, key->count * sizeof *questions);
    fitted->questions = questions;
    bool has_changed = false;
    for (struct key_question *each = questions; each < questions + key->count; each++) {
        struct key_answer *answers =
            (void *)arena_copy(arena, each->answers, each->answer_count * sizeof *answers);
        each->answers = answers;
        for (size_t i = 0; !each->is_literal && i < each->answer_count; i++) {
            const struct form_question *boxes =
                find_question(grades, each->id, (size_t)(each - questions), answers[i].marks);
            if (boxes == NULL || each->traits.kind != QUESTION_CHOICE) {
                continue;
            }
            if (is_number(boxes, answers[i].marks)) {
                each->traits.kind = QUESTION_NUMBER;
                has_changed = true;
                continue;
            }
            const char *marks =
                each->traits.labels != NULL
                    ? fit_labels(boxes, each->traits.labels, answers[i].marks, arena)
                    : fit(boxes, answers[i].marks, &notation, arena);
            if (marks != NULL && *example == NULL &&
                toupper((unsigned char)*marks) != *answers[i].marks) {
                *example = arena_format(
                    arena,
                    "The key's answers go by the places of the options, so its %s for %s is %s.",
                    answers[i].marks, each->id, marks);
            }
            answers[i].marks = marks != NULL ? marks : answers[i].marks;
            has_changed |= marks != NULL;
        }
    }
    return has_changed ? fitted : key;
}

const char *fitting_apply(struct keyring *keyring, const struct grades *grades, struct arena *arena)
{
    const char *example = NULL;
    for (size_t i = 0; i < keyring->count; i++) {
        keyring->versions[i] = fit_version(keyring->versions[i], grades, &example, arena);
    }
    return example;
}
