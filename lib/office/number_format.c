#include "lib/office/number_format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    FORMAT_LIMIT = 255, /* bytes, as in Excel */
    MOST_DECIMALS = 15,
    DAYS_TO_1970 = 25569, /* from Excel's day 0 */
    DAYS_TO_1904 = 1462,
    LAST_DAY = 2958465,
    SECONDS_PER_DAY = 24 * 60 * 60
};

/* One section of a format. Each character of `shown` is literal, unless `signs` has it too. */
struct pattern {
    char shown[FORMAT_LIMIT + 1];
    char signs[FORMAT_LIMIT + 1];
    size_t length;
};

const char *number_format_built_in(size_t id)
{
    static const char *const CODES[] = {
        [1] = "0", [2] = "0.00", [3] = "0", [4] = "0.00", [9] = "0%", [10] = "0.00%"};
    bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                   (id >= 50 && id <= 58);
    return is_date ? "d" : id < sizeof CODES / sizeof *CODES && CODES[id] != NULL ? CODES[id] : "";
}

static void add(struct pattern *pattern, char shown, bool is_sign)
{
    if (pattern->length < FORMAT_LIMIT) {
        pattern->signs[pattern->length] = (char)(is_sign ? shown : ' ');
        pattern->shown[pattern->length++] = shown;
    }
}

/* The first section, which is for positive numbers. Colours, padding and grouping are left out. */
static struct pattern parse(const char *format)
{
    struct pattern pattern = {0};
    for (const char *at = format; *at != '\0' && *at != ';'; at += *at != '\0') {
        if (*at == '[') {
            at += strcspn(at, "]");
        } else if (*at == '"') {
            while (*++at != '\0' && *at != '"') {
                add(&pattern, *at, false);
            }
        } else if (strchr("\\_*", *at) != NULL && at[1] != '\0') {
            if (*at++ == '\\') {
                add(&pattern, *at, false);
            }
        } else if (*at != ',') {
            add(&pattern, *at, true);
        }
    }
    return pattern;
}

static void show_date(double days, struct buffer *text)
{
    struct tm date = {0};
    time_t seconds = (time_t)round((fmin(fabs(days), LAST_DAY) - DAYS_TO_1970) * SECONDS_PER_DAY);
    gmtime_r(&seconds, &date);
    buffer_printf(text, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

static bool is_place(char sign)
{
    return sign == '0' || sign == '#' || sign == '?';
}

static size_t count_places(const char *signs, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += is_place(signs[i]);
    }
    return count;
}

static void show_digits(double number, const struct pattern *pattern, struct buffer *text)
{
    size_t point = strcspn(pattern->signs, ".");
    size_t places = count_places(pattern->signs, point);
    int decimals = (int)fmin((double)count_places(pattern->signs + point, pattern->length - point),
                             MOST_DECIMALS);
    /* A half goes away from zero, where printf would go to the even digit. */
    double scale = pow(10, decimals);
    char digits[64];
    snprintf(digits, sizeof digits, "%.*f", decimals, round(fabs(number) * scale) / scale);
    size_t whole = strcspn(digits, ".");
    const char *next = digits;
    buffer_append_text(text, number < 0 ? "-" : "");
    for (size_t i = 0; i < pattern->length; i++) {
        char sign = pattern->signs[i];
        places -= i < point && is_place(sign);
        /* The first place takes all the digits that there is no other for. */
        size_t count = (is_place(sign) || i == point) && whole > places ? whole - places : 0;
        if (i > point && is_place(sign)) {
            count = *next != '\0' && (sign == '0' || next[strspn(next, "0")] != '\0');
        }
        buffer_append(text, next, count);
        next += count;
        whole -= i <= point ? count : 0;
        if (i == point) {
            next += *next == '.';
            bool has_decimals = strchr(pattern->signs + i, '0') || next[strspn(next, "0")] != '\0';
            buffer_append_text(text, has_decimals ? "." : "");
        } else if (!is_place(sign) || (sign == '0' && count == 0)) {
            buffer_append(text, &pattern->shown[i], 1);
        }
    }
}

void number_format_show(double number, const char *format, bool counts_from_1904,
                        struct buffer *text)
{
    struct pattern pattern = parse(format);
    bool is_general = strcasestr(pattern.signs, "general") != NULL || !(fabs(number) < 1e15);
    if (!is_general && strpbrk(pattern.signs, "dmyhsDMYHS") != NULL) {
        show_date(number + (counts_from_1904 ? DAYS_TO_1904 : 0), text);
    } else if (is_general || strpbrk(pattern.signs, "Ee/") != NULL ||
               strpbrk(pattern.signs, "0#") == NULL) {
        buffer_printf(text, "%.15g", number);
    } else {
        show_digits(strchr(pattern.signs, '%') != NULL ? 100 * number : number, &pattern, text);
    }
}
