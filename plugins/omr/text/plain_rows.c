#include "text/plain_rows.h"

#include "text/vector_rows.h"

enum {
    MAX_DIGITS = 3,
    /* Bytes. Five numbers fit, however widely their columns are padded. */
    LONGEST_ROW = 128
};

static bool is_digit(unsigned char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Returns the row's length with its line end, or 0 if it isn't plain. */
static size_t parse_row(struct graderd_bytes raw, struct question *question)
{
    /* Stopping short leaves room to look past a number, a comma or a carriage return. */
    size_t readable = raw.length < LONGEST_ROW ? raw.length : LONGEST_ROW;
    const unsigned char *row = raw.data;
    size_t count = 0;
    bool comma_joins_digits = false;
    bool other_blanks = false;
    for (size_t i = 0; i + MAX_DIGITS + 1 < readable; i++) {
        if (is_digit(row[i])) {
            unsigned grey = 0;
            for (size_t end = i + MAX_DIGITS; i < end && is_digit(row[i]); i++) {
                grey = grey * 10 + row[i] - '0';
            }
            if (grey > GREY_WHITE || count == BOX_COUNT) {
                return 0;
            }
            question->grey[count++] = (uint8_t)grey;
            comma_joins_digits |= row[i] == ',' && is_digit(row[i + 1]);
        }
        if (row[i] == ' ' || row[i] == '\t' || row[i] == ';' || row[i] == '"') {
            other_blanks = true;
        } else if (row[i] != ',') {
            bool plain = count == BOX_COUNT && !(comma_joins_digits && other_blanks);
            bool ends = row[i] == '\n' || row[i] == '\r';
            return plain && ends ? i + 1 + (row[i] == '\r' && row[i + 1] == '\n') : 0;
        }
    }
    return 0;
}

size_t plain_rows_read(struct graderd_text *text, struct question *questions, size_t capacity)
{
    const struct graderd_bytes raw = graderd_text_raw(text);
    struct graderd_bytes rest = raw;
    size_t count = vector_rows_read(&rest, questions, capacity);
    for (; count < capacity; count++) {
        size_t length = parse_row(rest, &questions[count]);
        if (length == 0) {
            break;
        }
        rest = (struct graderd_bytes){rest.data + length, rest.length - length};
    }
    graderd_text_skip_raw(text, raw.length - rest.length, count);
    return count;
}
