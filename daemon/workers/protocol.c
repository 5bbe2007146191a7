#include "workers/protocol.h"

#include "base/result.h"
#include "lib/text.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

union descriptor_space {
    struct cmsghdr aligned;
    char bytes[CMSG_SPACE(sizeof(int))];
};

bool protocol_send(int channel, const struct message_header *header, const char *string,
                   struct payload rest, int fd)
{
    struct iovec parts[] = {
        {(void *)header, sizeof *header},
        {(void *)string, string != NULL ? strlen(string) + 1 : 0},
        {(void *)rest.data, rest.length},
    };
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 3};
    union descriptor_space space;
    if (fd >= 0) {
        memset(&space, 0, sizeof space);
        space.aligned.cmsg_level = SOL_SOCKET;
        space.aligned.cmsg_type = SCM_RIGHTS;
        space.aligned.cmsg_len = CMSG_LEN(sizeof fd);
        memcpy(CMSG_DATA(&space.aligned), &fd, sizeof fd);
        packet.msg_control = space.bytes;
        packet.msg_controllen = sizeof space;
    }
    ssize_t sent = 0;
    do {
        sent = sendmsg(channel, &packet, MSG_NOSIGNAL);
    } while (sent < 0 && errno == EINTR);
    return sent >= 0;
}

ssize_t protocol_receive(int channel, struct message *message, int *fd)
{
    struct iovec whole = {message, sizeof *message};
    struct msghdr packet = {.msg_iov = &whole, .msg_iovlen = 1};
    union descriptor_space space;
    if (fd != NULL) {
        *fd = -1;
        packet.msg_control = space.bytes;
        packet.msg_controllen = sizeof space;
    }
    ssize_t length = 0;
    do {
        /* ECONNRESET says that the other end left mail unread. What it sent is still to come. */
        length = recvmsg(channel, &packet, MSG_TRUNC | MSG_CMSG_CLOEXEC);
    } while (length < 0 && (errno == EINTR || errno == ECONNRESET));
    if (length > 0 && fd != NULL && packet.msg_controllen >= CMSG_LEN(sizeof *fd)) {
        memcpy(fd, CMSG_DATA(&space.aligned), sizeof *fd);
    }
    return length;
}

bool protocol_open(const struct message *message, size_t length, struct payload *payload)
{
    if (length < sizeof message->header || length > sizeof *message) {
        return false;
    }
    *payload = (struct payload){message->payload, length - sizeof message->header};
    return true;
}

const char *protocol_take_string(struct payload *payload)
{
    const char *string = payload->data;
    size_t length = strnlen(string, payload->length);
    if (length == payload->length) {
        return NULL;
    }
    payload->data += length + 1;
    payload->length -= length + 1;
    return string;
}

bool protocol_allows_attachment(const char *suffix)
{
    const char *dot = strrchr(suffix, '.');
    const char *last = dot != NULL ? dot + 1 : suffix;
    return text_is_word(suffix, ".-_", BUNDLE_SUFFIX_LIMIT) && *last != '\0' &&
           !text_equal(last, RESULT_ANSWER) && !text_equal(last, RESULT_ERROR) &&
           !text_equal(last, RESULT_WARNINGS) && !text_equal(last, RESULT_SHEETS);
}
