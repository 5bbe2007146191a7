#include "encoding.h"

#include <stdbool.h>

enum {
    DETECTION_BYTES = 128,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000
};

/* The first code point that takes 1, 2, 3 and 4 bytes of UTF-8. */
static const int32_t utf8_first_code[] = {0, 0x80, 0x800, 0x10000};

enum encoding graderd_encoding_detect(struct graderd_bytes input)
{
    const unsigned char *data = input.data;
    /* Half a byte-order mark counts, so that it reads as cut off and not as wrong. */
    if (input.length > 0 && data[0] == 0xFF && (input.length == 1 || data[1] == 0xFE)) {
        return ENCODING_UTF16_LITTLE;
    }
    if (input.length > 0 && data[0] == 0xFE && (input.length == 1 || data[1] == 0xFF)) {
        return ENCODING_UTF16_BIG;
    }

    /* UTF-8 text has no zero bytes, while in UTF-16 every ASCII character has one. */
    size_t length = input.length < DETECTION_BYTES ? input.length : DETECTION_BYTES;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++) {
        zeros[i % 2] += data[i] == 0;
    }
    if (zeros[0] > length / 4) {
        return ENCODING_UTF16_BIG;
    }
    return zeros[1] > length / 4 ? ENCODING_UTF16_LITTLE : ENCODING_UTF8;
}

static bool is_surrogate(int32_t code)
{
    return code >= HIGH_SURROGATES && code < SURROGATES_END;
}

static struct character decode_utf8(struct graderd_bytes bytes)
{
    unsigned char lead = bytes.data[0];
    /* Windows' 8-bit code pages agree on the no-break space, and it never begins UTF-8. */
    if (lead < 0x80 || lead == CODE_NO_BREAK_SPACE) {
        return (struct character){lead, 1};
    }
    struct character stray = {CODE_STRAY_BYTE + lead, 1};
    if (lead < 0xC2 || lead > 0xF4) {
        return stray;
    }

    uint32_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    int32_t code = lead & (0x7F >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (i == bytes.length) {
            return (struct character){CODE_CUT, i};
        }
        if ((bytes.data[i] & 0xC0) != 0x80) {
            return stray;
        }
        code = code << 6 | (bytes.data[i] & 0x3F);
    }
    if (code < utf8_first_code[length - 1] || code >= CODE_STRAY_BYTE || is_surrogate(code)) {
        return stray;
    }
    return (struct character){code, length};
}

static int32_t utf16_unit(enum encoding encoding, const unsigned char *data)
{
    return encoding == ENCODING_UTF16_BIG ? data[0] << 8 | data[1] : data[1] << 8 | data[0];
}

static struct character decode_utf16(enum encoding encoding, struct graderd_bytes bytes)
{
    if (bytes.length == 1) {
        /* COPY appends its Ctrl-Z as a single byte, whatever the encoding. */
        return (struct character){bytes.data[0] == CODE_CONTROL_Z ? CODE_CONTROL_Z : CODE_CUT, 1};
    }
    int32_t high = utf16_unit(encoding, bytes.data);
    if (!is_surrogate(high)) {
        return (struct character){high, 2};
    }
    if (bytes.length < 4) {
        return (struct character){CODE_CUT, (uint32_t)bytes.length};
    }
    int32_t low = utf16_unit(encoding, bytes.data + 2);
    if (high >= LOW_SURROGATES || low < LOW_SURROGATES || low >= SURROGATES_END) {
        return (struct character){CODE_REPLACEMENT, 2};
    }
    return (struct character){0x10000 + ((high - HIGH_SURROGATES) << 10) + low - LOW_SURROGATES, 4};
}

struct character graderd_encoding_decode(enum encoding encoding, struct graderd_bytes bytes)
{
    if (bytes.length == 0) {
        return (struct character){CODE_END, 0};
    }
    return encoding == ENCODING_UTF8 ? decode_utf8(bytes) : decode_utf16(encoding, bytes);
}

size_t graderd_encoding_to_utf8(int32_t code, char utf8[UTF8_MAX_LENGTH])
{
    static const int32_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    size_t last = 0;
    while (last + 1 < UTF8_MAX_LENGTH && code >= utf8_first_code[last + 1]) {
        last++;
    }
    for (size_t i = last; i > 0; i--) {
        utf8[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    utf8[0] = (char)(lead_bits[last] | code);
    return last + 1;
}
