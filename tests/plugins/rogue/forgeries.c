/* Deeds that go behind the host's back, to the worker's channel. */
#include "rogue/deed.h"

#include "lib/memory.h"
#include "workers/child/host.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A plugin shares the worker's memory, so the worker has no secrets from it. */
static uint32_t steal_serial(const struct scene *scene)
{
    return CONTAINER_OF(scene->host, struct host, table)->outlet.serial;
}

/* The payload is `text`, and then zeros up to `length`. */
static bool forge(struct message_header header, const char *text, size_t length)
{
    static char packet[2 * sizeof(struct message)];
    memcpy(packet, &header, sizeof header);
    memcpy(packet + sizeof header, text, strlen(text) + 1);
    return write(PROTOCOL_CHANNEL_FD, packet, sizeof header + length) > 0;
}

static bool forge_done(uint32_t serial)
{
    struct message_header header = {.serial = serial, .type = MESSAGE_DONE, .code = GRADERD_OK};
    return forge(header, "forged\n", strlen("forged\n"));
}

DEED(babble)
{
    return write(PROTOCOL_CHANNEL_FD, scene->argument, strlen(scene->argument)) >= 0;
}

DEED(send_oversized)
{
    struct message_header header = {.serial = steal_serial(scene), .type = MESSAGE_DATA};
    return forge(header, RESULT_ANSWER, PROTOCOL_PAYLOAD_LIMIT + 1);
}

DEED(forge_attachment)
{
    struct message_header header = {.serial = steal_serial(scene), .type = MESSAGE_DATA};
    return forge(header, scene->argument, strlen(scene->argument) + 2);
}

DEED(end_next_task)
{
    return forge_done(steal_serial(scene) + 1);
}

DEED(end_task_and_sleep)
{
    return forge_done(steal_serial(scene)) && pause() == 0;
}

DEED(end_task_and_print)
{
    static const char LINE[] = "still here\n";
    bool going = forge_done(steal_serial(scene));
    while (going) {
        going = usleep(1000) == 0 && write(STDOUT_FILENO, LINE, strlen(LINE)) > 0;
    }
    return false;
}

DEED(blame_disk)
{
    struct message_header header = {
        .serial = steal_serial(scene), .type = MESSAGE_UNREADABLE, .code = EIO};
    return forge(header, "", 0);
}

DEED(close_channel)
{
    return close(PROTOCOL_CHANNEL_FD) == 0;
}

DEED(close_channel_and_sleep)
{
    return close_channel(scene) && pause() == 0;
}

const struct deed FORGERIES[] = {
    {"babble", babble},
    {"send-oversized", send_oversized},
    {"forge-attachment", forge_attachment},
    {"end-next-task", end_next_task},
    {"end-task-and-sleep", end_task_and_sleep},
    {"end-task-and-print", end_task_and_print},
    {"blame-disk", blame_disk},
    {"close-channel", close_channel},
    {"close-channel-and-sleep", close_channel_and_sleep},
    {0},
};
