/* An exam's pages: sheets with their pictures, or answer files. */
#include "grading/model/loading.h"

#include "base/path.h"
#include "grading/model/submissions.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIZE_LIMIT = 32 << 20 /* bytes; no page could embed a larger one */
};

struct sheet load_pages_named(struct loading *loading, const struct record_entry *entry)
{
    struct arena *arena = &loading->arena;
    const char *file = loading_name(loading, entry->folder, entry->label.name);
    const char *dot = strrchr(path_name(file), '.');
    struct sheet sheet = {
        .id.file = entry->label.file,
        .file =
            entry->former > 0 ? arena_format(arena, "%s (earlier %zu)", file, entry->former) : file,
        .stem = dot != NULL ? arena_copy(arena, file, (size_t)(dot - file)) : file,
        .has_lost_name = entry->former > 0,
        .origin = entry,
    };
    sheet.source = sheet.file;
    return sheet;
}

struct sheets load_pages_of(struct loading *loading, const struct record_entry *entry)
{
    struct contents contents = loading_contents(loading, entry);
    struct sheet whole = load_pages_named(loading, entry);
    for (size_t i = 0; i < contents.sheets.count; i++) {
        struct sheet *sheet = &contents.sheets.items[i];
        const char *page = contents.page_count > 1 ? sheet_page_name(sheet, &loading->arena) : "";
        sheet->id.file = whole.id.file;
        sheet->file = whole.file;
        sheet->source = arena_format(&loading->arena, "%s%s", whole.file, page);
        sheet->stem = arena_format(&loading->arena, "%s%s", whole.stem, page);
        sheet->has_lost_name = whole.has_lost_name;
        sheet->origin = entry;
        sheet->reading = entry->label.id;
        sheet->pages_in_file = contents.page_count;
        for (size_t j = 0;
             loading->exam.settings.allows_cancelling && j < sheet->cancellation_count; j++) {
            ((bool *)sheet->doubts)[sheet->cancellations[j]] = false;
        }
    }
    return contents.sheets;
}

/* A file that failed, and was replaced under its name, has a row only for a person's sake. */
static bool is_replaced_failure(const struct exam *exam, const struct record_entry *entry)
{
    bool is_replaced = entry->label.reason != NULL && entry->former > 0;
    for (size_t i = 0; is_replaced && i < exam->decision_count; i++) {
        is_replaced = exam->decisions[i].page.file != entry->label.file;
    }
    return is_replaced;
}

struct sheets load_pages_that_count(struct loading *loading, const struct record_entry *entry)
{
    bool is_side_file = entry->label.reason != NULL && document_is_side_file(entry->label.name);
    return is_side_file || is_replaced_failure(&loading->exam, entry)
               ? (struct sheets){0}
               : load_keys_sheets_unless_key(loading, entry);
}

/* The config says so, and leaves these traces of it. */
static bool is_open_to_students(struct loading *loading)
{
    bool is_open = loading_nearest(loading, DOCUMENT_PINNED_KEY) != NULL ||
                   loading_nearest(loading, DOCUMENT_PINNED_ROSTER) != NULL;
    const struct record_entry *roster = loading_nearest(loading, DOCUMENT_ROSTER);
    for (size_t i = 0; i < loading->entries.count; i++) {
        is_open |= loading->entries.items[i].label.top[0] != '\0';
    }
    return is_open || (roster != NULL && roster->label.top[0] != '\0');
}

void load_pages(struct loading *loading, load_pages_reader *pages_of)
{
    bool is_open = is_open_to_students(loading);
    struct sheets *files = ARENA_NEW(&loading->arena, struct sheets, loading->entries.count);
    size_t count = 0;
    for (size_t i = 0; i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        if (entry->label.kind == DOCUMENT_SHEETS) {
            files[i] = pages_of(loading, entry);
            count += files[i].count;
        }
    }
    struct sheet *sheets = ARENA_NEW(&loading->arena, struct sheet, count);
    loading->exam.sheet_count = 0;
    for (size_t i = 0; i < loading->entries.count; i++) {
        for (size_t j = 0; j < files[i].count; j++) {
            files[i].items[j].may_be_key =
                !is_open || loading->entries.items[i].label.top[0] != '\0';
            sheets[loading->exam.sheet_count++] = files[i].items[j];
        }
    }
    loading->exam.sheets = sheets;
}

struct directory load_pages_list_tests(const struct contents *tests, struct arena *arena)
{
    struct directory names = {.arena = arena};
    for (size_t i = 0; i < tests->test_count; i++) {
        directory_add(&names, tests->tests[i].name, &tests->tests[i]);
    }
    return names;
}

static const void *find_test(const char *name, const void *tests)
{
    const struct listing *each = directory_find(tests, name);
    while (each != NULL && strcasecmp(each->name, name) != 0) {
        each = each->next;
    }
    return each != NULL ? each->item : NULL;
}

const struct test *load_pages_test(const struct directory *tests, const struct record_entry *answer)
{
    /* Release 0.1 didn't keep which test it was. */
    return answer->label.test[0] != '\0'
               ? find_test(answer->label.test, tests)
               : document_find_test(answer->label.dropped_name, find_test, tests);
}

