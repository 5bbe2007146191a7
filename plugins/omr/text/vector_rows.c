/*
 * Every byte of a row is taken for the last digit of a number, all at once. Masks with a bit per
 * byte then tell which ones are, so nothing branches on the numbers' lengths, which no processor
 * could predict.
 */
#include "text/vector_rows.h"

#include "lib/vectors.h"

#if VECTORS_KNOW_AVX2

#include <immintrin.h>

/* For look_up, which needs its 16 entries in each half of a vector. The rest are zeros. */
#define TABLE(...)                                                                                 \
    _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(const uint8_t[16]){__VA_ARGS__}))

enum {
    ROW_BYTES = sizeof(__m256i),
    /* Processors stop reading ahead at the end of each page, unless they are told to go on. */
    PREFETCH_BYTES = 2048
};

WITH_AVX2 static inline uint32_t mask_of(__m256i flags)
{
    return (uint32_t)_mm256_movemask_epi8(flags);
}

WITH_AVX2 static inline __m256i find(__m256i bytes, char wanted)
{
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted));
}

/* Goes by the low four bits of each byte, and gives 0 where the top one is set. */
WITH_AVX2 static inline __m256i look_up(__m256i table, __m256i bytes)
{
    return _mm256_shuffle_epi8(table, bytes);
}

/* Gives each byte the value of the one before it, and the first 0. */
WITH_AVX2 static inline __m256i previous(__m256i bytes)
{
    return _mm256_alignr_epi8(bytes, _mm256_permute2x128_si256(bytes, bytes, 0x08), 15);
}

/* No two blanks have the same low bits. Entry 0 is a space, so a zero byte matches nothing. */
WITH_AVX2 static inline uint32_t mask_blanks(__m256i bytes)
{
    __m256i blanks = TABLE([' ' & 15] = ' ', ['\t' & 15] = '\t', [',' & 15] = ',', [';' & 15] = ';',
                           ['"' & 15] = '"');
    return mask_of(_mm256_cmpeq_epi8(bytes, look_up(blanks, bytes)));
}

/* Stores the number that ends at each digit. Returns a mask of those that are too large. */
WITH_AVX2 static inline uint32_t evaluate(__m256i bytes, __m256i is_digit, uint8_t *values)
{
    __m256i units = bytes & is_digit & _mm256_set1_epi8(15);
    __m256i tens = previous(units);
    __m256i hundreds = previous(tens & is_digit);
    __m256i low =
        _mm256_add_epi8(units, look_up(TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90), tens));
    __m256i sums = _mm256_add_epi8(low, look_up(TABLE(0, 100, 200), hundreds));
    _mm256_storeu_si256((__m256i *)values, sums);

    /* One more than the most that the last two digits may come to. */
    __m256i limits = look_up(TABLE(100, 100, GREY_WHITE - 200 + 1), hundreds);
    return ~mask_of(_mm256_cmpgt_epi8(limits, low));
}

/* Returns the row's length with its line end, or 0. It reads ROW_BYTES, and one more. */
WITH_AVX2 static inline size_t parse_row(const unsigned char *row, struct question *question)
{
    __m256i bytes = _mm256_loadu_si256((const __m256i *)row);
    uint32_t length = _tzcnt_u32(mask_of(find(bytes, '\n') | find(bytes, '\r')));
    uint32_t line = _bzhi_u32(UINT32_MAX, length);

    __m256i is_digit = _mm256_cmpgt_epi8(bytes, _mm256_set1_epi8('0' - 1)) &
                       _mm256_cmpgt_epi8(_mm256_set1_epi8('9' + 1), bytes);
    uint32_t digits = mask_of(is_digit) & line;
    uint32_t pairs = digits & digits >> 1;
    uint32_t last_digits = digits ^ pairs;
    uint8_t values[ROW_BYTES];
    uint32_t too_large = (evaluate(bytes, is_digit, values) & digits) | (pairs & pairs >> 2);
    uint32_t others = line & ~digits;
    if (length == ROW_BYTES || (too_large | (others & ~mask_blanks(bytes))) != 0 ||
        _mm_popcnt_u32(last_digits) != BOX_COUNT) {
        return 0;
    }
    uint32_t commas = mask_of(find(bytes, ',')) & line;
    if (commas != 0 && commas != others && (commas & digits << 1 & digits >> 1) != 0) {
        return 0;
    }

#pragma GCC unroll 5
    for (size_t box = 0; box < BOX_COUNT; box++) {
        question->grey[box] = values[_tzcnt_u32(last_digits)];
        last_digits &= last_digits - 1;
    }
    /* As a branch this is predicted, and the next row needn't wait for these two loads. */
    if (__builtin_expect(row[length] == '\r', 0) && __builtin_expect(row[length + 1] == '\n', 1)) {
        return length + 2;
    }
    return length + 1;
}

WITH_AVX2 static size_t read_rows(struct graderd_bytes *rest, struct question *questions,
                                  size_t capacity)
{
    const unsigned char *row = rest->data;
    const unsigned char *end = row + rest->length;
    size_t count = 0;
    for (; count < capacity && end - row > ROW_BYTES; count++) {
        if (end - row > PREFETCH_BYTES) {
            __builtin_prefetch(row + PREFETCH_BYTES);
        }
        size_t length = parse_row(row, &questions[count]);
        if (length == 0) {
            break;
        }
        row += length;
    }
    *rest = (struct graderd_bytes){row, (size_t)(end - row)};
    return count;
}

size_t vector_rows_read(struct graderd_bytes *rest, struct question *questions, size_t capacity)
{
    return vectors_have_avx2() ? read_rows(rest, questions, capacity) : 0;
}

#else

size_t vector_rows_read(struct graderd_bytes *rest, struct question *questions, size_t capacity)
{
    (void)rest;
    (void)questions;
    (void)capacity;
    return 0;
}

#endif
