/* The eight ways that a picture can be stored, numbered as EXIF and TIFF number them. */
#ifndef OMR_DECODE_ORIENTATION_H
#define OMR_DECODE_ORIENTATION_H

#include "base/image.h"

#include <graderd/plugin.h>

#include <stdbool.h>

/* The steps from the stored picture to the one shown, in order. `{0}` is upright. */
struct orientation {
    bool transposes; /* rows become columns */
    bool flips_x;
    bool flips_y;
};

/* Anything but 2 to 8 is upright. */
struct orientation orientation_from_tag(unsigned tag);

/* `exif` starts at its byte order mark. If it is damaged or doesn't say, the picture is upright. */
struct orientation orientation_from_exif(struct graderd_bytes exif);

bool orientation_is_upright(struct orientation orientation);

struct image orientation_apply(struct orientation orientation, const struct image *stored,
                               struct arena *arena);

#endif
