#include "cursor.h"

void graderd_cursor_start_line(struct graderd_text *text, size_t lines)
{
    text->place.line += lines;
    text->place.column = 1;
    text->line_start = text->next;
    text->last_blank = '\n';
}

/*
 * A spreadsheet that writes decimal commas either puts semicolons between its cells or quotes
 * them. Taking such a comma for a blank would turn one value into two.
 */
bool graderd_cursor_at_decimal_comma(const struct graderd_text *text)
{
    struct character next = cursor_peek(text);
    if (next.code != ',' || text->last_blank == ',') {
        return false;
    }
    struct graderd_text ahead = *text;
    next = cursor_step(&ahead, next);
    if (!is_digit(next.code)) {
        return false;
    }
    while (is_digit(next.code)) {
        next = cursor_step(&ahead, next);
    }
    if (next.code == ',') {
        return false; /* no fraction has two commas */
    }
    bool quoted = text->last_blank == '"' && next.code == '"';
    return quoted || text->last_blank == ';' || next.code == ';';
}
