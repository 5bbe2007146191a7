#include "text/sheets.h"

#include "text/plain_rows.h"
#include "text/results.h"

#include <graderd/text.h>

struct sheet {
    size_t number; /* from 1, or 0 before the first */
    size_t header_line;
    size_t rows_expected;
    size_t rows_read;
};

static bool at_line_of_numbers(const struct graderd_text *text, size_t least, size_t most)
{
    struct graderd_shape line = graderd_text_shape(text, "");
    return line.numbers == line.values && line.values >= least && line.values <= most;
}

static void refuse_too_few_rows(struct graderd_text *text, struct graderd_place place,
                                const struct sheet *sheet, const char *next)
{
    graderd_text_refuse_short(
        text, place, "too few rows in sheet %zu: its header on line %zu says %zu, found %zu and %s",
        sheet->number, sheet->header_line, sheet->rows_expected, sheet->rows_read, next);
}

static void refuse_too_many_rows(struct graderd_text *text, const struct sheet *sheet)
{
    struct graderd_place excess = text->place;
    size_t rows = sheet->rows_read;
    for (; graderd_text_more(text) && at_line_of_numbers(text, 2, SIZE_MAX); rows++) {
        graderd_text_skip_line(text);
    }
    graderd_text_refuse(text, excess,
                        "too many rows in sheet %zu: its header on line %zu says %zu, found %zu",
                        sheet->number, sheet->header_line, sheet->rows_expected, rows);
}

/* Reads a row in any form, and explains whatever is wrong with it. */
static void read_row(struct graderd_text *text, const struct sheet *sheet,
                     struct question *question)
{
    struct graderd_place start = text->place;
    /* A lone number is most likely the next header, which may well be above GREY_WHITE. */
    struct graderd_text ahead = graderd_text_fork(text);
    graderd_text_number(&ahead, "a header", 0, SIZE_MAX);
    if (!graderd_text_more_on_line(&ahead) && ahead.status == GRADERD_OK) {
        graderd_text_skip_line(text);
        refuse_too_few_rows(text, start, sheet, "then a line with 1 value instead of 5");
        return;
    }

    size_t count = 0;
    for (; graderd_text_more_on_line(text); count++) {
        size_t grey = graderd_text_number(text, "a grey value", 0, GREY_WHITE);
        if (count < BOX_COUNT) {
            question->grey[count] = (uint8_t)grey;
        }
    }
    if (count <= BOX_COUNT && graderd_text_at_end(text)) {
        graderd_text_refuse_short(text, text->place,
                                  "the file looks cut off: it ends after %zu of the %d values in "
                                  "row %zu of %zu, with neither a newline nor the closing 0",
                                  count, BOX_COUNT, sheet->rows_read + 1, sheet->rows_expected);
    } else if (count != BOX_COUNT) {
        graderd_text_refuse(text, start, "expected %d grey values on this line, found %zu",
                            BOX_COUNT, count);
    }
}

static void read_rows(struct graderd_text *text, struct sheet *sheet, struct results *results)
{
    while (sheet->rows_read < sheet->rows_expected) {
        if (!graderd_text_more(text)) {
            refuse_too_few_rows(text, text->place, sheet, "then the end of the file");
            return;
        }
        struct question questions[RESULTS_BATCH];
        size_t left = sheet->rows_expected - sheet->rows_read;
        size_t count =
            plain_rows_read(text, questions, left < RESULTS_BATCH ? left : RESULTS_BATCH);
        if (count == 0) {
            read_row(text, sheet, questions);
            count = 1;
        }
        if (text->status != GRADERD_OK) {
            return;
        }
        results_add(results, questions, count);
        sheet->rows_read += count;
    }
}

/* Returns the next sheet's number of rows, or 0 for the closing 0 or a refusal. */
static size_t read_header(struct graderd_text *text, const struct sheet *previous)
{
    struct graderd_text start = *text;
    size_t rows = graderd_text_number(text, "the number of questions", 0, SIZE_MAX);
    if (!graderd_text_more_on_line(text)) {
        return rows;
    }

    if (!at_line_of_numbers(&start, 2, SIZE_MAX)) {
        if (rows > 0) {
            graderd_text_end_line(text);
        }
    } else if (previous->number == 0) {
        graderd_text_refuse(text, start.place,
                            "expected the number of questions alone on this line, found %zu values",
                            graderd_text_shape(&start, "").values);
    } else if (rows > 0 || at_line_of_numbers(&start, 3, SIZE_MAX)) {
        *text = start;
        refuse_too_many_rows(text, previous);
    }
    return 0;
}

/* Notes are harmless. Numbers are sheets that would go ungraded, even if they are under a note. */
static void read_notes(const struct graderd_host *host, struct graderd_text *text)
{
    if (!graderd_text_more(text)) {
        return;
    }
    struct graderd_place notes = text->place;
    for (; graderd_text_more(text); graderd_text_skip_line(text)) {
        if (at_line_of_numbers(text, 1, SIZE_MAX)) {
            graderd_text_refuse(text, text->place,
                                "expected nothing after the closing 0, found another number on "
                                "line %zu; if two files were joined, remove the 0 between them",
                                text->place.line);
        }
    }
    if (text->status == GRADERD_OK) {
        graderd_diagnose(host, GRADERD_WARNING, notes, "the text after the closing 0 was ignored");
    }
}

graderd_status text_read_sheets(const struct graderd_host *host, const struct graderd_job *job)
{
    struct graderd_text text = graderd_text_open(host, job->input);
    struct results results;
    results_open(&results, host);

    struct sheet sheet = {0};
    bool closed = false;
    while (!closed && graderd_text_more(&text)) {
        size_t line = text.place.line;
        size_t rows = read_header(&text, &sheet);
        closed = rows == 0;
        if (!closed) {
            sheet = (struct sheet){sheet.number + 1, line, rows, 0};
            results_begin_sheet(&results);
            read_rows(&text, &sheet, &results);
        }
    }

    if (closed) {
        read_notes(host, &text);
    } else if (text.status == GRADERD_OK) {
        graderd_diagnose(host, GRADERD_WARNING, text.place,
                         "there is no closing 0; check that sheet %zu is meant to be the last",
                         sheet.number);
    }
    if (text.status == GRADERD_OK) {
        results_close(&results);
    }
    return text.status;
}
