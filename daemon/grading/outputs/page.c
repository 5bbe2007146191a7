#include "grading/outputs/page.h"

#include "base/file.h"
#include "grading/outputs/cells.h"
#include "grading/outputs/wording.h"
#include "lib/text.h"

#include "grading/model/submissions.h"
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static void append_base64(struct buffer *text, const void *bytes, size_t length)
{
    char *digits = g_base64_encode(bytes, length);
    buffer_append_text(text, digits);
    g_free(digits);
}

const char *page_picture_type(struct bytes picture)
{
    const char *start = picture.data != NULL ? picture.data : "";
    if (text_starts_with(start, "\xFF\xD8\xFF")) {
        return "image/jpeg";
    }
    return text_starts_with(start, "\x89PNG\r\n\x1A\n") ? "image/png" : NULL;
}

bool page_link(struct buffer *data, const char *name, const struct exam *exam,
               const struct sheet *sheet, const char *subject)
{
    const char *suffix = exam->locate_picture != NULL ? sheet_find_picture(&sheet, subject) : NULL;
    char *address = suffix != NULL ? exam->locate_picture(exam->context, sheet, suffix) : NULL;
    bool exists = address != NULL;
    if (exists) {
        page_text(data, name, address);
    }
    free(address);
    return exists;
}

bool page_picture(struct buffer *data, const char *name, struct album *album,
                  const struct sheet *sheet, const char *subject)
{
    const struct exam *exam = album->exam;
    if (exam->fetch_picture == NULL) {
        return page_link(data, name, exam, sheet, subject);
    }
    struct buffer picture = {0};
    bool exists = exam->fetch_picture(exam->context, sheet, subject, &picture);
    const char *type = exists ? page_picture_type(bytes_in(&picture)) : NULL;
    bool fits = type != NULL && picture.length <= album->room;
    album->left_out += type != NULL && !fits;
    if (fits) {
        album->room -= picture.length;
        start_value(data, name);
        buffer_printf(data, "\"data:%s;base64,", type);
        append_base64(data, picture.data, picture.length);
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

/* Modules become one, in their order, so their imports go. No two may have a name in common. */
static struct buffer join(const char *const *files, const char *extension)
{
    struct buffer joined = {0};
    for (; *files != NULL; files++) {
        const char *rest = text_ends_with(*files, extension) ? contents_of(*files) : "";
        for (const char *import; (import = strstr(rest, "\nimport ")) != NULL;
             rest = strchr(import, ';') + 1) {
            buffer_append(&joined, rest, (size_t)(import - rest));
        }
        buffer_append_text(&joined, rest);
    }
    return joined;
}

static void allow(struct buffer *page, const char *directive, const struct buffer *contents)
{
    guint8 digest[32];
    gsize length = sizeof digest;
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)contents->data, (gssize)contents->length);
    g_checksum_get_digest(checksum, digest, &length);
    g_checksum_free(checksum);
    buffer_printf(page, "; %s 'sha256-", directive);
    append_base64(page, digest, length);
    buffer_append_text(page, "'");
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
    struct buffer style = join(files, ".css");
    struct buffer body = join(files, ".html");
    struct buffer script = join(files, ".js");
    buffer_append_text(&page, contents_of("head.html"));
    /* The policy allows the page's own code, the pictures in it or beside it, and nothing else. */
    buffer_append_text(&page,
                       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
                       "'none'; base-uri 'none'; form-action 'none'; img-src data: file: 'self'");
    allow(&page, "style-src", &style);
    allow(&page, "script-src", &script);
    buffer_printf(&page, "\">\n<style>%s</style>\n%s", style.data, body.data);
    include_data(&page, buffer_text(data));
    buffer_printf(&page, "<script type=\"module\">%s</script>\n", script.data);
    buffer_free(&style);
    buffer_free(&body);
    buffer_free(&script);
    bool is_written =
        file_write(fd, page.data, page.length) || error_system(error, "can't write the page");
    buffer_free(&page);
    buffer_free(data);
    return is_written;
}
