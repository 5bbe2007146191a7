#include "layout/json.h"

#include "lib/arena.h"

#include <string.h>

enum {
    CONTROL_Z = 0x1A, /* old editors end a file with it */
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 0x3FF
};

static bool starts_with(struct graderd_bytes text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static unsigned char *put_utf8(unsigned char *end, uint32_t code)
{
    static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (unsigned char)(LEADS[tail] | code >> (6 * tail));
    while (tail-- > 0) {
        *end++ = (unsigned char)(0x80 | (code >> (6 * tail) & 0x3F));
    }
    return end;
}

static uint32_t unit_at(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0];
}

/* Not with iconv, whose modules the sandbox can't load. Jansson refuses a lone surrogate. */
static struct graderd_bytes from_utf16(struct graderd_bytes file, bool big_endian,
                                       struct arena *arena)
{
    const unsigned char *bytes = (const unsigned char *)file.data;
    unsigned char *text = arena_raw(arena, file.length, 2);
    unsigned char *end = text;
    for (size_t i = 0; i + 2 <= file.length; i += 2) {
        uint32_t code = unit_at(bytes + i, big_endian);
        uint32_t next = i + 4 <= file.length ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((code | SURROGATE_BITS) == (HIGH_SURROGATE | SURROGATE_BITS) &&
            (next | SURROGATE_BITS) == (LOW_SURROGATE | SURROGATE_BITS)) {
            code = 0x10000 + ((code & SURROGATE_BITS) << 10 | (next & SURROGATE_BITS));
            i += 2;
        }
        end = put_utf8(end, code);
    }
    return (struct graderd_bytes){(const void *)text, (size_t)(end - text)};
}

static struct graderd_bytes as_utf8(struct graderd_bytes text, struct arena *arena)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    /* With no mark, the first character tells, since it is ASCII. */
    bool big_endian = starts_with(text, "\xFE\xFF") || (text.length >= 2 && bytes[0] == 0);
    if (big_endian || starts_with(text, "\xFF\xFE") || (text.length >= 2 && bytes[1] == 0)) {
        text = from_utf16(text, big_endian, arena);
        bytes = (const unsigned char *)text.data;
    }
    while (starts_with(text, "\xEF\xBB\xBF")) {
        bytes += 3;
        text = (struct graderd_bytes){(const void *)bytes, text.length - 3};
    }
    if (text.length > 0 && bytes[text.length - 1] == CONTROL_Z) {
        text.length--;
    }
    return text;
}

static const char *explain(const json_error_t *syntax)
{
    switch (json_error_code(syntax)) {
    case json_error_invalid_utf8:
        return "; save it as UTF-8";
    case json_error_premature_end_of_input:
        return "; it seems to be cut off";
    default:
        break;
    }
    static const struct {
        const char *message;
        const char *hint;
    } SLIPS[] = {
        {"near '“", "; use straight quotation marks"},
        {"near '”", "; use straight quotation marks"},
        {"near '\xC2\xA0", "; that is a no-break space"},
        {"near '/'", "; JSON has no comments"},
        {"expected near '}'", "; is there a comma too many before it?"},
        {"token near ']'", "; is there a comma too many before it?"},
    };
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        if (strstr(syntax->text, SLIPS[i].message) != NULL) {
            return SLIPS[i].hint;
        }
    }
    return "";
}

static json_t *load(struct graderd_bytes text, bool (*allows_repeats)(const json_t *),
                    json_error_t *syntax)
{
    const char *data = (const char *)text.data;
    json_t *root =
        json_loadb(data, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, syntax);
    if (root != NULL || json_error_code(syntax) != json_error_duplicate_key) {
        return root;
    }
    root = json_loadb(data, text.length, JSON_DECODE_INT_AS_REAL, NULL);
    if (root != NULL && allows_repeats(root)) {
        return root;
    }
    json_decref(root);
    return NULL;
}

json_t *layout_json_load(struct graderd_bytes file, bool (*allows_repeats)(const json_t *),
                         struct error *error)
{
    if (file.length > LAYOUT_FILE_LIMIT) {
        error_status(error, GRADERD_BAD_OPTIONS, "a layout file may have at most %d MiB",
                     LAYOUT_FILE_LIMIT >> 20);
        return NULL;
    }
    struct arena scratch = {0};
    struct graderd_bytes text = as_utf8(file, &scratch);
    /* Left alone, Jansson opens /dev/urandom, which the sandbox lacks. The stack lies at random. */
    json_object_seed((uintptr_t)&scratch | 1);
    json_error_t syntax;
    json_t *root = NULL;
    if (text.length == 0) {
        error_status(error, GRADERD_BAD_OPTIONS, "the file is empty");
    } else {
        root = load(text, allows_repeats, &syntax);
        if (root == NULL) {
            error_status(error, GRADERD_BAD_OPTIONS, "line %d, column %d: not valid JSON: %s%s",
                         syntax.line, syntax.column, syntax.text, explain(&syntax));
        }
    }
    arena_free(&scratch);
    return root;
}
