/* A set of letters, written as capitals and ranges such as "DR" or "A-Z". */
#ifndef SDK_ALPHABET_H
#define SDK_ALPHABET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The compiler makes this SSE2 or NEON where that is the baseline, and plain code elsewhere. */
typedef unsigned char block __attribute__((vector_size(16)));

enum {
    LOWER_CASE_BIT = 'a' - 'A'
};

struct alphabet {
    uint32_t members; /* a bit for each capital, with A in the lowest */
    size_t range_count;
    struct {
        block first;
        block span;          /* how many letters follow the first */
    } ranges['Z' - 'A' + 1]; /* in every byte, to test a block against */
};

/* A bit for each capital up to `last`. */
static inline uint32_t alphabet_up_to(int last)
{
    return last < 'A' ? 0 : (2U << ((last < 'Z' ? last : 'Z') - 'A')) - 1;
}

static inline void alphabet_parse(struct alphabet *alphabet, const char *letters)
{
    alphabet->members = 0;
    size_t count = 0;
    for (; *letters != '\0' && count < sizeof alphabet->ranges / sizeof *alphabet->ranges;
         count++) {
        const char *last = letters[1] == '-' && letters[2] != '\0' ? letters + 2 : letters;
        alphabet->ranges[count].first = (block){0} + (unsigned char)*letters;
        alphabet->ranges[count].span = (block){0} + (unsigned char)(*last - *letters);
        alphabet->members |= alphabet_up_to(*last) & ~alphabet_up_to(*letters - 1);
        letters = last + 1;
    }
    alphabet->range_count = count;
}

/* Whether the character is one of the letters, in either case. */
static inline bool alphabet_has(const struct alphabet *alphabet, int32_t code)
{
    uint32_t offset = (uint32_t)(code & ~LOWER_CASE_BIT) - 'A';
    return offset <= 'Z' - 'A' && (alphabet->members >> offset & 1) != 0;
}

#endif
