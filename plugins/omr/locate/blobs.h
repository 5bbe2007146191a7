/* The connected pieces of ink that are about the size of a box, and a quick way to find them. */
#ifndef OMR_LOCATE_BLOBS_H
#define OMR_LOCATE_BLOBS_H

#include "base/geometry.h"
#include "lib/arena.h"

#include <stdbool.h>

/* Shares of a box's size, by which its blob may differ. */
static const float BLOB_PRINTED_SHARE = 0.1F; /* if it is empty */
static const float BLOB_NEAT_SHARE = 0.22F;   /* if it is neatly marked */
static const float BLOB_MARKED_SHARE = 0.7F;  /* larger, under a mark that runs over */
static const float BLOB_DISTANT_SHARE = 0.3F; /* smaller, further from the camera */

struct blob {
    struct point centre;
    struct point size;         /* of the upright rectangle around it */
    const struct patch *patch; /* that it is a member of; or NULL */
};

/* Blobs, filed by the square cell that their centre is in. */
struct blobs {
    struct blob *items;
    size_t count;
    int columns;
    int rows;
    int *starts; /* per cell and one more, its first place in `filed` */
    struct filed_blob *filed;
};

/* Sizes from `least` to `most`, each way. */
struct size_range {
    struct point least;
    struct point most;
};

/* Whether it lies in rows and columns with others like it. It takes NULL too. */
static inline bool blob_is_member(const struct blob *blob)
{
    return blob != NULL && blob->patch != NULL;
}

/* Borrows `items`, whose centres lie between the origin and `extent`, in pixels. */
struct blobs blobs_file(struct blob *items, size_t count, struct point extent, struct arena *arena);

/* Sizes within a share of `size`, or within the pixel or so by which any measurement varies. */
static inline struct size_range size_range_around(struct point size, float smaller_by,
                                                  float larger_by)
{
    const float jitter = 1.5F; /* pixels: each side of a blob is rounded to one */
    return (struct size_range){{size.x - greater(size.x * smaller_by, jitter),
                                size.y - greater(size.y * smaller_by, jitter)},
                               {size.x + greater(size.x * larger_by, jitter),
                                size.y + greater(size.y * larger_by, jitter)}};
}

static inline bool size_range_has(const struct size_range *range, struct point size)
{
    struct point below = point_subtract(range->least, size);
    struct point above = point_subtract(size, range->most);
    return greater(greater(below.x, below.y), greater(above.x, above.y)) <= 0;
}

/* Lists up to `room` blobs of these sizes within `radius` of `place`, and returns how many. */
size_t blobs_near(const struct blobs *blobs, struct point place, float radius,
                  const struct size_range *sizes, struct blob **found, size_t room);

/* The nearest such blob, or NULL. */
struct blob *blobs_nearest(const struct blobs *blobs, struct point place, float radius,
                           const struct size_range *sizes);

#endif
