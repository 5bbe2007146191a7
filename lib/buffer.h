/* The one growable run of bytes. `{0}` is an empty buffer. */
#ifndef LIB_BUFFER_H
#define LIB_BUFFER_H

#include <stdarg.h>
#include <stddef.h>

struct buffer {
    char *data; /* followed by a NUL that `length` doesn't count; NULL until first used */
    size_t length;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *data, size_t length);
void buffer_append_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Appends `item` to a list in prose, after ", " unless it is the first. */
void buffer_append_item(struct buffer *buffer, const char *item);

/* Makes room for `length` more bytes, and returns where they go. Follow it with buffer_resize. */
char *buffer_reserve(struct buffer *buffer, size_t length);

/* Sets the length, which must lie within what was appended or reserved. */
void buffer_resize(struct buffer *buffer, size_t length);

/* The contents as a string, valid until the buffer next changes. */
const char *buffer_text(const struct buffer *buffer);

/* Hands the contents, as a string, to the caller to free. The buffer is empty again. */
char *buffer_take(struct buffer *buffer);

/* Frees the contents. The buffer is empty again. */
void buffer_free(struct buffer *buffer);

#endif
