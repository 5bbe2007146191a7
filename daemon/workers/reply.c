#include "workers/reply.h"

#include "base/path.h"
#include "base/units.h"
#include "lib/text.h"
#include "lib/zip.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Each piece costs the daemon memory, however small it is. A 1,000-page file has a few thousand. */
enum {
    PIECE_LIMIT = 100000
};

static enum reply nonsense(struct task *task)
{
    error_set(&task->error, PROTOCOL_NONSENSE);
    return REPLY_NONSENSE;
}

bool reply_count(struct task *task, uint64_t length)
{
    uint64_t limit = task->solver->limits.max_output;
    task->bytes_received += length;
    if (task->shared_output != NULL) {
        *task->shared_output += length;
    }
    bool within =
        (task->shared_output != NULL ? *task->shared_output : task->bytes_received) <= limit;
    return within ||
           error_set(&task->error, "the plugin wrote more than the output limit of %s (max_output)",
                     units_size(limit).text);
}

void reply_forget(struct task *task)
{
    if (task->on_message != NULL) {
        task->on_message(task, NULL, (struct payload){0});
    }
    result_drop(task->result, task_rank(task));
    if (task->shared_output != NULL) {
        *task->shared_output -= task->bytes_received;
    }
    task->bytes_received = 0;
}

static bool add_data(struct task *task, const char *suffix, struct payload data)
{
    struct bundle *files = &task->result->files;
    if (!reply_count(task, data.length)) {
        return false;
    }
    if (files->piece_count == PIECE_LIMIT) {
        return error_set(&task->error, "the plugin wrote its output in more than %d pieces",
                         PIECE_LIMIT);
    }
    bundle_add(files, suffix, task_rank(task), data.data, data.length);
    return true;
}

static enum reply take_data(struct task *task, struct payload payload)
{
    const char *suffix = protocol_take_string(&payload);
    if (suffix == NULL) {
        return nonsense(task);
    }
    bool sheets = task->kind == TASK_SOLVE_WITH_SHEETS && text_equal(suffix, RESULT_SHEETS);
    if (!sheets && !text_equal(suffix, RESULT_ANSWER) && !protocol_allows_attachment(suffix)) {
        return nonsense(task);
    }
    return add_data(task, suffix, payload) ? REPLY_MORE : REPLY_EXCESS;
}

static enum reply take_note(struct task *task, const struct message_header *header,
                            struct payload payload)
{
    const char *text = protocol_take_string(&payload);
    if (text == NULL || header->code < NOTE_ERROR || header->code > NOTE_REJECTED_PAGE) {
        return nonsense(task);
    }
    if (!reply_count(task, strlen(text))) {
        return REPLY_EXCESS;
    }
    struct note note = {
        .kind = (enum note_kind)header->code,
        .rank = task_rank(task),
        .line = header->first,
        .column = header->second,
    };
    result_note(task->result, note, text);
    return REPLY_MORE;
}

static enum reply take_want(struct task *task, struct payload payload)
{
    const char *option = protocol_take_string(&payload);
    const char *name = option != NULL ? protocol_take_string(&payload) : NULL;
    if (name == NULL || strlen(option) > NAME_MAX || strlen(name) > NAME_MAX ||
        !path_is_plain(name) || strchr(name, '/') != NULL) {
        return nonsense(task);
    }
    snprintf(task->wanted.option, sizeof task->wanted.option, "%s", option);
    snprintf(task->wanted.name, sizeof task->wanted.name, "%s", name);
    return REPLY_MORE;
}

/* No name on its path is hidden, so it can't be one of the spool's own. */
static enum reply take_member(struct task *task, const struct message_header *header,
                              struct payload payload)
{
    const char *path = protocol_take_string(&payload);
    const char *suffix = path != NULL ? protocol_take_string(&payload) : NULL;
    if (task->kind != TASK_UNPACK || suffix == NULL || !protocol_allows_attachment(suffix) ||
        strlen(path) >= PATH_MAX || !path_is_visible(path) ||
        task->result->member_count == ZIP_ENTRY_LIMIT) {
        return nonsense(task);
    }
    result_add_member(task->result, path, suffix, header->code);
    return REPLY_MORE;
}

/*
 * This postpones the task, so a plugin that has seen the input could use it to hold up its queue
 * for ever. If the report is true, a new worker will make it again before the plugin has begun.
 */
static enum reply take_unreadable(struct task *task, const struct message_header *header)
{
    if (task->begun) {
        return nonsense(task);
    }
    errno = (int)(header->code & 0xFF);
    error_system(&task->error, "can't read %s", task->name);
    task->end = TASK_POSTPONED;
    return REPLY_END;
}

static enum reply take_done(struct task *task, const struct message_header *header,
                            struct payload payload)
{
    if (header->code < INT32_MIN || header->code > INT32_MAX) {
        return nonsense(task);
    }
    if (payload.length > 0 && !add_data(task, RESULT_ANSWER, payload)) {
        return REPLY_EXCESS;
    }
    task->end = TASK_RETURNED;
    task->status = (graderd_status)header->code;
    task->value = header->first;
    return REPLY_END;
}

static enum reply take(struct task *task, const struct message_header *header,
                       struct payload payload)
{
    switch (header->type) {
    case MESSAGE_BEGUN:
        if (task->begun) {
            return nonsense(task);
        }
        task->begun = true;
        return REPLY_MORE;
    case MESSAGE_DATA:
        return take_data(task, payload);
    case MESSAGE_NOTE:
        return take_note(task, header, payload);
    case MESSAGE_WANT:
        return take_want(task, payload);
    case MESSAGE_MEMBER:
        return take_member(task, header, payload);
    case MESSAGE_UNREADABLE:
        return take_unreadable(task, header);
    case MESSAGE_DONE:
        return take_done(task, header, payload);
    default:
        return nonsense(task);
    }
}

enum reply reply_apply(struct task *task, const struct message *message, size_t length)
{
    const struct message_header *header = &message->header;
    struct payload payload;
    if (!protocol_open(message, length, &payload) || header->serial != task->serial) {
        return nonsense(task);
    }
    enum reply reply = take(task, header, payload);
    if (task->on_message != NULL && (reply == REPLY_MORE || reply == REPLY_END)) {
        task->on_message(task, header, payload);
    }
    return reply;
}
