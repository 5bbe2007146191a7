#include "grading/model/naming.h"

#include "grading/model/binding.h"
#include "grading/model/contest.h"
#include "grading/model/decisions.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <string.h>

enum {
    ROWS_TRIED = 2 * NAMING_DESK_ROWS /* one by one, which takes as long as a regrade for each */
};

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

static bool make_for_sheet(struct naming *naming, struct decision decision,
                           const struct sheet *sheet, struct error *error)
{
    if (naming->exam->tests != NULL && decision_is_ruling(&decision)) {
        decision.student = sheet->student;
    } else {
        sheet = sheet_page_with(sheet, decision.question);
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
    size_t owners = 0;
    const struct sheet *const *whole = submissions_find(
        &naming->submissions,
        (struct part_id){sheet->id.file, count > 1 ? WHOLE_FILE : sheet->id.part}, &owners);
    bool is_one_sheet = decision.kind != DECIDE_ATTACH;
    for (size_t i = 1; i < owners; i++) {
        is_one_sheet &= whole[i] == whole[0];
    }
    if (count > 1 && !is_one_sheet && naming->is_strict) {
        return error_set(error, "%s has %zu sheets; name one, as in %s", listings->name, count,
                         sheet->source);
    }
    bool is_elsewhere =
        decision.question != NULL && owners > 0 &&
        (sheet->rejection != NULL || form_find(sheet->form, decision.question, 0) == NO_QUESTION);
    return make_for_sheet(naming, decision, is_elsewhere ? *whole : sheet, error);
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

/* Sets `*found` to the student's submission, or to NULL. It fails if there are several. */
static bool look_up(const struct naming *naming, const char *number,
                    const struct decision *decision, const struct submission **found,
                    struct error *error)
{
    const struct student *enrolled = exam_enrolled(naming->exam, number);
    const struct submission *other = NULL;
    /* The roster's number may have a prefix that the sheet's lacks, or the other way round. */
    const char *const spellings[] = {number, student_number_core(number),
                                     exam_number(naming->exam, number)};
    *found = NULL;
    for (size_t i = 0; *found == NULL && i < COUNT_OF(spellings); i++) {
        if (exam_enrolled(naming->exam, spellings[i]) == enrolled && (i == 0 || enrolled != NULL)) {
            *found = find_student(naming, spellings[i], decision, &other);
        }
    }
    return other == NULL || *found == NULL || !naming->is_strict ||
           error_set(error,
                     "student %s has more than one sheet, such as %s and %s; name one of those",
                     number, (*found)->scans[0]->source, other->scans[0]->source);
}

static bool name_student(struct naming *naming, const char *number, struct decision decision,
                         struct error *error)
{
    const struct student *enrolled = exam_enrolled(naming->exam, number);
    const struct submission *submission = NULL;
    if (!look_up(naming, number, &decision, &submission, error)) {
        return false;
    }
    if (decision_is_ruling(&decision) && (enrolled != NULL || !naming->is_strict) &&
        (submission == NULL ||
         (enrolled != NULL &&
          exam_enrolled(naming->exam, submission_student(submission)) == enrolled))) {
        decision.student = enrolled != NULL ? enrolled->number : number;
        return make(naming, decision, error);
    }
    if (submission == NULL) {
        return refuse_unknown(number, enrolled, error);
    }
    if (decision.kind != DECIDE_IGNORE) {
        return make_for_sheet(naming, decision, submission->scans[0], error);
    }
    bool good = true;
    for (size_t i = 0; i < submission->scan_count; i++) {
        for (size_t j = 0; j < sheet_page_count(submission->scans[i]); j++) {
            good &= make_for_sheet(naming, decision, sheet_page(submission->scans[i], j), error);
        }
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
    if (decision_is_ruling(&decision)) {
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

/* A sub-folder's corrections may name its files as if it were an exam. */
static const struct listing *find_sheets(struct naming *naming, const char *below,
                                         const char *source)
{
    const struct listing *own = directory_find_closest(
        &naming->sheets, arena_format(naming->arena, "%s/%s", below, source));
    return own != NULL ? own : directory_find_closest(&naming->sheets, source);
}

static bool name_target(struct naming *naming, const char *below, struct decision *decision,
                        struct error *error)
{
    const struct listing *named = find_sheets(naming, below, decision->value);
    const struct submission *submission = NULL;
    if (named == NULL && !look_up(naming, decision->value, decision, &submission, error)) {
        return false;
    }
    if (named == NULL && submission == NULL) {
        return refuse_unknown(decision->value, exam_enrolled(naming->exam, decision->value), error);
    }
    const struct sheet *target = named != NULL ? named->item : submission->scans[0];
    decision->target = target->id;
    decision->value = "";
    if (named != NULL && named->next != NULL && text_equal(named->next->name, named->name)) {
        return error_set(error, "%s has several pages; name one, as in %s", named->name,
                         target->source);
    }
    return target->rejection == NULL ||
           error_set(error, "%s couldn't be read, so nothing can be attached to it",
                     target->source);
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
    const struct listing *sheets = find_sheets(naming, below, source);
    if (exam->contest != NULL) {
        return contest_name(exam, sheets != NULL ? sheets->item : NULL, source, &naming->students,
                            &decision, error) &&
               make(naming, decision, error);
    }
    bool has_tests = exam->tests != NULL;
    if (has_tests && (decision.kind == DECIDE_STUDENT || decision.kind == DECIDE_VERSION)) {
        return error_set(error, "an answer has no student or version but its folder's");
    }
    if (decision.kind == DECIDE_ATTACH && (has_tests || sheets == NULL)) {
        return error_set(error, "\"%s\" is no page; write such as scans.pdf#7,attach,STUDENT",
                         source);
    }
    if (decision.kind == DECIDE_ATTACH && !decision.is_undoing &&
        !name_target(naming, below, &decision, error)) {
        return false;
    }
    return sheets != NULL
               ? name_sheets(naming, sheets, decision, error)
               : (has_tests ? name_entrant : name_student)(naming, source, decision, error);
}

static void list_names(struct naming *naming, const struct exam *loose)
{
    for (size_t i = 0; i < loose->sheet_count; i++) {
        const struct sheet *sheet = &loose->sheets[i];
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
    const struct exam *joined = binding_of(exam, arena);
    struct naming naming = {.exam = joined,
                            .arena = arena,
                            .is_strict = is_strict,
                            .submissions = submissions_of(joined, arena),
                            .sheets.arena = arena,
                            .students.arena = arena,
                            .made = contents};
    *contents = (struct contents){.decisions = ARENA_NEW(arena, struct decision, 0)};
    list_names(&naming, exam);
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

bool naming_resolve_text(const struct exam *exam, const char *below, struct bytes text,
                         struct arena *arena, struct contents *contents, struct error *error)
{
    struct corrections typed;
    return corrections_read(text.data, text.length, exam, arena, &typed, error) &&
           naming_resolve(exam, below, &typed, true, arena, contents, error);
}

struct contents naming_resolve_each(const struct exam *exam, const char *below, struct bytes text,
                                    struct arena *arena)
{
    struct contents contents;
    struct error error;
    if (naming_resolve_text(exam, below, text, arena, &contents, &error)) {
        return contents;
    }
    struct buffer kept = {0};
    struct buffer refusals = {0};
    char *rest = arena_copy(arena, text.data, text.length);
    const char *header = strsep(&rest, "\n");
    buffer_printf(&kept, "%s\n", header);
    for (size_t row = 2; rest != NULL && *rest != '\0'; row++) {
        struct arena trial = {0};
        const char *line = strsep(&rest, "\n");
        const char *alone = arena_format(&trial, "%s\n%s\n", header, line);
        if (row <= ROWS_TRIED &&
            naming_resolve_text(exam, below, (struct bytes){alone, strlen(alone)}, &trial,
                                &contents, &error)) {
            buffer_printf(&kept, "%s\n", line);
        } else {
            buffer_printf(&refusals, "%srow %zu is left out: %s", refusals.length > 0 ? "\n" : "",
                          row, row <= ROWS_TRIED ? naming_cause(&error) : "there are too many");
        }
        arena_free(&trial);
    }
    if (!naming_resolve_text(exam, below, bytes_in(&kept), arena, &contents, &error)) {
        contents = (struct contents){0};
        buffer_printf(&refusals, "%sall is left out: %s", refusals.length > 0 ? "\n" : "",
                      error.message);
    }
    contents.refusals = arena_take_text(arena, buffer_take(&refusals));
    buffer_free(&kept);
    return contents;
}

const char *naming_cause(const struct error *error)
{
    const char *rest = text_starts_with(error->message, "cell ") ? error->message + 5 : "";
    rest += strcspn(rest, " ");
    return *rest != '\0' ? rest + 1 : error->message;
}
