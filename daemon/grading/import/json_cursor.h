/*
 * Walks through JSON without building a tree, which for millions of questions would take many times
 * the time and memory of reading them. Jansson decodes any string that isn't plain ASCII. After a
 * fault, each function does nothing, and every list has ended.
 */
#ifndef GRADING_IMPORT_JSON_CURSOR_H
#define GRADING_IMPORT_JSON_CURSOR_H

#include "lib/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Start with `{.next = ..., .end = ...}`; end with json_cursor_close. */
struct json_cursor {
    const char *next;
    const char *end;
    bool has_failed;
    bool is_at_first; /* of the items in the list that was last opened */
    struct buffer text;
};

/* Goes into an object or an array: `bracket` is '{' or '['. */
void json_cursor_open(struct json_cursor *cursor, char bracket);

/* Whether the array has another item, which must then be read or skipped. */
bool json_cursor_item(struct json_cursor *cursor);

/* The name of the object's next member, or NULL. It lasts as json_cursor_text's result does. */
const char *json_cursor_member(struct json_cursor *cursor);

/* Valid UTF-8, which lasts until the next string is read. */
const char *json_cursor_text(struct json_cursor *cursor);

int64_t json_cursor_integer(struct json_cursor *cursor);

/* One that isn't negative. */
int64_t json_cursor_count(struct json_cursor *cursor);

bool json_cursor_truth(struct json_cursor *cursor);

/* Passes over a value, checking only that its strings and brackets end. */
void json_cursor_skip(struct json_cursor *cursor);

/* Returns whether all was well, and nothing is left. */
bool json_cursor_close(struct json_cursor *cursor);

#endif
