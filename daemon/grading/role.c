#include "grading/role.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "grading/confine.h"
#include "grading/errand.h"
#include "grading/inspect.h"
#include "grading/publish.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    EXAM_TIME_LIMIT = 15 * 60 /* seconds: far more than the largest exam that fits in memory */
};

/* It points into its records. */
struct orders {
    struct buffer records;
    const char *state;
    const char *outbox;
    bool is_inspection;
    struct pins *pins;
    size_t pin_count;
};

static void tell(enum record_kind kind, const char *text)
{
    struct buffer record = {0};
    record_append_text(&record, kind, text);
    if (!file_write(ERRAND_NEWS_FD, record.data, record.length)) {
        _exit(EXIT_FAILURE);
    }
    buffer_free(&record);
}

static void tell_log(enum log_level level, const struct log_topic *topic, const char *line)
{
    (void)level;
    (void)topic;
    tell(NEWS_WARNING, line);
}

static void take_pinned_file(struct pins *pins, const struct record *record)
{
    struct bytes bytes = {record->data, record->length};
    if (record->kind == ORDER_KEY_NAME) {
        pins->key_name = record->data;
    } else if (record->kind == ORDER_KEY) {
        pins->key = bytes;
    } else if (record->kind == ORDER_ROSTER) {
        pins->roster = bytes;
    } else if (record->kind == ORDER_TESTS) {
        pins->tests = bytes;
    }
}

static bool read_orders(struct orders *orders, struct error *error)
{
    if (!file_read(ERRAND_ORDERS_FD, PTRDIFF_MAX, &orders->records)) {
        return error_system(error, "the grader can't read its orders");
    }
    struct record record;
    for (size_t offset = 0; record_next(&orders->records, &offset, &record);) {
        if (record.kind == ORDER_STATE) {
            orders->state = record.data;
        } else if (record.kind == ORDER_OUTBOX) {
            orders->outbox = record.data;
        } else if (record.kind == ORDER_INSPECT) {
            orders->is_inspection = true;
        } else if (record.kind == ORDER_QUEUE) {
            orders->pins = memory_extend(orders->pins, orders->pin_count, sizeof *orders->pins);
            orders->pins[orders->pin_count++].queue = record.data;
        } else if (orders->pin_count > 0) {
            take_pinned_file(&orders->pins[orders->pin_count - 1], &record);
        }
    }
    return (orders->state != NULL && orders->outbox != NULL) ||
           error_set(error, "the grader has no orders");
}

static bool is_skipped(const struct orders *orders, const char *folder)
{
    struct record record;
    for (size_t offset = 0; record_next(&orders->records, &offset, &record);) {
        if (record.kind == ORDER_SKIP && text_equal(record.data, folder)) {
            return true;
        }
    }
    return false;
}

/* The ledger, with the pins and every published parcel in it. */
static struct ledger *open_ledger(const struct orders *orders, struct error *error)
{
    struct ledger *ledger = ledger_open(orders->state, error);
    if (ledger != NULL && !((orders->is_inspection || ledger_lock_outputs(ledger, error)) &&
                            ledger_pin(ledger, orders->pins, orders->pin_count, error) &&
                            ledger_enter_parcels(ledger, error))) {
        ledger_close(ledger);
        return NULL;
    }
    return ledger;
}

static bool regrade(const struct orders *orders, struct error *error)
{
    struct ledger *ledger = open_ledger(orders, error);
    if (ledger == NULL) {
        return false;
    }
    struct arena arena = {0};
    struct changes changes;
    bool good = ledger_list_changes(ledger, &arena, &changes, error);
    for (size_t i = 0; good && i < changes.count; i++) {
        const struct change *change = &changes.items[i];
        if (!is_skipped(orders, change->folder)) {
            struct error failure;
            tell(NEWS_EXAM, change->folder);
            alarm(EXAM_TIME_LIMIT);
            bool written = publish_change(ledger, change, orders->outbox, orders->state, &failure);
            tell(written ? NEWS_WRITTEN : NEWS_UNWRITTEN, written ? "" : failure.message);
        }
    }
    arena_free(&arena);
    ledger_close(ledger);
    return good;
}

static void judge(const struct parcel *parcel, struct loading *around)
{
    struct buffer summary = {0};
    struct error error;
    bool passed = inspect_parcel(parcel, around, &summary, &error);
    tell(passed ? NEWS_PASSED : NEWS_REFUSED, passed ? buffer_text(&summary) : error.message);
    buffer_free(&summary);
}

static bool judge_in_exam(const struct orders *orders, const struct parcel *parcel,
                          struct error *error)
{
    struct ledger *ledger = open_ledger(orders, error);
    if (ledger == NULL) {
        return false;
    }
    char *folder = path_folder(parcel->label.path);
    struct loading around;
    loading_begin_around(&around, ledger, folder, parcel->label.queue);
    if (loading_is_whole(&around, error)) {
        judge(parcel, &around);
    }
    bool good = loading_end(&around, error);
    free(folder);
    ledger_close(ledger);
    return good;
}

static bool inspect(const struct orders *orders, struct error *error)
{
    struct parcel parcel;
    if (!parcel_open(ERRAND_PARCEL_FD, &parcel, error)) {
        return false;
    }
    bool good = true;
    alarm(EXAM_TIME_LIMIT);
    if (inspect_needs_exam(&parcel)) {
        good = judge_in_exam(orders, &parcel, error);
    } else {
        judge(&parcel, NULL);
    }
    parcel_close(&parcel);
    return good;
}

bool role_is_called(int argc, char **argv)
{
    return argc == 3 && text_equal(argv[1], ERRAND_ROLE);
}

_Noreturn void role_main(char **argv)
{
    prctl(PR_SET_NAME, "graderd-grader");
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on files' size is an error like a full disk */
    log_set_sink(tell_log);
    struct orders orders = {0};
    struct error error;
    bool good = confine_grader((pid_t)strtol(argv[2], NULL, 10), &error) &&
                read_orders(&orders, &error) &&
                (orders.is_inspection ? inspect(&orders, &error) : regrade(&orders, &error));
    if (!good) {
        tell(NEWS_TROUBLE, error.message);
    }
    free(orders.pins);
    buffer_free(&orders.records);
    _exit(EXIT_SUCCESS);
}
