#include "parcels.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "grading/publish.h"
#include "lib/tables/table.h"
#include "lib/text.h"

#include <fcntl.h>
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

static void add_result(struct result *result, const char *path, const char *suffix,
                       const char *text)
{
    bundle_add(&result->files, suffix, 0, text, strlen(text));
    write_file(formatted("outbox/%s.%s", path, suffix), text);
}

const char *post_as(struct parcel_label label, const char *contents)
{
    static int serial;
    label.queue = "omr";
    label.dropped_name = path_name(label.path);
    label.kind = document_named(label.dropped_name).kind;
    label.answered = label.reason == NULL;
    label.arrival.seen = label.arrival.seen != 0 ? label.arrival.seen : clock_next_moment(0);
    write_file(formatted("%s/%s", label.answered ? "done" : "failed", label.path), contents);

    struct result result = result_in(".");
    if (document_is_typed(label.kind)) {
        bundle_add(&result.files, PARCEL_DOCUMENT, 0, contents, strlen(contents));
    } else if (label.answered) {
        add_result(&result, label.path, RESULT_SHEETS, contents);
        for (int page = 1; strstr(contents, formatted("\"%d.jpg\"", page)) != NULL; page++) {
            add_result(&result, label.path, formatted("%d.jpg", page),
                       formatted("picture of %s#%d", label.path, page));
        }
    }
    const char *path = formatted("state/" PARCEL_FOLDER "/%06d", ++serial);
    make_folders_for(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    struct error error;
    assert_true(bundle_seal(&result.files, &error) && parcel_write(fd, &label, &result));
    file_close(&fd);
    result_free(&result);
    return path;
}

const char *post(const char *path, const char *contents)
{
    return post_as((struct parcel_label){.path = path}, contents);
}

const char *post_sheet(const char *path, const char *student, const char *marks)
{
    return post(path, scan_json(sheet_json(1, student, marks)));
}

void grade(void)
{
    struct error error;
    struct arena arena = {0};
    struct changes changes = {0};
    struct ledger *ledger = ledger_open("state", &error);
    bool good = ledger != NULL && ledger_lock_outputs(ledger, &error) &&
                ledger_enter_parcels(ledger, &error) &&
                ledger_list_changes(ledger, &arena, &changes, &error);
    for (size_t i = 0; good && i < changes.count; i++) {
        good = publish_change(ledger, &changes.items[i], scratch_path("outbox"), "state", &error);
    }
    if (!good) {
        fail_with("%s", error.message);
    }
    arena_free(&arena);
    ledger_close(ledger);
}

const char *gradebook_columns(const char *folder, const int *columns)
{
    const char *text = read_file(formatted("outbox/%s/gradebook.csv", folder));
    struct table table;
    struct error fault;
    assert_true(table_read(text, strlen(text), &table, &fault));
    struct buffer cells = {0};
    for (size_t row = 1; row < table.row_count; row++) {
        for (size_t i = 0; columns[i] >= 0; i++) {
            const char *between_rows = row > 1 ? "; " : "";
            buffer_printf(&cells, "%s%s", i > 0 ? " " : between_rows,
                          table_cell(&table, row, (size_t)columns[i]));
        }
    }
    table_free(&table);
    return scratch_keep(buffer_take(&cells));
}
