#include "lib/tables/charset.h"

#include "lib/lazy.h"
#include "lib/memory.h"

#include <stdio.h>
#include <string.h>
#include <uchardet.h>

#define START(text) text, sizeof(text) - 1

#define UCHARDET_LIBRARY "libuchardet.so.0"
#define UCHARDET_FUNCTIONS(X)                                                                      \
    X(uchardet_data_end)                                                                           \
    X(uchardet_delete)                                                                             \
    X(uchardet_get_charset)                                                                        \
    X(uchardet_handle_data)                                                                        \
    X(uchardet_new)

enum {
    SAMPLE_SIZE = 1 << 16, /* bytes: enough for any statistic, and quick */
    /* With fewer accents than this, uchardet's choice among the Latin alphabets is a lottery. */
    LEAST_ACCENTS = 24,
    /* So many bytes in a row beyond ASCII are a word in another script. */
    FOREIGN_RUN = 4,
    /* UTF-16 has a zero in so many bytes, since even a long name is followed by a separator. */
    BYTES_PER_ZERO = 16
};

struct signature {
    const char *start;
    size_t length;
    const char *meaning;
};

static const struct signature FORMATS[] = {
    {START("PK\3\4"), "a workbook (.xlsx, .ods or .numbers) or another ZIP archive"},
    {START("\xD0\xCF\x11\xE0"), "an Office file (.xls or .doc)"},
    {START("{\\rtf"), "rich text (RTF)"},
    {START("%PDF-"), "a PDF"},
    {START("<?xml"), "XML"},
    {START("<!DOCTYPE"), "a web page"},
    {START("<html"), "a web page"},
    {START("<table"), "a web page"},
    {0},
};

static const struct signature MARKS[] = {
    {START("\xEF\xBB\xBF"), "UTF-8"},    {START("\xFF\xFE\0\0"), "UTF-32LE"},
    {START("\0\0\xFE\xFF"), "UTF-32BE"}, {START("\xFF\xFE"), "UTF-16LE"},
    {START("\xFE\xFF"), "UTF-16BE"},     {0},
};

static const char *look_up(const struct signature *signature, const char *bytes, size_t length)
{
    for (; signature->start != NULL; signature++) {
        if (length >= signature->length &&
            memcmp(bytes, signature->start, signature->length) == 0) {
            break;
        }
    }
    return signature->meaning;
}

const char *charset_other_format(const char *bytes, size_t length)
{
    return look_up(FORMATS, bytes, length);
}

const char *charset_evident(const char *bytes, size_t length)
{
    const char *marked = look_up(MARKS, bytes, length);
    if (marked != NULL) {
        return marked;
    }
    /* In any script, the separators, digits and line ends of UTF-16 each have a zero byte. */
    size_t zeros[2] = {0};
    for (size_t i = 0; i < length && i < SAMPLE_SIZE; i++) {
        zeros[i % 2] += bytes[i] == '\0';
    }
    size_t least = (length < SAMPLE_SIZE ? length : SAMPLE_SIZE) / BYTES_PER_ZERO;
    if (zeros[1] > least + 2 * zeros[0]) {
        return "UTF-16LE";
    }
    return zeros[0] > least + 2 * zeros[1] ? "UTF-16BE" : NULL;
}

static bool has_enough_evidence(const char *bytes, size_t length)
{
    size_t total = 0;
    size_t run = 0;
    for (size_t i = 0; i < length && total < LEAST_ACCENTS && run < FOREIGN_RUN; i++) {
        bool is_high = (bytes[i] & 0x80) != 0;
        total += is_high;
        run = is_high ? run + 1 : 0;
    }
    return total == LEAST_ACCENTS || run == FOREIGN_RUN;
}

bool charset_guess(const char *bytes, size_t length, char *name, size_t name_size,
                   struct error *error)
{
    snprintf(name, name_size, CHARSET_USUAL);
    length = length < SAMPLE_SIZE ? length : SAMPLE_SIZE;
    if (!has_enough_evidence(bytes, length)) {
        return true;
    }
    struct {
        UCHARDET_FUNCTIONS(LAZY_MEMBER)
    } library;
    if (!lazy_load(UCHARDET_LIBRARY, UCHARDET_FUNCTIONS(LAZY_NAME), &library)) {
        return error_set(error, "text that isn't UTF-8 needs uchardet, which can't be loaded: %s",
                         dlerror());
    }
    uchardet_t detector = memory_check(library.uchardet_new());
    if (library.uchardet_handle_data(detector, bytes, length) == 0) {
        library.uchardet_data_end(detector);
        const char *guess = library.uchardet_get_charset(detector);
        if (*guess != '\0' && strcmp(guess, "ISO-8859-1") != 0) {
            snprintf(name, name_size, "%s", guess);
        }
    }
    library.uchardet_delete(detector);
    return true;
}
