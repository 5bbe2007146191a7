#include "grading/run.h"

#include "base/file.h"
#include "base/log.h"
#include "grading/store/index.h"
#include "grading/upgrade/upgrade.h"
#include "lib/text.h"

#include <stdlib.h>
#include <unistd.h>

const char *run_next(struct bytes *rest, enum grader_message_kind kind)
{
    struct grader_message message;
    while (orders_next(rest, &message)) {
        if (message.kind == kind) {
            return message.bytes.data;
        }
    }
    return NULL;
}

const char *run_find(const struct run *run, enum grader_message_kind kind)
{
    return run_next(&(struct bytes){run->orders.data, run->orders.length}, kind);
}

void run_tell_all(const struct run *run, struct buffer *news)
{
    if (run->has_daemon && !file_write(GRADER_NEWS_FD, news->data, news->length)) {
        _exit(EXIT_FAILURE);
    }
    buffer_free(news);
}

void run_tell(const struct run *run, enum grader_message_kind kind, const char *text)
{
    struct buffer news = {0};
    orders_add_text(&news, kind, text);
    run_tell_all(run, &news);
}

bool run_open_ledger(struct run *run, bool is_thorough, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    if (!ledger_open(ledger, run->roots, error) || !upgrade_state(ledger, is_thorough, error)) {
        return false;
    }
    size_t entered = 0;
    struct bytes rest = run->orders;
    for (const char *queue = NULL; ledger->is_new && (queue = run_next(&rest, ORDER_QUEUE));) {
        database_begin_writing(ledger);
        entered += index_records(ledger, queue, IN_AND_BELOW, false);
        if (!database_end(ledger, error)) {
            return false;
        }
    }
    if (entered > 0) {
        log_warning("grading", "%s was missing or empty, and has been rebuilt from %zu record%s",
                    ledger->path, entered, text_plural(entered));
    }
    return true;
}
