#include "grading/run.h"

#include "base/file.h"
#include "base/log.h"
#include "grading/store/index.h"
#include "grading/upgrade/upgrade.h"
#include "lib/directory.h"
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

struct names run_list(struct run *run, enum grader_message_kind kind)
{
    struct names names = {0};
    struct directory seen = {.arena = &run->arena};
    struct bytes rest = run->orders;
    for (const char *name = NULL; (name = run_next(&rest, kind)) != NULL;) {
        if (directory_find_exactly(&seen, name) == NULL) {
            directory_add(&seen, name, NULL);
            names_add(&names, name, &run->arena);
        }
    }
    directory_close(&seen);
    return names;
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
    struct names queues = run_list(run, ORDER_QUEUE);
    for (size_t i = 0; ledger->is_new && i < queues.count; i++) {
        database_begin_writing(ledger);
        entered += index_records(ledger, queues.items[i], IN_AND_BELOW, false);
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
