/*
 * Turns values into bytes and back. One function describes a type for both directions, so the two
 * can't drift apart: each call writes the value that it is pointed to, or reads into it.
 *
 * A number is a zigzag LEB128, a text ends with a NUL, and bytes are a length, the bytes and a NUL.
 * What is read points into the bytes. After a failure, every value read is 0 or empty.
 */
#ifndef LIB_RECORDS_CODEC_H
#define LIB_RECORDS_CODEC_H

#include "lib/arena.h"
#include "lib/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Bytes that are borrowed. */
struct bytes {
    const char *data;
    size_t length;
};

struct bytes bytes_in(const struct buffer *buffer);

/* Start with `{.output = ...}` to write, or `{.rest = ..., .arena = ...}` to read. */
struct codec {
    struct buffer *output;
    struct bytes rest;
    struct arena *arena; /* for arrays; NULL if there are none */
    bool has_failed;
};

void codec_number(struct codec *codec, int64_t *number);
void codec_size(struct codec *codec, size_t *size);
void codec_flag(struct codec *codec, bool *flag);
void codec_real(struct codec *codec, double *real);
void codec_text(struct codec *codec, const char **text);
void codec_text_or_null(struct codec *codec, const char **text);
void codec_bytes(struct codec *codec, struct bytes *bytes);

/* Reads `length` bytes and the NUL after them. */
struct bytes codec_take(struct codec *codec, size_t length);

/* Returns the value that was written or read. It fails on one above `last`. */
unsigned codec_choice(struct codec *codec, unsigned value, unsigned last);

/* Codes an array's count, and gives its items, which the caller must code in turn. */
#define CODEC_ARRAY(codec, items, count)                                                           \
    ((void *)((items) = codec_array(codec, items, &(count), sizeof(__typeof__(*(items))))))
void *codec_array(struct codec *codec, const void *items, size_t *count, size_t size);

/* Whether all has been read, with no failure. */
bool codec_is_whole(const struct codec *codec);

#endif
