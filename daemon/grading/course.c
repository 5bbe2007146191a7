#include "grading/course.h"

#include "grading/store/folders.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static int compare_sittings(const void *one, const void *other)
{
    return strverscmp(((const struct sitting *)one)->path, ((const struct sitting *)other)->path);
}

const struct totals *course_total(struct loading *loading)
{
    if (loading->course == NULL) {
        return NULL;
    }
    struct arena *arena = &loading->arena;
    struct names folders = folders_list(loading->ledger, loading->folder, arena);
    size_t own_count = folders.count;
    struct names queues = folders_list_with_tests(loading->ledger, arena);
    for (size_t i = 0; i < queues.count; i++) {
        const char *course = folders_course_of(loading->ledger, queues.items[i], arena);
        if (course != NULL && text_equal(course, loading->folder)) {
            names_add(&folders, queues.items[i], arena);
        }
    }
    struct sitting *sittings = ARENA_NEW(arena, struct sitting, folders.count);
    size_t count = 0;
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        if (text_equal(folder, loading->folder) ||
            !text_equal(folders_exam(loading->ledger, folder, arena), folder)) {
            continue;
        }
        struct loading *exam = ARENA_NEW(arena, struct loading, 1);
        loading_begin(exam, loading->ledger, folder);
        if (exam->has_contents) {
            sittings[count++] =
                (struct sitting){i < own_count ? loading_name(loading, folder, "") : folder,
                                 grades_of(&exam->exam, arena)};
        }
        arena_adopt(arena, &exam->arena);
        loading_end(exam);
    }
    qsort(sittings, count, sizeof *sittings, compare_sittings);
    struct contents *contents = ARENA_NEW(arena, struct contents, 1);
    struct totals *totals = ARENA_NEW(arena, struct totals, 1);
    *contents = loading_contents(loading, loading->course);
    *totals = totals_of(&contents->course, loading->exam.roster, sittings, count, arena);
    return totals;
}
