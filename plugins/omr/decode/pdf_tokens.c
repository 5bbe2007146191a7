#include "decode/pdf_tokens.h"

#include <stdbool.h>
#include <string.h>

static bool is_blank(unsigned char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f' || byte == 0;
}

static bool is_regular(unsigned char byte)
{
    return !is_blank(byte) && strchr("()<>[]{}/%", byte) == NULL;
}

static const unsigned char *skip_blanks(const unsigned char *at, const unsigned char *end)
{
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '%' || (in_comment && *at != '\n' && *at != '\r');
        if (!in_comment && !is_blank(*at)) {
            break;
        }
    }
    return at;
}

/* `at` is just inside the opening bracket. */
static const unsigned char *skip_string(const unsigned char *at, const unsigned char *end)
{
    for (size_t depth = 1; at < end && depth > 0; at++) {
        if (*at == '\\' && at + 1 < end) {
            at++;
        } else if (*at == '(') {
            depth++;
        } else if (*at == ')') {
            depth--;
        }
    }
    return at;
}

/* Not strtod, which follows the locale and takes forms that PDF doesn't. */
static bool parse_number(const char *text, double *number)
{
    double divisor = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    double digits = 0;
    bool has_digit = false;
    for (bool in_fraction = false; *text != '\0'; text++) {
        if (*text == '.' && !in_fraction) {
            in_fraction = true;
        } else if (*text >= '0' && *text <= '9') {
            digits = digits * 10 + (*text - '0');
            divisor *= in_fraction ? 10 : 1;
            has_digit = true;
        } else {
            return false;
        }
    }
    *number = digits / divisor;
    return has_digit;
}

static const unsigned char *read_word(const unsigned char *at, const unsigned char *end,
                                      struct pdf_token *token)
{
    size_t length = 0;
    do {
        token->text[length++] = (char)*at++;
    } while (at < end && is_regular(*at) && length < sizeof token->text - 1);
    token->text[length] = '\0';
    if (token->text[0] == '/') {
        token->kind = PDF_TOKEN_NAME;
    } else {
        token->kind =
            parse_number(token->text, &token->number) ? PDF_TOKEN_NUMBER : PDF_TOKEN_OPERATOR;
    }
    return at;
}

void pdf_token_next(struct graderd_bytes *rest, struct pdf_token *token)
{
    token->kind = PDF_TOKEN_END;
    if (rest->length == 0) {
        return;
    }
    const unsigned char *end = rest->data + rest->length;
    const unsigned char *at = skip_blanks(rest->data, end);
    if (at < end && (*at == '/' || is_regular(*at))) {
        at = read_word(at, end, token);
    } else if (at < end) {
        token->kind = PDF_TOKEN_OTHER;
        unsigned char first = *at++;
        if (first == '(') {
            at = skip_string(at, end);
        } else if (first == '<' && at < end && *at == '<') {
            at++;
        } else if (first == '<') {
            const unsigned char *close = memchr(at, '>', (size_t)(end - at));
            at = close != NULL ? close + 1 : end;
        }
    }
    *rest = (struct graderd_bytes){at, (size_t)(end - at)};
}
