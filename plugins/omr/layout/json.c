#include "layout/json.h"

#include "lib/encoding.h"
#include "lib/memory.h"

#include <string.h>

static const char MARK[] = "\uFEFF";

/* What Jansson is to read. */
static struct graderd_bytes trim(struct decoded decoded, struct buffer *storage)
{
    if (decoded.damaged == 1) {
        decoded.length = decoded.sound_length; /* a tool that knows no UTF-16 appended a byte */
    } else if (decoded.damaged > 1) {
        storage->data[decoded.sound_length] = '\xED'; /* a surrogate, so that Jansson says where */
    }
    struct graderd_bytes text = {(const unsigned char *)decoded.text, decoded.length};
    while (text.length >= strlen(MARK) && memcmp(text.data, MARK, strlen(MARK)) == 0) {
        text = (struct graderd_bytes){text.data + strlen(MARK), text.length - strlen(MARK)};
    }
    if (text.length > 0 && text.data[text.length - 1] == '\x1A') {
        text.length--; /* old editors end a file with Ctrl-Z */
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
    struct buffer storage = {0};
    struct decoded decoded;
    if (!encoding_decode(file.data, file.length, ENCODING_KEEP, &storage, &decoded, error)) {
        error->status = GRADERD_FAILED;
        return NULL;
    }
    struct graderd_bytes text = trim(decoded, &storage);
    /* Left alone, Jansson opens /dev/urandom, which the sandbox lacks. The stack lies at random. */
    json_object_seed((uintptr_t)&storage | 1);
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
    buffer_free(&storage);
    return root;
}
