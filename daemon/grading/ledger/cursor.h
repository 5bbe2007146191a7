/*
 * Walks through JSON without building a tree, which for millions of questions would take many times
 * the time and memory of reading them. Jansson decodes any string that isn't plain ASCII. After a
 * fault, each function does nothing, and every list has ended.
 */
#ifndef GRADING_LEDGER_CURSOR_H
#define GRADING_LEDGER_CURSOR_H

#include "lib/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Start with `{.next = ..., .end = ...}`; end with cursor_close. */
struct cursor {
    const char *next;
    const char *end;
    bool has_failed;
    bool is_at_first; /* of the items in the list that was last opened */
    struct buffer text;
};

/* Goes into an object or an array: `bracket` is '{' or '['. */
void cursor_open(struct cursor *cursor, char bracket);

/* Whether the array has another item, which must then be read or skipped. */
bool cursor_item(struct cursor *cursor);

/* The name of the object's next member, or NULL. It lasts as cursor_text's result does. */
const char *cursor_member(struct cursor *cursor);

/* Valid UTF-8, which lasts until the next string is read. */
const char *cursor_text(struct cursor *cursor);

/* A whole number that isn't negative. */
int64_t cursor_count(struct cursor *cursor);

bool cursor_truth(struct cursor *cursor);

/* Passes over a value, checking only that its strings and brackets end. */
void cursor_skip(struct cursor *cursor);

/* Returns whether all was well, and nothing is left. */
bool cursor_close(struct cursor *cursor);

#endif
