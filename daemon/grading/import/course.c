/* course.ini. */
#include "grading/import/documents.h"

#include "config/sections.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

#define IS(text, ...) header_is_one_of(text, (const char *const[]){__VA_ARGS__, NULL})

enum {
    COURSE_SIZE_LIMIT = 1 << 16 /* bytes */
};

static bool read_percent(const char *text, struct arena *arena, double *value)
{
    return key_number(plaintext_trim(arena_copy_text(arena, text), " ", " %"), value) &&
           *value >= 0;
}

static int compare_grades(const void *one, const void *other)
{
    double a = ((const struct letter_grade *)one)->least;
    double b = ((const struct letter_grade *)other)->least;
    return (a < b) - (a > b);
}

/* "A 90, B 80". With semicolons between them, the numbers may have decimal commas. */
static bool read_grades(const struct setting *setting, struct arena *arena, struct course *course,
                        struct error *error)
{
    const char *between = strchr(setting->value, ';') != NULL ? ";" : ",";
    char *rest = plaintext_trim(arena_copy_text(arena, setting->value), " ", " ,;");
    course->grades = ARENA_NEW(arena, struct letter_grade, strlen(rest) + 1);
    for (course->grade_count = 0; rest != NULL; course->grade_count++) {
        struct letter_grade *grade = &course->grades[course->grade_count];
        char *name = plaintext_trim(strsep(&rest, between), " ", " %");
        char *space = strrchr(name, ' ');
        if (space == NULL || !read_percent(space, arena, &grade->least)) {
            return error_set(error,
                             "line %d: \"%.*s\" isn't a grade and its least percent, as in A 90",
                             setting->line, error_excerpt(name), name);
        }
        *space = '\0';
        grade->name = plaintext_trim(name, " ", " =:");
    }
    qsort(course->grades, course->grade_count, sizeof *course->grades, compare_grades);
    for (const struct letter_grade *each = course->grades + 1;
         each < course->grades + course->grade_count; each++) {
        if (each->least == each[-1].least) {
            return error_set(error, "line %d: %s and %s both start at %g", setting->line,
                             each[-1].name, each->name, each->least);
        }
    }
    return course->grades[course->grade_count - 1].least == 0 ||
           error_set(error, "line %d: the lowest grade must start at 0, as in F 0", setting->line);
}

static bool set_in_group(const struct setting *setting, struct arena *arena,
                         struct exam_group *group, struct error *error)
{
    if (IS(setting->key, "exams", "exam")) {
        group->patterns = arena_copy_text(arena, setting->value);
        return true;
    }
    if (IS(setting->key, "weight")) {
        return read_percent(setting->value, arena, &group->weight) ||
               error_set(error, "line %d: weight must be a number, such as 40", setting->line);
    }
    if (IS(setting->key, "drop lowest")) {
        group->drop_count = strtoul(setting->value, NULL, 10);
        return plaintext_is_digits(setting->value) ||
               error_set(error, "line %d: drop_lowest must be a count, such as 1", setting->line);
    }
    return error_set(error, "line %d: a group has exams, weight and drop_lowest, but no \"%.*s\"",
                     setting->line, error_excerpt(setting->key), setting->key);
}

static bool read_section(const struct section *section, struct arena *arena, struct course *course,
                         struct error *error)
{
    bool is_group = text_equal(section->kind, "group");
    if (!is_group && !text_equal(section->kind, "course")) {
        return error_set(error, "line %d: a heading must be [course] or [group NAME]",
                         section->line);
    }
    struct exam_group group = {arena_copy_text(arena, section->name), "", -1, 0};
    for (const struct setting *each = section->settings; each < section->settings + section->count;
         each++) {
        if (!(is_group ? set_in_group(each, arena, &group, error)
              : IS(each->key, "grades")
                  ? read_grades(each, arena, course, error)
                  : error_set(error, "line %d: [course] has grades, but no \"%.*s\"", each->line,
                              error_excerpt(each->key), each->key))) {
            return false;
        }
    }
    course->groups[course->group_count] = group;
    course->group_count += is_group;
    return !is_group || (*group.patterns != '\0' && group.weight >= 0) ||
           error_set(error, "line %d: the group needs its %s", section->line,
                     group.weight < 0 ? "weight" : "exams");
}

bool course_read(const void *bytes, size_t length, struct arena *arena, struct course *course,
                 struct error *error)
{
    if (length > COURSE_SIZE_LIMIT) {
        return error_set(error, "settings can have at most %d KiB", COURSE_SIZE_LIMIT >> 10);
    }
    struct plaintext plain;
    if (!plaintext_decode(bytes, length, arena, &plain, error)) {
        return false;
    }
    if (plain.text[strspn(plain.text, " \t\n")] == '\0') {
        return error_set(error, "the file is empty; for exams that count alike, write [course]");
    }
    struct sections sections;
    struct error cause;
    bool good = sections_read(&sections, plain.text, "", &cause) ||
                error_set(error, "line %s", cause.message + 1);
    *course = (struct course){.groups = ARENA_NEW(arena, struct exam_group, sections.count + 1)};
    double weight = 0;
    for (size_t i = 0; good && i < sections.count; i++) {
        good = read_section(&sections.items[i], arena, course, error);
    }
    sections_free(&sections);
    if (course->group_count == 0) {
        course->groups[course->group_count++] = (struct exam_group){"all", "*", 100, 0};
    }
    for (size_t i = 0; i < course->group_count; i++) {
        weight += course->groups[i].weight;
    }
    return good && (weight > 0 || error_set(error, "no group has any weight"));
}
