/* Brings the ledger in line with done and with the config, and opens the folders of new exams. */
#include "base/log.h"
#include "base/tree.h"
#include "grading/model/loading.h"
#include "grading/printing.h"
#include "grading/run.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What the config pins of one kind. Its folder is NULL if there is nothing. */
static struct record_entry find_pin(struct run *run, const char *queue, enum document_kind kind)
{
    struct record_entry found = {0};
    struct contents tests = {0};
    struct grader_message order;
    for (struct bytes rest = run->orders; orders_next(&rest, &order);) {
        struct record_entry pin =
            order.kind == ORDER_PIN ? orders_entry(order.bytes) : (struct record_entry){0};
        if (pin.label.kind == kind && text_equal(pin.folder, queue)) {
            found = pin;
            tests.tests =
                arena_extend(&run->arena, tests.tests, tests.test_count, sizeof *tests.tests);
            tests.tests[tests.test_count++] =
                (struct test){pin.label.test, .digest = pin.label.basis};
        }
    }
    if (kind == DOCUMENT_TESTS && found.folder != NULL) {
        const char *course = found.label.dropped_name;
        if (found.body.length > 0) {
            judgements_import(found.body, &run->arena, &tests);
            tests.judging = found.label.basis;
        }
        found.body = contents_encode(&tests, &run->arena);
        found.label = (struct record_label){
            .kind = kind,
            .dropped_name = "",
            .test = course,
            .basis = record_checksum(found.body, (struct bytes){course, strlen(course)})};
    }
    return found;
}

/* A pinned file is on record as a dropped one is, so that a rebuild needs no config. */
static void pin(struct run *run, const char *queue)
{
    static const enum document_kind KINDS[] = {DOCUMENT_PINNED_KEY, DOCUMENT_PINNED_ROSTER,
                                               DOCUMENT_TESTS};
    struct ledger *ledger = &run->ledger;
    struct stat status;
    if (!tree_look(run->roots[FOLDER_DONE], queue, &status) &&
        folders_list(ledger, queue, &run->arena).count == 0) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        struct record_entry wanted = find_pin(run, queue, KINDS[i]);
        struct entries old = entries_list(ledger, queue, IN_FOLDER, KIND(KINDS[i]), &run->arena);
        const struct record_label *last = old.count > 0 ? &old.items[old.count - 1].label : NULL;
        bool is_same = wanted.folder != NULL && last != NULL && last->basis == wanted.label.basis &&
                       text_equal(last->dropped_name, wanted.label.dropped_name);
        if (last != NULL && !is_same) {
            folders_touch(ledger, queue, 0); /* for a course that it may be leaving */
        }
        if (wanted.folder != NULL && !is_same) {
            record_files_add(ledger, &wanted, NULL);
        }
        for (size_t j = 0; j + is_same < old.count; j++) {
            record_files_delete(ledger, &old.items[j]);
        }
    }
}

static void mark_missing_outputs(struct run *run, const char *queue)
{
    sqlite3_stmt *rows =
        QUERY(&run->ledger, "SELECT folder, name FROM outputs WHERE " AT_OR_BELOW("folder"),
              value_text(queue));
    while (database_next(&run->ledger, rows)) {
        struct stat status;
        char *path = text_format("%s/%s", column_text(rows, 0), column_text(rows, 1));
        if (!tree_look(run->roots[FOLDER_OUTBOX], path, &status) && errno == ENOENT) {
            folders_touch(&run->ledger, column_text(rows, 0), 0);
        }
        free(path);
    }
}

static void list_stale_scans(struct run *run, const char *folder, struct buffer *news)
{
    struct arena arena = {0};
    struct entries stale = layouts_list_stale(&run->ledger, folder, &arena);
    for (size_t i = 0; i < stale.count; i++) {
        orders_add_entry(news, NEWS_FILE, stale.items[i]);
    }
    arena_free(&arena);
}

static void list_stale_print(struct run *run, const char *folder, struct buffer *news)
{
    if (entries_newest(&run->ledger, folder, DOCUMENT_PRINT, &run->arena) == NULL ||
        entries_list(&run->ledger, folders_queue(folder, &run->arena), IN_AND_BELOW,
                     KIND(DOCUMENT_DAMAGED), &run->arena)
                .count > 0) {
        return;
    }
    struct loading loading;
    bool is_stale = false;
    loading_begin(&loading, &run->ledger, folder);
    const struct record_entry *print = printing_find(&loading, &is_stale);
    if (is_stale && text_equal(print->folder, folder)) {
        orders_add_entry(news, NEWS_FILE, *print);
    }
    loading_end(&loading);
}

static bool is_stale(struct run *run, const struct contents *tests, const struct directory *names,
                     const struct record_entry *entry)
{
    if (entry->label.kind == DOCUMENT_PROGRAM) {
        return tests->judging != 0 && load_programs_is_stale(&run->ledger, tests, entry);
    }
    const struct test *test = tests->judging == 0 ? load_pages_test(names, entry) : NULL;
    return test != NULL && test->digest != entry->label.basis;
}

