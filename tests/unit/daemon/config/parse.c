#include "parse.h"

#include <string.h>

static const struct config *try_to_parse(const char *bytes, size_t length, struct error *error)
{
    static struct config *latest;
    struct buffer text = {0};
    buffer_append(&text, bytes, length);
    config_free(latest);
    latest = config_parse(&text, FILE_NAME, NULL, error);
    buffer_free(&text);
    return latest;
}

const struct config *parse_bytes(const char *bytes, size_t length)
{
    struct error error;
    const struct config *config = try_to_parse(bytes, length, &error);
    if (config == NULL) {
        fail_with("%s", error.message);
    }
    return config;
}

const struct config *parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

void expect_error(const char *text, int line, const char *message)
{
    struct error error;
    if (try_to_parse(text, strlen(text), &error) != NULL) {
        fail_with("expected \"%s\", but there was no error in:\n%s", message, text);
    }
    expect_starts_with(error.message,
                       line > 0 ? formatted(FILE_NAME ":%d: ", line) : FILE_NAME ": ");
    expect_contains(error.message, message);
}
