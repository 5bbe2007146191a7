/* The rows of a ledger of format 1. tests/grading/ledger/version1.sql has its schema. */
#include "grading/upgrade/upgrade.h"

#include "base/result.h"
#include "base/tree.h"
#include "grading/gradebook_check.h"
#include "grading/store/folders.h"
#include "grading/store/record_files.h"
#include "grading/writing.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum sheet_flag {
    SHEET_STUDENT_DOUBT = 1 << 0,
    SHEET_VERSION_DOUBT = 1 << 1,
    SHEET_ASKS_FOR_STUDENT = 1 << 2
};

bool upgrade_has_old_rows(struct ledger *ledger)
{
    return RUN(ledger, "SELECT 1 FROM sqlite_schema WHERE name = 'entries'", NO_VALUES) != 0;
}

static const char *copy_text(sqlite3_stmt *rows, int column, struct arena *arena)
{
    return arena_copy_text(arena, column_text(rows, column));
}

/* From bytes that are followed by a NUL. With none left, it is "". */
static const char *take_text(struct bytes *rest)
{
    const char *text = rest->length > 0 ? rest->data : "";
    size_t length = strlen(text);
    length += length < rest->length;
    *rest = (struct bytes){text + length, rest->length - length};
    return text;
}

/* Per question: its id, a byte for its number of options, and a label for each. */
static const struct form *unpack_form(struct bytes packed, struct arena *arena)
{
    struct form *form = ARENA_NEW(arena, struct form, 1);
    struct form_question *questions = ARENA_NEW(arena, struct form_question, packed.length / 2 + 1);
    for (form->questions = questions; packed.length > 1; form->count++, questions++) {
        questions->id = take_text(&packed);
        if (packed.length > 0) {
            questions->option_count = (unsigned char)*packed.data++;
            packed.length--;
        }
        const char **labels = ARENA_NEW(arena, const char *, questions->option_count);
        for (size_t i = 0; i < questions->option_count; i++) {
            labels[i] = take_text(&packed);
        }
        questions->labels = labels;
    }
    return form;
}

/* Per question: '?' if it is in doubt, else '.'; and the marked options. */
static void unpack_marks(struct sheet *sheet, struct bytes packed, struct arena *arena)
{
    const char **marked = ARENA_NEW(arena, const char *, sheet->form->count);
    bool *doubts = ARENA_NEW(arena, bool, sheet->form->count);
    for (size_t i = 0; i < sheet->form->count; i++) {
        const char *both = take_text(&packed);
        doubts[i] = both[0] == '?';
        marked[i] = both + (both[0] != '\0');
    }
    sheet->marked = marked;
    sheet->doubts = doubts;
}

static void take_pictures(struct ledger *ledger, int64_t id, struct sheet *sheet,
                          struct record *record, struct arena *arena)
{
    size_t room =
        (size_t)RUN(ledger, "SELECT count(*) FROM pictures WHERE sheet = ?1", value_number(id));
    struct picture *pictures = ARENA_NEW(arena, struct picture, room);
    sqlite3_stmt *rows = QUERY(
        ledger, "SELECT subject, suffix, data FROM pictures WHERE sheet = ?1", value_number(id));
    for (sheet->pictures = pictures; database_next(ledger, rows);
         sheet->picture_count++, pictures++) {
        *pictures = (struct picture){copy_text(rows, 0, arena), copy_text(rows, 1, arena)};
        record_attach(record, pictures->suffix, column_copy(rows, 2, arena));
    }
}

static void take_sheets(struct ledger *ledger, struct record *record, struct contents *contents,
                        struct arena *arena)
{
    struct sheets *sheets = &contents->sheets;
    sqlite3_stmt *rows =
        QUERY(ledger,
              "SELECT sheets.id, page, rejection, form, questions, student, version, title, flags,"
              " marks FROM sheets LEFT JOIN forms ON forms.id = form WHERE entry = ?1"
              " ORDER BY page, sheets.id",
              value_number(record->label.id));
    const struct form *form = NULL;
    sheets->items = ARENA_NEW(arena, struct sheet, contents->page_count);
    for (int64_t form_id = 0;
         sheets->count < contents->page_count && database_next(ledger, rows);) {
        struct sheet *sheet = &sheets->items[sheets->count++];
        sheet->id.part = column_number(rows, 1);
        if (!column_is_null(rows, 2)) {
            sheet->rejection = copy_text(rows, 2, arena);
            continue;
        }
        if (form == NULL || form_id != column_number(rows, 3)) {
            form_id = column_number(rows, 3);
            form = unpack_form(column_copy(rows, 4, arena), arena);
        }
        sheet->form = form;
        sheet->student = copy_text(rows, 5, arena);
        sheet->version = copy_text(rows, 6, arena);
        sheet->title = copy_text(rows, 7, arena);
        sheet->student_doubt = (column_number(rows, 8) & SHEET_STUDENT_DOUBT) != 0;
        sheet->version_doubt = (column_number(rows, 8) & SHEET_VERSION_DOUBT) != 0;
        sheet->asks_for_student = (column_number(rows, 8) & SHEET_ASKS_FOR_STUDENT) != 0;
        unpack_marks(sheet, column_copy(rows, 9, arena), arena);
        take_pictures(ledger, column_number(rows, 0), sheet, record, arena);
    }
}

