/* Loads the roster, and the standings of a queue with tests. */
#include "base/path.h"
#include "grading/ledger/packing.h"
#include "grading/ledger/parts.h"
#include "grading/scoring/roll.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/judging.h"
#include "workers/test_names.h"

#include <stdlib.h>
#include <string.h>

int64_t student_hash(const char *number)
{
    char *lower = text_lower(text_copy(number));
    uint64_t hash = text_hash(lower, strlen(lower));
    free(lower);
    return (int64_t)(hash >> 1);
}

static const struct roster *roster_without(const struct roster *whole, const bool *is_erased,
                                           struct arena *arena)
{
    struct roster *roster = ARENA_NEW(arena, struct roster, 1);
    *roster = *whole;
    roster->students = ARENA_NEW(arena, struct student, whole->count);
    roster->by_number = ARENA_NEW(arena, const struct student *, whole->count);
    roster->count = 0;
    size_t *places = ARENA_NEW(arena, size_t, whole->count);
    for (size_t i = 0; i < whole->count; i++) {
        if (!is_erased[i]) {
            places[i] = roster->count;
            roster->students[roster->count++] = whole->students[i];
        }
    }
    for (size_t i = 0, count = 0; i < whole->count; i++) {
        size_t place = (size_t)(whole->by_number[i] - whole->students);
        if (!is_erased[place]) {
            roster->by_number[count++] = &roster->students[places[place]];
        }
    }
    return roster->count > 0 ? roster : NULL;
}

bool load_roster(struct loading *loading, struct bytes document, int64_t seen, struct error *error)
{
    struct roster whole;
    struct error fault;
    if (!roster_read(document.data, document.length, &whole, &fault)) {
        return error_set(error, "%s", fault.message);
    }
    loading->roster = whole;
    bool *is_erased = NULL;
    sqlite3_stmt *rows =
        QUERY(loading->ledger, "SELECT folder, hash FROM erased_students WHERE time >= ?1",
              value_number(seen));
    while (database_next(loading->ledger, rows)) {
        if (path_below(column_text(rows, 0), loading->folder) == NULL) {
            continue;
        }
        is_erased = is_erased != NULL ? is_erased : ARENA_NEW(&loading->arena, bool, whole.count);
        for (size_t i = 0; i < whole.count; i++) {
            is_erased[i] |= student_hash(whole.students[i].number) == column_number(rows, 1);
        }
    }
    loading->exam.roster =
        is_erased != NULL ? roster_without(&whole, is_erased, &loading->arena) : &loading->roster;
    return true;
}

struct tally {
    struct loading *loading;
    struct test_names tests;
    struct directory students; /* each one's results */
    struct entrant *entrants;
    size_t count;
};

static enum test_result *results_of(struct tally *tally, const char *number)
{
    struct loading *loading = tally->loading;
    const struct roster *roster = loading->exam.roster;
    const struct student *enrolled = roster != NULL ? roster_find(roster, number) : NULL;
    number = enrolled != NULL ? enrolled->number : number;
    const struct listing *known = directory_find_exactly(&tally->students, number);
    if (known != NULL) {
        return known->item;
    }
    enum test_result *results =
        ARENA_NEW(&loading->arena, enum test_result, loading->standings.test_count);
    directory_add(&tally->students, number, results);
    tally->entrants = memory_extend(tally->entrants, tally->count, sizeof *tally->entrants);
    tally->entrants[tally->count++] =
        (struct entrant){number, enrolled != NULL ? enrolled->name : "", results};
    return results;
}

static void count_submissions(struct tally *tally)
{
    struct loading *loading = tally->loading;
    sqlite3_stmt *rows =
        QUERY(loading->ledger,
              "SELECT folder, dropped_name, document FROM entries"
              " WHERE " AT_OR_BELOW("folder") " AND folder != ?1 AND kind = ?2"
                                              " AND answered ORDER BY seen, modified, id",
              value_text(loading->folder), value_number(DOCUMENT_SUBMISSION));
    while (database_next(loading->ledger, rows)) {
        const char *below = column_text(rows, 0) + strlen(loading->folder) + 1;
        const char *student = arena_copy(&loading->arena, below, strcspn(below, "/"));
        size_t test = test_names_find(&tally->tests, column_text(rows, 1));
        if (test != NO_TEST) {
            results_of(tally, name_for_people(student, &loading->arena))[test] =
                text_equal(column_text(rows, 2), JUDGING_ACCEPTED) ? TEST_ACCEPTED : TEST_WRONG;
        }
    }
}

static int compare_entrants(const void *one, const void *other)
{
    return roll_compare_students(((const struct entrant *)one)->student,
                                 ((const struct entrant *)other)->student);
}

bool load_standings(struct loading *loading, struct bytes tests)
{
    struct arena *arena = &loading->arena;
    struct standings *standings = &loading->standings;
    struct tally tally = {.loading = loading, .students = {.arena = arena}};
    const char **names = ARENA_NEW(arena, const char *, tests.length);
    tally.tests.items = ARENA_NEW(arena, struct test_name, tests.length);
    for (; tests.length > 0; tally.tests.count++) {
        const char *name = unpack_text(&tests);
        tally.tests.items[tally.tests.count].name = arena_copy(arena, name, strlen(name));
        names[tally.tests.count] = name_for_people(name, arena);
    }
    *standings = (struct standings){.tests = names, .test_count = tally.tests.count};
    count_submissions(&tally);
    for (size_t i = 0; loading->exam.roster != NULL && i < loading->exam.roster->count; i++) {
        results_of(&tally, loading->exam.roster->students[i].number);
    }
    struct entrant *entrants = ARENA_NEW(arena, struct entrant, tally.count);
    for (size_t i = 0; i < tally.count; i++) {
        entrants[i] = tally.entrants[i];
    }
    qsort(entrants, tally.count, sizeof *entrants, compare_entrants);
    standings->entrants = entrants;
    standings->entrant_count = tally.count;
    directory_close(&tally.students);
    free(tally.entrants);
    return tally.count > 0;
}
