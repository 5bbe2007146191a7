#include "lib/text.h"

#include "lib/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char *text_copy(const char *text)
{
    return memory_check(strdup(text));
}

char *text_copy_part(const char *text, size_t length)
{
    return memory_check(strndup(text, length));
}

char *text_format(const char *format, ...)
{
    struct buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return buffer_take(&buffer);
}

void text_replace(char **place, const char *text)
{
    char *copy = text != NULL ? text_copy(text) : NULL;
    free(*place);
    *place = copy;
}

bool text_equal(const char *one, const char *other)
{
    return strcmp(one, other) == 0;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t wanted = strlen(suffix);
    return length >= wanted && text_equal(text + length - wanted, suffix);
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_cut_suffix(char *text, const char *suffix)
{
    bool found = text_ends_with(text, suffix);
    if (found) {
        text[strlen(text) - strlen(suffix)] = '\0';
    }
    return found;
}

char *text_lower(char *text)
{
    for (char *next = text; *next != '\0'; next++) {
        *next = (char)tolower((unsigned char)*next);
    }
    return text;
}

bool text_is_word(const char *text, const char *others, size_t limit)
{
    size_t length = 0;
    for (; text[length] != '\0'; length++) {
        char next = text[length];
        bool plain = (next >= 'a' && next <= 'z') || (next >= '0' && next <= '9');
        if (!plain && strchr(others, next) == NULL) {
            return false;
        }
    }
    return length > 0 && length <= limit;
}

size_t text_character(const char *text, uint32_t *code)
{
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code >= SMALLEST[length] && *code <= 0x10FFFF && !surrogate ? length : 0;
}

/* Control characters, and the separators and direction marks that rearrange a line. */
static bool disturbs_a_line(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_append_printable(struct buffer *buffer, const char *text)
{
    const char *plain = text;
    while (*text != '\0') {
        uint32_t code = 0;
        size_t length = text_character(text, &code);
        if (length > 0 && !disturbs_a_line(code)) {
            text += length;
            continue;
        }
        buffer_append(buffer, plain, (size_t)(text - plain));
        if (*text == '\n') {
            buffer_append_text(buffer, "\\n");
        } else {
            buffer_printf(buffer, "\\x%02x", (unsigned char)*text);
        }
        plain = ++text;
    }
    buffer_append_text(buffer, plain);
}

void text_append_escaped(struct buffer *buffer, const char *text, const char *special)
{
    for (; *text != '\0'; text++) {
        buffer_printf(buffer, "%s%c", strchr(special, *text) != NULL ? "\\" : "", *text);
    }
}

void text_append_json(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, "\"", 1);
    const char *plain = text;
    while (*text != '\0') {
        uint32_t code = 0;
        size_t length = text_character(text, &code);
        if (length > 0 && code >= 0x20 && code != '"' && code != '\\') {
            text += length;
            continue;
        }
        buffer_append(buffer, plain, (size_t)(text - plain));
        buffer_printf(buffer, "\\u%04x", length > 0 ? code : 0xFFFDU);
        plain = ++text;
    }
    buffer_append(buffer, plain, (size_t)(text - plain));
    buffer_append(buffer, "\"", 1);
}

uint64_t text_hash(const void *data, size_t length)
{
    const unsigned char *bytes = data;
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return hash;
}
