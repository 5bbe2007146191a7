#include "grading/model/joining.h"

#include "grading/model/decisions.h"

struct joining {
    const struct form *form;
    struct directory students;
    struct sheet *sheets;
    size_t count;
};

struct sheet *joining_blank_sheet(const struct form *form, const char *student, struct arena *arena)
{
    const char **marked = ARENA_NEW(arena, const char *, form->count);
    for (size_t i = 0; i < form->count; i++) {
        marked[i] = "";
    }
    struct sheet *sheet = ARENA_NEW(arena, struct sheet, 1);
    *sheet = (struct sheet){.file = student,
                            .source = student,
                            .stem = student,
                            .form = form,
                            .marked = marked,
                            .doubts = ARENA_NEW(arena, bool, form->count),
                            .student = student,
                            .version = "",
                            .title = ""};
    return sheet;
}

static struct sheet *sheet_of(struct joining *joining, const char *student)
{
    const struct listing *known = directory_find_exactly(&joining->students, student);
    if (known != NULL) {
        return known->item;
    }
    struct sheet *sheet = &joining->sheets[joining->count++];
    *sheet = *joining_blank_sheet(joining->form, student, joining->students.arena);
    directory_add(&joining->students, student, sheet);
    return sheet;
}

const struct exam *joining_by_student(const struct exam *exam, struct arena *arena)
{
    size_t enrolled = exam->roster != NULL ? exam->roster->count : 0;
    struct joining joining = {exam->tests,
                              {.arena = arena},
                              ARENA_NEW(arena, struct sheet, exam->sheet_count + enrolled),
                              0};
    struct submissions pages = decisions_apply_all(exam, arena);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        const struct sheet *page = &exam->sheets[i];
        const char **decided = pages.of_sheet[i]->marks;
        struct sheet *whole = sheet_of(&joining, page->student);
        /* A page's questions are a stretch of the whole form's. */
        size_t first = (size_t)(page->form->questions - exam->tests->questions);
        for (size_t j = 0; !pages.is_ignored[i] && j < page->form->count; j++) {
            bool is_decided = decided != NULL && decided[j] != NULL;
            ((const char **)whole->marked)[first + j] = is_decided ? decided[j] : page->marked[j];
            ((bool *)whole->doubts)[first + j] = !is_decided && page->doubts[j];
        }
    }
    for (size_t i = 0; i < enrolled; i++) {
        sheet_of(&joining, exam->roster->students[i].number);
    }
    directory_close(&pages.rulings);
    directory_close(&joining.students);
    struct exam *joined = (void *)arena_copy(arena, exam, sizeof *exam);
    joined->sheets = joining.sheets;
    joined->sheet_count = joining.count;
    return joined;
}
