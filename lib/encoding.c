#include "lib/encoding.h"

#include "lib/lazy.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <uchardet.h>

/* What Windows writes in western Europe and the Americas. */
#define USUAL_ENCODING "WINDOWS-1252"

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
    BYTES_PER_ZERO = 16,
    LONGEST_CHARACTER = 16 /* bytes of UTF-8, with the accents that iconv may give at once */
};

static const struct mark {
    const char *bytes;
    size_t length;
    const char *encoding;
} MARKS[] = {
    {"\xEF\xBB\xBF", 3, "UTF-8"}, {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},  {"\xFE\xFF", 2, "UTF-16BE"},
};

/*
 * What a mark shows, or else the zeros in the first `sample` bytes; the encoding may be NULL.
 * uchardet knows UTF-16 only by its mark, and would have to be loaded for every file.
 */
static struct mark detect_unicode(const char *bytes, size_t length, size_t sample)
{
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (length >= MARKS[i].length && memcmp(bytes, MARKS[i].bytes, MARKS[i].length) == 0) {
            return MARKS[i];
        }
    }
    /* In any script, the separators, digits and line ends of UTF-16 each have a zero byte. */
    size_t zeros[2] = {0};
    sample = length < sample ? length : sample;
    for (size_t i = 0; i < sample; i++) {
        zeros[i % 2] += bytes[i] == '\0';
    }
    size_t least = sample / BYTES_PER_ZERO;
    if (zeros[1] > least + 2 * zeros[0]) {
        return (struct mark){.encoding = "UTF-16LE"};
    }
    return (struct mark){.encoding = zeros[0] > least + 2 * zeros[1] ? "UTF-16BE" : NULL};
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

static bool detect_legacy(const char *bytes, size_t length, char *name, size_t name_size,
                          struct error *error)
{
    snprintf(name, name_size, USUAL_ENCODING);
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
        if (*guess != '\0' && !text_equal(guess, "ISO-8859-1")) {
            snprintf(name, name_size, "%s", guess);
        }
    }
    library.uchardet_delete(detector);
    return true;
}

/* Returns false at bytes that make no character. With NULL, it gives up what iconv holds back. */
static bool append_converted(iconv_t converter, char **next, size_t *left, struct buffer *text)
{
    bool is_whole = false;
    do {
        size_t room = LONGEST_CHARACTER + (left != NULL ? *left / 2 : 0);
        char *end = buffer_reserve(text, room);
        is_whole = iconv(converter, next, left, &end, &room) != (size_t)-1;
        buffer_resize(text, (size_t)(end - text->data));
    } while (!is_whole && errno == E2BIG);
    return is_whole;
}

/* A wrong guess shows as control characters, since most encodings have one for every byte. */
static size_t printable_length(const char *text)
{
    for (const char *next = text;;) {
        uint32_t code = 0;
        size_t length = text_character(next, &code);
        bool is_control = code < ' ' || (code >= 0x7F && code <= 0x9F);
        bool is_harmless = (code >= '\t' && code <= '\r') || code == 0x85 || code == '\x1A';
        if (length == 0 || (is_control && !is_harmless)) {
            return (size_t)(next - text);
        }
        next += length;
    }
}

static bool convert(const char *encoding, const char *bytes, size_t left,
                    enum encoding_policy policy, struct buffer *text, struct decoded *decoded,
                    struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return error_system(error, "can't read %s", encoding);
    }
    snprintf(decoded->encoding, sizeof decoded->encoding, "%s", encoding);
    buffer_resize(text, 0);
    char *next = (char *)bytes; /* iconv doesn't write there */
    append_converted(converter, &next, &left, text);
    append_converted(converter, NULL, NULL, text); /* a letter that was waiting for its accent */
    decoded->sound_length = text->length;
    decoded->damaged = 0;
    if (policy == ENCODING_GUESS) {
        decoded->sound_length = printable_length(text->data);
        decoded->damaged = left + text->length - decoded->sound_length;
        buffer_resize(text, decoded->sound_length);
    }
    size_t unit = text_starts_with(encoding, "UTF-32") ? 4 : 2;
    while (policy == ENCODING_KEEP && left > 0) {
        size_t skipped = left < unit ? left : unit;
        decoded->damaged += skipped;
        next += skipped;
        left -= skipped;
        buffer_append_text(text, "\uFFFD");
        append_converted(converter, &next, &left, text);
    }
    iconv_close(converter);
    decoded->text = buffer_text(text);
    decoded->length = text->length;
    return true;
}

bool encoding_decode(const void *bytes, size_t length, enum encoding_policy policy,
                     struct buffer *storage, struct decoded *decoded, struct error *error)
{
    bool keeps = policy == ENCODING_KEEP;
    struct mark mark = detect_unicode(bytes, length, keeps ? 2 : SAMPLE_SIZE);
    const char *start = length > 0 ? (const char *)bytes + mark.length : "";
    length -= mark.length;
    *decoded = (struct decoded){.text = start, .length = length, .has_mark = mark.length > 0};
    if (keeps && (mark.encoding == NULL || text_equal(mark.encoding, "UTF-8"))) {
        return true;
    }
    if (mark.encoding != NULL) {
        return convert(mark.encoding, start, length, policy, storage, decoded, error);
    }
    if (convert("UTF-8", start, length, policy, storage, decoded, error) && decoded->damaged == 0) {
        return true;
    }
    decoded->is_guessed = true;
    char guess[sizeof decoded->encoding];
    if (!detect_legacy(start, length, guess, sizeof guess, error)) {
        return false;
    }
    if (convert(guess, start, length, policy, storage, decoded, error) && decoded->damaged == 0) {
        return true;
    }
    return convert(USUAL_ENCODING, start, length, policy, storage, decoded, error);
}

/* `from` is terminated, and may lie in `text`, which has room for it. */
static bool tidy(const char *from, size_t length, struct buffer *text, struct error *error)
{
    size_t kept = 0;
    for (size_t i = text_starts_with(from, "\uFEFF") ? 3 : 0; i < length; i++) {
        char next = from[i];
        if (next == '\0') {
            return error_set(error, "the file is binary, not text");
        }
        if (next == '\r') {
            i += from[i + 1] == '\n';
            next = '\n';
        } else if (next == '\xC2' && from[i + 1] == '\xA0') {
            i++;
            next = ' ';
        } else if (next == '\x1A' && i + 1 == length) {
            break;
        }
        text->data[kept++] = next;
    }
    buffer_resize(text, kept);
    return true;
}

bool encoding_normalise(struct buffer *text, struct error *error)
{
    struct buffer storage = {0};
    struct decoded decoded;
    if (!encoding_decode(text->data, text->length, ENCODING_KEEP, &storage, &decoded, error)) {
        return false;
    }
    if (storage.data != NULL) {
        buffer_free(text);
        *text = storage;
    }
    if (decoded.damaged > 0) {
        return error_set(error, "the file is damaged %.6s, or not text", decoded.encoding);
    }
    return tidy(decoded.text, decoded.length, text, error);
}
