/* A set of letters, written as capitals and ranges such as "DR" or "A-Z". */
#ifndef SDK_ALPHABET_H
#define SDK_ALPHABET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LOWER_CASE_BIT = 'a' - 'A'
};

struct alphabet {
    size_t range_count;
    struct {
        unsigned char first;
        unsigned char span; /* how many letters follow the first */
    } ranges['Z' - 'A' + 1];
};

static inline void alphabet_parse(struct alphabet *alphabet, const char *letters)
{
    size_t count = 0;
    for (; *letters != '\0' && count < sizeof alphabet->ranges / sizeof *alphabet->ranges;
         count++) {
        const char *last = letters[1] == '-' && letters[2] != '\0' ? letters + 2 : letters;
        alphabet->ranges[count].first = (unsigned char)*letters;
        alphabet->ranges[count].span = (unsigned char)(*last - *letters);
        letters = last + 1;
    }
    alphabet->range_count = count;
}

/* Whether the character is one of the letters, in either case. */
static inline bool alphabet_has(const struct alphabet *alphabet, int32_t code)
{
    bool found = false;
    for (size_t i = 0; i < alphabet->range_count; i++) {
        int32_t offset = (code & ~LOWER_CASE_BIT) - alphabet->ranges[i].first;
        found |= (uint32_t)offset <= alphabet->ranges[i].span;
    }
    return found;
}

#endif
