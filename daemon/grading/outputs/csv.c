#include "grading/outputs/csv.h"

#include "base/file.h"
#include "grading/outputs/cells.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    FLUSH_BYTES = 1 << 16
};

static void start_cell(struct csv *csv)
{
    if (csv->is_in_row) {
        buffer_append(&csv->pending, ",", 1);
    }
    csv->is_in_row = true;
}

/* Some spreadsheets trim a cell before they look at it. */
static bool looks_like_formula(const char *text)
{
    while (*text != '\0' && (unsigned char)*text <= ' ') {
        text++;
    }
    return *text == '=' || *text == '+' || *text == '-' || *text == '@';
}

void csv_text(struct csv *csv, const char *text)
{
    start_cell(csv);
    /* A spreadsheet may be set to split at semicolons and tabs as well. */
    size_t plain = strcspn(text, "\",;\t\r\n");
    bool is_quoted = text[plain] != '\0';
    if (is_quoted) {
        buffer_append(&csv->pending, "\"", 1);
    }
    bool is_negative = *text == '-' && strchr(text, ',') == NULL && key_number(text, &(double){0});
    if (looks_like_formula(text) && !is_negative) {
        buffer_append(&csv->pending, "'", 1);
    }
    buffer_append(&csv->pending, text, plain);
    for (text += plain; *text != '\0'; text++) {
        buffer_append(&csv->pending, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    if (is_quoted) {
        buffer_append(&csv->pending, "\"", 1);
    }
}

void csv_number(struct csv *csv, double number)
{
    start_cell(csv);
    if (isfinite(number)) {
        cells_append_number(&csv->pending, number);
    }
}

static void flush(struct csv *csv)
{
    if (csv->failure == 0 && !file_write(csv->fd, csv->pending.data, csv->pending.length)) {
        csv->failure = errno;
    }
    buffer_resize(&csv->pending, 0);
}

void csv_end_row(struct csv *csv)
{
    buffer_append(&csv->pending, "\n", 1);
    csv->is_in_row = false;
    if (csv->pending.length >= FLUSH_BYTES && csv->fd >= 0) {
        flush(csv);
    }
}

void csv_row(struct csv *csv, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        csv_text(csv, cells[i]);
    }
    csv_end_row(csv);
}

bool csv_finish(struct csv *csv, struct error *error)
{
    flush(csv);
    buffer_free(&csv->pending);
    errno = csv->failure;
    return csv->failure == 0 || error_system(error, "can't write the table");
}
