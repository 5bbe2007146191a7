#include "grading/model/decisions.h"

#include "lib/tables/student_number.h"

#include "lib/text.h"
#include <ctype.h>
#include <string.h>

static bool has_marks(const struct form_question *question, const char *marks)
{
    if (question->option_count > 0 && (unsigned char)question->labels[0][0] > '~') {
        return form_offers(question, marks);
    }
    for (; *marks != '\0'; marks++) {
        bool found = false;
        for (size_t i = 0; i < question->option_count; i++) {
            const char *label = question->labels[i];
            found |= strlen(label) != 1 ||
                     toupper((unsigned char)*label) == toupper((unsigned char)*marks);
        }
        if (!found && question->option_count > 0) {
            return false;
        }
    }
    return true;
}

static bool decide_question(struct submission *submission, const struct decision *decision,
                            struct arena *arena, struct error *error)
{
    const struct sheet *sheet = submission->scans[0];
    if (sheet->rejection != NULL) {
        return error_set(
            error,
            "%s couldn't be read, so it has no questions; give its student and score instead",
            sheet->source);
    }
    size_t place = form_find(sheet->form, decision->question, 0);
    if (place == NO_QUESTION) {
        return error_set(error, "%s has no question %s", sheet->source, decision->question);
    }
    if (sheet->form->questions[place].kind == QUESTION_WRITTEN) {
        return error_set(error, "%s is written, so it can be marked once the key says so too",
                         decision->question);
    }
    if (!decision->is_undoing && !has_marks(&sheet->form->questions[place], decision->value)) {
        return error_set(error, "\"%s\" isn't among the options of %s", decision->value,
                         decision->question);
    }
    if (submission->marks == NULL) {
        submission->marks = ARENA_NEW(arena, const char *, sheet->form->count);
    }
    submission->marks[place] = decision->is_undoing ? NULL : decision->value;
    return true;
}

static bool repeats_number(const struct submission *submission, const char *number)
{
    return student_number_compare_loosely(number, submission->read_student) == 0 ||
           student_number_compare_loosely(number, submission_student(submission)) == 0;
}

static bool decide(struct submissions *submissions, const struct sheet *sheet,
                   const struct decision *decision, struct error *error)
{
    struct submission *submission = submission_of(submissions, sheet);
    const char *value = decision->is_undoing ? NULL : decision->value;
    switch (decision->kind) {
    case DECIDE_QUESTION:
        return decide_question(submission, decision, submissions->rulings.arena, error);
    case DECIDE_STUDENT:
        submission->is_confirmed = value != NULL && repeats_number(submission, value);
        submission->student = value;
        break;
    case DECIDE_VERSION:
        submission->version = value;
        break;
    case DECIDE_IGNORE:
        submissions->is_ignored[sheet - submissions->exam->sheets] = !decision->is_undoing;
        submission->is_kept =
            decision->is_undoing && !text_equal(decision->value, DECISION_WITHDRAWN);
        break;
    case DECIDE_ATTACH:
        submissions->attachments[sheet - submissions->exam->sheets] =
            value != NULL ? decision : NULL;
        break;
    case DECIDE_LATE:
        submission->lateness = value != NULL ? decision : NULL;
        break;
    case DECIDE_PAGES:
        submission->accepts_pages = value != NULL;
        break;
    case DECIDE_ADJUST:
    case DECIDE_SCORE:
    case DECIDE_EXCUSE:
    case DECIDE_MARK:
        ruling_add(&submission->ruling, decision, submissions->rulings.arena);
        break;
    case DECIDE_CONFIRM:
        break; /* it is about no sheet */
    }
    return true;
}

bool decisions_apply(struct submissions *submissions, const struct decision *decision,
                     struct error *error)
{
    if (decision->student != NULL) {
        directory_add(&submissions->rulings, student_number_core(decision->student),
                      (void *)decision);
        return true;
    }
    size_t count = 0;
    const struct sheet *const *sheets = submissions_find(submissions, decision->page, &count);
    /* What was said of a file that failed as a whole is about none of its several sheets. */
    if (decision->page.part == WHOLE_FILE && decision->kind != DECIDE_IGNORE && count > 1) {
        return true;
    }
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good = decide(submissions, sheets[i], decision, error);
    }
    return good;
}

struct submissions decisions_apply_all(const struct exam *exam, struct arena *arena)
{
    struct submissions submissions = submissions_of(exam, arena);
    struct error passed_over;
    for (size_t i = 0; i < exam->decision_count; i++) {
        decisions_apply(&submissions, &exam->decisions[i], &passed_over);
    }
    return submissions;
}

struct exam decisions_append(const struct exam *exam, const struct decision *more, size_t count,
                             struct arena *arena)
{
    struct exam longer = *exam;
    longer.decision_count += count;
    struct decision *all = ARENA_NEW(arena, struct decision, longer.decision_count);
    for (size_t i = 0; i < longer.decision_count; i++) {
        all[i] = i < exam->decision_count ? exam->decisions[i] : more[i - exam->decision_count];
    }
    longer.decisions = all;
    return longer;
}
