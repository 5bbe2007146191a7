/* Reads whole numbers. */
#include "cursor.h"
#include "refusal.h"

#include <stdio.h>

bool graderd_text_at_number(const struct graderd_text *text)
{
    int32_t code = cursor_peek(text).code;
    return is_digit(code) || code == '-' || code == '+';
}

static void refuse_number(struct graderd_text *text, const char *what, size_t least, size_t most,
                          bool too_large)
{
    char expected[256];
    if (most == SIZE_MAX && !too_large) {
        snprintf(expected, sizeof expected, "%s (a whole number, %zu or more)", what, least);
    } else {
        snprintf(expected, sizeof expected, "%s (a whole number from %zu to %zu)", what, least,
                 most);
    }
    graderd_refuse_value(text, expected);
}

size_t graderd_text_number(struct graderd_text *text, const char *what, size_t least, size_t most)
{
    if (!graderd_text_more(text)) {
        graderd_text_refuse_short(text, text->place, "expected %s, found the end of the file",
                                  what);
        return 0;
    }

    const unsigned char *start = text->next;
    struct graderd_place place = text->place;
    size_t value = 0;
    bool too_large = false;
    struct character next = cursor_peek(text);
    for (; is_digit(next.code); next = cursor_step(text, next)) {
        too_large |= __builtin_mul_overflow(value, 10, &value);
        too_large |= __builtin_add_overflow(value, next.code - '0', &value);
    }

    bool whole = ends_value(next.code) && !graderd_cursor_at_decimal_comma(text);
    if (!whole || too_large || value > most || (value < least && !graderd_text_at_end(text))) {
        text->next = start;
        text->released = start;
        text->place = place;
        refuse_number(text, what, least, most, too_large);
        return 0;
    }
    if (value < least) {
        graderd_text_refuse_short(text, place, "expected %s (%zu or more), found %zu", what, least,
                                  value);
        return 0;
    }
    return value;
}
