/* Opens a text, and moves between its values and its lines. */
#include "cursor.h"
#include "refusal.h"

enum {
    /* Binary formats show a control character within a few hundred bytes. */
    BINARY_CHECK_CHARACTERS = 1024,
    CODE_ESCAPE = 0x1B /* terminals leave it in text */
};

static void refuse_if_binary(struct graderd_text *text)
{
    struct graderd_text ahead = *text;
    struct character next = cursor_peek(&ahead);
    for (size_t i = 0; i < BINARY_CHECK_CHARACTERS && next.code != CODE_END; i++) {
        if (next.code < ' ' && !ends_value(next.code) && next.code != CODE_ESCAPE) {
            graderd_text_refuse(text, text->place,
                                "expected text in UTF-8 or UTF-16, found a binary file");
            return;
        }
        next = cursor_step(&ahead, next);
    }
}

struct graderd_text graderd_text_open(const struct graderd_host *host, struct graderd_bytes input)
{
    struct graderd_text text = {
        .status = GRADERD_OK,
        .host = host,
        .next = input.data,
        .end = input.data + input.length,
        .released = input.data,
        .encoding = (int)graderd_encoding_detect(input),
    };
    struct character first = cursor_peek(&text);
    if (first.code == CODE_BYTE_ORDER_MARK) {
        text.next += first.length;
    }
    graderd_cursor_start_line(&text, 1);

    refuse_if_binary(&text);
    if (!graderd_text_more(&text)) {
        graderd_text_refuse_short(&text, (struct graderd_place){1, 1}, "the file is empty%s",
                                  input.length > 0 ? ", apart from blank space" : "");
    }
    text.first_line = text.place.line;
    return text;
}

bool graderd_text_more_on_line(struct graderd_text *text)
{
    if (text->status != GRADERD_OK) {
        return false;
    }
    struct character next = cursor_peek(text);
    while (is_blank(next.code)) {
        text->last_blank = next.code;
        next = cursor_step(text, next);
    }
    if (next.code == CODE_CUT) {
        graderd_text_refuse_short(text, text->place,
                                  "the file looks cut off: it ends in the middle of a character");
    }
    return !ends_line(next.code);
}

bool graderd_text_more(struct graderd_text *text)
{
    while (!graderd_text_more_on_line(text)) {
        if (text->status != GRADERD_OK || graderd_text_at_end(text)) {
            return false;
        }
        struct character line_end = cursor_peek(text);
        struct character next = cursor_step(text, line_end);
        if (line_end.code == '\r' && next.code == '\n') {
            cursor_step(text, next);
        }
        graderd_cursor_start_line(text, 1);
    }
    return true;
}

void graderd_text_skip_line(struct graderd_text *text)
{
    /* What looks like a cut character may be a whole one in an 8-bit code page, so it goes too. */
    struct character next = cursor_peek(text);
    while (!ends_line(next.code) || next.code == CODE_CUT) {
        next = cursor_step(text, next);
    }
}

void graderd_text_end_line(struct graderd_text *text)
{
    if (graderd_text_more_on_line(text)) {
        graderd_refuse_value(text, "the end of the line");
    }
}

bool graderd_text_at_end(const struct graderd_text *text)
{
    int32_t code = cursor_peek(text).code;
    return code == CODE_END || code == CODE_CUT;
}

struct graderd_text graderd_text_fork(const struct graderd_text *text)
{
    struct graderd_text fork = *text;
    fork.quiet = true;
    return fork;
}

struct graderd_bytes graderd_text_raw(const struct graderd_text *text)
{
    if (text->status != GRADERD_OK || text->encoding != ENCODING_UTF8) {
        return (struct graderd_bytes){text->next, 0};
    }
    return cursor_unread(text);
}

void graderd_text_skip_raw(struct graderd_text *text, size_t length, size_t lines)
{
    if (lines > 0) {
        cursor_advance(text, length, 0);
        graderd_cursor_start_line(text, lines);
    }
}
