#include "grading/publish.h"

#include "base/log.h"
#include "base/path.h"
#include "grading/course.h"
#include "grading/gradebook_check.h"
#include "grading/pile.h"
#include "grading/printing.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/waiting.h"
#include "grading/writing.h"
#include "lib/text.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    EXAM_TIME_LIMIT = 15 * 60 /* seconds: far more than the largest exam that fits in memory */
};

static struct names list_outputs(struct ledger *ledger, const char *folder, struct arena *arena)
{
    return folders_collect(
        ledger, QUERY(ledger, "SELECT name FROM outputs WHERE folder = ?1", value_text(folder)),
        arena);
}

/* If the folder has changed again since `serial`, it stays out of date. */
static bool settle(struct ledger *ledger, const char *folder, int64_t serial,
                   const struct names *written, struct error *error)
{
    struct value own = value_text(folder);
    database_begin_writing(ledger);
    RUN(ledger, "DELETE FROM outputs WHERE folder = ?1", own);
    for (size_t i = 0; i < written->count; i++) {
        bool is_gradebook = text_equal(written->items[i], WRITING_GRADEBOOK);
        RUN(ledger, "INSERT OR REPLACE INTO outputs VALUES (?1, ?2, ?3)", own,
            value_text(written->items[i]),
            value_number(is_gradebook ? gradebook_check_stamp(ledger, folder) : 0));
    }
    RUN(ledger, "DELETE FROM changes WHERE folder = ?1 AND serial = ?2", own, value_number(serial));
    return database_end(ledger, error);
}

/* The exam's own records are always compared with the ledger before anything is written. */
static bool publish(struct run *run, const char *folder, size_t *count, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    database_begin_writing(ledger);
    index_exam(ledger, folder);
    if (folders_is_deleted(ledger, folder)) {
        folders_drop_deleted(ledger, folder);
    }
    if (!database_end(ledger, error)) {
        return false;
    }
    struct loading loading;
    database_begin_reading(ledger);
    int64_t serial =
        RUN(ledger, "SELECT serial FROM changes WHERE folder = ?1", value_text(folder));
    loading_begin(&loading, ledger, folder);
    struct names earlier = list_outputs(ledger, folder, &loading.arena);
    bool has_outputs = loading.has_contents && text_equal(loading.folder, folder);
    if (has_outputs) {
        gradebook_check(&loading);
    }
    bool is_own = text_equal(loading.folder, folder);
    bool is_stale = false;
    struct writing_order order = {.loading = &loading,
                                  .has_exam = has_outputs,
                                  .totals = is_own ? course_total(&loading) : NULL,
                                  .print = is_own ? printing_find(&loading, &is_stale) : NULL};
    bool has_learned = has_outputs && !ledger->has_failed && pile_learn(&loading);
    /* One that a roster has outdated may name a student who is to be forgotten. */
    order.print =
        is_stale || (order.print != NULL && order.print->label.reason != NULL) ? NULL : order.print;
    if ((has_learned || is_stale) && run->has_daemon) {
        run_tell(run, NEWS_LEARNED, "");
    }
    struct names written = {0};
    bool good = database_end(ledger, error) &&
                writing_outputs(&order, ledger->roots, folder, &earlier, &written, error) &&
                settle(ledger, folder, serial, &written, error);
    *count += good && has_outputs;
    loading_end(&loading);
    return good;
}

bool publish_withdraw(struct ledger *ledger, const char *folder, struct error *error)
{
    struct arena arena = {0};
    struct names earlier = list_outputs(ledger, folder, &arena);
    bool good =
        database_end(ledger, error) && writing_outputs(&(struct writing_order){0}, ledger->roots,
                                                       folder, &earlier, &(struct names){0}, error);
    arena_free(&arena);
    return good;
}

static bool bears_on(const char *changed, const char *exam)
{
    return changed[0] == '\0' || path_below(changed, exam) != NULL ||
           path_below(exam, changed) != NULL;
}

bool publish_changes(struct run *run, const char *folder, size_t *written, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    struct directory tried = {.arena = &run->arena};
    struct bytes rest = run->orders;
    for (const char *skipped = NULL; (skipped = run_next(&rest, ORDER_SKIP)) != NULL;) {
        directory_add(&tried, skipped, NULL);
    }
    const char *course = folders_course_of(ledger, folder, &run->arena);
    bool good = true;
    /* An exam may turn out to have records that change others. */
    for (bool has_tried_one = true; has_tried_one && !ledger->is_damaged;) {
        struct names changed = folders_list_changed(ledger, &run->arena);
        good &= database_end(ledger, error);
        has_tried_one = false;
        for (size_t i = 0; i < changed.count && !ledger->is_damaged; i++) {
            const char *exam = changed.items[i];
            if (!(bears_on(folder, exam) || (course != NULL && text_equal(course, exam))) ||
                directory_find_exactly(&tried, exam) != NULL) {
                continue;
            }
            struct error failure;
            directory_add(&tried, exam, NULL);
            has_tried_one = true;
            run_tell(run, NEWS_EXAM, exam);
            alarm(run->has_daemon ? EXAM_TIME_LIMIT : 0);
            if (publish(run, exam, written, &failure)) {
                run_tell(run, NEWS_WRITTEN, "");
            } else if (run->has_daemon && !ledger->is_damaged) {
                run_tell(run, NEWS_UNWRITTEN, failure.message);
            } else if (good || ledger->is_damaged) {
                *error = failure;
                good = !ledger->is_damaged && error_prefix(error, "can't grade %s", exam);
            } else {
                log_error("grading", "can't grade %s: %s", exam, failure.message);
            }
        }
    }
    directory_close(&tried);
    return good;
}

bool publish_run(struct run *run, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    if (!run_open_ledger(run, false, error)) {
        return false;
    }
    struct names changed = run_list(run, ORDER_CHANGED);
    database_begin_writing(ledger);
    for (size_t i = 0; i < changed.count; i++) {
        index_records(ledger, changed.items[i], IN_FOLDER, false);
    }
    waiting_replace(ledger, run->orders, &run->arena);
    bool good = database_end(ledger, error);
    const char *keep = run_find(run, ORDER_KEEP);
    struct names queues = run_list(run, ORDER_QUEUE);
    for (size_t i = 0; good && keep != NULL && i < queues.count; i++) {
        if (!expire_queue(run, queues.items[i], strtoll(keep, NULL, 10), error)) {
            log_warning("expired", "keep: %s", error->message);
            good = !ledger->is_damaged;
        }
    }
    return good && publish_changes(run, "", &(size_t){0}, error);
}