/* Each keeps its id, which lies below those of any run. */
static void take_entries(struct upgrade *upgrade)
{
    struct ledger *ledger = upgrade->ledger;
    sqlite3_stmt *rows = QUERY(
        ledger,
        "SELECT id, folder, name, dropped_name, kind, seen, modified, answered, pages, document"
        " FROM entries ORDER BY id",
        NO_VALUES);
    while (database_next(ledger, rows)) {
        struct arena arena = {0};
        struct contents contents = {.page_count = (size_t)column_number(rows, 8)};
        struct record record = {.label = {
                                    .id = column_number(rows, 0),
                                    .file = column_number(rows, 0),
                                    .name = column_text(rows, 2),
                                    .top = "",
                                    .dropped_name = column_text(rows, 3),
                                    .kind = (enum document_kind)column_number(rows, 4),
                                    .arrival = upgrade_arrival(column_number(rows, 5)),
                                    .filed = column_number(rows, 5),
                                    .modified = column_number(rows, 6),
                                }};
        take_sheets(ledger, &record, &contents, &arena);
        if (column_number(rows, 7) == 0) {
            const char *reason =
                contents.sheets.count > 0 ? contents.sheets.items->rejection : NULL;
            record.label.reason = reason != NULL ? reason : "it failed";
        }
        if (!column_is_null(rows, 9)) {
            record_attach(&record,
                          record.label.kind == DOCUMENT_ANSWER ? RESULT_ANSWER : RECORD_DOCUMENT,
                          column_copy(rows, 9, &arena));
        }
        record_sort(&record);
        upgrade_add_file(upgrade, column_text(rows, 1), &record, &contents, &arena);
        record_close(&record);
        arena_free(&arena);
    }
}

/* An evaluation was pinned as UTF-8, then a NUL, and then the bytes of any table that it names. */
static bool find_joined_table(const char *name, void *context, struct bytes *bytes,
                              struct error *error)
{
    (void)name;
    (void)error;
    *bytes = *(struct bytes *)context;
    return true;
}

static void take_pin(struct upgrade *upgrade, sqlite3_stmt *rows, int column,
                     enum document_kind kind)
{
    struct arena *arena = &upgrade->arena;
    struct bytes bytes = column_copy(rows, column, arena);
    struct record_entry entry = {column_text(rows, 0),
                                 .label = {.kind = kind, .filed = column_number(rows, 5)}};
    if (bytes.data == NULL || entries_newest(upgrade->ledger, entry.folder, kind, arena) != NULL ||
        folders_is_deleted(upgrade->ledger, entry.folder)) {
        return;
    }
    struct contents contents = {0};
    struct error error;
    bool good = true;
    entry.label.basis = record_checksum(bytes, (struct bytes){"", 0});
    if (kind == DOCUMENT_PINNED_ROSTER) {
        good = roster_read(bytes.data, bytes.length, arena, &contents.roster, &error);
    } else if (kind == DOCUMENT_PINNED_KEY) {
        struct bytes table = bytes;
        entry.label.dropped_name = column_text(rows, 1);
        bytes.length = document_has_extension(entry.label.dropped_name, "json")
                           ? strlen(take_text(&table))
                           : bytes.length;
        good = files_import_pinned_key(entry.label.dropped_name, bytes, find_joined_table, &table,
                                       arena, &contents.key, NULL, &error);
    } else {
        for (contents.tests = ARENA_NEW(arena, struct test, bytes.length); bytes.length > 0;) {
            contents.tests[contents.test_count++].name = take_text(&bytes);
        }
    }
    if (good) {
        entry.body = contents_encode(&contents, arena);
        record_files_add(upgrade->ledger, &entry, NULL);
    }
}

static void add_erasure(struct upgrade *upgrade, const char *folder, struct part_id erased)
{
    struct contents contents = {.erased = &erased, .erased_count = 1};
    struct record_entry entry = {folder,
                                 .label = {.id = ++upgrade->last_id, .kind = DOCUMENT_ERASURE},
                                 .body = contents_encode(&contents, &upgrade->arena)};
    if (!folders_is_deleted(upgrade->ledger, folder)) {
        record_files_add(upgrade->ledger, &entry, NULL);
    }
}

