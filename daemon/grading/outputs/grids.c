#include "grading/outputs/grids.h"

#include "grading/outputs/csv.h"

#define TEXT(words) ((struct cell){.text = (words)})
#define FIGURE(value) ((struct cell){.number = round((value)*100) / 100})

static struct grid grid_new(size_t width, size_t rows, bool is_optional, struct arena *arena)
{
    return (struct grid){ARENA_NEW(arena, struct cell, width * (rows + 1)), width, rows + 1,
                         is_optional};
}

static struct cell *put_texts(struct cell *next, const char *const *texts)
{
    for (; *texts != NULL; texts++) {
        *next++ = TEXT(*texts);
    }
    return next;
}

struct grid grid_of_sections(const struct grades *grades, struct arena *arena)
{
    static const char *const HEADINGS[] = {"section", "students",  "mean",
                                           "median",  "deviation", NULL};
    struct grid grid = grid_new(COUNT_OF(HEADINGS) - 1, grades->section_count, true, arena);
    struct cell *next = put_texts(grid.cells, HEADINGS);
    for (size_t i = 0; i < grades->section_count; i++) {
        const struct summary *summary = &grades->sections[i].summary;
        *next++ = TEXT(grades->sections[i].name);
        *next++ = FIGURE((double)summary->count);
        *next++ = FIGURE(summary->mean);
        *next++ = FIGURE(summary->median);
        *next++ = FIGURE(summary->deviation);
    }
    return grid;
}

struct grid grid_of_topics(const struct grades *grades, struct arena *arena)
{
    size_t sections = grades->section_count;
    struct grid grid = grid_new(2 + sections, grades->topic_count, true, arena);
    struct cell *next = put_texts(grid.cells, (const char *const[]){"topic", "percent", NULL});
    for (size_t i = 0; i < sections; i++) {
        *next++ = TEXT(grades->sections[i].name);
    }
    for (size_t i = 0; i < grades->topic_count; i++) {
        *next++ = TEXT(grades->topics[i].name);
        for (size_t j = 0; j <= sections; j++) {
            *next++ = FIGURE(100 * grades->topics[i].shares[(j + sections) % (sections + 1)]);
        }
    }
    return grid;
}

struct grid grid_of_totals(const struct totals *totals, struct arena *arena)
{
    struct grid grid = grid_new(6 + totals->exam_count, totals->count, false, arena);
    struct cell *next =
        put_texts(grid.cells, (const char *const[]){"student", "name", "section", NULL});
    for (size_t i = 0; i < totals->exam_count; i++) {
        *next++ = TEXT(totals->exams[i].name);
    }
    next = put_texts(next, (const char *const[]){"percent", "grade", "review", NULL});
    for (size_t i = 0; i < totals->count; i++) {
        const struct standing *each = totals->standings[i];
        next =
            put_texts(next, (const char *const[]){each->student, each->name, each->section, NULL});
        for (const struct showing *own = each->attempts; own < each->attempts + totals->exam_count;
             own++) {
            *next++ = own->state == ATTEMPT_MISSED    ? TEXT("missed")
                      : own->state == ATTEMPT_EXCUSED ? TEXT("excused")
                                                      : FIGURE(own->percent);
        }
        *next++ = FIGURE(each->percent);
        next = put_texts(next, (const char *const[]){each->grade, each->review, NULL});
    }
    return grid;
}

static struct assignment assignment_of(const struct totals *totals, size_t place,
                                       struct arena *arena)
{
    const struct course_exam *exam = &totals->exams[place];
    struct assignment assignment = {exam->title != NULL ? exam->title : exam->name,
                                    exam->title == NULL, exam->most,
                                    ARENA_NEW(arena, double, totals->roster->count)};
    for (size_t i = 0; i < totals->roster->count; i++) {
        const struct showing *own = &totals->enrolled[i]->attempts[place];
        assignment.scores[i] = own->review != NULL ? NAN
                               : own->state == ATTEMPT_EXCUSED
                                   ? EXPORT_EXCUSED
                                   : credit_tidy(own->percent * exam->most / 100);
    }
    return assignment;
}

struct lms_export export_of_totals(const struct totals *totals, struct arena *arena)
{
    struct assignment *all = ARENA_NEW(arena, struct assignment, totals->exam_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < totals->exam_count; i++) {
        if (totals->exams[i].most > 0) {
            all[count++] = assignment_of(totals, i, arena);
        }
    }
    all[count] = (struct assignment){"Term total", false, 100,
                                     ARENA_NEW(arena, double, totals->roster->count)};
    for (size_t i = 0; i < totals->roster->count; i++) {
        all[count].scores[i] =
            *totals->enrolled[i]->review == '\0' ? totals->enrolled[i]->percent : NAN;
    }
    return (struct lms_export){totals->roster, all, count + 1};
}

bool grid_write_csv(const struct grid *grid, int fd, struct error *error)
{
    struct csv csv = {.fd = fd};
    for (size_t i = 0; i < grid->width * grid->height; i++) {
        if (grid->cells[i].text != NULL) {
            csv_text(&csv, grid->cells[i].text);
        } else {
            csv_number(&csv, grid->cells[i].number);
        }
        if ((i + 1) % grid->width == 0) {
            csv_end_row(&csv);
        }
    }
    return csv_finish(&csv, error);
}
