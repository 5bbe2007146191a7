/* An exam's roster: its sections' rosters together, each by the column that the sheets bear out. */
#include "grading/model/loading.h"

#include "grading/model/submissions.h"
#include "grading/store/erasures.h"
#include "grading/store/folders.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <string.h>

struct given {
    struct names numbers;
    size_t read_count; /* of those that aren't just a file's name */
};

static struct given list_given(struct loading *loading)
{
    const struct exam *exam = &loading->exam;
    struct arena *arena = &loading->arena;
    struct given given = {0};
    for (size_t i = 0; loading->has_tests && i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        if (entry->label.kind == DOCUMENT_ANSWER) {
            names_add(&given.numbers, loading_name(loading, entry->folder, ""), arena);
        } else if (entry->label.kind == DOCUMENT_PROGRAM) {
            names_add(&given.numbers, load_programs_sender(loading, entry), arena);
        }
    }
    for (size_t i = 0; !loading->has_tests && i < exam->sheet_count; i++) {
        const struct sheet *sheet = &exam->sheets[i];
        if (sheet->rejection == NULL && sheet->student[0] != '\0') {
            names_add(&given.numbers, sheet->student, arena);
            given.read_count++;
        } else if (sheet->rejection == NULL && *sheet_own_stem(sheet) != '\0') {
            names_add(&given.numbers, sheet_own_stem(sheet), arena);
        }
    }
    for (size_t i = 0; i < exam->decision_count; i++) {
        const struct decision *each = &exam->decisions[i];
        if (each->student != NULL || each->kind == DECIDE_STUDENT) {
            names_add(&given.numbers, each->student != NULL ? each->student : each->value, arena);
        }
    }
    return given;
}

/* Also counts those that `other` gives to somebody else. */
static size_t count_matches(const struct roster *roster, const struct names *numbers,
                            const struct roster *other, size_t *disputes)
{
    size_t matches = 0;
    *disputes = 0;
    for (size_t i = 0; i < numbers->count; i++) {
        const struct student *found = roster_find(roster, numbers->items[i]);
        const struct student *rival = found != NULL ? roster_find(other, numbers->items[i]) : NULL;
        matches += found != NULL;
        *disputes += rival != NULL && rival->row != found->row;
    }
    return matches;
}

static struct roster_evidence number_by(struct roster *roster, const struct given *given,
                                        struct arena *arena)
{
    struct error flaw;
    size_t disputes = 0;
    size_t first_choice = roster->number_column;
    roster_number(roster, first_choice, arena, &flaw);
    struct roster_evidence evidence = {given->numbers.count,
                                       count_matches(roster, &given->numbers, roster, &disputes),
                                       TABLE_NONE};
    /* One slip of a pencil that matches a column of places in the list mustn't decide. */
    size_t class_size =
        given->read_count < roster->person_count ? given->read_count : roster->person_count;
    bool is_plain =
        evidence.numbers == 0 || (roster->is_headed && 2 * evidence.matches > evidence.numbers);
    for (size_t column = 0; !is_plain && column < roster->table.column_count; column++) {
        struct arena scratch = {0};
        struct roster other = *roster;
        size_t matches = column != first_choice && roster_number(&other, column, &scratch, &flaw)
                             ? count_matches(&other, &given->numbers, roster, &disputes)
                             : 0;
        if (matches > evidence.matches && 2 * matches >= class_size) {
            *roster = other;
            evidence = (struct roster_evidence){evidence.numbers, matches, TABLE_NONE};
            arena_adopt(arena, &scratch);
        } else if (matches > 0 && matches == evidence.matches && disputes > 0) {
            evidence.rival_column = column;
        }
        arena_free(&scratch);
    }
    return evidence;
}

struct roster_evidence load_roster_number(struct loading *loading, struct roster *roster)
{
    struct given given = list_given(loading);
    return number_by(roster, &given, &loading->arena);
}

static void doubt_column(struct loading *loading, const struct roster *roster, size_t rival)
{
    struct buffer text = {0};
    buffer_append_text(&text, "The sheets' numbers match two columns of the roster. It goes by ");
    table_name_column(&roster->table, roster->header_row, roster->number_column, &text);
    buffer_append_text(&text, ", but ");
    table_name_column(&roster->table, roster->header_row, rival, &text);
    buffer_append_text(&text, " would give them to other students. If that is the right one, head "
                              "it \"Student ID\" and drop the roster again.");
    loading->exam.roster_doubt = arena_take_text(&loading->arena, buffer_take(&text));
}

static void add_students(struct loading *loading, const struct record_entry *entry,
                         const struct given *given, struct roster *whole)
{
    struct contents *contents = ARENA_NEW(&loading->arena, struct contents, 1);
    struct roster *roster = &contents->roster;
    *contents = loading_contents(loading, entry);
    erasures_hide(loading->ledger, loading->folder, entry, contents, &loading->arena);
    size_t rival = number_by(roster, given, &loading->arena).rival_column;
    if (rival != TABLE_NONE) {
        doubt_column(loading, roster, rival);
    }
    static const char *const SECTIONS[] = {"section", "sections", "group", "groups",
                                           "class",   "Группа",   NULL};
    size_t column = 0;
    while (column < roster->table.column_count &&
           !header_is_one_of(table_cell(&roster->table, roster->header_row, column), SECTIONS)) {
        column++;
    }
    const char *folder = loading_name(loading, entry->folder, "");
    for (size_t i = 0; i < roster->count; i++) {
        const char *section = table_cell(&roster->table, roster->students[i].row, column);
        roster->students[i].section = *section != '\0' ? section : *folder != '\0' ? folder : NULL;
        whole->students =
            arena_extend(&loading->arena, whole->students, whole->count, sizeof(struct student));
        whole->students[whole->count] = roster->students[i];
        whole->students[whole->count++].source = roster;
    }
}

/* The pinned one; or the newest of each of the exam's folders; or the nearest above. */
static struct entries list_in_force(struct loading *loading)
{
    struct entries rosters = {0};
    const struct record_entry *only = loading_nearest(loading, DOCUMENT_PINNED_ROSTER);
    for (size_t i = 0; only == NULL && i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        if (entry->label.kind != DOCUMENT_ROSTER) {
            continue;
        }
        size_t place = 0;
        while (place < rosters.count && !text_equal(rosters.items[place].folder, entry->folder)) {
            place++;
        }
        if (place == rosters.count) {
            rosters.items =
                arena_extend(&loading->arena, rosters.items, rosters.count++, sizeof *entry);
        }
        rosters.items[place] = *entry;
    }
    only = only == NULL && rosters.count == 0 ? loading_nearest(loading, DOCUMENT_ROSTER) : only;
    return only != NULL ? (struct entries){(struct record_entry *)only, 1} : rosters;
}

void load_roster(struct loading *loading)
{
    struct entries rosters = list_in_force(loading);
    if (rosters.count == 0) {
        return;
    }
    struct given given = list_given(loading);
    struct roster *whole = ARENA_NEW(&loading->arena, struct roster, 1);
    for (size_t i = 0; i < rosters.count; i++) {
        add_students(loading, &rosters.items[i], &given, whole);
    }
    struct student clash[2] = {{0}};
    roster_index(whole, &loading->arena, clash);
    if (clash->number != NULL) {
        loading->exam.roster_doubt = arena_format(
            &loading->arena,
            "The number %s is %s's on one section's roster, and %s's on another's. If they are two "
            "people, correct a roster, or give each section a key, to make it an exam of its own.",
            clash->number, clash[0].name, clash[1].name);
    }
    loading->exam.roster = whole->count > 0 ? whole : NULL;
}
