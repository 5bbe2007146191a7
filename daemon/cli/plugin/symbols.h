/* A shared library's dynamic symbols, read from its bytes, so that none of its code runs. */
#ifndef CLI_PLUGIN_SYMBOLS_H
#define CLI_PLUGIN_SYMBOLS_H

#include "lib/buffer.h"
#include "lib/error.h"

struct symbol {
    const char *name; /* points into the file */
    bool exported;    /* or else the library needs it from another */
};

/* `{0}` has none. The caller frees `items`. */
struct symbols {
    struct symbol *items;
    size_t count;
};

/* Fails, saying what the file is instead, unless it is a whole library for this machine. */
bool symbols_read(const struct buffer *file, struct symbols *symbols, struct error *error);

#endif
