/*
 * A row is first turned into bit masks, with a bit per byte. The numbers' places come from the
 * masks, so nothing branches on their lengths, which no processor could predict.
 */
#include "text/plain_rows.h"

#ifdef __SSE2__

#include <emmintrin.h>
#include <string.h>

enum {
    MAX_DIGITS = 3,
    MASK_BYTES = 2 * sizeof(__m128i),
    /* A number is loaded as four bytes, and may begin at the mask's last. */
    READ_BYTES = MASK_BYTES + sizeof(uint32_t)
};

/* Marks the bytes from `least` to `most`, which are ASCII. */
static uint64_t mask_range(const unsigned char *row, char least, char most)
{
    uint64_t mask = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < MASK_BYTES; i += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(row + i));
        __m128i inside = _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8((char)(least - 1))),
                                       _mm_cmplt_epi8(bytes, _mm_set1_epi8((char)(most + 1))));
        mask |= (uint64_t)_mm_movemask_epi8(inside) << i;
    }
    return mask;
}

static unsigned first_bit(uint64_t mask)
{
    return (unsigned)__builtin_ctzll(mask);
}

static uint32_t parse_number(const unsigned char *digits, unsigned length)
{
    uint32_t word;
    memcpy(&word, digits, sizeof word);
    /* The shift drops what follows the number and gives it leading zeros. */
    uint32_t four_digits = word << 8 * (sizeof word - length) & 0x0F0F0F0F;
    uint32_t two_pairs = four_digits * (10 << 8 | 1) >> 8 & 0x00FF00FF;
    return two_pairs * (100 << 16 | 1) >> 16;
}

/* Returns the row's length with its line end, or 0 if it isn't plain. */
static size_t parse_row(const unsigned char *row, char separator, struct question *question)
{
    unsigned length = first_bit(mask_range(row, '\n', '\r') | UINT64_C(1) << MASK_BYTES);
    uint64_t line = (UINT64_C(1) << length) - 1;
    uint64_t digits = mask_range(row, '0', '9') & line;
    uint64_t separators = mask_range(row, separator, separator) & line;
    uint64_t too_long = digits & digits >> 1 & digits >> 2 & digits >> MAX_DIGITS;
    if ((digits | separators) != line || too_long != 0) {
        return 0;
    }

    uint64_t starts = digits & ~(digits << 1);
    uint64_t ends = ~digits & digits << 1;
    uint32_t all_bits = 0;
#pragma GCC unroll 5
    for (size_t box = 0; box < BOX_COUNT; box++) {
        if (starts == 0) {
            return 0;
        }
        unsigned start = first_bit(starts);
        uint32_t grey = parse_number(row + start, first_bit(ends) - start);
        question->grey[box] = (uint8_t)grey;
        all_bits |= grey;
        starts &= starts - 1;
        ends &= ends - 1;
    }
    if (starts != 0 || all_bits > GREY_WHITE) {
        return 0;
    }

    if (row[length] == '\r') {
        return length + 1 + (row[length + 1] == '\n');
    }
    return row[length] == '\n' ? length + 1 : 0;
}

/* The one after the first number, if it is a separator at all. */
static char find_separator(const unsigned char *row)
{
    char next = (char)row[first_bit(~mask_range(row, '0', '9'))];
    return (char)(next == ',' || next == ';' || next == '\t' ? next : ' ');
}

size_t plain_rows_read(struct graderd_text *text, struct question *questions, size_t capacity)
{
    struct graderd_bytes raw = graderd_text_raw(text);
    if (raw.length < READ_BYTES) {
        return 0;
    }
    char separator = find_separator(raw.data);
    size_t offset = 0;
    size_t count = 0;
    for (; count < capacity && offset <= raw.length - READ_BYTES; count++) {
        size_t length = parse_row(raw.data + offset, separator, &questions[count]);
        if (length == 0) {
            break;
        }
        offset += length;
    }
    graderd_text_skip_raw(text, offset, count);
    return count;
}

#else

size_t plain_rows_read(struct graderd_text *text, struct question *questions, size_t capacity)
{
    (void)text;
    (void)questions;
    (void)capacity;
    return 0;
}

#endif
