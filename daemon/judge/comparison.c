#include "judge/comparison.h"

#include "lib/encoding.h"
#include "lib/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    END = -1,
    QUOTE_LIMIT = 60,      /* bytes of a token that a remark shows */
    NUMBER_LIMIT = 1 << 20 /* bytes; a longer token is compared as text */
};

/* A place in a text. A copy of it is a bookmark. */
struct cursor {
    const unsigned char *next;
    const unsigned char *end;
    int current;  /* or END */
    size_t line;  /* from 1 */
    size_t token; /* how many have begun on this line */
};

static void advance(struct cursor *cursor)
{
    cursor->current = cursor->next < cursor->end ? *cursor->next++ : END;
}

static struct cursor cursor_in(struct graderd_bytes text)
{
    struct cursor cursor = {.next = text.data, .end = text.data + text.length, .line = 1};
    advance(&cursor);
    return cursor;
}

struct graderd_bytes comparison_plain(struct graderd_bytes text, struct buffer *storage)
{
    struct decoded decoded;
    struct error error;
    if (!encoding_decode(text.data, text.length, ENCODING_KEEP, storage, &decoded, &error)) {
        /* The installation is at fault. A failed worker can be retried; a verdict would stay. */
        fprintf(stderr, "graderd: %s\n", error.message);
        abort();
    }
    if (!decoded.has_mark && text.length % 2 != 0) {
        return text; /* not UTF-16, even if it starts with a stray zero */
    }
    return (struct graderd_bytes){(const unsigned char *)decoded.text, decoded.length};
}

static bool is_blank(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_in_token(const struct cursor *cursor)
{
    return cursor->current != END && !is_blank(cursor->current);
}

static void skip_blanks(struct cursor *cursor)
{
    while (is_blank(cursor->current)) {
        int blank = cursor->current;
        advance(cursor);
        if (blank == '\n' || (blank == '\r' && cursor->current != '\n')) {
            cursor->line++;
            cursor->token = 0;
        }
    }
    cursor->token++;
}

static bool has_same_blanks(struct cursor one, struct cursor other)
{
    while (is_blank(one.current) && one.current == other.current) {
        advance(&one);
        advance(&other);
    }
    return !is_blank(one.current) && !is_blank(other.current);
}

static int folded(int byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

/* Moves both on while they agree, and returns whether both tokens ended together. */
static bool pass_equal_tokens(bool minds_case, struct cursor *one, struct cursor *other)
{
    while (is_in_token(one) && (minds_case ? one->current == other->current
                                           : folded(one->current) == folded(other->current))) {
        advance(one);
        advance(other);
    }
    return !is_in_token(one) && !is_in_token(other);
}

/* Returns whether that was all of it. */
static bool take_token(struct cursor *cursor, size_t limit, struct buffer *token)
{
    for (; is_in_token(cursor) && token->length < limit; advance(cursor)) {
        buffer_append(token, &(unsigned char){(unsigned char)cursor->current}, 1);
    }
    return !is_in_token(cursor);
}

/* strtod alone would also take "inf", "nan" and hex. */
static bool take_decimal(struct cursor *cursor, double *value)
{
    struct buffer token = {0};
    bool is_whole = take_token(cursor, NUMBER_LIMIT, &token);
    const char *text = buffer_text(&token);
    char *end = NULL;
    *value = strtod(text, &end);
    bool is_decimal = is_whole && token.length > 0 &&
                      strspn(text, DIGITS "+-.eE") == token.length && end == text + token.length &&
                      isfinite(*value);
    buffer_free(&token);
    return is_decimal;
}

static bool pass_close_numbers(const struct comparison *comparison, struct cursor *expected,
                               struct cursor *submitted)
{
    double right = 0;
    double given = 0;
    return take_decimal(expected, &right) && take_decimal(submitted, &given) &&
           fabs(given - right) <= fmax(comparison->absolute, comparison->relative * fabs(right));
}

static void quote_token(struct cursor cursor, struct buffer *remark)
{
    struct buffer token = {0};
    bool is_whole = take_token(&cursor, QUOTE_LIMIT, &token);
    for (int i = 0; i < 3 && cursor.current >> 6 == 2; i++) {
        is_whole = take_token(&cursor, token.length + 1, &token); /* the rest of a character */
    }
    buffer_append_text(remark, "\"");
    for (size_t at = 0; at < token.length; at += strlen(token.data + at) + 1) {
        text_append_printable(remark, token.data + at);
        buffer_append_text(remark, at + strlen(token.data + at) < token.length ? "\\x00" : "");
    }
    buffer_append_text(remark, is_whole ? "\"" : "...\"");
    buffer_free(&token);
}

/* `last` is at the submission's last token before these. */
static void describe(const struct comparison *comparison, struct cursor expected,
                     struct cursor submitted, struct cursor last, struct buffer *remark)
{
    if (submitted.current != END) {
        buffer_printf(remark, "line %zu, token %zu: ", submitted.line, submitted.token);
        quote_token(submitted, remark);
        buffer_append_text(remark,
                           expected.current == END ? " is more than was asked for" : " is wrong");
    } else if (last.token == 0) {
        buffer_append_text(remark, "the answer is empty");
    } else {
        buffer_printf(remark, "line %zu, token %zu: the answer ends here, too soon", last.line,
                      last.token);
    }
    if (comparison->reveals && expected.current != END) {
        buffer_append_text(remark, "; expected ");
        quote_token(expected, remark);
    }
    buffer_append_text(remark, "\n");
}

static enum verdict compare(const struct comparison *comparison, struct cursor right,
                            struct cursor given, struct buffer *remark)
{
    for (;;) {
        const struct cursor last = given;
        if (comparison->minds_space && !has_same_blanks(right, given)) {
            buffer_printf(remark, "line %zu: the blank space after token %zu is wrong\n", last.line,
                          last.token);
            return VERDICT_WRONG;
        }
        skip_blanks(&right);
        skip_blanks(&given);
        if (right.current == END && given.current == END) {
            return VERDICT_ACCEPTED;
        }
        const struct cursor right_token = right;
        const struct cursor given_token = given;
        if (pass_equal_tokens(comparison->minds_case, &right, &given)) {
            continue;
        }
        right = right_token;
        given = given_token;
        if (!comparison->has_tolerance || !pass_close_numbers(comparison, &right, &given)) {
            describe(comparison, right_token, given_token, last, remark);
            return given_token.current == END ? VERDICT_TOO_SHORT : VERDICT_WRONG;
        }
    }
}

enum verdict comparison_run(const struct comparison *comparison, struct graderd_bytes expected,
                            struct graderd_bytes submitted, struct buffer *remark)
{
    struct buffer right = {0};
    struct buffer given = {0};
    enum verdict verdict = compare(comparison, cursor_in(comparison_plain(expected, &right)),
                                   cursor_in(comparison_plain(submitted, &given)), remark);
    buffer_free(&right);
    buffer_free(&given);
    return verdict;
}
