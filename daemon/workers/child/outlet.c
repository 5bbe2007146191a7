#include "workers/child/outlet.h"

#include "lib/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void outlet_send(struct outlet *outlet, struct message_header header, const char *string,
                 struct payload rest)
{
    header.serial = outlet->serial;
    if (!protocol_send(PROTOCOL_CHANNEL_FD, &header, string, rest, -1)) {
        _exit(errno == ENOMEM ? PROTOCOL_EXIT_NO_MEMORY : PROTOCOL_EXIT_NO_CHANNEL);
    }
}

static void send_data(struct outlet *outlet, const char *suffix, const char *data, size_t length)
{
    outlet_send(outlet, (struct message_header){.type = MESSAGE_DATA}, suffix,
                (struct payload){data, length});
}

static void flush(struct outlet *outlet, struct outlet_stream *stream)
{
    if (stream->length > 0) {
        send_data(outlet, stream->suffix, stream->data, stream->length);
        stream->length = 0;
    }
}

static void reset(struct outlet_stream *stream, const char *suffix)
{
    snprintf(stream->suffix, sizeof stream->suffix, "%s", suffix);
    stream->length = 0;
}

void outlet_begin(struct outlet *outlet, uint32_t serial)
{
    outlet->serial = serial;
    reset(&outlet->answer, RESULT_ANSWER);
    reset(&outlet->sheets, RESULT_SHEETS);
    reset(&outlet->attachment, "");
}

void outlet_write(struct outlet *outlet, struct outlet_stream *stream, const void *data,
                  size_t length)
{
    const char *next = data;
    if (length > OUTLET_CAPACITY - stream->length) {
        flush(outlet, stream);
        for (; length > OUTLET_CAPACITY; length -= OUTLET_CAPACITY, next += OUTLET_CAPACITY) {
            send_data(outlet, stream->suffix, next, OUTLET_CAPACITY);
        }
    }
    if (length > 0) {
        memcpy(stream->data + stream->length, next, length);
        stream->length += length;
    }
}

void outlet_attach(struct outlet *outlet, const char *suffix, const void *data, size_t length)
{
    if (!text_equal(outlet->attachment.suffix, suffix)) {
        flush(outlet, &outlet->attachment);
        reset(&outlet->attachment, suffix);
    }
    if (length == 0) {
        send_data(outlet, suffix, NULL, 0); /* an empty file is still a file */
    }
    outlet_write(outlet, &outlet->attachment, data, length);
}

void outlet_note(struct outlet *outlet, enum note_kind kind, size_t line, size_t column,
                 const char *text)
{
    char cut[RESULT_NOTE_LENGTH_LIMIT + 1];
    snprintf(cut, sizeof cut, "%s", text != NULL ? text : "");
    struct message_header header = {
        .type = MESSAGE_NOTE, .code = kind, .first = line, .second = column};
    outlet_send(outlet, header, cut, (struct payload){0});
}

void outlet_end(struct outlet *outlet, int32_t status, uint64_t value)
{
    flush(outlet, &outlet->sheets);
    flush(outlet, &outlet->attachment);
    struct message_header header = {.type = MESSAGE_DONE, .code = status, .first = value};
    outlet_send(outlet, header, NULL, (struct payload){outlet->answer.data, outlet->answer.length});
}
