#include "posting.h"

#include "base/path.h"
#include "base/result.h"
#include "grading/model/loading.h"
#include "grading/model/naming.h"
#include "grading/publish.h"
#include "grading/store/index.h"
#include "grading/store/record_files.h"
#include "lib/tables/table.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

const char *sheet_json(int page, const char *student, const char *marks)
{
    struct buffer json = {0};
    buffer_printf(&json, "{\"page\":%d,\"picture\":\"%d.jpg\",\"student\":\"%s\",\"questions\":[",
                  page, page, student);
    for (size_t i = 0; marks[i] != '\0'; i++) {
        buffer_printf(&json, "%s{\"id\":\"q%zu\",\"marked\":\"%c\",\"grey\":[0,0,0,0]}",
                      i > 0 ? "," : "", i + 1, marks[i]);
    }
    buffer_append_text(&json, "]}");
    return scratch_keep(buffer_take(&json));
}

const char *scan_json(const char *sheets)
{
    return formatted("{\"sheets\": [\n%s\n], \"rejected\": []}\n", sheets);
}

static struct run begin_run(void)
{
    static const char *const NAMES[] = {"inbox", "outbox", "done", "failed", "state"};
    struct run run = {.orders = {"", 0}};
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        run.roots[i] = scratch_path(NAMES[i]);
    }
    make_folders_for("state/");
    return run;
}

static void open_ledger(struct run *run)
{
    struct error error;
    if (!run_open_ledger(run, true, &error)) {
        fail_with("%s", error.message);
    }
}

static void attach(struct record *record, const char *name, const char *text)
{
    record_attach(record, name, (struct bytes){text, strlen(text)});
}

static void add_result(struct record *record, struct buffer *results, const char *path,
                       const char *suffix, const char *text)
{
    attach(record, suffix, text);
    buffer_append(results, suffix, strlen(suffix) + 1);
    write_file(formatted("outbox/%s.%s", path, suffix), text);
}

/* As an inspection does, but with the ledger left as it was. */
static void parse(struct run *run, struct record_entry *entry, const struct record *record,
                  bool is_reread)
{
    struct contents contents = {0};
    struct corrections typed;
    struct loading around;
    struct error error;
    struct bytes bytes = record_find(record, RECORD_DOCUMENT);
    open_ledger(run);
    database_begin_writing(&run->ledger);
    index_exam(&run->ledger, entry->folder);
    if (is_reread) {
        const struct record_label *last =
            &entries_last_named(&run->ledger, entry, &run->arena)->label;
        entry->label.file = last->file;
        entry->label.arrival = last->arrival;
    }
    loading_begin(&around, &run->ledger, entry->folder);
    bool good =
        entry->label.kind != DOCUMENT_CORRECTIONS
            ? files_import(record, &run->arena, &contents, &error)
            : corrections_read(bytes.data, bytes.length, NULL, &run->arena, &typed, &error) &&
                  naming_resolve(&around.exam, loading_name(&around, entry->folder, ""), &typed,
                                 true, &run->arena, &contents, &error);
    if (!good) {
        fail_with("%s", error.message);
    }
    if (entry->label.kind != DOCUMENT_SHEETS) {
        entry->body = contents_encode(&contents, &run->arena);
    }
    loading_end(&around);
    database_roll_back(&run->ledger);
    ledger_close(&run->ledger);
}

const char *post_as(struct posting posting, const char *contents)
{
    static int64_t serial = INT64_C(1) << RECORD_COUNT_BITS;
    const char *name = path_name(posting.path);
    struct record record = {.label = {.id = ++serial,
                                      .kind = document_named(name).kind,
                                      .name = name,
                                      .dropped_name = name,
                                      .reason = posting.reason}};
    record.label.file = serial;
    record.label.arrival = posting.arrival != 0 ? posting.arrival : serial;
    write_file(formatted("%s/%s", posting.reason == NULL ? "done" : "failed", posting.path),
               contents);
    struct buffer results = {0};
    if (document_is_typed(record.label.kind)) {
        attach(&record, RECORD_DOCUMENT, contents);
    } else if (posting.reason == NULL) {
        add_result(&record, &results, posting.path, RESULT_SHEETS, contents);
        for (int page = 1; strstr(contents, formatted("\"%d.jpg\"", page)) != NULL; page++) {
            add_result(&record, &results, posting.path, formatted("%d.jpg", page),
                       formatted("picture of %s#%d", posting.path, page));
        }
    }
    record_sort(&record);
    record.label.results = bytes_in(&results);
    struct run run = begin_run();
    struct record_entry entry = {scratch_keep(path_folder(posting.path)), .label = record.label};
    if (record.label.kind != DOCUMENT_SHEETS || posting.is_reread) {
        parse(&run, &entry, &record, posting.is_reread);
    }
    struct error error;
    const char *path = formatted("%s", record_files_path(entry.folder, serial, &run.arena));
    assert_true(record_files_write(run.roots[FOLDER_DONE], path, &entry, &record, &error));
    record_close(&record);
    buffer_free(&results);
    arena_free(&run.arena);
    return formatted("done/%s", path);
}

const char *post(const char *path, const char *contents)
{
    return post_as((struct posting){.path = path}, contents);
}

const char *post_sheet(const char *path, const char *student, const char *marks)
{
    return post(path, scan_json(sheet_json(1, student, marks)));
}

void grade(void)
{
    struct error error;
    struct run run = begin_run();
    open_ledger(&run);
    database_begin_writing(&run.ledger);
    index_records(&run.ledger, "", IN_AND_BELOW, false);
    if (!database_end(&run.ledger, &error) || !publish_changes(&run, "", &(size_t){0}, &error)) {
        fail_with("%s", error.message);
    }
    ledger_close(&run.ledger);
    arena_free(&run.arena);
}

const char *gradebook_columns(const char *folder, const int *columns)
{
    const char *text = read_file(formatted("outbox/%s/gradebook.csv", folder));
    struct arena arena = {0};
    struct table table;
    struct error fault;
    assert_true(table_read(text, strlen(text), &arena, &table, &fault));
    struct buffer cells = {0};
    for (size_t row = 1; row < table.row_count; row++) {
        for (size_t i = 0; columns[i] >= 0; i++) {
            const char *between_rows = row > 1 ? "; " : "";
            buffer_printf(&cells, "%s%s", i > 0 ? " " : between_rows,
                          table_cell(&table, row, (size_t)columns[i]));
        }
    }
    arena_free(&arena);
    return scratch_keep(buffer_take(&cells));
}