static void list_stale_answers(struct run *run, const struct record_entry *pinned,
                               struct buffer *news)
{
    struct arena arena = {0};
    struct contents tests = load_programs_problems(&run->ledger, pinned, &arena);
    struct directory names = load_pages_list_tests(&tests, &arena);
    struct entries answers = entries_list(
        &run->ledger, pinned->folder, IN_AND_BELOW,
        KIND(DOCUMENT_ANSWER) | KIND(DOCUMENT_PROGRAM) | KIND(DOCUMENT_PROBLEMS), &arena);
    size_t gone = 0;
    for (const struct record_entry *each = answers.items; each < answers.items + answers.count;
         each++) {
        struct stat status;
        if (each->label.kind == DOCUMENT_PROBLEMS) {
            orders_add_entry(news, NEWS_PACKAGE, *each);
        } else if (!is_stale(run, &tests, &names, each)) {
            continue;
        } else if (each->former == 0 &&
                   tree_look(run->roots[entries_home(each)], entries_path(each, &arena), &status)) {
            orders_add_entry(news, NEWS_FILE, *each);
        } else {
            gone += each->label.basis != 0 && each->label.reason == NULL;
        }
    }
    if (gone > 0) {
        log_warning("grading",
                    "tests of %s have changed, and %zu answer%s to them can't be judged again: "
                    "see the gradebook's review",
                    pinned->folder, gone, text_plural(gone));
    }
    directory_close(&names);
    arena_free(&arena);
}

static void survey_queue(struct run *run, const char *queue, struct buffer *news)
{
    struct ledger *ledger = &run->ledger;
    size_t entered = index_records(ledger, queue, IN_AND_BELOW, false);
    if (entered > 0) {
        log_info("grading", "the ledger lacked %zu record%s of %s, and has caught up", entered,
                 text_plural(entered), queue);
    }
    folders_drop_deleted(ledger, queue);
    pin(run, queue);
    index_restore_records(ledger, queue);
    mark_missing_outputs(run, queue);
    const struct record_entry *tests = entries_newest(ledger, queue, DOCUMENT_TESTS, &run->arena);
    if (tests != NULL) {
        list_stale_answers(run, tests, news);
        return;
    }
    /* They are in order of their names, so each comes after those above it. */
    struct names folders = folders_list(ledger, queue, &run->arena);
    for (size_t i = 0; i < folders.count; i++) {
        layouts_install(ledger, folders.items[i], &run->arena);
        list_stale_scans(run, folders.items[i], news);
        list_stale_print(run, folders.items[i], news);
    }
}

static bool survey(struct run *run, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    struct buffer news = {0};
    struct names queues = run_list(run, ORDER_QUEUE);
    database_begin_writing(ledger);
    ledger_check(ledger);
    for (size_t i = 0; i < queues.count; i++) {
        survey_queue(run, queues.items[i], &news);
    }
    orders_add_text(&news, NEWS_RUN,
                    arena_format(&run->arena, "%" PRId64, ledger_next_run(ledger)));
    if (!database_end(ledger, error)) {
        buffer_free(&news);
        return false;
    }
    run_tell_all(run, &news);
    return true;
}

/* What was there is dropped for good before the folder is made, or a crash would bring it back. */
static bool open_folder(struct run *run, const char *folder, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    const char *top = NULL;
    for (const char *each = folder; each != NULL && folders_is_deleted(ledger, each);
         each = folders_above(each, &run->arena)) {
        top = each;
    }
    bool is_fresh = false;
    if (top != NULL) {
        database_begin_writing(ledger);
        index_records(ledger, top, IN_FOLDER, false);
        folders_drop_deleted(ledger, top);
        is_fresh = folders_list(ledger, top, &run->arena).count == 0;
        if (is_fresh) {
            layouts_forget(ledger, top, &run->arena);
        }
        if (!database_end(ledger, error)) {
            return false;
        }
    }
    struct tree done = tree_at(run->roots[FOLDER_DONE]);
    struct sync_set changes = {0};
    struct error later;
    database_begin_writing(ledger);
    if (is_fresh) {
        record_files_add(ledger, &(struct record_entry){folder, .label.kind = DOCUMENT_OPENING},
                         NULL);
    }
    bool good = tree_make(&done, folder, &changes, error) >= 0;
    good &= sync_flush(&changes, good ? error : &later);
    tree_close(&done);
    pin(run, folders_queue(folder, &run->arena));
    return database_end(ledger, good ? error : &later) && good;
}

bool survey_run(struct run *run, struct error *error)
{
    bool surveys = run_find(run, ORDER_SURVEY) != NULL;
    if (!run_open_ledger(run, surveys, error) || (surveys && !survey(run, error))) {
        return false;
    }
    struct names folders = run_list(run, ORDER_OPEN);
    struct error later;
    bool good = true;
    for (size_t i = 0; i < folders.count; i++) {
        good &= open_folder(run, folders.items[i], good ? error : &later);
    }
    return good;
}
