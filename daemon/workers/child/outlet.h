/* A worker's end of the channel. It gathers small writes into large messages. */
#ifndef WORKERS_CHILD_OUTLET_H
#define WORKERS_CHILD_OUTLET_H

#include "base/result.h"
#include "workers/protocol.h"

enum {
    OUTLET_CAPACITY = PROTOCOL_PAYLOAD_LIMIT - BUNDLE_SUFFIX_LIMIT - 1
};

/* Bytes on their way to one of the result's files. */
struct outlet_stream {
    char suffix[BUNDLE_SUFFIX_LIMIT + 1];
    size_t length;
    char data[OUTLET_CAPACITY];
};

struct outlet {
    uint32_t serial;
    struct outlet_stream answer;
    struct outlet_stream sheets;
    struct outlet_stream attachment;
};

/* None of these fails: a worker that has lost its channel exits. */
void outlet_begin(struct outlet *outlet, uint32_t serial);
void outlet_write(struct outlet *outlet, struct outlet_stream *stream, const void *data,
                  size_t length);
void outlet_attach(struct outlet *outlet, const char *suffix, const void *data, size_t length);
void outlet_note(struct outlet *outlet, enum note_kind kind, size_t line, size_t column,
                 const char *text);
void outlet_send(struct outlet *outlet, struct message_header header, const char *string,
                 struct payload rest);
void outlet_end(struct outlet *outlet, int32_t status, uint64_t value);

#endif
