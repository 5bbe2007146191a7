#include "print/code.h"

#include "layout/labels.h"

#include <qrencode.h>
#include <string.h>

#define NUMERALS "0123456789ABCDEF"

/* Where each part starts. */
enum {
    AT_FORMAT = 3,
    AT_PAPER = 4,
    AT_QUESTIONS = 5,
    AT_OPTIONS = 8,
    AT_DIGITS = 9,
    AT_VERSIONS = 10,
    AT_TITLE = 11,
    AT_STUDENT = 17
};

enum {
    FORMAT = 1,
    FOLIO_FORMAT = 2,
    LARGEST_QR_VERSION = 4 /* 33 modules a side */
};

/* FNV-1a, folded to 24 bits. */
unsigned code_title_hash(const char *title)
{
    uint32_t hash = 2166136261U;
    for (const char *next = title != NULL ? title : ""; *next != '\0'; next++) {
        hash = (hash ^ (unsigned char)*next) * 16777619U;
    }
    return (hash >> 24) ^ (hash & 0xFFFFFF);
}

static void append(QRinput *input, QRencodeMode mode, const char *text)
{
    if (QRinput_append(input, mode, (int)strlen(text), (const unsigned char *)text) != 0) {
        memory_check(NULL);
    }
}

static QRcode *encode(const char *header, const char *student, QRecLevel level)
{
    QRinput *input = memory_check(QRinput_new2(0, level));
    append(input, QR_MODE_AN, header);
    if (student != NULL) {
        append(input, student[strspn(student, DIGITS)] == '\0' ? QR_MODE_NUM : QR_MODE_8, student);
    }
    QRcode *code = memory_check(QRcode_encodeInput(input));
    QRinput_free(input);
    return code;
}

struct image code_symbol(const struct design *design, struct arena *arena)
{
    const char *header = arena_format(arena, CODE_SIGNATURE "%d%c%03d%X%X%X%06X", FORMAT,
                                      design->paper == PAPER_A4 ? 'A' : 'L', design->questions,
                                      (unsigned)design->options, (unsigned)design->digits,
                                      (unsigned)design->versions, code_title_hash(design->title));
    QRcode *code = encode(header, design->student, QR_ECLEVEL_H);
    if (code->version > LARGEST_QR_VERSION) {
        QRcode_free(code);
        code = encode(header, design->student, QR_ECLEVEL_Q);
    }
    return code_picture(code, arena);
}

struct image code_picture(QRcode *code, struct arena *arena)
{
    struct image symbol = image_new(arena, code->width, code->width);
    for (int i = 0; i < code->width * code->width; i++) {
        symbol.pixels[i] = (code->data[i] & 1) != 0 ? 0 : IMAGE_WHITE;
    }
    QRcode_free(code);
    return symbol;
}

/* Returns -1 unless each character is a digit of that base. */
static int number_at(const char *text, int start, int end, int base)
{
    int value = 0;
    for (int i = start; i < end; i++) {
        const char *numeral = memchr(NUMERALS, text[i], (size_t)base);
        if (numeral == NULL) {
            return -1;
        }
        value = value * base + (int)(numeral - NUMERALS);
    }
    return value;
}

enum recognition code_parse(struct graderd_bytes text, struct arena *arena, struct design *design,
                            struct folio *folio)
{
    const char *code = (const char *)text.data;
    if (text.length < AT_STUDENT || memcmp(code, CODE_SIGNATURE, AT_FORMAT) != 0) {
        return RECOGNISED_NOTHING;
    }
    int format = number_at(code, AT_FORMAT, AT_PAPER, 10);
    if (format == FOLIO_FORMAT) {
        struct graderd_bytes rest = {text.data + AT_PAPER, text.length - AT_PAPER};
        return folio_parse(rest, arena, folio) ? RECOGNISED_FOLIO : RECOGNISED_NOTHING;
    }
    if (format != FORMAT) {
        return format > FORMAT ? RECOGNISED_LATER_SHEET : RECOGNISED_NOTHING;
    }
    if ((code[AT_PAPER] != 'A' && code[AT_PAPER] != 'L') ||
        number_at(code, AT_TITLE, AT_STUDENT, 16) < 0 || memchr(code, 0, text.length) != NULL) {
        return RECOGNISED_NOTHING;
    }
    struct design found = {
        .paper = code[AT_PAPER] == 'A' ? PAPER_A4 : PAPER_LETTER,
        .questions = number_at(code, AT_QUESTIONS, AT_OPTIONS, 10),
        .options = number_at(code, AT_OPTIONS, AT_DIGITS, 16),
        .digits = number_at(code, AT_DIGITS, AT_VERSIONS, 16),
        .versions = number_at(code, AT_VERSIONS, AT_TITLE, 16),
        .title = arena_format(arena, "%.*s", AT_STUDENT - AT_TITLE, code + AT_TITLE),
    };
    if (text.length > AT_STUDENT) {
        found.student =
            arena_format(arena, "%.*s", (int)(text.length - AT_STUDENT), code + AT_STUDENT);
    }
    struct error error;
    if (!design_check(&found, &error)) {
        return RECOGNISED_NOTHING;
    }
    *design = found;
    return RECOGNISED_SHEET;
}
