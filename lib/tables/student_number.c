#include "lib/tables/student_number.h"

#include "lib/tables/plaintext.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

enum {
    /* So that a file called "scan12" or "p1" isn't taken for a student's. */
    LONGEST_GIVEN_PREFIX = 2,
    SHORTEST_GIVEN_CORE = 4
};

/* As in "1,234,567". */
static bool is_grouped(const char *text)
{
    size_t lead = strspn(text, DIGITS);
    char mark = text[lead];
    if (lead < 1 || lead > 3 || mark == '\0' || strchr(",.' ", mark) == NULL) {
        return false;
    }
    const char *rest = text + lead;
    while (*rest == mark && strspn(rest + 1, DIGITS) == 3) {
        rest += 4;
    }
    return *rest == '\0';
}

bool student_number_is_scientific(const char *text)
{
    const char *mark = text + strspn(text, "0123456789.,");
    if (mark == text || (*mark != 'E' && *mark != 'e')) {
        return false;
    }
    return mark[1] == '+' ? plaintext_is_digits(mark + 2)
                          : plaintext_is_digits(mark + 1) && strpbrk(text, ".,") != NULL;
}

bool student_number_is_likely(const char *text)
{
    return is_grouped(text) || (strpbrk(text, DIGITS) != NULL && strpbrk(text, " @") == NULL);
}

static void keep_digits(char *text)
{
    char *end = text;
    for (; *text != '\0'; text++) {
        if (strchr(DIGITS, *text) != NULL) {
            *end++ = *text;
        }
    }
    *end = '\0';
}

const char *student_number_clean(char *text)
{
    if (student_number_is_scientific(text)) {
        return "has lost digits to a spreadsheet; format the column as text and enter it again";
    }
    char *point = text + strspn(text, DIGITS);
    bool is_decimal =
        point > text && (*point == '.' || *point == ',') && plaintext_is_digits(point + 1);
    bool is_whole = is_decimal && point[1 + strspn(point + 1, "0")] == '\0';
    if (is_whole && is_grouped(text)) {
        return "could have decimals or thousands; write it with digits alone";
    }
    if (is_whole) {
        *point = '\0';
    } else if (is_grouped(text)) {
        keep_digits(text);
    } else if (is_decimal || *text == '#' || strchr(text, ' ') != NULL) {
        return "isn't a student number; correct it or remove the row";
    }
    return NULL;
}

int student_number_compare_loosely(const char *one, const char *other)
{
    return strcasecmp(one + strspn(one, "0"), other + strspn(other, "0"));
}

int student_number_compare(const char *one, const char *other)
{
    int order = student_number_compare_loosely(one, other);
    return order != 0 ? order : strcasecmp(one, other);
}

const char *student_number_core(const char *number)
{
    const char *digits = number + strcspn(number, DIGITS);
    return plaintext_is_digits(digits) ? digits : number;
}

enum number_likeness student_number_likeness(const char *given, const char *listed)
{
    if (student_number_compare_loosely(given, listed) == 0) {
        return strcasecmp(given, listed) == 0 ? NUMBERS_AGREE : NUMBERS_DIFFER_IN_ZEROS;
    }
    const char *core = student_number_core(given);
    bool may_lose_prefix =
        core - given <= LONGEST_GIVEN_PREFIX && strlen(core) >= SHORTEST_GIVEN_CORE;
    return student_number_compare_loosely(given, student_number_core(listed)) == 0 ||
                   (may_lose_prefix && student_number_compare_loosely(core, listed) == 0)
               ? NUMBERS_DIFFER_IN_PREFIX
               : NUMBERS_DIFFER;
}
