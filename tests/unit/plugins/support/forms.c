#include "forms.h"

#include "expect.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>

static const char *either(const char *given, const char *fallback)
{
    return given != NULL ? given : fallback;
}

static void write_character(FILE *stream, const struct form *form, const char *at)
{
    const char *line_end = either(form->line_end, "\n");
    if (*at == '\n' && at[1] == '\0') {
        fputs(either(form->last_line_end, line_end), stream);
    } else if (*at == '\n') {
        fprintf(stream, "%s%s", line_end, either(form->line_start, ""));
    } else if (*at == ' ') {
        fputs(either(form->space, " "), stream);
    } else {
        fputc(form->lower_case ? tolower(*at) : *at, stream);
        if (isalpha(at[0]) && isalpha(at[1])) {
            fputs(either(form->between_letters, ""), stream);
        }
    }
}

static struct graderd_bytes encode(const char *encoding, char *text, size_t length)
{
    size_t capacity = 2 * length;
    char *encoded = malloc(capacity);
    assert_non_null(encoded);
    char *end = encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &text, &length, &end, &capacity), 0);
    iconv_close(converter);
    return (struct graderd_bytes){(unsigned char *)encoded, (size_t)(end - encoded)};
}

struct graderd_bytes form_apply(const struct form *form, const char *clean)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    assert_non_null(stream);
    fprintf(stream, "%s%s", either(form->file_start, ""), either(form->line_start, ""));
    for (const char *at = clean; *at != '\0'; at++) {
        write_character(stream, form, at);
    }
    assert_int_equal(fclose(stream), 0);

    struct graderd_bytes saved = encode(either(form->encoding, "UTF-8"), text, length);
    free(text);
    return saved;
}

void form_free(struct graderd_bytes saved)
{
    free((void *)saved.data);
}
