#include "rows.h"

static size_t read_letters(struct graderd_text *text, char *letters, size_t capacity)
{
    return graderd_text_letters(text, "a letter from A to Z", SIGN_ALPHABET, letters, capacity);
}

/* Reads up to `capacity` letters, from as many lines as it takes. */
static size_t read_across_lines(struct graderd_text *text, char *letters, size_t capacity)
{
    size_t count = 0;
    while (count < capacity && graderd_text_more(text)) {
        count += read_letters(text, letters != NULL ? letters + count : NULL, capacity - count);
    }
    return count;
}

struct header rows_read_header(struct graderd_text *text)
{
    struct header header;
    header.rows = graderd_text_number(text, "the number of rows", 1, SIZE_MAX);
    header.columns = graderd_text_number(text, "the number of columns", 1, SIZE_MAX);
    graderd_text_end_line(text);
    return header;
}

/* Only then may a row span lines. Otherwise a short row would borrow from the next, unnoticed. */
static bool has_one_letter_a_line(const struct graderd_text *text)
{
    struct graderd_text ahead = graderd_text_fork(text);
    while (graderd_text_more(&ahead)) {
        if (read_letters(&ahead, NULL, 2) > 1) {
            return false;
        }
    }
    return true;
}

/* Reads the row that begins at the next value, and stores no more of it than the header says. */
static void read_row(struct graderd_text *text, struct header header, bool spans_lines, size_t row,
                     char *letters)
{
    struct graderd_place start = text->place;
    size_t count = spans_lines ? read_across_lines(text, letters, header.columns)
                               : read_letters(text, letters, header.columns);
    if (count < header.columns) {
        graderd_text_refuse_short(text, spans_lines ? start : text->place,
                                  "too few letters in row %zu: the header says %zu, found %zu",
                                  row + 1, header.columns, count);
    } else if (graderd_text_more_on_line(text)) {
        struct graderd_place excess = text->place;
        count += read_letters(text, NULL, SIZE_MAX);
        graderd_text_refuse(text, excess,
                            "too many letters in row %zu: the header says %zu, found %zu", row + 1,
                            header.columns, count);
    }
}

static void refuse_extra_rows(struct graderd_text *text, struct header header, bool spans_lines)
{
    struct graderd_place excess = text->place;
    size_t lines = 0;
    for (; graderd_text_more(text); lines++) {
        graderd_text_skip_line(text);
    }
    size_t extra = spans_lines ? (lines + header.columns - 1) / header.columns : lines;
    graderd_text_refuse(text, excess, "too many rows: the header says %zu, found %zu", header.rows,
                        header.rows + extra);
}

void rows_read(struct graderd_text *text, struct header header, struct sign *sign)
{
    bool spans_lines = header.columns > 1 && has_one_letter_a_line(text);
    size_t row = 0;
    for (; row < header.rows && graderd_text_more(text); row++) {
        read_row(text, header, spans_lines, row, sign != NULL ? sign_next_row(sign) : NULL);
        if (sign != NULL) {
            sign_add_row(sign);
        }
    }

    if (row < header.rows) {
        graderd_text_refuse_short(text, text->place, "too few rows: the header says %zu, found %zu",
                                  header.rows, row);
    } else if (graderd_text_more(text)) {
        refuse_extra_rows(text, header, spans_lines);
    }
}

struct graderd_place rows_locate(const struct graderd_text *start, struct header header,
                                 struct cell cell)
{
    struct graderd_text text = graderd_text_fork(start);
    read_across_lines(&text, NULL, cell.row * header.columns + cell.column);
    graderd_text_more(&text);
    return text.place;
}
