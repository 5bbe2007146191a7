/* "Did you mean ...?": offer each word that would have been right, then add the nearest. */
#ifndef BASE_SUGGESTION_H
#define BASE_SUGGESTION_H

#include "lib/error.h"

#include <stddef.h>

/* Start with `{.typed = word}`. The words are borrowed. */
struct suggestion {
    const char *typed;
    const char *nearest; /* NULL while nothing is near enough */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *word);

/* Ends the error's message with the question, if a word was near enough. Returns false. */
bool suggestion_add(const struct suggestion *suggestion, struct error *error);

#endif
