#include "locate/blobs.h"

enum {
    CELL = 16, /* pixels: about a box */
    CROWD = 16 /* more blobs of one size than can lie within a step's tolerance */
};

/* With a copy of its place and size, so that a search reads memory in order. */
struct filed_blob {
    struct point centre;
    struct point size;
    struct blob *blob;
};

static int cell_of(float coordinate, int count)
{
    return (int)clamp(coordinate / CELL, 0, (float)(count - 1));
}

static int cell_at(const struct blobs *blobs, struct point place)
{
    return cell_of(place.y, blobs->rows) * blobs->columns + cell_of(place.x, blobs->columns);
}

struct blobs blobs_file(struct blob *items, size_t count, struct point extent, struct arena *arena)
{
    struct blobs blobs = {.items = items, .count = count};
    blobs.columns = (int)(extent.x / CELL) + 1;
    blobs.rows = (int)(extent.y / CELL) + 1;
    size_t cells = (size_t)blobs.columns * (size_t)blobs.rows;
    blobs.starts = ARENA_NEW(arena, int, cells + 1);
    blobs.filed = ARENA_NEW(arena, struct filed_blob, count);
    for (size_t i = 0; i < count; i++) {
        blobs.starts[cell_at(&blobs, items[i].centre)]++;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        blobs.starts[cell + 1] += blobs.starts[cell];
    }
    for (size_t i = 0; i < count; i++) {
        blobs.filed[--blobs.starts[cell_at(&blobs, items[i].centre)]] =
            (struct filed_blob){items[i].centre, items[i].size, &items[i]};
    }
    return blobs;
}

size_t blobs_near(const struct blobs *blobs, struct point place, float radius,
                  const struct size_range *sizes, struct blob **found, size_t room)
{
    size_t count = 0;
    int left = cell_of(place.x - radius, blobs->columns);
    int right = cell_of(place.x + radius, blobs->columns);
    int bottom = cell_of(place.y + radius, blobs->rows);
    for (int row = cell_of(place.y - radius, blobs->rows); row <= bottom; row++) {
        const int *starts = blobs->starts + (ptrdiff_t)row * blobs->columns;
        for (int i = starts[left]; i < starts[right + 1] && count < room; i++) {
            const struct filed_blob *filed = &blobs->filed[i];
            struct point offset = point_subtract(filed->centre, place);
            /* Without a branch, which would often be guessed wrong. */
            found[count] = filed->blob;
            count += (size_t)((int)(point_dot(offset, offset) <= radius * radius) &
                              (int)size_range_has(sizes, filed->size));
        }
    }
    return count;
}

struct blob *blobs_nearest(const struct blobs *blobs, struct point place, float radius,
                           const struct size_range *sizes)
{
    struct blob *found[CROWD] = {NULL};
    size_t count = blobs_near(blobs, place, radius, sizes, found, CROWD);
    struct blob *nearest = found[0];
    for (size_t i = 1; i < count && found[i] != NULL && nearest != NULL; i++) {
        if (point_distance(found[i]->centre, place) < point_distance(nearest->centre, place)) {
            nearest = found[i];
        }
    }
    return count > 0 ? nearest : NULL;
}
