#include "grading/scoring/amend.h"

#include "lib/tables/student_number.h"

#include <ctype.h>
#include <string.h>

struct amending {
    struct papers *papers;
    struct arena *arena;
    struct directory sheets;   /* by source, and by file */
    struct directory students; /* papers, by each number that they have had */
    struct directory *rulings;
    bool is_strict;
};

/* How well a name fits: the best that any entry reaches is the only one that counts. */
enum closeness {
    CLOSENESS_NONE,
    CLOSENESS_FORMER, /* a number that has since been corrected */
    CLOSENESS_LOOSE,
    CLOSENESS_EXACT
};

static struct paper *paper_of(const struct amending *amending, const struct sheet *sheet)
{
    return amending->papers->of_sheet[sheet - amending->papers->exam->sheets];
}

static void set_ignored(const struct amending *amending, const struct sheet *sheet,
                        const struct correction *correction)
{
    amending->papers->is_ignored[sheet - amending->papers->exam->sheets] = !correction->is_undoing;
    paper_of(amending, sheet)->is_kept = correction->is_undoing;
}

static bool has_marks(const struct form_question *question, const char *marks)
{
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

static bool correct_question(const struct amending *amending, struct paper *paper,
                             const struct correction *correction, struct error *error)
{
    const struct sheet *sheet = paper->scans[0];
    if (sheet->rejection != NULL) {
        return error_set(
            error,
            "%s couldn't be read, so it has no questions; give its student and score instead",
            sheet->source);
    }
    size_t place = form_find(sheet->form, correction->question, 0);
    if (place == NO_QUESTION) {
        return error_set(error, "%s has no question %s", sheet->source, correction->question);
    }
    if (!correction->is_undoing && !has_marks(&sheet->form->questions[place], correction->value)) {
        return error_set(error, "\"%s\" isn't among the options of %s", correction->value,
                         correction->question);
    }
    if (paper->marks == NULL) {
        paper->marks = ARENA_NEW(amending->arena, const char *, sheet->form->count);
    }
    paper->marks[place] = correction->is_undoing ? NULL : correction->value;
    return true;
}

static bool repeats_number(const struct paper *paper, const char *number)
{
    return student_number_compare_loosely(number, paper->read_student) == 0 ||
           student_number_compare_loosely(number, paper_student(paper)) == 0;
}

static bool correct_paper(struct amending *amending, struct paper *paper,
                          const struct correction *correction, struct error *error)
{
    const char *value = correction->is_undoing ? NULL : correction->value;
    switch (correction->kind) {
    case CORRECT_QUESTION:
        return correct_question(amending, paper, correction, error);
    case CORRECT_STUDENT:
        paper->is_confirmed = value != NULL && repeats_number(paper, value);
        paper->student = value;
        directory_add(&amending->students, paper_student(paper), paper);
        break;
    case CORRECT_VERSION:
        paper->version = value;
        break;
    case CORRECT_IGNORE:
        for (size_t i = 0; i < paper->scan_count; i++) {
            set_ignored(amending, paper->scans[i], correction);
        }
        break;
    case CORRECT_ADJUST:
        paper->ruling.adjustment = correction;
        break;
    case CORRECT_SCORE:
        paper->ruling.score = correction;
        break;
    }
    return true;
}

static bool correct_sheets(struct amending *amending, const struct listing *listings,
                           const struct correction *correction, struct error *error)
{
    const char *name = listings->name;
    const struct sheet *sheet = NULL;
    size_t count = 0;
    for (const struct listing *each = listings; each != NULL; each = each->next) {
        if (strcmp(each->name, name) == 0) {
            sheet = each->item;
            count++;
            if (correction->kind == CORRECT_IGNORE) {
                set_ignored(amending, sheet, correction);
            }
        }
    }
    if (correction->kind == CORRECT_IGNORE || sheet == NULL) {
        return true;
    }
    if (count > 1 && amending->is_strict) {
        return error_set(error, "%s has %zu sheets; name one, as in %s", name, count,
                         sheet->source);
    }
    return correct_paper(amending, paper_of(amending, sheet), correction, error);
}

static enum closeness closeness_of(const struct listing *listing, const char *number)
{
    if (listing->name != paper_student(listing->item)) {
        return CLOSENESS_FORMER;
    }
    return strcasecmp(listing->name, number) == 0 ? CLOSENESS_EXACT : CLOSENESS_LOOSE;
}

/* The student's first paper, or NULL. Sets `other` to a second one, or to NULL. */
static struct paper *find_student(const struct amending *amending,
                                  const struct correction *correction, const struct paper **other)
{
    struct paper *first = NULL;
    int best = CLOSENESS_NONE;
    *other = NULL;
    for (const struct listing *each = directory_find(&amending->students, correction->source);
         each != NULL; each = each->next) {
        struct paper *paper = each->item;
        /* An ignored paper is meant only if there is no other, or if it is to be put back. */
        bool is_ignored = paper_scan(amending->papers, paper) == NULL;
        bool wants_ignored = correction->kind == CORRECT_IGNORE && correction->is_undoing;
        int rank = 2 * (int)closeness_of(each, correction->source) + (is_ignored == wants_ignored);
        if (rank > best) {
            first = paper;
            *other = NULL;
            best = rank;
        } else if (rank == best && first != NULL && paper != first) {
            bool is_earlier = paper->scans[0] < first->scans[0];
            *other = is_earlier ? first : paper;
            first = is_earlier ? paper : first;
        }
    }
    return first;
}

static bool correct_student(struct amending *amending, const struct correction *correction,
                            struct error *error)
{
    const struct paper *other = NULL;
    struct paper *paper = find_student(amending, correction, &other);
    if (other != NULL && amending->is_strict) {
        return error_set(error,
                         "student %s has more than one sheet, such as %s and %s; name one of those",
                         correction->source, paper->scans[0]->source, other->scans[0]->source);
    }
    const struct roster *roster = amending->papers->exam->roster;
    const struct student *enrolled =
        roster != NULL ? roster_find(roster, correction->source) : NULL;
    bool is_ruling = correction->kind == CORRECT_SCORE || correction->kind == CORRECT_ADJUST;
    if (is_ruling && (enrolled != NULL || !amending->is_strict) &&
        (paper == NULL ||
         (enrolled != NULL && roster_find(roster, paper_student(paper)) == enrolled))) {
        directory_add(amending->rulings, enrolled != NULL ? enrolled->number : correction->source,
                      (void *)correction);
        return true;
    }
    if (paper == NULL) {
        return error_set(error,
                         enrolled != NULL ? "student %s has no sheet"
                                          : "no sheet, file or student is called \"%s\"",
                         correction->source);
    }
    return correct_paper(amending, paper, correction, error);
}

static void list_sources(struct amending *amending)
{
    const struct papers *papers = amending->papers;
    for (size_t i = 0; i < papers->exam->sheet_count; i++) {
        const struct sheet *sheet = &papers->exam->sheets[i];
        directory_add(&amending->sheets, sheet->file, (void *)sheet);
        /* The only sheet of a file answers to its page too, as it may have had others before. */
        bool has_page = strcmp(sheet->source, sheet->file) != 0;
        directory_add(&amending->sheets,
                      has_page ? sheet->source
                               : arena_format(amending->arena, "%s#%zu", sheet->file, sheet->page),
                      (void *)sheet);
    }
    for (size_t i = 0; i < papers->count; i++) {
        directory_add(&amending->students, papers->items[i].read_student, &papers->items[i]);
    }
}

bool amend_papers(struct papers *papers, size_t strict_from, struct directory *rulings,
                  struct error *error)
{
    const struct exam *exam = papers->exam;
    struct arena *arena = rulings->arena;
    struct amending amending = {papers, arena, {.arena = arena}, {.arena = arena}, rulings, false};
    if (exam->correction_count > 0) {
        list_sources(&amending);
    }
    bool good = true;
    for (size_t i = 0; good && i < exam->correction_count; i++) {
        const struct correction *correction = &exam->corrections[i];
        amending.is_strict = i >= strict_from;
        const struct listing *sheets = directory_find_closest(&amending.sheets, correction->source);
        bool applied = sheets != NULL ? correct_sheets(&amending, sheets, correction, error)
                                      : correct_student(&amending, correction, error);
        good = applied || !amending.is_strict || error_prefix(error, "%s", correction->cell);
    }
    directory_close(&amending.sheets);
    directory_close(&amending.students);
    return good;
}

bool grades_check_corrections(const struct exam *exam, size_t first, struct arena *arena,
                              struct error *error)
{
    struct papers papers = papers_of(exam, arena);
    struct directory rulings = {.arena = arena};
    bool good = amend_papers(&papers, first, &rulings, error);
    directory_close(&rulings);
    return good;
}
