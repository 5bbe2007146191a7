/* Loads JSON as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
#ifndef OMR_LAYOUT_JSON_H
#define OMR_LAYOUT_JSON_H

#include "lib/error.h"

#include <graderd/plugin.h>

#include <jansson.h>

enum {
    LAYOUT_FILE_LIMIT = 4 << 20 /* bytes; the most boxes allowed take a tenth of it */
};

/*
 * The caller releases the result with json_decref. Fails with GRADERD_BAD_OPTIONS. A key that comes
 * twice is refused, unless `allows_repeats` holds for the result; then the last one counts.
 */
json_t *layout_json_load(struct graderd_bytes file, bool (*allows_repeats)(const json_t *),
                         struct error *error);

#endif
