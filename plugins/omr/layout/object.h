/* Reads the keys of one JSON object. Each refusal names the object and the key. */
#ifndef OMR_LAYOUT_OBJECT_H
#define OMR_LAYOUT_OBJECT_H

#include "base/geometry.h"
#include "lib/arena.h"
#include "lib/error.h"

#include <graderd/output.h>

#include <jansson.h>

enum {
    LAYOUT_TEXT_LIMIT = 100 /* bytes in a name or a label */
};

/* It borrows all of these. */
struct object {
    json_t *json;
    const char *where; /* "block 3: ", or "" */
    struct arena *arena;
    struct error *error;
};

/* The key's value, or NULL. */
json_t *object_get(const struct object *object, const char *key);

/* Sets the error to `WHERE"KEY" MESSAGE`, and returns false. */
GRADERD_PRINTF(3, 4)
bool object_refuse(const struct object *object, const char *key, const char *format, ...);

/* Refuses a key that is missing or has the wrong kind of value, saying what it should be. */
bool object_expected(const struct object *object, const char *key, const char *expected);

/* Refuses any key that isn't in `known`, which ends with NULL. */
bool object_has_only(const struct object *object, const char *const *known);

/* A whole number from 1 to `most`. */
bool object_count(const struct object *object, const char *key, size_t most, size_t *count);

/* A list of exactly `count` numbers. `form` shows it, as in "[x, y]". */
bool object_numbers(const struct object *object, const char *key, const char *form, float *numbers,
                    size_t count);

bool object_point(const struct object *object, const char *key, const char *form,
                  struct point *point);

/* Copies `value`, which is the key's or an item of it: a short text on one line. */
bool object_text(const struct object *object, const char *key, const json_t *value,
                 const char **text);

/* The same, for the name of a file in the layout's own folder. */
bool object_file_name(const struct object *object, const char *key, const json_t *value,
                      const char **name);

/* `text` itself if it is short and on one line, or else "...". */
const char *object_shown(const char *text);

/* Copies a list of 1 to `most` such texts. */
const char **object_texts(const struct object *object, const char *key, size_t most, size_t *count);

/* The same for the labels of a block's boxes, where one that stands for nothing may be empty. */
const char **object_labels(const struct object *object, const char *key, size_t most,
                           size_t *count);

#endif
