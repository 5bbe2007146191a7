#include "grading/import/json_cursor.h"

#include <jansson.h>

enum {
    TEXT_LIMIT = 16 << 10, /* bytes of a string: above the longest reason, all of it escaped */
    DIGIT_LIMIT = 18       /* so that a number fits 63 bits */
};

/* The next character that isn't blank, or '\0' at the end and after a fault. */
static char peek(struct json_cursor *cursor)
{
    for (; !cursor->has_failed && cursor->next < cursor->end; cursor->next++) {
        char next = *cursor->next;
        if (next != ' ' && next != '\n' && next != '\t' && next != '\r') {
            return next;
        }
    }
    return '\0';
}

static bool take(struct json_cursor *cursor, char wanted)
{
    bool is_there = peek(cursor) == wanted;
    cursor->next += is_there;
    return is_there;
}

static void expect(struct json_cursor *cursor, char wanted)
{
    cursor->has_failed = !take(cursor, wanted);
}

void json_cursor_open(struct json_cursor *cursor, char bracket)
{
    expect(cursor, bracket);
    cursor->is_at_first = true;
}

static bool goes_on(struct json_cursor *cursor, char closing)
{
    bool is_at_first = cursor->is_at_first;
    cursor->is_at_first = false;
    if (take(cursor, closing)) {
        return false;
    }
    if (!is_at_first) {
        expect(cursor, ',');
    }
    return !cursor->has_failed;
}

bool json_cursor_item(struct json_cursor *cursor)
{
    return goes_on(cursor, ']');
}

const char *json_cursor_member(struct json_cursor *cursor)
{
    if (!goes_on(cursor, '}')) {
        return NULL;
    }
    const char *name = json_cursor_text(cursor);
    expect(cursor, ':');
    return cursor->has_failed ? NULL : name;
}

/* Moves past a string. Returns whether its bytes stand for themselves. */
static bool pass_string(struct json_cursor *cursor)
{
    bool is_plain = true;
    expect(cursor, '"');
    for (const char *at = cursor->next; !cursor->has_failed && at < cursor->end; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte == '"') {
            cursor->next = at + 1;
            return is_plain;
        }
        is_plain &= byte >= ' ' && byte <= '~' && byte != '\\';
        at += byte == '\\' && at + 1 < cursor->end;
    }
    cursor->has_failed = true;
    return false;
}

const char *json_cursor_text(struct json_cursor *cursor)
{
    peek(cursor);
    const char *start = cursor->next;
    bool is_plain = pass_string(cursor);
    size_t length = (size_t)(cursor->next - start);
    cursor->has_failed |= length > TEXT_LIMIT;
    if (cursor->has_failed) {
        return "";
    }
    buffer_resize(&cursor->text, 0);
    if (is_plain) {
        buffer_append(&cursor->text, start + 1, length - 2);
    } else {
        json_t *decoded = json_loadb(start, length, JSON_DECODE_ANY, NULL);
        cursor->has_failed = decoded == NULL;
        buffer_append_text(&cursor->text, decoded != NULL ? json_string_value(decoded) : "");
        json_decref(decoded);
    }
    return buffer_text(&cursor->text);
}

int64_t json_cursor_count(struct json_cursor *cursor)
{
    int64_t number = 0;
    int digits = 0;
    for (peek(cursor); digits < DIGIT_LIMIT && cursor->next < cursor->end && *cursor->next >= '0' &&
                       *cursor->next <= '9';
         digits++) {
        number = number * 10 + (*cursor->next++ - '0');
    }
    cursor->has_failed |= digits == 0;
    return number;
}

int64_t json_cursor_integer(struct json_cursor *cursor)
{
    bool is_negative = peek(cursor) == '-';
    cursor->next += is_negative;
    return (is_negative ? -1 : 1) * json_cursor_count(cursor);
}

bool json_cursor_truth(struct json_cursor *cursor)
{
    bool truth = peek(cursor) == 't';
    for (const char *letter = truth ? "true" : "false"; *letter != '\0'; letter++) {
        expect(cursor, *letter);
    }
    return truth;
}

void json_cursor_skip(struct json_cursor *cursor)
{
    size_t depth = 0;
    for (char next = peek(cursor); next != '\0'; next = peek(cursor)) {
        bool closes = next == ']' || next == '}';
        if (depth == 0 && (closes || next == ',')) {
            return;
        }
        if (next == '"') {
            pass_string(cursor);
        } else {
            depth += next == '[' || next == '{';
            depth -= closes;
            cursor->next++;
        }
    }
    cursor->has_failed = true;
}

bool json_cursor_close(struct json_cursor *cursor)
{
    peek(cursor);
    buffer_free(&cursor->text);
    return !cursor->has_failed && cursor->next == cursor->end;
}
