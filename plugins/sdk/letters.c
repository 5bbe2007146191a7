/*
 * Reads letters: a block at a time where they stand side by side, a byte at a time among the usual
 * blanks, and otherwise a character at a time.
 */
#include "alphabet.h"
#include "cursor.h"
#include "refusal.h"

#include <string.h>

enum {
    /* Enough to hide the cost of looping over ranges, and few enough to stay in registers. */
    STRIDE_BLOCKS = 4,
    /* Processors stop reading ahead at the end of each page, unless they are told to go on. */
    PREFETCH_BYTES = 2048
};

/* Where the letters go. */
struct store {
    char *letters; /* or NULL, to count them only */
    size_t capacity;
    size_t count;
};

static block load_capitals(const unsigned char *bytes)
{
    block loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded & (unsigned char)~LOWER_CASE_BIT;
}

static inline bool are_letters(const struct alphabet *alphabet, const unsigned char *bytes,
                               size_t blocks)
{
    block found[STRIDE_BLOCKS] = {0};
    for (size_t range = 0; range < alphabet->range_count; range++) {
#pragma GCC unroll 4
        for (size_t i = 0; i < blocks; i++) {
            block offsets =
                load_capitals(bytes + i * sizeof(block)) - alphabet->ranges[range].first;
            found[i] |= (block)(offsets <= alphabet->ranges[range].span);
        }
    }
#pragma GCC unroll 4
    for (size_t i = 1; i < blocks; i++) {
        found[0] &= found[i];
    }
    uint64_t halves[2];
    memcpy(halves, &found[0], sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

/*
 * Takes `blocks` blocks at a time, from `taken` until they hold anything but letters, and returns
 * how far it got. It is inline so that `blocks` is a constant, and the loops over it unroll.
 */
__attribute__((always_inline)) static inline size_t take_blocks(struct graderd_bytes raw,
                                                                size_t taken, size_t blocks,
                                                                const struct alphabet *alphabet,
                                                                struct store *store)
{
    size_t length = blocks * sizeof(block);
    while (length <= raw.length - taken && length <= store->capacity - store->count &&
           are_letters(alphabet, raw.data + taken, blocks)) {
        if (PREFETCH_BYTES < raw.length - taken) {
            __builtin_prefetch(raw.data + taken + PREFETCH_BYTES);
        }
        if (store->letters != NULL) {
#pragma GCC unroll 4
            for (size_t i = 0; i < blocks; i++) {
                block capitals = load_capitals(raw.data + taken + i * sizeof(block));
                memcpy(store->letters + store->count + i * sizeof(block), &capitals,
                       sizeof capitals);
            }
        }
        store->count += length;
        taken += length;
    }
    return taken;
}

static void store_letter(struct store *store, int32_t code)
{
    if (store->letters != NULL) {
        store->letters[store->count] = (char)(code & ~LOWER_CASE_BIT);
    }
    store->count++;
}

/* Takes what it can without decoding, which is up to the end of most lines. */
static void take_ascii(struct graderd_text *text, const struct alphabet *alphabet,
                       struct store *store)
{
    struct graderd_bytes raw = graderd_text_raw(text);
    if (raw.length > CURSOR_RELEASE_BYTES) {
        raw.length = CURSOR_RELEASE_BYTES;
    }
    size_t taken = 0;
    if (raw.length > 1 && alphabet_has(alphabet, raw.data[1])) {
        taken = take_blocks(raw, taken, STRIDE_BLOCKS, alphabet, store);
        taken = take_blocks(raw, taken, 1, alphabet, store);
    }
    for (; taken < raw.length && store->count < store->capacity; taken++) {
        unsigned char byte = raw.data[taken];
        if (alphabet_has(alphabet, byte)) {
            store_letter(store, byte);
        } else if (byte < 0x80 && is_blank(byte)) {
            text->last_blank = byte;
        } else {
            break;
        }
    }
    cursor_advance(text, taken, taken);
}

size_t graderd_text_letters(struct graderd_text *text, const char *what, const char *alphabet,
                            char *letters, size_t capacity)
{
    struct alphabet allowed;
    alphabet_parse(&allowed, alphabet);

    struct store store = {.capacity = capacity};
    store.letters = letters;
    while (store.count < capacity && graderd_text_more_on_line(text)) {
        struct character next = cursor_peek(text);
        if (!alphabet_has(&allowed, next.code)) {
            graderd_refuse_character(text, what);
            break;
        }
        if (next.length == 1) {
            take_ascii(text, &allowed, &store);
        } else {
            store_letter(&store, next.code);
            cursor_advance(text, next.length, 1);
        }
    }
    return store.count;
}
