#include "grading/scoring/totals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct adding {
    struct totals totals;
    struct directory students;
    struct arena *arena;
};

static const struct roster *join_rosters(const struct sitting *sittings, size_t count,
                                         struct arena *arena)
{
    struct roster *all = ARENA_NEW(arena, struct roster, 1);
    for (size_t i = 0; i < count; i++) {
        const struct roster *own = sittings[i].grades.exam->roster;
        for (size_t j = 0; own != NULL && j < own->count; j++) {
            all->students = arena_extend(arena, all->students, all->count, sizeof *all->students);
            all->students[all->count++] = own->students[j];
        }
    }
    roster_index(all, arena, (struct student[2]){{0}});
    return all->count > 0 ? all : NULL;
}

static struct standing *standing_of(struct adding *adding, const char *student)
{
    struct totals *totals = &adding->totals;
    const struct student *enrolled =
        totals->roster != NULL ? roster_find(totals->roster, student) : NULL;
    student = enrolled != NULL ? enrolled->number : student;
    /* With no roster to say otherwise, 007 is 7. */
    const struct listing *known =
        (totals->roster != NULL ? directory_find_exactly : directory_find)(&adding->students,
                                                                           student);
    if (known != NULL) {
        return known->item;
    }
    struct standing *standing = ARENA_NEW(adding->arena, struct standing, 1);
    *standing =
        (struct standing){student,
                          enrolled != NULL ? enrolled->name : "",
                          enrolled != NULL && enrolled->section != NULL ? enrolled->section : "",
                          "",
                          "",
                          NAN,
                          ARENA_NEW(adding->arena, struct showing, totals->exam_count)};
    directory_add(&adding->students, student, standing);
    totals->standings =
        arena_extend(adding->arena, totals->standings, totals->count, sizeof(struct standing *));
    return totals->standings[totals->count++] = standing;
}

/* A make-up only fills a gap. An excuse stands unless one does. */
static void take_row(struct showing *attempt, const struct row *row, bool is_make_up)
{
    if (row_is_excused(row) || (row->sheet == NULL && !row->has_score)) {
        attempt->state = attempt->state == ATTEMPT_NONE && row_is_excused(row) ? ATTEMPT_EXCUSED
                                                                               : attempt->state;
        return;
    }
    if (attempt->state == ATTEMPT_MADE) {
        bool is_rival = attempt->is_make_up == is_make_up && attempt->review == NULL;
        attempt->review = is_rival ? "this student sat two of its parts" : attempt->review;
        return;
    }
    bool has_percent = row->has_score && row->max > 0;
    *attempt = (struct showing){ATTEMPT_MADE, has_percent ? 100 * row->score / row->max : NAN,
                                row->concerns != 0 ? row->review
                                : has_percent      ? NULL
                                                   : "it has no key yet",
                                is_make_up};
}

static void take_sitting(struct adding *adding, const struct grades *grades, size_t place)
{
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (*row->student == '\0' || row->is_key_sheet ||
            (!row->has_number && row_lacks_owner(row))) {
            continue;
        }
        struct standing *standing = standing_of(adding, row->student);
        standing->name = *standing->name != '\0' ? standing->name : row->name;
        standing->section = *standing->section != '\0' ? standing->section : row->section;
        take_row(&standing->attempts[place], row, grades->exam->settings.counts_as != NULL);
    }
}

static void fill_gap(struct showing *attempt, const struct course_exam *exam, struct arena *arena)
{
    if (attempt->state == ATTEMPT_NONE && exam->is_sat) {
        *attempt = (struct showing){ATTEMPT_MISSED, .percent = 0};
        attempt->review = exam->orphan != NULL
                              ? arena_format(arena, "missed, unless %s is theirs", exam->orphan)
                              : NULL;
    } else if (attempt->state != ATTEMPT_MADE) {
        attempt->percent = NAN;
    }
}

static int compare_percents(const void *one, const void *other)
{
    double a = *(const double *)one;
    double b = *(const double *)other;
    return (a > b) - (a < b);
}

