/* Messages with open files, over a SOCK_SEQPACKET socket to one of graderd's other programs. */
#ifndef BASE_PASSING_H
#define BASE_PASSING_H

#include "lib/records/codec.h"

#include <sys/types.h>

enum {
    PASSING_SIZE_LIMIT = 64 << 10, /* bytes */
    PASSING_FILE_LIMIT = 200
};

/* A file may be -1, and arrives so. All three fail with errno: EPIPE once the other end has gone.
 */
bool passing_send(int connection, struct bytes message, const int *files, size_t count);

/* Fills `files` up with -1. Those beyond `room` are closed. */
bool passing_receive(int connection, struct buffer *message, int *files, size_t room);

/*
 * Connects to the socket at `path`, behind which systemd starts the program. With no path, it
 * starts `command` itself with the other end as its standard input, and sets `*child`.
 */
int passing_connect(const char *path, char *const *command, char *const *environment, pid_t *child);

#endif
