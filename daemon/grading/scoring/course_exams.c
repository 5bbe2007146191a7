/* Which of a course's folders are which exams, and in which groups. */
#include "grading/scoring/totals.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* Patterns are parted by commas, or by spaces that are no part of the name. */
static bool matches(const struct exam_group *group, const char *name, struct arena *arena)
{
    bool does = false;
    for (char *rest = arena_copy_text(arena, group->patterns); rest != NULL;) {
        char *words = plaintext_trim(strsep(&rest, ",;"), " ", " /");
        does |= fnmatch(words, name, FNM_PATHNAME | FNM_CASEFOLD) == 0;
        while (words != NULL) {
            does |= fnmatch(strsep(&words, " "), name, FNM_PATHNAME | FNM_CASEFOLD) == 0;
        }
    }
    return does;
}

/* It is named by the shortest start of its path that some group has. */
static struct course_exam exam_at(const struct course *course, const char *path,
                                  struct arena *arena)
{
    for (const char *end = path; *end != '\0';) {
        end = strchrnul(end + 1, '/');
        const char *name = arena_copy(arena, path, (size_t)(end - path));
        for (size_t i = 0; i < course->group_count; i++) {
            if (matches(&course->groups[i], name, arena)) {
                return (struct course_exam){name, .group = &course->groups[i]};
            }
        }
    }
    return (struct course_exam){.name = path};
}

static size_t find_exam(const struct totals *totals, const char *name)
{
    size_t place = 0;
    while (place < totals->exam_count && strcasecmp(totals->exams[place].name, name) != 0) {
        place++;
    }
    return place;
}

static void take_in(struct course_exam *exam, const struct sitting *sitting, struct arena *arena)
{
    const struct grades *grades = &sitting->grades;
    bool is_own = grades->exam->settings.counts_as == NULL;
    exam->title = is_own && exam->title == NULL ? grades->exam->settings.title : exam->title;
    bool takes_most = is_own || exam->most == 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        exam->is_sat |= row->has_score || row->marked != NULL;
        exam->most = takes_most && row->has_score ? fmax(exam->most, row->max) : exam->most;
        if (exam->orphan == NULL && row->sheet != NULL && row_lacks_owner(row)) {
            exam->orphan = arena_format(arena, "%s/%s", sitting->path, row->sheet->source);
        }
    }
}

size_t *course_exams_list(struct totals *totals, const struct course *course,
                          const struct sitting *sittings, size_t count, struct arena *arena)
{
    size_t *places = ARENA_NEW(arena, size_t, count);
    struct course_exam *found = ARENA_NEW(arena, struct course_exam, count);
    totals->exams = ARENA_NEW(arena, struct course_exam, count);
    for (size_t i = 0; i < count; i++) {
        const char *other = sittings[i].grades.exam->settings.counts_as;
        found[i] = exam_at(course, other != NULL ? other : sittings[i].path, arena);
    }
    /* Each group's own exams, then its make-ups; and last those of no group. */
    for (size_t turn = 0; turn < 2 * (course->group_count + 1); turn++) {
        const struct exam_group *group =
            turn / 2 < course->group_count ? &course->groups[turn / 2] : NULL;
        for (size_t i = 0; i < count; i++) {
            if (found[i].group != group ||
                (sittings[i].grades.exam->settings.counts_as != NULL) != turn % 2) {
                continue;
            }
            places[i] = find_exam(totals, found[i].name);
            if (places[i] == totals->exam_count) {
                totals->exams[totals->exam_count++] = found[i];
            }
            take_in(&totals->exams[places[i]], &sittings[i], arena);
        }
    }
    return places;
}

static bool has_folder(const struct sitting *sittings, size_t count, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < count; i++) {
        has |= strncasecmp(sittings[i].path, name, strlen(name)) == 0 &&
               strchr("/", sittings[i].path[strlen(name)]) != NULL;
    }
    return has;
}

const char *course_exams_doubt(const struct totals *totals, const struct course *course,
                               const struct sitting *sittings, size_t count, struct arena *arena)
{
    for (size_t i = 0; i < count; i++) {
        const char *other = sittings[i].grades.exam->settings.counts_as;
        if (other != NULL && !has_folder(sittings, count, other)) {
            return arena_format(arena, "%s counts as %s, which is no exam", sittings[i].path,
                                other);
        }
    }
    const struct course_exam *loose = NULL;
    bool *has_exam = ARENA_NEW(arena, bool, course->group_count);
    for (const struct course_exam *each = totals->exams; each < totals->exams + totals->exam_count;
         each++) {
        if (each->group != NULL) {
            has_exam[each->group - course->groups] = true;
        }
        loose = each->group == NULL && each->is_sat ? each : loose;
    }
    for (size_t i = 0; loose != NULL && i < course->group_count; i++) {
        if (!has_exam[i]) {
            return arena_format(arena, "%s is in no group, and the group %s has no exam",
                                loose->name, course->groups[i].name);
        }
    }
    return NULL;
}