/* NAN if none of its exams counts. One is always kept. */
static double mean_in(const struct totals *totals, const struct standing *standing,
                      const struct exam_group *group, size_t drop_count, double *percents)
{
    size_t count = 0;
    for (size_t i = 0; i < totals->exam_count; i++) {
        const struct showing *attempt = &standing->attempts[i];
        if (totals->exams[i].group == group && totals->exams[i].most > 0 &&
            attempt->state != ATTEMPT_EXCUSED) {
            percents[count++] = isnan(attempt->percent) ? 0 : attempt->percent;
        }
    }
    if (count == 0) {
        return NAN;
    }
    qsort(percents, count, sizeof *percents, compare_percents);
    size_t dropped = drop_count < count ? drop_count : count - 1;
    double sum = 0;
    for (size_t i = dropped; i < count; i++) {
        sum += percents[i];
    }
    return sum / (double)(count - dropped);
}

static void add_up(const struct totals *totals, const struct course *course, const char *doubt,
                   struct standing *standing, struct arena *arena)
{
    struct buffer review = {0};
    buffer_append_text(&review, doubt != NULL ? doubt : "");
    for (size_t i = 0; i < totals->exam_count; i++) {
        const struct course_exam *exam = &totals->exams[i];
        fill_gap(&standing->attempts[i], exam, arena);
        if (standing->attempts[i].review != NULL && exam->group != NULL &&
            exam->group->weight > 0) {
            buffer_printf(&review, "%s%s: %s", review.length > 0 ? "; " : "", exam->name,
                          standing->attempts[i].review);
        }
    }
    standing->review = arena_take_text(arena, buffer_take(&review));
    double *percents = ARENA_NEW(arena, double, totals->exam_count);
    double sum = 0;
    double weight = 0;
    for (size_t i = 0; i < course->group_count; i++) {
        const struct exam_group *group = &course->groups[i];
        double mean = mean_in(totals, standing, group, group->drop_count, percents);
        sum += isnan(mean) ? 0 : mean * group->weight;
        weight += isnan(mean) ? 0 : group->weight;
    }
    standing->percent = weight > 0 ? round(credit_tidy(sum / weight * 100)) / 100 : NAN;
    for (size_t i = course->grade_count; weight > 0 && i-- > 0;) {
        bool is_earned =
            standing->percent >= course->grades[i].least || course->grades[i].least == 0;
        standing->grade = is_earned ? course->grades[i].name : standing->grade;
    }
}

static int compare_standings(const void *one, const void *other)
{
    return students_compare((*(struct standing *const *)one)->student,
                            (*(struct standing *const *)other)->student);
}

struct totals totals_of(const struct course *course, const struct roster *roster,
                        const struct sitting *sittings, size_t count, struct arena *arena)
{
    struct adding adding = {
        {.roster = roster != NULL ? roster : join_rosters(sittings, count, arena),
         .standings = ARENA_NEW(arena, struct standing *, 0)},
        {.arena = arena},
        arena};
    struct totals *totals = &adding.totals;
    size_t *places = course_exams_list(totals, course, sittings, count, arena);
    size_t enrolled = totals->roster != NULL ? totals->roster->count : 0;
    totals->enrolled = ARENA_NEW(arena, struct standing *, enrolled);
    for (size_t i = 0; i < enrolled; i++) {
        totals->enrolled[i] = standing_of(&adding, totals->roster->students[i].number);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        const struct grades *grades = &sittings[i % count].grades;
        if ((grades->exam->settings.counts_as != NULL) == (i >= count)) {
            take_sitting(&adding, grades, places[i % count]);
        }
    }
    directory_close(&adding.students);
    const char *doubt = course_exams_doubt(totals, course, sittings, count, arena);
    for (size_t i = 0; i < totals->count; i++) {
        add_up(totals, course, doubt, totals->standings[i], arena);
    }
    qsort(totals->standings, totals->count, sizeof(struct standing *), compare_standings);
    return *totals;
}
