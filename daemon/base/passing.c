/* A message starts with a bit for each of its files that is there. */
#include "base/passing.h"

#include "base/file.h"
#include "lib/memory.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

union descriptor_space {
    char bytes[CMSG_SPACE(PASSING_FILE_LIMIT * sizeof(int))];
    struct cmsghdr aligned;
};

bool passing_send(int connection, struct bytes message, const int *files, size_t count)
{
    unsigned char present[PASSING_FILE_LIMIT / CHAR_BIT] = {0};
    union descriptor_space space = {0};
    size_t size = 0;
    if (message.length > PASSING_SIZE_LIMIT || count > PASSING_FILE_LIMIT) {
        errno = EMSGSIZE;
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (files[i] >= 0) {
            present[i / CHAR_BIT] |= (unsigned char)(1U << i % CHAR_BIT);
            memcpy(CMSG_DATA(&space.aligned) + size, &files[i], sizeof files[i]);
            size += sizeof files[i];
        }
    }
    space.aligned.cmsg_level = SOL_SOCKET;
    space.aligned.cmsg_type = SCM_RIGHTS;
    space.aligned.cmsg_len = CMSG_LEN(size);
    struct iovec parts[] = {{present, sizeof present}, {(void *)message.data, message.length}};
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = COUNT_OF(parts),
                            .msg_control = space.bytes,
                            .msg_controllen = size > 0 ? CMSG_SPACE(size) : 0};
    return TEMP_FAILURE_RETRY(sendmsg(connection, &packet, MSG_NOSIGNAL)) >= 0;
}

bool passing_receive(int connection, struct buffer *message, int *files, size_t room)
{
    unsigned char present[PASSING_FILE_LIMIT / CHAR_BIT] = {0};
    union descriptor_space space = {0};
    buffer_resize(message, 0);
    struct iovec parts[] = {{present, sizeof present},
                            {buffer_reserve(message, PASSING_SIZE_LIMIT), PASSING_SIZE_LIMIT}};
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = COUNT_OF(parts),
                            .msg_control = space.bytes,
                            .msg_controllen = room > 0 ? CMSG_LEN(room * sizeof(int)) : 0};
    ssize_t length = TEMP_FAILURE_RETRY(recvmsg(connection, &packet, MSG_CMSG_CLOEXEC));
    size_t size = 0;
    for (size_t i = 0; i < room; i++) {
        files[i] = -1;
        if ((present[i / CHAR_BIT] & 1U << i % CHAR_BIT) != 0 &&
            CMSG_LEN(size) < space.aligned.cmsg_len) {
            memcpy(&files[i], CMSG_DATA(&space.aligned) + size, sizeof files[i]);
            size += sizeof files[i];
        }
    }
    bool is_whole = length >= (ssize_t)sizeof present;
    buffer_resize(message, is_whole ? (size_t)length - sizeof present : 0);
    errno = length >= 0 && !is_whole ? EPIPE : errno;
    return is_whole;
}

int passing_connect(const char *path, char *const *command, char *const *environment, pid_t *child)
{
    int ends[2] = {-1, -1};
    int failure = 0;
    if (path != NULL && *path != '\0') {
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
        ends[0] = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
        failure = ends[0] < 0 || connect(ends[0], (struct sockaddr *)&address, sizeof address) != 0
                      ? errno
                      : 0;
    } else if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        failure = posix_spawn(child, command[0], &actions, NULL, command, environment);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
    }
    if (failure != 0) {
        file_close(&ends[0]);
        errno = failure;
    }
    return ends[0];
}
