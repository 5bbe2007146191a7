#include "lib/tables/plaintext.h"

#include "lib/memory.h"
#include "lib/tables/charset.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define ADVICE "save it as \"CSV UTF-8\""

enum {
    CONTROL_Z = 0x1A,
    DROPPED = -1,
    NOT_TEXT = -2,
    CHUNK_LENGTH = 1024 /* characters */
};

/* Codes from `low` to `high` become `plain`. The first range that holds a code counts. */
static const struct {
    wchar_t low;
    wchar_t high;
    wchar_t plain;
} REPLACEMENTS[] = {
    {'\t', '\t', '\t'},
    {'\n', '\r', '\n'},
    {CONTROL_Z, CONTROL_Z, DROPPED},
    {0x00, 0x1F, NOT_TEXT},
    {0x85, 0x85, '\n'},
    {0x7F, 0x9F, NOT_TEXT},
    {0xA0, 0xA0, ' '},
    {0xAD, 0xAD, DROPPED}, /* a soft hyphen */
    {0x2000, 0x200A, ' '},
    {0x200B, 0x200B, DROPPED}, /* the joiners that follow it are part of Persian spelling */
    {0x200E, 0x200F, DROPPED}, /* marks of direction */
    {0x2028, 0x2029, '\n'},
    {0x202A, 0x202E, DROPPED},
    {0x202F, 0x202F, ' '},
    {0x2060, 0x2060, DROPPED},
    {0x3000, 0x3000, ' '},
    {0xD800, 0xDFFF, NOT_TEXT},
    {0xFEFF, 0xFEFF, DROPPED},
    {0x110000, INT32_MAX, NOT_TEXT},
};

struct writer {
    FILE *stream;
    size_t returns; /* carriage returns whose meaning depends on what comes next */
};

static wchar_t plain_form(wchar_t code)
{
    if (code >= ' ' && code <= '~') {
        return code;
    }
    for (size_t i = 0; i < sizeof REPLACEMENTS / sizeof *REPLACEMENTS; i++) {
        if (code >= REPLACEMENTS[i].low && code <= REPLACEMENTS[i].high) {
            return REPLACEMENTS[i].plain;
        }
    }
    return code;
}

static void put_utf8(FILE *stream, wchar_t code)
{
    static const int LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    putc_unlocked(LEADS[following] | code >> 6 * following, stream);
    while (following-- > 0) {
        putc_unlocked(0x80 | (code >> 6 * following & 0x3F), stream);
    }
}

/* "\r\r\n", from a file that was converted twice, is one line end. */
static bool put(struct writer *writer, wchar_t code)
{
    if (code == '\r') {
        writer->returns++;
        return true;
    }
    for (; writer->returns > 0; writer->returns--) {
        if (code != '\n') {
            put_utf8(writer->stream, '\n');
        }
    }
    wchar_t plain = plain_form(code);
    if (plain >= 0) {
        put_utf8(writer->stream, plain);
    }
    return plain != NOT_TEXT;
}

static bool put_all(struct writer *writer, iconv_t converter, const char *bytes, size_t length)
{
    char *next = (char *)bytes; /* iconv doesn't write there */
    for (bool is_last = false; !is_last;) {
        wchar_t codes[CHUNK_LENGTH];
        char *end = (char *)codes;
        size_t room = sizeof codes;
        /* A last call, with no input, gives up a letter that was waiting for its accent. */
        is_last = length == 0;
        if (iconv(converter, is_last ? NULL : &next, &length, &end, &room) == (size_t)-1 &&
            errno != E2BIG) {
            return false;
        }
        for (size_t i = 0; i < (sizeof codes - room) / sizeof *codes; i++) {
            if (!put(writer, codes[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool convert(const char *encoding, const char *bytes, size_t length, struct plaintext *plain)
{
    iconv_t converter = iconv_open("WCHAR_T", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    struct writer writer = {memory_check(open_memstream(&plain->text, &plain->length)), 0};
    bool converted = put_all(&writer, converter, bytes, length);
    iconv_close(converter);
    if (ferror(writer.stream) || fclose(writer.stream) != 0) {
        abort(); /* out of memory */
    }
    if (!converted) {
        plaintext_free(plain);
    }
    return converted;
}

static bool convert_legacy(const char *bytes, size_t length, struct plaintext *plain,
                           struct error *error)
{
    char *name = plain->guessed_encoding;
    if (!charset_guess(bytes, length, name, sizeof plain->guessed_encoding, error)) {
        return false;
    }
    if (convert(name, bytes, length, plain)) {
        return true;
    }
    snprintf(name, sizeof plain->guessed_encoding, CHARSET_USUAL);
    return convert(name, bytes, length, plain) ||
           error_set(error, "this is a binary file, or has control characters or an unknown "
                            "encoding; " ADVICE);
}

bool plaintext_decode(const void *bytes, size_t length, struct plaintext *plain,
                      struct error *error)
{
    *plain = (struct plaintext){0};
    const char *format = charset_other_format(bytes, length);
    if (format != NULL) {
        return error_set(error, "this is %s, not plain text; " ADVICE, format);
    }
    if (length > PLAINTEXT_SIZE_LIMIT) {
        return error_set(error, "the file is larger than the limit of %d MB",
                         PLAINTEXT_SIZE_LIMIT >> 20);
    }
    const char *evident = charset_evident(bytes, length);
    if (evident != NULL) {
        return convert(evident, bytes, length, plain) ||
               error_set(error, "this is a binary file, or damaged %s text; " ADVICE, evident);
    }
    return convert("UTF-8", bytes, length, plain) || convert_legacy(bytes, length, plain, error);
}

void plaintext_free(struct plaintext *plain)
{
    free(plain->text);
    plain->text = NULL;
    plain->length = 0;
}
