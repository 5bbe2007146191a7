#include "grading/model/submissions.h"
#include "base/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_COUNT = 3, /* digits */
    MOST_BOXES = 64    /* of a question, so that a bit can tell whether each is used */
};

struct reading {
    const struct sheet *sheet;
    const char *student;
    bool stands_alone; /* it is no other sheet scanned again */
};

size_t form_find(const struct form *form, const char *id, size_t likely)
{
    for (size_t i = 0; i < form->count; i++) {
        size_t place = (likely + i) % form->count;
        if (strcasecmp(form->questions[place].id, id) == 0) {
            return place;
        }
    }
    return NO_QUESTION;
}

bool form_offers(const struct form_question *question, const char *marks)
{
    uint64_t used = 0;
    for (size_t longest = 1; *marks != '\0' && longest > 0; marks += longest) {
        uint64_t box = 0;
        longest = 0;
        for (size_t i = 0; i < question->option_count; i++) {
            size_t length = strlen(question->labels[i]);
            uint64_t bit = question->option_count <= MOST_BOXES ? 1ULL << i : 0;
            if (length > longest && (used & bit) == 0 &&
                strncasecmp(marks, question->labels[i], length) == 0) {
                longest = length;
                box = bit;
            }
        }
        used |= box;
    }
    return *marks == '\0' || question->option_count == 0;
}

const struct sheet *sheet_page_with(const struct sheet *sheet, const char *question)
{
    for (size_t i = 0; question != NULL && sheet->booklet != NULL && i < sheet->booklet->count;
         i++) {
        const struct sheet *page = sheet_page(sheet, i);
        if (page->rejection == NULL && form_find(page->form, question, 0) != NO_QUESTION) {
            return page;
        }
    }
    return sheet_page(sheet, 0);
}

const char *sheet_find_picture(const struct sheet **sheet, const char *subject)
{
    for (size_t i = 0; i < sheet_page_count(*sheet); i++) {
        const struct sheet *page = sheet_page(*sheet, i);
        for (size_t j = 0; j < page->picture_count; j++) {
            if (strcmp(page->pictures[j].subject, subject) == 0) {
                *sheet = page;
                return page->pictures[j].suffix;
            }
        }
    }
    return NULL;
}

void ruling_add(struct ruling *ruling, const struct decision *decision, struct arena *arena)
{
    if (decision != NULL && decision->kind == DECIDE_MARK) {
        ruling->marks =
            arena_extend(arena, ruling->marks, ruling->mark_count, sizeof(struct decision *));
        ruling->marks[ruling->mark_count++] = decision;
    } else if (decision != NULL) {
        const struct decision **last = decision->kind == DECIDE_SCORE    ? &ruling->score
                                       : decision->kind == DECIDE_ADJUST ? &ruling->adjustment
                                                                         : &ruling->excuse;
        *last = *last == NULL || decision > *last ? decision : *last;
    }
}

int marks_compare(const struct form *one_form, const char *const *one,
                  const struct form *other_form, const char *const *other)
{
    if (one_form->count != other_form->count) {
        return one_form->count < other_form->count ? -1 : 1;
    }
    int order = 0;
    for (size_t i = 0; order == 0 && i < one_form->count; i++) {
        order = strcmp(one[i], other[i]);
    }
    return order;
}

static int compare_ids(struct part_id one, struct part_id other)
{
    return one.file != other.file ? (one.file > other.file) - (one.file < other.file)
                                  : (one.part > other.part) - (one.part < other.part);
}

struct indexed {
    struct part_id id;
    const struct sheet *sheet;
};

static int compare_indexed(const void *one, const void *other)
{
    return compare_ids(((const struct indexed *)one)->id, ((const struct indexed *)other)->id);
}

static void index_pages(struct submissions *submissions, struct arena *arena)
{
    const struct exam *exam = submissions->exam;
    struct indexed *all = memory_extend(NULL, 0, sizeof *all);
    size_t count = 0;
    for (const struct sheet *sheet = exam->sheets; sheet < exam->sheets + exam->sheet_count;
         sheet++) {
        for (size_t i = 0; i < sheet_page_count(sheet); i++) {
            all = count > 0 ? memory_extend(all, count, sizeof *all) : all;
            all[count++] = (struct indexed){sheet_page(sheet, i)->id, sheet};
        }
    }
    qsort(all, count, sizeof *all, compare_indexed);
    submissions->ids = ARENA_NEW(arena, struct part_id, count);
    submissions->by_id = ARENA_NEW(arena, const struct sheet *, count);
    submissions->id_count = count;
    for (size_t i = 0; i < count; i++) {
        submissions->ids[i] = all[i].id;
        submissions->by_id[i] = all[i].sheet;
    }
    free(all);
}

