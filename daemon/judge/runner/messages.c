#include "judge/runner/messages.h"

#include "lib/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union descriptor_space {
    struct cmsghdr aligned;
    char bytes[CMSG_SPACE(RUN_FILE_COUNT * sizeof(int))];
};

void words_add(struct words *words, const char *word, struct arena *arena)
{
    if (words->count == 0) {
        words->items = arena_extend(arena, NULL, 0, sizeof word);
    }
    words->items = arena_extend(arena, words->items, words->count + 1, sizeof word);
    words->items[words->count++] = word;
}

void words_append(struct words *words, struct words more, struct arena *arena)
{
    for (size_t i = 0; i < more.count; i++) {
        words_add(words, more.items[i], arena);
    }
}

static void code_words(struct codec *codec, struct words *words)
{
    size_t count = words->count;
    codec_size(codec, &count);
    for (size_t i = 0; i < count && !codec->has_failed; i++) {
        if (codec->output == NULL) {
            words_add(words, "", codec->arena);
        }
        codec_text(codec, &words->items[i]);
    }
}

void messages_code_box(struct codec *codec, struct box_order *order)
{
    codec_size(codec, &order->protocol);
    code_words(codec, &order->folders);
    code_words(codec, &order->hidden);
    codec_number(codec, &order->memory);
}

void messages_code_run(struct codec *codec, struct run_order *order)
{
    code_words(codec, &order->command);
    code_words(codec, &order->environment);
    codec_number(codec, &order->limits.cpu);
    codec_number(codec, &order->limits.idle);
    codec_number(codec, &order->limits.memory);
    codec_number(codec, &order->limits.output);
    codec_flag(codec, &order->may_fork);
    codec_flag(codec, &order->builds);
    codec_text_or_null(codec, &order->keeps);
}

void messages_code_report(struct codec *codec, struct run_report *report)
{
    report->end = codec_choice(codec, report->end, RUN_TROUBLE);
    codec_text(codec, &report->trouble);
    codec_number(codec, &report->status);
    codec_number(codec, &report->cpu);
    codec_number(codec, &report->wall);
    codec_number(codec, &report->idle);
    codec_number(codec, &report->memory);
}

/* A message's first byte has a bit for each file that comes with it. */
bool messages_send(int connection, struct bytes message, const int files[RUN_FILE_COUNT])
{
    unsigned char present = 0;
    union descriptor_space space = {0};
    size_t size = 0;
    for (size_t i = 0; files != NULL && i < RUN_FILE_COUNT; i++) {
        if (files[i] >= 0) {
            present |= (unsigned char)(1U << i);
            memcpy(CMSG_DATA(&space.aligned) + size, &files[i], sizeof files[i]);
            size += sizeof files[i];
        }
    }
    space.aligned.cmsg_level = SOL_SOCKET;
    space.aligned.cmsg_type = SCM_RIGHTS;
    space.aligned.cmsg_len = CMSG_LEN(size);
    struct iovec parts[] = {{&present, 1}, {(void *)message.data, message.length}};
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = COUNT_OF(parts),
                            .msg_control = space.bytes,
                            .msg_controllen = size > 0 ? CMSG_SPACE(size) : 0};
    errno = EMSGSIZE;
    return message.length <= RUNNER_MESSAGE_LIMIT &&
           TEMP_FAILURE_RETRY(sendmsg(connection, &packet, MSG_NOSIGNAL)) >= 0;
}

bool messages_receive(int connection, struct buffer *message, int files[RUN_FILE_COUNT])
{
    unsigned char present = 0;
    union descriptor_space space = {0};
    buffer_resize(message, 0);
    struct iovec parts[] = {{&present, 1},
                            {buffer_reserve(message, RUNNER_MESSAGE_LIMIT), RUNNER_MESSAGE_LIMIT}};
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = COUNT_OF(parts),
                            .msg_control = space.bytes,
                            .msg_controllen = files != NULL ? sizeof space : 0};
    ssize_t length = TEMP_FAILURE_RETRY(recvmsg(connection, &packet, MSG_CMSG_CLOEXEC));
    size_t size = 0;
    for (size_t i = 0; files != NULL && i < RUN_FILE_COUNT; i++) {
        files[i] = -1;
        if ((present & 1U << i) != 0 && CMSG_LEN(size) < space.aligned.cmsg_len) {
            memcpy(&files[i], CMSG_DATA(&space.aligned) + size, sizeof files[i]);
            size += sizeof files[i];
        }
    }
    buffer_resize(message, length > 0 ? (size_t)length - 1 : 0);
    errno = length == 0 ? EPIPE : errno;
    return length > 0;
}
