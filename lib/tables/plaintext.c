#include "lib/tables/plaintext.h"

#include "lib/encoding.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <string.h>

#define ADVICE "save it as \"CSV UTF-8\""

static const struct {
    const char *start;
    const char *name;
    const char *advice;
} OTHER_FORMATS[] = {
    {"PK\3\4", "a workbook or another ZIP archive", "save it as plain text"},
    {"\xD0\xCF\x11\xE0", "an old Office file (.xls or .doc), or one with a password",
     "save it as .xlsx, .docx or CSV, with no password"},
    {"{\\rtf", "rich text (RTF)", "save it as .docx or as plain text"},
    {"%PDF-", "a PDF", "drop the file that it was made from, or paste its text into a .txt file"},
    {"<?xml", "XML", ADVICE},
    {"<!DOCTYPE", "a web page", ADVICE},
    {"<html", "a web page", ADVICE},
    {"<table", "a web page", ADVICE},
};

/*
 * Codes from `low` to `high` become `plain`. The ranges are in order. Ctrl-Z, soft hyphens and
 * marks of direction go, but the joiners after U+200B stay: they are part of Persian spelling.
 */
static const struct {
    uint32_t low;
    uint32_t high;
    const char *plain;
} REPLACEMENTS[] = {
    {'\v', '\f', "\n"},     {0x1A, 0x1A, ""},      {0x85, 0x85, "\n"},    {0xA0, 0xA0, " "},
    {0xAD, 0xAD, ""},       {0x2000, 0x200A, " "}, {0x200B, 0x200B, ""},  {0x200E, 0x200F, ""},
    {0x2028, 0x2029, "\n"}, {0x202A, 0x202E, ""},  {0x202F, 0x202F, " "}, {0x2060, 0x2060, ""},
    {0x3000, 0x3000, " "},  {0xFEFF, 0xFEFF, ""},
};

static const char *replacement(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(REPLACEMENTS) && code >= REPLACEMENTS[i].low; i++) {
        if (code <= REPLACEMENTS[i].high) {
            return REPLACEMENTS[i].plain;
        }
    }
    return NULL;
}

/* In place, since nothing grows. */
static void make_plain(struct buffer *text)
{
    char *end = text->data;
    for (const char *next = text->data; *next != '\0';) {
        uint32_t code = 0;
        size_t length = text_character(next, &code);
        const char *plain = replacement(code);
        if (code == '\r') {
            /* "\r\r\n", from a file that was converted twice, is one line end. */
            length = strspn(next, "\r");
            size_t lines = next[length] == '\n' || next[length] == '\0' ? 0 : length;
            end = (char *)memset(end, '\n', lines) + lines;
        } else if (plain != NULL) {
            end = mempcpy(end, plain, strlen(plain));
        } else {
            end = (char *)memmove(end, next, length) + length;
        }
        next += length;
    }
    buffer_resize(text, (size_t)(end - text->data));
}

static bool check_text(const struct decoded *decoded, struct error *error)
{
    if (decoded->damaged > 0 && decoded->is_guessed) {
        return error_set(error, "this is a binary file, or has control characters or an unknown "
                                "encoding; " ADVICE);
    }
    return decoded->damaged == 0 ||
           error_set(error, "this is a binary file, or damaged %s text; " ADVICE,
                     decoded->encoding);
}

bool plaintext_decode(const void *bytes, size_t length, struct arena *arena,
                      struct plaintext *plain, struct error *error)
{
    *plain = (struct plaintext){0};
    for (size_t i = 0; i < COUNT_OF(OTHER_FORMATS); i++) {
        const char *start = OTHER_FORMATS[i].start;
        if (length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0) {
            return error_set(error, "this is %s, not plain text; %s", OTHER_FORMATS[i].name,
                             OTHER_FORMATS[i].advice);
        }
    }
    if (length > PLAINTEXT_SIZE_LIMIT) {
        return error_set(error, "the file is larger than the limit of %d MB",
                         PLAINTEXT_SIZE_LIMIT >> 20);
    }
    struct buffer text = {0};
    struct decoded decoded;
    if (!encoding_decode(bytes, length, ENCODING_GUESS, &text, &decoded, error) ||
        !check_text(&decoded, error)) {
        buffer_free(&text);
        return false;
    }
    if (decoded.is_guessed) {
        memcpy(plain->guessed_encoding, decoded.encoding, sizeof plain->guessed_encoding);
    }
    make_plain(&text);
    plain->length = text.length;
    plain->text = arena_copy(arena, text.data, text.length);
    buffer_free(&text);
    return true;
}

char *plaintext_trim(char *text, const char *leading, const char *trailing)
{
    text += strspn(text, leading);
    size_t length = strlen(text);
    while (length > 0 && strchr(trailing, text[length - 1]) != NULL) {
        length--;
    }
    text[length] = '\0';
    return text;
}

bool plaintext_is_digits(const char *text)
{
    return *text != '\0' && text[strspn(text, "0123456789")] == '\0';
}
