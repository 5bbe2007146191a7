#include "grading/model/naming.h"

#include "grading/model/decisions.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <string.h>

struct naming {
    const struct exam *exam;
    struct arena *arena;
    bool is_strict;
    struct submissions submissions;
    struct directory sheets;   /* by source, and by file */
    struct directory students; /* submissions, by each number that they have had */
    struct contents *made;
};

/* How well a name fits: the best that any entry reaches is the only one that counts. */
enum closeness {
    CLOSENESS_NONE,
    CLOSENESS_FORMER, /* a number that has since been corrected */
    CLOSENESS_LOOSE,
    CLOSENESS_EXACT
};

/* Later rows may name a sheet by the number that this gives it. */
static bool apply(struct naming *naming, const struct decision *decision, struct error *error)
{
    bool good = decisions_apply(&naming->submissions, decision, error);
    size_t count = 0;
    const struct sheet *const *sheets =
        submissions_find(&naming->submissions, decision->page, &count);
    if (decision->kind == DECIDE_STUDENT && count > 0) {
        struct submission *submission = submission_of(&naming->submissions, *sheets);
        directory_add(&naming->students, submission_student(submission), submission);
    }
    return good;
}

static bool make(struct naming *naming, struct decision decision, struct error *error)
{
    struct contents *made = naming->made;
    made->decisions =
        arena_extend(naming->arena, made->decisions, made->decision_count, sizeof decision);
    made->decisions[made->decision_count] = decision;
    return apply(naming, &made->decisions[made->decision_count++], error);
}

static bool is_ruling(const struct decision *decision)
{
    return decision->kind == DECIDE_SCORE || decision->kind == DECIDE_ADJUST;
}

static bool make_for_sheet(struct naming *naming, struct decision decision,
                           const struct sheet *sheet, struct error *error)
{
    if (naming->exam->tests != NULL && is_ruling(&decision)) {
        decision.student = sheet->student;
    } else {
        decision.page = sheet->id;
        decision.page.part = sheet->id.part > 0 ? sheet->id.part : WHOLE_FILE;
    }
    return make(naming, decision, error);
}

static bool name_sheets(struct naming *naming, const struct listing *listings,
                        struct decision decision, struct error *error)
{
    const struct sheet *sheet = listings->item;
    if (decision.kind == DECIDE_IGNORE && text_equal(listings->name, sheet->file)) {
        decision.page = (struct part_id){sheet->id.file, WHOLE_FILE};
        return make(naming, decision, error);
    }
    size_t count = 0;
    for (const struct listing *each = listings; each != NULL; each = each->next) {
        if (text_equal(each->name, listings->name)) {
            sheet = each->item;
            count++;
        }
    }
    if (count > 1 && naming->is_strict) {
        return error_set(error, "%s has %zu sheets; name one, as in %s", listings->name, count,
                         sheet->source);
    }
    return make_for_sheet(naming, decision, sheet, error);
}

static enum closeness closeness_of(const struct listing *listing, const char *number)
{
    if (listing->name != submission_student(listing->item)) {
        return CLOSENESS_FORMER;
    }
    return strcasecmp(listing->name, number) == 0 ? CLOSENESS_EXACT : CLOSENESS_LOOSE;
}

/* The student's first submission, or NULL. Sets `other` to a second one, or to NULL. */
static struct submission *find_student(const struct naming *naming, const char *number,
                                       const struct decision *decision,
                                       const struct submission **other)
{
    struct submission *first = NULL;
    int best = CLOSENESS_NONE;
    const struct student *meant = exam_enrolled(naming->exam, number);
    *other = NULL;
    for (const struct listing *each = directory_find(&naming->students, number); each != NULL;
         each = each->next) {
        struct submission *submission = each->item;
        /* Where the roster has both 7 and 007, neither stands in for the other. */
        const struct student *found =
            meant != NULL ? exam_enrolled(naming->exam, each->name) : NULL;
        /* An ignored one is meant only if there is no other, or if it is to be put back. */
        bool is_ignored = submission_scan(&naming->submissions, submission) == NULL;
        bool wants_ignored = decision->kind == DECIDE_IGNORE && decision->is_undoing;
        int rank = found != NULL && found != meant
                       ? -1
                       : 2 * (int)closeness_of(each, number) + (is_ignored == wants_ignored);
        if (rank > best) {
            first = submission;
            *other = NULL;
            best = rank;
        } else if (rank == best && first != NULL && submission != first) {
            bool is_earlier = submission->scans[0] < first->scans[0];
            *other = is_earlier ? first : submission;
            first = is_earlier ? submission : first;
        }
    }
    return first;
}

static bool refuse_unknown(const char *source, const struct student *enrolled, struct error *error)
{
    return error_set(error,
                     enrolled != NULL ? "student %s has no sheet"
                                      : "no sheet, file or student is called \"%s\"",
                     source);
}

