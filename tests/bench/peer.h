/* What the peers share. They trust their input, as contest solutions do, and exit on a failure. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stdio.h>
#include <stdlib.h>

static inline int read_number(void)
{
    int number = 0;
    if (scanf("%d", &number) != 1) { /* NOLINT(cert-err34-c): scanf is what is being timed */
        exit(EXIT_FAILURE);
    }
    return number;
}

/* `word` must have room for it. */
static inline void read_word(char *word)
{
    if (scanf("%s", word) != 1) {
        exit(EXIT_FAILURE);
    }
}

/* Zeroed. The caller frees it. */
static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        exit(EXIT_FAILURE);
    }
    return memory;
}

#endif
