/* An INI file as sections of keys, each with its line. It doesn't know what they mean. */
#ifndef CONFIG_SECTIONS_H
#define CONFIG_SECTIONS_H

#include "lib/arena.h"
#include "lib/error.h"

struct setting {
    char *key;   /* in lower case, and only once in its section */
    char *value; /* without quotes or a comment */
    int line;
};

struct section {
    char *kind; /* the heading's first word, in lower case */
    char *name; /* the rest of it, or "" */
    int line;
    struct setting *settings;
    size_t count;
};

struct sections {
    struct section *items;
    size_t count;
    struct arena arena;
};

/*
 * Fills `*sections` from `text`, whose lines end in "\n". An error starts with `file` and the
 * line. Call sections_free either way.
 */
bool sections_read(struct sections *sections, const char *text, const char *file,
                   struct error *error);

void sections_free(struct sections *sections);

#endif
