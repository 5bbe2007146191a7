/*
 * Turns bytes into characters, one at a time and in place, so that no encoding needs a copy of the
 * input. Nothing here fails: bytes that make no character get a code of their own.
 */
#ifndef SDK_ENCODING_H
#define SDK_ENCODING_H

#include <graderd/plugin.h>

enum encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
};

enum {
    CODE_END = -1, /* no bytes are left */
    CODE_CUT = -2, /* the bytes end in the middle of a character */
    CODE_CONTROL_Z = 0x1A,
    CODE_NO_BREAK_SPACE = 0xA0,
    CODE_BYTE_ORDER_MARK = 0xFEFF,
    CODE_REPLACEMENT = 0xFFFD,
    CODE_STRAY_BYTE = 0x110000 /* plus the value of a byte that isn't UTF-8 */
};

struct character {
    int32_t code;    /* a code point, or one of the above */
    uint32_t length; /* in bytes */
};

enum {
    UTF8_MAX_LENGTH = 4
};

/* Goes by the byte-order mark, or else by where the zero bytes are. */
enum encoding graderd_encoding_detect(struct graderd_bytes input);

/* The first character of `bytes`. */
struct character graderd_encoding_decode(enum encoding encoding, struct graderd_bytes bytes);

/* Stores a code point as UTF-8, unterminated, and returns its length. */
size_t graderd_encoding_to_utf8(int32_t code, char utf8[UTF8_MAX_LENGTH]);

#endif
