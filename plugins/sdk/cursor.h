/*
 * The reader's steps, a character at a time, and what kinds of character there are. The steps are
 * inline because every loop in the reader is made of them. Nothing here fails.
 */
#ifndef SDK_CURSOR_H
#define SDK_CURSOR_H

#include "encoding.h"

#include <graderd/text.h>

enum {
    /* Small beside a worker's memory, and large enough to hide the host's system call. */
    CURSOR_RELEASE_BYTES = 4 << 20
};

static inline bool is_digit(int32_t code)
{
    return code >= '0' && code <= '9';
}

/* The end of the input ends a line too. */
static inline bool ends_line(int32_t code)
{
    return code == '\n' || code == '\r' || code == CODE_END || code == CODE_CUT;
}

static inline bool is_blank(int32_t code)
{
    switch (code) {
    case ' ':
    case '\t':
    case '\v':
    case '\f':
    case ',':
    case ';':
    case '"':
    case CODE_CONTROL_Z:
    case CODE_NO_BREAK_SPACE:
    case CODE_BYTE_ORDER_MARK: /* joined files have one in the middle */
    case 0x202F:               /* narrow no-break space */
    case 0x3000:               /* ideographic space */
        return true;
    default:
        return code >= 0x2000 && code <= 0x200B; /* from the en quad to the zero-width space */
    }
}

static inline bool ends_value(int32_t code)
{
    return ends_line(code) || is_blank(code);
}

static inline struct graderd_bytes cursor_unread(const struct graderd_text *text)
{
    return (struct graderd_bytes){text->next, (size_t)(text->end - text->next)};
}

static inline struct character cursor_peek(const struct graderd_text *text)
{
    if (text->encoding == ENCODING_UTF8 && text->next < text->end && *text->next < 0x80) {
        return (struct character){*text->next, 1};
    }
    if (text->encoding == ENCODING_UTF16_LITTLE && text->end - text->next >= 2 &&
        text->next[1] == 0) {
        return (struct character){*text->next, 2};
    }
    return graderd_encoding_decode((enum encoding)text->encoding, cursor_unread(text));
}

/* Moves along the line, over `columns` characters that take `length` bytes. */
static inline void cursor_advance(struct graderd_text *text, size_t length, size_t columns)
{
    text->next += length;
    text->place.column += columns;
    size_t behind = (size_t)(text->next - text->released);
    if (behind >= CURSOR_RELEASE_BYTES) {
        text->host->release(text->host, text->released, behind);
        text->released = text->next;
    }
}

/* Moves over one character, and returns the one after it. */
static inline struct character cursor_step(struct graderd_text *text, struct character over)
{
    cursor_advance(text, over.length, 1);
    return cursor_peek(text);
}

/* Notes that `lines` line ends have just been passed. */
void graderd_cursor_start_line(struct graderd_text *text, size_t lines);

/* Whether the next character, which follows a digit, is the comma of a fraction such as 127,5. */
bool graderd_cursor_at_decimal_comma(const struct graderd_text *text);

#endif
