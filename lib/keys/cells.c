#include "lib/keys/cells.h"

#include "lib/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_DIGITS = 6, /* of a question's number, or before the point in its points */
    ID_LIMIT = 64,     /* bytes; anything longer is the question's wording */
    VERSION_LIMIT = 15 /* bytes, as in a file's name */
};

struct cell cell_at(const struct table *table, size_t row, size_t column)
{
    return (struct cell){table_cell(table, row, column),
                         table_cell_name(table, row, column != TABLE_NONE ? column : 0)};
}

bool cell_refuse(const struct cell *cell, struct error *error, const char *format, ...)
{
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (cell->text[0] == '\0') {
        return error_set(error, "%s %s", cell->name.text, reason);
    }
    return error_set(error, "%s (\"%.*s\") %s", cell->name.text, error_excerpt(cell->text),
                     cell->text, reason);
}

bool cell_is_one_of(const char *text, const char *const *words)
{
    while (*words != NULL && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

bool cell_check_extra(const struct cell *cell, struct error *error)
{
    bool is_cut_off = strlen(cell->text) == 1 || plaintext_is_digits(cell->text);
    return !is_cut_off || cell_refuse(cell, error,
                                      "is beyond the last column; write decimals like 0.5, and "
                                      "several marks like AC");
}

static bool starts_with_month(const char *text)
{
    static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    for (size_t i = 0; i < COUNT_OF(MONTHS); i++) {
        if (strncasecmp(text, MONTHS[i], 3) == 0 && !isalpha((unsigned char)text[3])) {
            return true;
        }
    }
    return false;
}

bool cell_is_date(const char *text)
{
    if (starts_with_month(text)) {
        return text[3] != '\0' && strchr("-/ ", text[3]) != NULL && isdigit((unsigned char)text[4]);
    }
    const char *mark = text + strspn(text, DIGITS);
    if (mark == text || *mark == '\0' || strchr("-/.", *mark) == NULL) {
        return false;
    }
    const char *second = mark + 1 + strspn(mark + 1, DIGITS);
    if (second == mark + 1) {
        return starts_with_month(second + (*second == ' '));
    }
    return *second == *mark && strspn(second + 1, DIGITS) >= 2;
}

size_t cell_leading_question(const char *text, size_t *number)
{
    static const char *const PREFIXES[] = {"question", "item", "no", "q", "#"};
    const char *start = text;
    for (size_t i = 0; i < COUNT_OF(PREFIXES) && start == text; i++) {
        size_t length = strlen(PREFIXES[i]);
        /* Without the space, "item1" is a template's own label. */
        if (strncasecmp(text, PREFIXES[i], length) == 0 &&
            (length == 1 || text[length] == ' ' || text[length] == '.')) {
            start += length + strspn(text + length, " .#");
        }
    }
    size_t digits = strspn(start, DIGITS);
    *number = digits > 0 && digits <= NUMBER_DIGITS ? strtoul(start, NULL, 10) : 0;
    return *number > 0 ? (size_t)(start - text) + digits : 0;
}

size_t cell_question_number(const char *text)
{
    size_t number = 0;
    const char *rest = text + cell_leading_question(text + (*text == '('), &number);
    rest += *text == '(';
    if (*rest == '.' || *rest == ',') {
        rest += 1 + strspn(rest + 1, "0");
    } else if (*rest == ')' || *rest == ':') {
        rest++;
    }
    return *rest == '\0' ? number : 0;
}

bool cell_question(const struct cell *cell, struct arena *arena, const char **id,
                   struct error *error)
{
    size_t number = cell_question_number(cell->text);
    size_t length = strlen(cell->text);
    if (length == 0) {
        return cell_refuse(cell, error, "names no question; enter its number or remove the row");
    }
    if (cell_is_date(cell->text)) {
        return cell_refuse(cell, error, "is a date; format the column as text and enter it again");
    }
    /* "2-5", a spreadsheet's "#REF!" and full-width digits are no template's labels. */
    bool is_label = length <= ID_LIMIT && cell->text[strspn(cell->text, DIGITS "- ")] != '\0' &&
                    cell->text[0] != '#' && strncmp(cell->text, "\uFF10", 2) != 0;
    if (number == 0 && !is_label) {
        return cell_refuse(cell, error, "isn't a question's number; they count from 1, one a row");
    }
    *id = number > 0 ? arena_format(arena, "q%zu", number) : cell->text;
    return true;
}

char *cell_capitals(const char *text, size_t length, struct arena *arena)
{
    char *copy = arena_copy(arena, text, length);
    for (char *next = copy; *next != '\0'; next++) {
        *next = (char)toupper((unsigned char)*next);
    }
    return copy;
}

const char *cell_version(const char *text, bool is_bare_enough, struct arena *arena)
{
    static const char *const PREFIXES[] = {"version", "form", "key", "answers", "answer", "set"};
    const char *name = text;
    for (size_t i = 0; i < COUNT_OF(PREFIXES) && name == text; i++) {
        size_t length = strlen(PREFIXES[i]);
        if (strncasecmp(text, PREFIXES[i], length) == 0) {
            size_t gap = strspn(text + length, " _-:(");
            name += gap > 0 ? length + gap : 0;
        }
    }
    size_t length = strcspn(name, " :)|,;/+");
    if (length == 0 || length > VERSION_LIMIT ||
        name[length + strspn(name + length, ":)")] != '\0') {
        return NULL;
    }
    /* "Answer key" and "Key: ABDCE" name no version. */
    bool is_short = length == 1 || strspn(name, DIGITS) == length;
    return is_bare_enough || (name != text && is_short) ? cell_capitals(name, length, arena) : NULL;
}

/* Unlike strtod, it takes a comma, and no exponent, hex or "inf". Returns the rest, or NULL. */
static const char *take_decimal(const char *text, double *value)
{
    size_t whole = strspn(text, DIGITS);
    bool has_point = text[whole] == '.' || text[whole] == ',';
    size_t length = whole + (has_point ? 1 + strspn(text + whole + 1, DIGITS) : 0);
    char plain[40] = {0};
    if (length == (size_t)has_point || whole > NUMBER_DIGITS || length >= sizeof plain) {
        return NULL;
    }
    memcpy(plain, text, length);
    plain[whole] = '.';
    *value = strtod(plain, NULL);
    return text + length;
}

bool cell_points(const struct cell *cell, double *points, struct error *error)
{
    static const char MINUS[] = "\u2212";
    static const char *const UNITS[] = {"", "p", "pt", "pts", "point", "points", "marks", NULL};
    const char *text = cell->text;
    if (*text == '\0') {
        return true;
    }
    if (cell_is_date(text)) {
        return cell_refuse(cell, error, "is a date; enter the points as a number, such as 0.5");
    }
    size_t minus = strncmp(text, MINUS, strlen(MINUS)) == 0 ? strlen(MINUS) : *text == '-';
    text += minus > 0 ? minus : *text == '+';
    double value = 0;
    double divisor = 1;
    const char *rest = take_decimal(text + strspn(text, " "), &value);
    if (rest != NULL && *rest == '/') {
        rest = take_decimal(rest + 1, &divisor);
    }
    if (rest == NULL || divisor < 1 || !cell_is_one_of(rest + strspn(rest, " "), UNITS)) {
        return cell_refuse(cell, error, "isn't a number of points, such as 2 or 0.5");
    }
    *points = minus > 0 ? 0 - value / divisor : value / divisor;
    return true;
}
