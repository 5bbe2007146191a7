#include "lib/buffer.h"

#include "lib/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t length)
{
    size_t needed = buffer->length + length + 1;
    if (buffer->data == NULL || needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
        buffer->data[buffer->length] = '\0';
    }
    return buffer->data + buffer->length;
}

void buffer_resize(struct buffer *buffer, size_t length)
{
    buffer->length = length;
    if (buffer->data != NULL) {
        buffer->data[length] = '\0';
    }
}

void buffer_append(struct buffer *buffer, const void *data, size_t length)
{
    if (length > 0) {
        memcpy(buffer_reserve(buffer, length), data, length);
        buffer_resize(buffer, buffer->length + length);
    }
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_item(struct buffer *buffer, const char *item)
{
    buffer_append_text(buffer, buffer->length > 0 ? ", " : "");
    buffer_append_text(buffer, item);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(buffer, 64);
    size_t room = buffer->capacity - buffer->length;
    int printed = vsnprintf(end, room, format, arguments);
    size_t length = printed > 0 ? (size_t)printed : 0;
    if (length >= room) {
        vsnprintf(buffer_reserve(buffer, length), length + 1, format, again);
    }
    va_end(again);
    buffer_resize(buffer, buffer->length + length);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data != NULL ? buffer->data : "";
}

char *buffer_take(struct buffer *buffer)
{
    buffer_reserve(buffer, 0);
    char *text = buffer->data;
    *buffer = (struct buffer){0};
    return text;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