void load_pages_tests(struct loading *loading, const struct contents *tests)
{
    struct arena *arena = &loading->arena;
    struct form_question *questions = ARENA_NEW(arena, struct form_question, tests->test_count);
    struct key_question *answers = ARENA_NEW(arena, struct key_question, tests->test_count);
    for (size_t i = 0; i < tests->test_count; i++) {
        questions[i].id = files_name_for_people(tests->tests[i].name, arena);
        questions[i].kind = tests->judging != 0 ? QUESTION_PROGRAM : QUESTION_CHOICE;
        struct key_answer *accepted = ARENA_NEW(arena, struct key_answer, 1);
        *accepted = tests->judging != 0 ? (struct key_answer){"", tests->tests[i].most}
                                        : (struct key_answer){MARK_ACCEPTED, 1};
        answers[i] = (struct key_question){questions[i].id, .answers = accepted, .answer_count = 1,
                                           .traits.kind = questions[i].kind};
    }
    struct form *form = ARENA_NEW(arena, struct form, 1);
    struct key_version *version = ARENA_NEW(arena, struct key_version, 1);
    struct key *key = ARENA_NEW(arena, struct key, 1);
    *form = (struct form){questions, tests->test_count};
    *version = (struct key_version){"", answers, tests->test_count};
    *key = (struct key){"tests", version, 1, NULL};
    loading->exam.tests = form;
    loading->exam.keys = key;
    loading->exam.key_count = 1;
}

void load_pages_of_answers(struct loading *loading, const struct contents *tests)
{
    static const char *const MARKS[] = {MARK_WRONG, MARK_ACCEPTED};
    static const bool DOUBTS[] = {false, true};
    struct arena *arena = &loading->arena;
    struct exam *exam = &loading->exam;
    struct directory names = load_pages_list_tests(tests, arena);
    struct sheet *sheets = ARENA_NEW(arena, struct sheet, loading->entries.count);
    load_pages_tests(loading, tests);
    for (size_t i = 0; i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        const struct test *test =
            entry->label.kind == DOCUMENT_ANSWER ? load_pages_test(&names, entry) : NULL;
        if (test == NULL) {
            continue;
        }
        struct form *form = ARENA_NEW(arena, struct form, 1);
        *form = (struct form){exam->tests->questions + (test - tests->tests), 1};
        struct sheet *sheet = &sheets[exam->sheet_count++];
        *sheet = load_pages_named(loading, entry);
        sheet->id.part = 1;
        sheet->form = form;
        sheet->marked = &MARKS[loading_contents(loading, entry).is_accepted];
        sheet->doubts = &DOUBTS[entry->label.basis != 0 && entry->label.basis != test->digest];
        sheet->student = exam_number(exam, loading_name(loading, entry->folder, ""));
        sheet->version = sheet->title = "";
    }
    exam->sheets = sheets;
    directory_close(&names);
}

/* A paper's pages may lie in several files, which are then asked for in turn. */
static const struct record *open_record(struct loading *loading, const struct record_entry *entry)
{
    for (size_t i = 0; i < LOADING_OPEN_RECORDS; i++) {
        if (loading->pictures_of[i] == entry) {
            return &loading->pictures[i];
        }
    }
    size_t place = loading->opened_count++ % LOADING_OPEN_RECORDS;
    struct error missing; /* a grade does without its picture */
    char *path =
        text_format("%s/" RECORD_FOLDER "/%s", entry->folder, record_name(entry->label.id).text);
    record_close(&loading->pictures[place]);
    record_files_open(loading->ledger->roots[FOLDER_DONE], path, &loading->pictures[place],
                      &missing);
    free(path);
    loading->pictures_of[place] = entry;
    return &loading->pictures[place];
}

bool load_pages_picture(void *context, const struct sheet *sheet, const char *subject,
                        struct buffer *picture)
{
    const char *suffix = sheet_find_picture(&sheet, subject);
    if (suffix == NULL) {
        return false;
    }
    const struct record *record = open_record(context, sheet->origin);
    struct bytes bytes = record_find(record, suffix);
    bool is_there = bytes.data != NULL && bytes.length <= PICTURE_SIZE_LIMIT;
    if (is_there) {
        buffer_append(picture, bytes.data, bytes.length);
    }
    record_release(record);
    return is_there;
}

char *load_pages_address(void *context, const struct sheet *page, const char *suffix)
{
    const struct loading *loading = context;
    const struct record_entry *entry = page->origin;
    struct buffer path = {0};
    char *home = record_home(entry->folder, &entry->label);
    const char *below = path_below(loading->folder, home);
    for (const char *step = loading->folder; below == NULL && step != NULL;
         step = strchr(step + 1, '/')) {
        buffer_append_text(&path, "../");
    }
    below = below != NULL ? below : home;
    buffer_printf(&path, "%s%s%s.%s", below, *below != '\0' ? "/" : "", entry->label.name, suffix);
    char *escaped = g_uri_escape_string(path.data, "/", false);
    buffer_free(&path);
    free(home);
    /* Under a name that it has lost is another file's picture. */
    char *address = page->has_lost_name ? NULL : text_copy(escaped);
    g_free(escaped);
    return address;
}