static bool name_student(struct naming *naming, const char *number, struct decision decision,
                         struct error *error)
{
    const struct student *enrolled = exam_enrolled(naming->exam, number);
    const struct submission *other = NULL;
    /* The roster's number may have a prefix that the sheet's lacks, or the other way round. */
    const char *const spellings[] = {number, student_number_core(number),
                                     exam_number(naming->exam, number)};
    const struct submission *submission = NULL;
    for (size_t i = 0; submission == NULL && i < COUNT_OF(spellings); i++) {
        if (exam_enrolled(naming->exam, spellings[i]) == enrolled && (i == 0 || enrolled != NULL)) {
            submission = find_student(naming, spellings[i], &decision, &other);
        }
    }
    if (other != NULL && naming->is_strict) {
        return error_set(error,
                         "student %s has more than one sheet, such as %s and %s; name one of those",
                         number, submission->scans[0]->source, other->scans[0]->source);
    }
    if (is_ruling(&decision) && (enrolled != NULL || !naming->is_strict) &&
        (submission == NULL ||
         (enrolled != NULL &&
          exam_enrolled(naming->exam, submission_student(submission)) == enrolled))) {
        decision.student = enrolled != NULL ? enrolled->number : number;
        return make(naming, decision, error);
    }
    if (submission == NULL) {
        return refuse_unknown(number, enrolled, error);
    }
    bool good = true;
    for (size_t i = 0; i < (decision.kind == DECIDE_IGNORE ? submission->scan_count : 1); i++) {
        good &= make_for_sheet(naming, decision, submission->scans[i], error);
    }
    return good;
}

/* With tests, a student has a file for each. A verdict is about the one that counts. */
static bool name_entrant(struct naming *naming, const char *number, struct decision decision,
                         struct error *error)
{
    const struct student *enrolled = exam_enrolled(naming->exam, number);
    const struct listing *closest = directory_find_closest(&naming->students, number);
    const char *student = enrolled != NULL  ? enrolled->number
                          : closest != NULL ? closest->name
                                            : NULL;
    if (student == NULL) {
        return refuse_unknown(number, NULL, error);
    }
    if (is_ruling(&decision)) {
        decision.student = student;
        return make(naming, decision, error);
    }
    const struct sheet *last = NULL;
    for (const struct listing *each = directory_find(&naming->students, student); each != NULL;
         each = each->next) {
        const struct sheet *file = ((const struct submission *)each->item)->scans[0];
        if (!text_equal(each->name, student)) {
            continue;
        }
        if (decision.kind == DECIDE_IGNORE) {
            make_for_sheet(naming, decision, file, error);
        } else if (submission_scan(&naming->submissions, each->item) != NULL &&
                   student_number_compare_loosely(file->form->questions->id, decision.question) ==
                       0) {
            last = last == NULL || file > last ? file : last;
        }
    }
    if (last != NULL) {
        decision.question = last->form->questions->id; /* a spreadsheet makes 1 of 01 */
        return make_for_sheet(naming, decision, last, error);
    }
    return decision.kind == DECIDE_IGNORE ||
           error_set(error, "student %s has sent no answer to test %s; use adjust or score",
                     student, decision.question);
}

static bool name_row(struct naming *naming, const char *below, const char *source,
                     struct decision decision, struct error *error)
{
    const struct exam *exam = naming->exam;
    const char *own =
        below[0] != '\0' ? arena_format(naming->arena, "%s/%s", below, source) : source;
    if (decision.kind == DECIDE_CONFIRM) {
        decision.value = source;
        return make(naming, decision, error);
    }
    for (size_t i = exam->held_count; decision.kind == DECIDE_IGNORE && i-- > 0;) {
        const struct held_file *held = &exam->held[i];
        if (held->id != 0 && (text_equal(held->name, own) || text_equal(held->name, source)) &&
            directory_find_exactly(&naming->sheets, held->name) == NULL) {
            decision.page = (struct part_id){held->id, WHOLE_FILE};
            return make(naming, decision, error);
        }
    }
    bool has_tests = exam->tests != NULL;
    if (has_tests && (decision.kind == DECIDE_STUDENT || decision.kind == DECIDE_VERSION)) {
        return error_set(error, "an answer has no student or version but its folder's");
    }
    /* A sub-folder's corrections may name its files as if it were an exam. */
    const struct listing *sheets = directory_find_closest(&naming->sheets, own);
    sheets = sheets != NULL ? sheets : directory_find_closest(&naming->sheets, source);
    return sheets != NULL
               ? name_sheets(naming, sheets, decision, error)
               : (has_tests ? name_entrant : name_student)(naming, source, decision, error);
}

static void list_names(struct naming *naming)
{
    for (size_t i = 0; i < naming->exam->sheet_count; i++) {
        const struct sheet *sheet = &naming->exam->sheets[i];
        directory_add(&naming->sheets, sheet->file, (void *)sheet);
        /* The only sheet of a file answers to its page too, as it may have had others before. */
        directory_add(
            &naming->sheets,
            arena_format(naming->arena, "%s%s", sheet->file, sheet_page_name(sheet, naming->arena)),
            (void *)sheet);
    }
    for (size_t i = 0; i < naming->submissions.count; i++) {
        struct submission *submission = &naming->submissions.items[i];
        directory_add(&naming->students, submission->read_student, submission);
    }
}

bool naming_resolve(const struct exam *exam, const char *below, const struct corrections *typed,
                    bool is_strict, struct arena *arena, struct contents *contents,
                    struct error *error)
{
    struct naming naming = {.exam = exam,
                            .arena = arena,
                            .is_strict = is_strict,
                            .submissions = submissions_of(exam, arena),
                            .sheets.arena = arena,
                            .students.arena = arena,
                            .made = contents};
    *contents = (struct contents){.decisions = ARENA_NEW(arena, struct decision, 0)};
    list_names(&naming);
    for (size_t i = 0; i < exam->decision_count; i++) {
        apply(&naming, &exam->decisions[i], error);
    }
    bool good = true;
    for (size_t i = 0; good && i < typed->count; i++) {
        struct decision decision = typed->items[i].decision;
        decision.row = i;
        good = name_row(&naming, below, typed->items[i].source, decision, error) || !is_strict ||
               error_prefix(error, "%s", typed->items[i].cell);
    }
    directory_close(&naming.sheets);
    directory_close(&naming.students);
    directory_close(&naming.submissions.rulings);
    return good;
}
