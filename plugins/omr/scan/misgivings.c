#include "scan/misgivings.h"

#include "lib/text.h"
#include "marks/answers.h"

#include <graderd/output.h>

#include <string.h>

#define FIELD_LAYOUT "layout"

enum {
    SHORTEST_RIVAL = 5, /* digits; a version or a class has fewer */
    MANY_DOUBTS = 20,
    FEW_QUESTIONS = 4, /* a page of a paper with no more may well be left empty */
    FEW_PAIRS = 5
};

static struct answer *find_field(const struct reading *reading, const char *name)
{
    struct answer *found = NULL;
    for (size_t i = 0; i < reading->field_count; i++) {
        found = strcmp(reading->fields[i].name, name) == 0 ? &reading->fields[i] : found;
    }
    return found;
}

/* Makes the field if the form has none. */
static void doubt_field(struct reading *reading, const char *name, struct arena *arena)
{
    if (find_field(reading, name) == NULL) {
        answers_set_field(reading, name, "", arena);
    }
    find_field(reading, name)->doubt = true;
}

/* Another grid that was taken for a number has one in it that might be the student's. */
static bool has_rival(const struct reading *reading, const struct answer *student)
{
    bool has = false;
    for (const struct answer *each = reading->fields; each < reading->fields + reading->field_count;
         each++) {
        size_t length = strspn(each->value, "0123456789");
        has |= text_starts_with(each->name, FIELD_SPARE) && !each->doubt && length > 0 &&
               (length >= SHORTEST_RIVAL || length >= strlen(student->value));
    }
    return has;
}

static bool has_no_answers(const struct reading *reading)
{
    bool is_answered = false;
    for (size_t i = 0; i < reading->question_count; i++) {
        is_answered |= reading->questions[i].value[0] != '\0' || reading->questions[i].doubt;
    }
    return reading->question_count > 0 && !is_answered;
}

/* Where most marks cover two neighbours, what were taken for boxes are halves of them. */
static bool has_halved_boxes(const struct reading *reading)
{
    size_t answered = 0;
    size_t pairs = 0;
    for (size_t i = 0; i < reading->question_count; i++) {
        const char *value = reading->questions[i].value;
        answered += value[0] != '\0';
        pairs +=
            strlen(value) == 2 && value[1] == value[0] + 1 && reading->questions[i].box_count > 3;
    }
    return pairs > FEW_PAIRS && 2 * pairs > answered;
}

/* Then the boxes aren't where they were taken to be. */
static bool is_mostly_in_doubt(const struct reading *reading)
{
    size_t doubted = 0;
    for (size_t i = 0; i < reading->question_count; i++) {
        doubted += reading->questions[i].doubt;
    }
    return doubted > MANY_DOUBTS && 4 * doubted > 3 * reading->question_count;
}

/* One that is filled from end to end may lie on shading. */
static void doubt_full_rows(struct reading *reading)
{
    for (size_t i = 0; i < reading->question_count; i++) {
        struct answer *answer = &reading->questions[i];
        answer->doubt |= answer->box_count > 2 && strlen(answer->value) >= answer->box_count;
    }
}

static void warn(const struct graderd_host *host, size_t page, const char *text)
{
    graderd_diagnose(host, GRADERD_WARNING, (struct graderd_place){0}, "page %zu: %s", page, text);
}

static void check_number(const struct graderd_host *host, size_t page, struct reading *reading,
                         struct arena *arena)
{
    const struct answer *student = find_field(reading, FIELD_STUDENT);
    bool has_number = student != NULL && student->value[0] != '\0';
    if (has_no_answers(reading) &&
        (reading->folio == NULL || reading->question_count > FEW_QUESTIONS)) {
        reading->questions[0].doubt = true;
        warn(host, page,
             has_number ? "it has a number but no answers, so its first question is in doubt"
                        : "it has no answers, so its first question is in doubt");
    }
    if (has_number && has_rival(reading, student)) {
        /* The roster may yet bear this one out, so it is offered as a spare too. */
        answers_set_field(reading, FIELD_SPARE, student->value, arena);
        find_field(reading, FIELD_SPARE)->doubt = student->doubt;
        doubt_field(reading, FIELD_STUDENT, arena);
    }
}

void misgivings_add(const struct graderd_host *host, size_t page, const struct location *location,
                    struct reading *reading, struct arena *arena)
{
    check_number(host, page, reading, arena);
    for (size_t i = 0; reading->folio != NULL && i < reading->question_count; i++) {
        struct answer *answer = &reading->questions[i];
        answer->doubt |= answer->group_count > 1 && *answer->value != '\0' &&
                         !key_number(answer->value, &(double){0});
    }
    if (location->has_unread_code) {
        /* It may be one of our own sheets, whose code has the number. */
        doubt_field(reading, FIELD_STUDENT, arena);
        warn(host, page, "its QR code is unreadable, so its layout was guessed");
    }
    bool is_guess = location->is_guessed || location->placement.layout->warrant != WARRANT_PERSON;
    if (is_guess) {
        doubt_full_rows(reading);
    }
    reading->is_unproven = location->is_unproven ||
                           (is_guess && (has_halved_boxes(reading) || is_mostly_in_doubt(reading)));
    if (reading->is_unproven) {
        doubt_field(reading, FIELD_LAYOUT, arena);
        warn(host, page,
             arena_format(arena,
                          "the layout %s: %zu questions, which the print doesn't bear out. Check "
                          "them against the form.",
                          location->is_guessed ? "was guessed" : "is unsure",
                          reading->question_count));
    }
    reading->is_all_in_doubt = location->is_irregular || location->either_way_up;
    for (size_t i = 0; reading->is_all_in_doubt && i < reading->question_count; i++) {
        reading->questions[i].doubt = true;
    }
    if (reading->is_all_in_doubt) {
        warn(host, page,
             location->is_irregular
                 ? "the boxes that were found are irregular, so every question is in doubt"
                 : "little shows which way up this form is, so every question is in doubt");
    }
}
