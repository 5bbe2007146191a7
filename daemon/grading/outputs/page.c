#include "grading/outputs/page.h"

#include "base/embedded.h"
#include "base/file.h"
#include "grading/outputs/cells.h"
#include "grading/outputs/wording.h"
#include "lib/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded_file PAGE_FILES[];
extern const struct embedded_file PAGE_DIGESTS[]; /* one file, as sha256sum prints it */

enum {
    DIGEST_BYTES = 32
};

static void start_value(struct buffer *data, const char *name)
{
    if (data->length > 0 && strchr("{[", data->data[data->length - 1]) == NULL) {
        buffer_append_text(data, ",");
    }
    if (name != NULL) {
        buffer_printf(data, "\"%s\":", name);
    }
}

void page_open(struct buffer *data, const char *name, char bracket)
{
    start_value(data, name);
    buffer_append(data, &bracket, 1);
}

void page_close(struct buffer *data, char bracket)
{
    buffer_append(data, &bracket, 1);
}

void page_text(struct buffer *data, const char *name, const char *text)
{
    start_value(data, name);
    if (text != NULL) {
        text_append_json(data, text);
    } else {
        buffer_append_text(data, "null");
    }
}

void page_number(struct buffer *data, const char *name, double number)
{
    start_value(data, name);
    if (isfinite(number)) {
        cells_append_number(data, number);
    } else {
        buffer_append_text(data, "null");
    }
}

void page_count(struct buffer *data, const char *name, size_t count)
{
    start_value(data, name);
    buffer_printf(data, "%zu", count);
}

void page_flag(struct buffer *data, const char *name, bool flag)
{
    start_value(data, name);
    buffer_append_text(data, flag ? "true" : "false");
}

void page_answer(struct buffer *data, const char *name, const struct key_question *question)
{
    char *answer = question != NULL ? wording_of_answer(question) : NULL;
    page_text(data, name, answer);
    free(answer);
}

static void append_base64(struct buffer *text, const unsigned char *bytes, size_t length)
{
    static const char DIGITS[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    size_t size = (length + 2) / 3 * 4;
    char *place = buffer_reserve(text, size);
    for (size_t i = 0; i < length; i += 3) {
        uint32_t group = 0;
        for (size_t j = i; j < i + 3; j++) {
            group = group << 8 | (j < length ? bytes[j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            *place++ = DIGITS[i + j <= length ? group >> (18 - 6 * j) & 63 : 64];
        }
    }
    buffer_resize(text, text->length + size);
}

/* A plugin made it, and a format such as SVG could carry a script. */
static const char *picture_type(const struct buffer *picture)
{
    if (text_starts_with(buffer_text(picture), "\xFF\xD8\xFF")) {
        return "jpeg";
    }
    return text_starts_with(buffer_text(picture), "\x89PNG\r\n\x1A\n") ? "png" : NULL;
}

bool page_picture(struct buffer *data, const char *name, struct album *album,
                  const struct sheet *sheet, const char *subject)
{
    const struct exam *exam = album->exam;
    struct buffer picture = {0};
    bool exists =
        exam->fetch_picture != NULL && exam->fetch_picture(exam->context, sheet, subject, &picture);
    const char *type = exists ? picture_type(&picture) : NULL;
    bool fits = type != NULL && picture.length <= album->room;
    album->left_out += type != NULL && !fits;
    if (fits) {
        album->room -= picture.length;
        start_value(data, name);
        buffer_printf(data, "\"data:image/%s;base64,", type);
        append_base64(data, (const unsigned char *)picture.data, picture.length);
        buffer_append_text(data, "\"");
    }
    buffer_free(&picture);
    return fits;
}

static const char *contents_of(const char *name)
{
    const struct embedded_file *file = PAGE_FILES;
    while (!text_equal(file->path, name)) {
        file++;
    }
    return file->data;
}

/* The policy allows the page's own files by their digests, and nothing else. */
static void allow(struct buffer *page, const char *const *files, const char *extension)
{
    for (; *files != NULL; files++) {
        if (text_ends_with(*files, extension)) {
            char *ending = text_format("  %s\n", *files);
            const char *digits = strstr(PAGE_DIGESTS[0].data, ending) - (size_t)2 * DIGEST_BYTES;
            free(ending);
            unsigned char digest[DIGEST_BYTES];
            for (size_t i = 0; i < DIGEST_BYTES; i++) {
                char pair[] = {digits[2 * i], digits[2 * i + 1], '\0'};
                digest[i] = (unsigned char)strtoul(pair, NULL, 16);
            }
            buffer_append_text(page, " 'sha256-");
            append_base64(page, digest, sizeof digest);
            buffer_append_text(page, "'");
        }
    }
}

static void include(struct buffer *page, const char *const *files, const char *extension,
                    const char *before, const char *after)
{
    for (; *files != NULL; files++) {
        if (text_ends_with(*files, extension)) {
            buffer_printf(page, "%s%s%s", before, contents_of(*files), after);
        }
    }
}

/* With no "<" in it, no text can end the element or start a comment. */
static void include_data(struct buffer *page, const char *json)
{
    buffer_append_text(page, "<script type=\"application/json\" id=\"data\">");
    for (const char *next; (next = strchr(json, '<')) != NULL; json = next + 1) {
        buffer_append(page, json, (size_t)(next - json));
        buffer_append_text(page, "\\u003c");
    }
    buffer_append_text(page, json);
    buffer_append_text(page, "</script>\n");
}

bool page_write(const char *const *files, struct buffer *data, int fd, struct error *error)
{
    struct buffer page = {0};
    buffer_append_text(&page, contents_of("head.html"));
    buffer_append_text(&page, "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
                              "'none'; base-uri 'none'; form-action 'none'; img-src data:; "
                              "style-src");
    allow(&page, files, ".css");
    buffer_append_text(&page, "; script-src");
    allow(&page, files, ".js");
    buffer_append_text(&page, "\">\n");
    include(&page, files, ".css", "<style>", "</style>\n");
    include(&page, files, ".html", "", "");
    include_data(&page, buffer_text(data));
    include(&page, files, ".js", "<script>", "</script>\n");
    bool is_written =
        file_write(fd, page.data, page.length) || error_system(error, "can't write the page");
    buffer_free(&page);
    buffer_free(data);
    return is_written;
}
