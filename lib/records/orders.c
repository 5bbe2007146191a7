#include "lib/records/orders.h"

#include <string.h>

static void code_message(struct codec *codec, struct grader_message *message)
{
    message->kind = codec_choice(codec, message->kind, NEWS_UNWRITTEN);
    codec_bytes(codec, &message->bytes);
}

static void code_entry(struct codec *codec, struct record_entry *entry)
{
    codec_text(codec, &entry->folder);
    record_code_label(codec, &entry->label);
    codec_bytes(codec, &entry->body);
}

void orders_add(struct buffer *messages, enum grader_message_kind kind, struct bytes bytes)
{
    code_message(&(struct codec){.output = messages}, &(struct grader_message){kind, bytes});
}

void orders_add_text(struct buffer *messages, enum grader_message_kind kind, const char *text)
{
    orders_add(messages, kind, (struct bytes){text, strlen(text)});
}

void orders_add_entry(struct buffer *messages, enum grader_message_kind kind,
                      struct record_entry entry)
{
    struct buffer coded = {0};
    code_entry(&(struct codec){.output = &coded}, &entry);
    orders_add(messages, kind, bytes_in(&coded));
    buffer_free(&coded);
}

bool orders_next(struct bytes *rest, struct grader_message *message)
{
    struct codec codec = {.rest = *rest};
    *message = (struct grader_message){0};
    code_message(&codec, message);
    *rest = codec.rest;
    return !codec.has_failed;
}

struct record_entry orders_entry(struct bytes bytes)
{
    struct record_entry entry = {0};
    code_entry(&(struct codec){.rest = bytes}, &entry);
    return entry;
}