const struct sheet *const *submissions_find(const struct submissions *submissions,
                                            struct part_id id, size_t *count)
{
    const struct part_id *first = submissions->ids;
    const struct part_id *end = first + submissions->id_count;
    for (size_t left = submissions->id_count; left > 0; left /= 2) {
        if (compare_ids(first[left / 2], id) < 0) {
            first += left / 2 + 1;
            left--;
        }
    }
    for (*count = 0; first + *count < end && first[*count].file == id.file &&
                     (id.part == WHOLE_FILE || first[*count].part == id.part);) {
        ++*count;
    }
    return submissions->by_id + (first - submissions->ids);
}

static int compare_readings(const struct reading *one, const struct reading *other)
{
    const struct sheet *a = one->sheet;
    const struct sheet *b = other->sheet;
    int order = strcmp(one->student, other->student);
    if (order == 0 && (one->stands_alone || other->stands_alone)) {
        return one->stands_alone != other->stands_alone ? one->stands_alone - other->stands_alone
                                                        : (a > b) - (a < b);
    }
    order = order != 0 ? order : strcmp(a->version, b->version);
    order = order != 0 ? order : strcmp(a->title, b->title);
    return order != 0 ? order : marks_compare(a->form, a->marked, b->form, b->marked);
}

static int compare_in_order(const void *one, const void *other)
{
    const struct reading *a = one;
    const struct reading *b = other;
    int order = compare_readings(a, b);
    return order != 0 ? order : (a->sheet > b->sheet) - (a->sheet < b->sheet);
}

const char *sheet_page_name(const struct sheet *sheet, struct arena *arena)
{
    int64_t place = sheet->id.part >> PAGE_BITS;
    return place > 0
               ? arena_format(arena, "#%" PRId64 ".%" PRId64, part_page(sheet->id.part), place + 1)
               : arena_format(arena, "#%" PRId64, sheet->id.part);
}

const char *sheet_own_stem(const struct sheet *sheet)
{
    const char *own = path_name(sheet->stem);
    return plaintext_is_digits(own) && strlen(own) <= LONGEST_COUNT ? "" : own;
}

/* Whose a sheet with no number is. A folder, such as an archive's, is no part of a student's name.
 */
static const char *name_of(const struct exam *exam, const struct sheet *sheet)
{
    const char *own = sheet_own_stem(sheet);
    return exam->roster != NULL && roster_find(exam->roster, own) != NULL ? own : sheet->stem;
}

struct submissions submissions_of(const struct exam *exam, struct arena *arena)
{
    size_t count = exam->sheet_count;
    struct reading *readings = ARENA_NEW(arena, struct reading, count);
    for (size_t i = 0; i < count; i++) {
        const struct sheet *sheet = &exam->sheets[i];
        bool has_number = sheet->rejection == NULL && sheet->student[0] != '\0';
        /* A name that was used again says nothing of whose the sheet is. */
        readings[i] = (struct reading){sheet,
                                       has_number                 ? sheet->student
                                       : sheet->rejection == NULL ? name_of(exam, sheet)
                                                                  : "",
                                       sheet->rejection != NULL || exam->tests != NULL ||
                                           (!has_number && sheet->has_lost_name)};
    }
    qsort(readings, count, sizeof *readings, compare_in_order);

    struct submissions submissions = {exam,
                                      ARENA_NEW(arena, struct submission, count),
                                      0,
                                      ARENA_NEW(arena, struct submission *, count),
                                      ARENA_NEW(arena, bool, count),
                                      ARENA_NEW(arena, const struct decision *, count),
                                      .rulings.arena = arena};
    const struct sheet **scans = ARENA_NEW(arena, const struct sheet *, count);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_readings(&readings[i - 1], &readings[i]) != 0) {
            submissions.items[submissions.count++] =
                (struct submission){.scans = scans + i, .read_student = readings[i].student};
        }
        struct submission *submission = &submissions.items[submissions.count - 1];
        submission->scans[submission->scan_count++] = readings[i].sheet;
        submissions.of_sheet[readings[i].sheet - exam->sheets] = submission;
    }
    index_pages(&submissions, arena);
    return submissions;
}

const struct sheet *submission_scan(const struct submissions *submissions,
                                    const struct submission *submission)
{
    for (size_t i = 0; i < submission->scan_count; i++) {
        if (!submissions->is_ignored[submission->scans[i] - submissions->exam->sheets]) {
            return submission->scans[i];
        }
    }
    return NULL;
}
