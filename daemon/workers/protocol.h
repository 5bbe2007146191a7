/*
 * What the daemon and a worker say to each other. Both ends are the same binary, so this is
 * private and may change at will.
 *
 * The channel is a SOCK_SEQPACKET pair: a message arrives whole or not at all. It is a header,
 * then a payload that starts with the NUL-terminated strings named below.
 */
#ifndef WORKERS_PROTOCOL_H
#define WORKERS_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The first argument that starts the program as a worker. */
#define PROTOCOL_ROLE "--worker"

/* The two ways in which a plugin can spoil the channel. */
#define PROTOCOL_NONSENSE "the plugin wrote nonsense on the worker's channel"
#define PROTOCOL_CLOSED "the plugin closed the worker's channel"

enum {
    PROTOCOL_CHANNEL_FD = 3,
    PROTOCOL_PLUGIN_FD = 4,
    PROTOCOL_PAYLOAD_LIMIT = 64 * 1024,

    /* Exit statuses with which a worker explains itself. */
    PROTOCOL_EXIT_NO_MEMORY = 97,
    PROTOCOL_EXIT_NO_CHANNEL = 98
};

enum task_kind {
    TASK_DESCRIBE, /* the answer is the plugin's description, in JSON */
    TASK_PREPARE,
    TASK_PROBE, /* the value is a graderd_likeness */
    TASK_SPLIT, /* the value is the number of parts */
    TASK_SOLVE, /* the value is a set of page_kinds */
    TASK_SOLVE_WITH_SHEETS,
    TASK_UNPACK, /* the value is whether the input is an archive */
    TASK_CUSTOM  /* whatever the function that child_main is given makes of it */
};

/* What a part had among its pages. Rejected ones are notes. */
enum page_kinds {
    PAGES_READ = 1,
    PAGES_SKIPPED = 2
};

enum message_type {
    /* From the daemon. */
    MESSAGE_OPTION = 1,   /* name, value */
    MESSAGE_FILE,         /* option, name beside it or ""; with a descriptor */
    MESSAGE_CHECK_INPUTS, /* from now on, read each input through before mapping it */
    MESSAGE_TASK,         /* file name; with a descriptor; code: kind; first: part; second: parts */

    /* From a worker. */
    MESSAGE_BEGUN,      /* the plugin is loaded and prepared: the rest is the input's doing */
    MESSAGE_DATA,       /* suffix; then bytes for that file */
    MESSAGE_NOTE,       /* text; code: a note_kind; first: line; second: column */
    MESSAGE_WANT,       /* option, name of a file beside it */
    MESSAGE_UNREADABLE, /* in place of BEGUN, if the input can't be read; code: errno */
    MESSAGE_DONE,       /* the answer's last bytes; code: a graderd_status; first: the value */
    MESSAGE_MEMBER /* path, the suffix that its bytes came under; code: its mtime, in seconds */
};

struct message_header {
    uint32_t serial; /* the task's, so that a stray message can't pass for the next task's */
    uint32_t type;
    int64_t code;
    uint64_t first;
    uint64_t second;
};

struct message {
    struct message_header header;
    char payload[PROTOCOL_PAYLOAD_LIMIT];
};

/* The part of a payload that is still to be read or sent. */
struct payload {
    const char *data;
    size_t length;
};

/* Sends `string` with its NUL, unless it is NULL, then `rest`; and `fd` unless it is -1. */
bool protocol_send(int channel, const struct message_header *header, const char *string,
                   struct payload rest, int fd);

/*
 * Returns the message's length, which is more than sizeof *message if it didn't fit; 0 once the
 * other end is gone; or -1 with errno. With `fd` NULL, any descriptor that came along is refused.
 */
ssize_t protocol_receive(int channel, struct message *message, int *fd);

/* Finds the payload of a message `length` long. Fails if no message can have that length. */
bool protocol_open(const struct message *message, size_t length, struct payload *payload);

/* Takes the next string off a payload, or returns NULL if there is no whole one. */
const char *protocol_take_string(struct payload *payload);

/* Whether a plugin may give a side file this suffix. */
bool protocol_allows_attachment(const char *suffix);

#endif