static int64_t hash_of(const char *number)
{
    char *lower = text_lower(text_copy(number));
    uint64_t hash = text_hash(lower, strlen(lower));
    free(lower);
    return (int64_t)(hash >> 1);
}

/* A student was erased from the rosters above by a hash of their number. Now it is by their row. */
static void take_erased_student(struct upgrade *upgrade, const char *folder, int64_t hash,
                                int64_t time)
{
    struct arena *arena = &upgrade->arena;
    for (const char *above = folder; above != NULL; above = folders_above(above, arena)) {
        struct entries rosters =
            entries_list(upgrade->ledger, above, IN_FOLDER,
                         KIND(DOCUMENT_ROSTER) | KIND(DOCUMENT_PINNED_ROSTER), arena);
        for (const struct record_entry *each = rosters.items; each < rosters.items + rosters.count;
             each++) {
            struct roster roster = entries_contents(upgrade->ledger, each, NULL, arena).roster;
            for (size_t i = 0; each->label.filed <= time && i < roster.person_count; i++) {
                size_t row = roster.people[i].row;
                if (hash_of(roster_number_of(&roster, &roster.people[i], arena)) == hash ||
                    hash_of(table_cell(&roster.table, row, roster.number_column)) == hash) {
                    add_erasure(upgrade, folder, (struct part_id){each->label.file, (int64_t)row});
                }
            }
        }
    }
}

/* It wrote or removed these in any folder that it knew, and so they were its own. */
static void take_outputs(struct upgrade *upgrade, const char *folder)
{
    static const char *const NAMES[] = {WRITING_GRADEBOOK, "gradebook.xlsx", "report.html",
                                        "canvas.csv", "moodle.csv"};
    struct ledger *ledger = upgrade->ledger;
    int64_t stamp = gradebook_check_stamp(ledger, folder);
    for (size_t i = 0; stamp != 0 && i < COUNT_OF(NAMES); i++) {
        RUN(ledger, "INSERT OR IGNORE INTO outputs VALUES (?1, ?2, ?3)", value_text(folder),
            value_text(NAMES[i]), value_number(stamp));
    }
    folders_touch(ledger, folder, 0);
}

void upgrade_old_rows(struct upgrade *upgrade)
{
    struct ledger *ledger = upgrade->ledger;
    /* A parcel that outlived a crash may have been entered already. */
    sqlite3_stmt *rows = QUERY(ledger, "SELECT id FROM jobs", NO_VALUES);
    while (database_next(ledger, rows)) {
        char *parcel = text_format("%s/" GRADER_PARCELS "/%s", ledger->roots[FOLDER_STATE],
                                   column_text(rows, 0));
        unlink(parcel);
        free(parcel);
    }
    rows = QUERY(ledger, "SELECT queue, key_name, key, roster, tests, roster_seen FROM pins",
                 NO_VALUES);
    while (database_next(ledger, rows)) {
        take_pin(upgrade, rows, 2, DOCUMENT_PINNED_KEY);
        take_pin(upgrade, rows, 3, DOCUMENT_PINNED_ROSTER);
        take_pin(upgrade, rows, 4, DOCUMENT_TESTS);
    }
    take_entries(upgrade);
    rows = QUERY(ledger, "SELECT folder, entry, page FROM erased_pages JOIN entries ON id = entry",
                 NO_VALUES);
    while (database_next(ledger, rows)) {
        add_erasure(upgrade, column_text(rows, 0),
                    (struct part_id){column_number(rows, 1), column_number(rows, 2)});
    }
    rows = QUERY(ledger, "SELECT folder, hash, time FROM erased_students", NO_VALUES);
    while (database_next(ledger, rows)) {
        take_erased_student(upgrade, column_text(rows, 0), column_number(rows, 1),
                            column_number(rows, 2));
    }
    rows = QUERY(ledger, "SELECT path FROM folders", NO_VALUES);
    while (database_next(ledger, rows)) {
        take_outputs(upgrade, column_text(rows, 0));
    }
}

void upgrade_drop_old_rows(struct ledger *ledger)
{
    database_reset(ledger);
    database_run_script(ledger,
                        "DROP TABLE jobs; DROP TABLE folders; DROP TABLE pins; DROP TABLE pictures;"
                        "DROP TABLE sheets; DROP TABLE forms; DROP TABLE erased_pages;"
                        "DROP TABLE erased_students; DROP TABLE entries");
    ledger->has_remains = true;
}
