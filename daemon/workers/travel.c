#include "workers/travel.h"

#include "workers/reply.h"

#include <fcntl.h>
#include <string.h>

enum {
    FRAMES_LIMIT = 32 << 20, /* bytes of a reply that don't count as output */
    MESSAGE_BROKE = 0
};

static void code_count(struct codec *codec, uint64_t *count)
{
    codec_number(codec, (int64_t *)count);
}

static void code_limits(struct codec *codec, struct config_limits *limits)
{
    code_count(codec, &limits->timeout);
    code_count(codec, &limits->memory);
    code_count(codec, &limits->max_input);
    code_count(codec, &limits->max_output);
}

static void code_setting(struct codec *codec, const char **option, const char **text, bool *is_file)
{
    codec_text(codec, option);
    codec_text(codec, text);
    codec_flag(codec, is_file);
}

static void code_order(struct codec *codec, struct task *task, struct bytes *solver)
{
    codec_bytes(codec, solver);
    task->kind = codec_choice(codec, task->kind, TASK_CUSTOM);
    codec_text(codec, &task->name);
    task->part = codec_choice(codec, task->part, UINT32_MAX - 1);
    task->parts = codec_choice(codec, task->parts, UINT32_MAX);
}

static void code_message(struct codec *codec, struct message_header *header, struct bytes *payload)
{
    header->type = codec_choice(codec, header->type, MESSAGE_MEMBER);
    codec_number(codec, &header->code);
    code_count(codec, &header->first);
    code_count(codec, &header->second);
    codec_bytes(codec, payload);
}

static bool may_go(enum task_kind kind)
{
    return kind == TASK_SOLVE || kind == TASK_SOLVE_WITH_SHEETS || kind == TASK_CUSTOM;
}

bool travel_suits(const struct task *task)
{
    size_t size = 0;
    for (size_t i = 0; i < task->solver->setting_count; i++) {
        size += strlen(task->solver->settings[i].option) + strlen(task->solver->settings[i].text);
    }
    return may_go(task->kind) && size < PASSING_SIZE_LIMIT / 2 &&
           task->solver->setting_count < PASSING_FILE_LIMIT;
}

void travel_pack(const struct task *task, struct errand *errand)
{
    const struct solver *solver = task->solver;
    struct config_limits limits = solver->limits;
    struct buffer settings = {0};
    struct codec codec = {.output = &settings};
    *errand =
        (struct errand){solver->kind, solver->remote == REMOTE_ONLY,
                        limits.max_output + FRAMES_LIMIT, .files = {task->input}, .file_count = 1};
    code_limits(&codec, &limits);
    for (const struct solver_setting *each = solver->settings;
         each < solver->settings + solver->setting_count; each++) {
        code_setting(&codec, &(const char *){each->option}, &(const char *){each->text},
                     &(bool){each->path != NULL});
        errand->files[errand->file_count] = each->copy;
        errand->file_count += each->path != NULL;
    }
    struct task call = {task->kind, .name = task->name, .part = task->part, .parts = task->parts};
    code_order(&(struct codec){.output = &errand->order}, &call,
               &(struct bytes){settings.data, settings.length});
    buffer_free(&settings);
}

bool travel_unpack(struct task *task, struct bytes reply)
{
    struct message message = {0};
    struct codec codec = {.rest = reply};
    enum reply outcome = REPLY_MORE;
    task->serial = 0;
    task->begun = true;
    task->end = TASK_BROKE;
    while (outcome == REPLY_MORE) {
        struct bytes payload;
        code_message(&codec, &message.header, &payload);
        if (codec.has_failed || payload.length > sizeof message.payload) {
            outcome = REPLY_NONSENSE;
        } else if (message.header.type == MESSAGE_BROKE) {
            error_set(&task->error, "%s", payload.data);
            return true;
        } else {
            memcpy(message.payload, payload.data, payload.length);
            outcome = reply_apply(task, &message, sizeof message.header + payload.length);
        }
    }
    /* What a plugin printed may have passed the limit after its last message. */
    if (outcome == REPLY_END && codec.rest.length > 0) {
        struct bytes reason;
        code_message(&codec, &message.header, &reason);
        task->end = TASK_BROKE;
        error_set(&task->error, "%s", reason.data);
    }
    if (outcome == REPLY_NONSENSE) {
        reply_forget(task);
    }
    return outcome != REPLY_NONSENSE;
}

bool travel_read_order(struct bytes order, struct task *task, struct bytes *solver)
{
    struct codec codec = {.rest = order};
    code_order(&codec, task, solver);
    return codec_is_whole(&codec) && may_go(task->kind) && task->part < task->parts &&
           strlen(task->name) <= NAME_MAX;
}

bool travel_read_solver(struct bytes bytes, const int *files, size_t count, struct solver *solver)
{
    struct codec codec = {.rest = bytes};
    code_limits(&codec, &solver->limits);
    while (codec.rest.length > 0 && !codec.has_failed) {
        const char *option = NULL;
        const char *text = NULL;
        bool is_file = false;
        code_setting(&codec, &option, &text, &is_file);
        int copy = is_file && count-- > 0 ? fcntl(*files++, F_DUPFD_CLOEXEC, 0) : -1;
        codec.has_failed |= is_file && copy < 0;
        solver_add_setting(solver, option, text, is_file ? "" : NULL, copy);
    }
    return !codec.has_failed;
}

void travel_add_message(struct buffer *reply, const struct message_header *header,
                        struct payload payload)
{
    struct message_header own =
        header != NULL ? *header : (struct message_header){.type = MESSAGE_BROKE};
    code_message(&(struct codec){.output = reply}, &own,
                 &(struct bytes){payload.data, payload.length});
}
