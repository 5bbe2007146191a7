/* The layout file: JSON, as docs/layouts.md describes it. */
#ifndef OMR_LAYOUT_FILE_H
#define OMR_LAYOUT_FILE_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "lib/error.h"

#include <graderd/plugin.h>

/*
 * Takes an OMRChecker template too. Returns a checked layout with at least one question, and
 * without its marker's picture, or fails with GRADERD_BAD_OPTIONS.
 */
const struct layout *layout_parse(struct graderd_bytes file, struct arena *arena,
                                  struct error *error);

/* The text of the file, a line per block. */
const char *layout_format(const struct layout *layout, struct arena *arena);

#endif
