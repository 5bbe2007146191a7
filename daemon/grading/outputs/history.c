#include "grading/outputs/history.h"

#include "grading/model/contest.h"
#include "grading/outputs/cells.h"
#include "lib/text.h"

#include <stdlib.h>

struct placed_page {
    const struct sheet *page;
    const struct sheet *sheet;
};

struct index {
    const struct exam *exam;
    struct placed_page *pages; /* in order of their ids */
    size_t page_count;
    struct directory students; /* the rows that have a sheet of their own */
    struct arena *arena;
};

/* A whole file is like any of its pages. */
static int compare_pages(const void *one, const void *other)
{
    struct part_id a = ((const struct placed_page *)one)->page->id;
    struct part_id b = ((const struct placed_page *)other)->page->id;
    if (a.file != b.file) {
        return a.file < b.file ? -1 : 1;
    }
    return a.part == WHOLE_FILE ? 0 : (a.part > b.part) - (a.part < b.part);
}

static struct index index_of(const struct grades *grades, struct arena *arena)
{
    const struct exam *exam = grades->exam;
    struct index index = {
        exam, ARENA_NEW(arena, struct placed_page, 0), 0, {.arena = arena}, arena};
    for (const struct sheet *sheet = exam->sheets; sheet < exam->sheets + exam->sheet_count;
         sheet++) {
        for (size_t i = 0; i < sheet_page_count(sheet); i++) {
            index.pages = arena_extend(arena, index.pages, index.page_count, sizeof *index.pages);
            index.pages[index.page_count++] = (struct placed_page){sheet_page(sheet, i), sheet};
        }
    }
    for (size_t i = 0; exam->contest != NULL && i < exam->contest->attempt_count; i++) {
        const struct sheet *page = exam->contest->attempts[i].page;
        index.pages = arena_extend(arena, index.pages, index.page_count, sizeof *index.pages);
        index.pages[index.page_count++] = (struct placed_page){page, page};
    }
    qsort(index.pages, index.page_count, sizeof *index.pages, compare_pages);
    return index;
}

static const struct placed_page *find_page(const struct index *index, struct part_id id)
{
    return bsearch(&(struct placed_page){.page = &(struct sheet){.id = id}}, index->pages,
                   index->page_count, sizeof *index->pages, compare_pages);
}

static const char *source_of_student(struct index *index, const struct grades *grades,
                                     const char *number)
{
    bool is_listed = index->students.tree != NULL;
    for (struct row *row = grades->rows; !is_listed && row < grades->rows + grades->row_count;
         row++) {
        directory_add(&index->students, row->student, row);
    }
    const struct listing *found = directory_find_exactly(&index->students, number);
    const struct row *row = found != NULL ? found->item : NULL;
    return row != NULL && row->sheet != NULL ? cells_source(row) : number;
}

static void name_source(struct index *index, const struct grades *grades, struct change *change)
{
    const struct decision *decision = change->decision;
    const struct placed_page *found = find_page(index, decision->page);
    if (decision->kind == DECIDE_CONFIRM) {
        change->source = decision->value;
    } else if (decision->student != NULL) {
        change->source = source_of_student(index, grades, decision->student);
    } else if (found != NULL) {
        change->owner = found->sheet->source;
        change->source = decision->kind == DECIDE_IGNORE && decision->page.part == WHOLE_FILE
                             ? found->page->file
                         : decision->kind == DECIDE_IGNORE || decision->kind == DECIDE_ATTACH
                             ? found->page->source
                             : found->sheet->source;
    }
    for (size_t i = 0; change->source == NULL && i < index->exam->held_count; i++) {
        const struct held_file *held = &index->exam->held[i];
        change->source = held->id == decision->page.file ? held->name : NULL;
    }
    change->owner = change->owner != NULL ? change->owner : change->source;
}

static const char *answer_of(const struct index *index, const struct decision *decision)
{
    if (decision->is_undoing) {
        return decision->kind == DECIDE_IGNORE && !text_equal(decision->value, DECISION_WITHDRAWN)
                   ? "no"
                   : DECISION_WITHDRAWN;
    }
    struct buffer points = {0};
    const struct placed_page *target = NULL;
    bool is_problems = index->exam->contest != NULL && decision->kind == DECIDE_QUESTION;
    if (is_problems && *decision->value != '\0') {
        return "accepted";
    }
    switch (is_problems ? DECIDE_SCORE : decision->kind) {
    case DECIDE_LATE:
    case DECIDE_ADJUST:
    case DECIDE_SCORE:
        cells_append_number(&points, decision->points);
        return arena_take_text(index->arena, buffer_take(&points));
    case DECIDE_ATTACH:
        target = find_page(index, decision->target);
        return target != NULL ? target->page->source : DECISION_WITHDRAWN;
    case DECIDE_IGNORE:
    case DECIDE_CONFIRM:
    case DECIDE_PAGES:
    case DECIDE_EXCUSE:
        return "yes";
    default:
        return *decision->value != '\0' ? decision->value : "-";
    }
}

static const char *question_of(const struct decision *decision)
{
    static const char *const WORDS[DECIDE_LATE + 1] = {
        [DECIDE_STUDENT] = "student", [DECIDE_VERSION] = "version", [DECIDE_IGNORE] = "ignore",
        [DECIDE_ADJUST] = "adjust",   [DECIDE_SCORE] = "score",     [DECIDE_CONFIRM] = "confirm",
        [DECIDE_ATTACH] = "attach",   [DECIDE_PAGES] = "pages",     [DECIDE_EXCUSE] = "excuse",
        [DECIDE_LATE] = "late"};
    return WORDS[decision->kind] != NULL ? WORDS[decision->kind] : decision->question;
}

struct history history_of(const struct grades *grades, const struct decision *later,
                          size_t later_count, struct arena *arena)
{
    const struct exam *exam = grades->exam;
    size_t count = exam->decision_count + later_count;
    struct history history = {ARENA_NEW(arena, struct change, count), 0};
    if (count == 0) {
        return history;
    }
    struct index index = index_of(grades, arena);
    struct directory subjects = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        const struct decision *decision =
            i < exam->decision_count ? &exam->decisions[i] : &later[i - exam->decision_count];
        struct change *change = &history.items[history.count];
        *change = (struct change){decision, .question = question_of(decision),
                                  .answer = answer_of(&index, decision), .is_latest = true};
        name_source(&index, grades, change);
        if (change->source == NULL) {
            continue;
        }
        const char *subject = arena_format(arena, "%s\n%s", change->source, change->question);
        const struct listing *before = directory_find_exactly(&subjects, subject);
        if (before != NULL) {
            ((struct change *)before->item)->is_latest = false;
            change->earlier = before->item;
        }
        directory_add(&subjects, subject, change);
        history.count++;
    }
    directory_close(&subjects);
    directory_close(&index.students);
    return history;
}
