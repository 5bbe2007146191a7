/* Pictures as a scanner saves them. The bytes live in the arena. Without memory these abort. */
#ifndef SIMULATOR_ENCODE_H
#define SIMULATOR_ENCODE_H

#include "base/image.h"

#include <stdbool.h>

struct graderd_bytes encode_jpeg(const struct image *image, int quality, float dpi,
                                 struct arena *arena);

/* With `one_bit`, every pixel must be black or white. */
struct graderd_bytes encode_png(const struct image *image, bool one_bit, struct arena *arena);

/* Writes a file, or says on standard error why it can't. */
bool encoded_save(struct graderd_bytes bytes, const char *path);

/* Moves what an encoder allocated into the arena, and frees it. */
struct graderd_bytes encode_keep(void *data, size_t length, struct arena *arena);

#endif
