/* What the tools share: whole files in and out, and telling the person what went wrong. */
#ifndef OMR_TOOLS_OUTPUT_H
#define OMR_TOOLS_OUTPUT_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "lib/error.h"

#include <graderd/output.h>

/* Reads a file or a pipe of up to `limit` bytes into `arena`. A failure names the path. */
bool input_read(const char *path, size_t limit, struct arena *arena, struct graderd_bytes *contents,
                struct error *error);

/* Says why getopt gave ':' or '?' as `option`, after `word`. Returns false. */
bool input_refuse_option(int option, const char *word, struct error *error);

/*
 * Makes or replaces a file, whole or not at all. "-" is standard output; that, a pipe or a device
 * is simply written to. A failure names the path.
 */
bool output_write(const char *path, struct graderd_bytes contents, struct error *error);

/* The same for a layout's file. */
bool output_write_layout(const char *path, const struct layout *layout, struct arena *arena,
                         struct error *error);

/* Whether writing to `path` would replace `other`, which may be NULL. */
bool output_would_replace(const char *path, const char *other);

/* Prints a line on standard error, after the tool's name. */
GRADERD_PRINTF(2, 3)
void output_warn(const char *tool, const char *format, ...);

/* Prints the error. Returns TOOL_REFUSED. */
int output_refusal(const char *tool, const struct error *error);

/* Prints the error, and how to get help. Returns TOOL_MISUSED. */
int output_misuse(const char *tool, const struct error *error);

#endif
