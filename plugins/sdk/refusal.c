#include "refusal.h"

#include "cursor.h"
#include "message.h"

#include <stdio.h>
#include <string.h>

enum {
    QUOTE_CHARACTERS = 48
};

/* A short stretch of the input, fit to print. */
struct quote {
    char text[(size_t)QUOTE_CHARACTERS * UTF8_MAX_LENGTH + sizeof "..."];
    size_t length;
    size_t characters;
    int32_t unusual; /* the first character that isn't printable ASCII, or CODE_END */
};

GRADERD_PRINTF(4, 0)
static void refuse(struct graderd_text *text, graderd_status status, struct graderd_place place,
                   const char *format, va_list arguments)
{
    if (text->status != GRADERD_OK) {
        return;
    }
    text->status = status;
    if (!text->quiet) {
        graderd_diagnose_list(text->host, GRADERD_ERROR, place, format, arguments);
    }
}

void graderd_text_refuse(struct graderd_text *text, struct graderd_place place, const char *format,
                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse(text, GRADERD_BAD_INPUT, place, format, arguments);
    va_end(arguments);
}

void graderd_text_refuse_short(struct graderd_text *text, struct graderd_place place,
                               const char *format, ...)
{
    graderd_status status = graderd_text_at_end(text) ? GRADERD_CUT_OFF : GRADERD_BAD_INPUT;
    va_list arguments;
    va_start(arguments, format);
    refuse(text, status, place, format, arguments);
    va_end(arguments);
}

/* A message must stay one line of UTF-8, and must not steer a terminal. */
static int32_t printable(int32_t code)
{
    if (code == '\t') {
        return ' ';
    }
    bool control = code < ' ' || (code >= 0x7F && code < CODE_NO_BREAK_SPACE);
    bool layout = code >= 0x2028 && code <= 0x202E; /* line separators and changes of direction */
    return control || layout || code >= CODE_STRAY_BYTE ? CODE_REPLACEMENT : code;
}

/* Returns false once the quote is full. */
static bool quote_add(struct quote *quote, int32_t code)
{
    if (quote->characters == QUOTE_CHARACTERS) {
        memcpy(quote->text + quote->length, "...", sizeof "...");
        return false;
    }
    if (quote->unusual == CODE_END && (code < ' ' || code > '~')) {
        quote->unusual = code;
    }
    quote->length += graderd_encoding_to_utf8(printable(code), quote->text + quote->length);
    quote->characters++;
    return true;
}

static struct quote quote_line(const struct graderd_text *text)
{
    struct graderd_text reader = *text;
    reader.next = text->line_start;
    reader.released = text->line_start;

    struct quote quote = {.unusual = CODE_END};
    struct character next = cursor_peek(&reader);
    while (!ends_line(next.code) && quote_add(&quote, next.code)) {
        next = cursor_step(&reader, next);
    }
    return quote;
}

static bool may_be_title(const struct graderd_text *text)
{
    if (text->place.line != text->first_line || graderd_text_at_number(text)) {
        return false;
    }
    struct graderd_text ahead = graderd_text_fork(text);
    graderd_text_skip_line(&ahead);
    return graderd_text_more(&ahead);
}

/* `named` is a character to give the number of, since it may look just like the right one. */
static void refuse_found(struct graderd_text *text, const char *expected, const struct quote *found,
                         int32_t named)
{
    char name[64] = "";
    if (named >= CODE_STRAY_BYTE) {
        snprintf(name, sizeof name, " (the byte 0x%02X, which isn't UTF-8)",
                 (unsigned)(named - CODE_STRAY_BYTE));
    } else if (named != CODE_END) {
        snprintf(name, sizeof name, " (%sU+%04X)", found->characters > 1 ? "with " : "",
                 (unsigned)named);
    }

    struct quote line = quote_line(text);
    char context[sizeof line.text + 32] = "";
    if (text->place.column <= QUOTE_CHARACTERS && line.characters > found->characters) {
        snprintf(context, sizeof context, " in the line \"%s\"", line.text);
    }

    graderd_text_refuse(text, text->place, "expected %s, found \"%s\"%s%s%s", expected, found->text,
                        name, context,
                        may_be_title(text) ? "; if this line is a title, remove it" : "");
}

void graderd_refuse_value(struct graderd_text *text, const char *expected)
{
    struct graderd_text reader = *text;
    struct quote found = {.unusual = CODE_END};
    struct character next = cursor_peek(&reader);
    while ((!ends_value(next.code) || graderd_cursor_at_decimal_comma(&reader)) &&
           quote_add(&found, next.code)) {
        next = cursor_step(&reader, next);
    }
    refuse_found(text, expected, &found, found.unusual);
}

void graderd_refuse_character(struct graderd_text *text, const char *expected)
{
    int32_t code = cursor_peek(text).code;
    struct quote found = {.unusual = CODE_END};
    quote_add(&found, code);
    refuse_found(text, expected, &found, code);
}
