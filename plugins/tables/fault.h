/*
 * How this library reports an error. A function that can fail takes a `struct fault *` last, fills
 * it in, and returns false or NULL. Running out of memory aborts.
 */
#ifndef TABLES_FAULT_H
#define TABLES_FAULT_H

#include <stdbool.h>

struct fault {
    /* UTF-8: the cause and what to do, with no capital or full stop. It doesn't name the file. */
    char message[400];
};

/* Returns false, so that a caller can `return fault_set(...)`. */
__attribute__((format(printf, 2, 3))) bool fault_set(struct fault *fault, const char *format, ...);

/* How many bytes of UTF-8 `text` a message should quote, for "%.*s". */
int fault_excerpt(const char *text);

/* Returns what an allocation returned, or aborts if that was NULL. */
void *fault_unless_allocated(void *memory) __attribute__((returns_nonnull));

#endif
