/* The inputs that a plugin is checked with: its author's examples, and garbage. */
#ifndef CLI_PLUGIN_SAMPLES_H
#define CLI_PLUGIN_SAMPLES_H

#include "lib/arena.h"
#include "lib/buffer.h"
#include "lib/error.h"

struct sample {
    const char *title; /* an example's file name, or enough words to make the input again */
    struct buffer input;
    struct buffer answer; /* an example's */
};

/* Start with `{0}`; end with samples_free. */
struct samples {
    struct sample *items;
    size_t count;
    struct arena arena;
};

void samples_free(struct samples *samples);

/* The folder of examples that belongs to a library, or NULL. */
const char *samples_find_examples(struct arena *arena, const char *library);

/* Adds each NAME.in in `folder`, with its NAME.ans, in order of name. */
bool samples_add_examples(struct samples *samples, const char *folder, struct error *error);

/* Adds inputs that suit no plugin, and damaged copies of `examples`. They never vary. */
void samples_add_garbage(struct samples *samples, const struct samples *examples);

#endif
