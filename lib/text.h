/* Strings. Whatever comes back as `char *` is the caller's to free. */
#ifndef LIB_TEXT_H
#define LIB_TEXT_H

#include "lib/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

char *text_copy(const char *text) __attribute__((returns_nonnull));
char *text_copy_part(const char *text, size_t length) __attribute__((returns_nonnull));
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Frees `*place` and puts a copy of `text`, which may be NULL, there. */
void text_replace(char **place, const char *text);

bool text_equal(const char *one, const char *other);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* The ending of a noun that there are `count` of: "s", or "" for one. */
const char *text_plural(size_t count);

/* Cuts `suffix` off the end, and returns whether it was there. */
bool text_cut_suffix(char *text, const char *suffix);

/* Turns A to Z into small letters, in place. Returns `text`. */
char *text_lower(char *text);

/* Whether `text` is 1 to `limit` of a-z, 0-9 and the characters in `others`. */
bool text_is_word(const char *text, const char *others, size_t limit);

/* Reads the character that `text` starts with. Returns its length, or 0 if it isn't UTF-8. */
size_t text_character(const char *text, uint32_t *code);

/*
 * Appends `text` so that it shows as what it is on one line of a log or a terminal. Control
 * characters, and bytes that aren't UTF-8, become escapes such as \n and \xff.
 */
void text_append_printable(struct buffer *buffer, const char *text);

/* Appends `text` with a backslash before each of the `special` characters. */
void text_append_escaped(struct buffer *buffer, const char *text, const char *special);

/* Appends `text` as a JSON string, with U+FFFD for bytes that aren't UTF-8. */
void text_append_json(struct buffer *buffer, const char *text);

/* FNV-1a: tells accidents apart, not forgeries. */
uint64_t text_hash(const void *data, size_t length);

#endif
