/* What a worker sends. The input is a task's kind, then messages, each after its 16-bit length. */
#include "fuzz.h"

#include "base/path.h"
#include "lib/text.h"
#include "workers/reply.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_OUTPUT = 200,
    SERIAL = 1
};

static void check_files(const struct task *task)
{
    const struct bundle *files = &task->result->files;
    REQUIRE(files->size <= MAX_OUTPUT);
    for (size_t i = 0; i < files->piece_count; i++) {
        const char *suffix = files->pieces[i].suffix;
        REQUIRE(suffix[0] != '\0' && strchr(suffix, '/') == NULL);
        REQUIRE(!text_equal(suffix, RESULT_ERROR) && !text_ends_with(suffix, "." RESULT_ERROR));
        REQUIRE(!text_equal(suffix, RESULT_WARNINGS) && !text_ends_with(suffix, "." RESULT_ANSWER));
        REQUIRE(!text_equal(suffix, RESULT_SHEETS) || task->kind == TASK_SOLVE_WITH_SHEETS);
    }
}

/* However a note is worded, it is one line of the .err. */
static void check_notes(const struct result *result)
{
    for (size_t i = 0; i < result->note_count; i++) {
        struct buffer line = {0};
        result_describe_note(&result->notes[i], "input", &line);
        REQUIRE(strpbrk(line.data, "\n\r\033") == NULL);
        buffer_free(&line);
    }
}

static enum reply apply(struct task *task, const uint8_t *bytes, size_t length)
{
    static struct message message;
    memcpy(&message, bytes, length);
    bool had_begun = task->begun;
    enum reply reply = reply_apply(task, &message, length);
    bool refused = reply == REPLY_NONSENSE || reply == REPLY_EXCESS;
    REQUIRE(refused ? task->error.message[0] != '\0' : message.header.serial == SERIAL);
    REQUIRE(!had_begun || task->end != TASK_POSTPONED);
    REQUIRE((reply == REPLY_END) == (task->end != TASK_CANCELLED));
    return reply;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    struct solver solver = {.limits.max_output = MAX_OUTPUT};
    struct result result = result_in(P_tmpdir);
    uint64_t output = 0;
    struct task task = {
        .kind = (enum task_kind)(data[0] % (TASK_UNPACK + 1)),
        .solver = &solver,
        .name = "input",
        .result = &result,
        .shared_output = &output,
        .end = TASK_CANCELLED, /* which no message can bring about */
        .serial = SERIAL,
    };
    enum reply reply = REPLY_MORE;
    for (size_t at = 1; reply == REPLY_MORE && size - at >= 2;) {
        size_t length = data[at] | (size_t)data[at + 1] << 8;
        at += 2;
        length = length < size - at ? length : size - at;
        reply = apply(&task, data + at, length);
        at += length;
    }
    check_files(&task);
    check_notes(&result);
    for (size_t i = 0; i < result.member_count; i++) {
        REQUIRE(task.kind == TASK_UNPACK && path_is_plain(result.members[i].path));
    }
    const char *wanted = task.wanted.name;
    REQUIRE(wanted[0] == '\0' || (path_is_plain(wanted) && strchr(wanted, '/') == NULL));

    reply_forget(&task);
    REQUIRE(output == 0 && result.files.piece_count == 0 && result.note_count == 0);
    result_free(&result);
    return 0;
}
