#include "lib/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

static bool starts_with(const struct buffer *text, const char *mark, size_t length)
{
    return text->length >= length && memcmp(text->data, mark, length) == 0;
}

/* The name of the wide encoding that `text` is in, or NULL. */
static const char *wide_encoding(const struct buffer *text)
{
    if (starts_with(text, "\xFF\xFE\0\0", 4) || starts_with(text, "\0\0\xFE\xFF", 4)) {
        return "UTF-32";
    }
    if (starts_with(text, "\xFF\xFE", 2) || starts_with(text, "\xFE\xFF", 2)) {
        return "UTF-16";
    }
    /* With no mark, ASCII gives itself away by the zero in every pair of bytes. */
    if (text->length >= 2 && (text->data[0] == '\0') != (text->data[1] == '\0')) {
        return text->data[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
    }
    return NULL;
}

static bool convert(struct buffer *text, const char *encoding, struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return error_system(error, "can't read %s", encoding);
    }
    struct buffer converted = {0};
    char *from = text->data;
    size_t left = text->length;
    size_t room = text->length * 2;
    char *to = buffer_reserve(&converted, room);
    bool whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    buffer_resize(&converted, (size_t)(to - converted.data));
    buffer_free(text);
    *text = converted;
    return whole || error_set(error, "the file is damaged %s, or not text", encoding);
}

bool encoding_normalise(struct buffer *text, struct error *error)
{
    const char *encoding = wide_encoding(text);
    if (encoding != NULL && !convert(text, encoding, error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = starts_with(text, "\xEF\xBB\xBF", 3) ? 3 : 0; i < text->length; i++) {
        char next = text->data[i];
        if (next == '\0') {
            return error_set(error, "the file is binary, not text");
        }
        if (next == '\r') {
            i += text->data[i + 1] == '\n';
            next = '\n';
        } else if (next == '\xC2' && text->data[i + 1] == '\xA0') {
            i++;
            next = ' ';
        } else if (next == '\x1A' && i + 1 == text->length) {
            break;
        }
        text->data[kept++] = next;
    }
    buffer_resize(text, kept);
    return true;
}
