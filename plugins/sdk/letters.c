/* Reads letters: a block at a time where they stand side by side, and otherwise one by one. */
#include "alphabet.h"
#include "cursor.h"
#include "refusal.h"

#include <string.h>

/* The compiler turns this into SSE2 or NEON where that is the baseline, and plain code elsewhere.
 */
typedef unsigned char block __attribute__((vector_size(16)));

static bool has_whole_block(const struct alphabet *alphabet, block capitals)
{
    block found = {0};
    for (size_t i = 0; i < alphabet->range_count; i++) {
        found |= (block)(capitals - alphabet->ranges[i].first <= alphabet->ranges[i].span);
    }
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

/* Stops before the first block that has anything but letters in it. */
static size_t read_blocks(struct graderd_text *text, const struct alphabet *restrict alphabet,
                          char *restrict letters, size_t capacity)
{
    struct graderd_bytes raw = graderd_text_raw(text);
    size_t limit = raw.length < capacity ? raw.length : capacity;
    if (limit > CURSOR_RELEASE_BYTES) {
        limit = CURSOR_RELEASE_BYTES;
    }

    size_t count = 0;
    for (; count + sizeof(block) <= limit; count += sizeof(block)) {
        block capitals;
        memcpy(&capitals, raw.data + count, sizeof capitals);
        capitals &= (unsigned char)~LOWER_CASE_BIT;
        if (!has_whole_block(alphabet, capitals)) {
            break;
        }
        if (letters != NULL) {
            memcpy(letters + count, &capitals, sizeof capitals);
        }
    }
    cursor_advance(text, count, count);
    return count;
}

size_t graderd_text_letters(struct graderd_text *text, const char *what, const char *alphabet,
                            char *letters, size_t capacity)
{
    struct alphabet allowed;
    alphabet_parse(&allowed, alphabet);

    size_t count = 0;
    while (count < capacity && graderd_text_more_on_line(text)) {
        struct character next = cursor_peek(text);
        if (!alphabet_has(&allowed, next.code)) {
            graderd_refuse_character(text, what);
            break;
        }
        if (letters != NULL) {
            letters[count] = (char)(next.code & ~LOWER_CASE_BIT);
        }
        count++;
        if (!is_blank(cursor_step(text, next).code)) {
            char *rest = letters != NULL ? letters + count : NULL;
            count += read_blocks(text, &allowed, rest, capacity - count);
        }
    }
    return count;
}
