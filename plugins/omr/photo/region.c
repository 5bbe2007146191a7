#include "photo/region.h"

/* Lists the pixels joined to `start` in `found`, and marks them. Returns how many there are. */
static int flood(const struct image *image, int threshold, int start, bool *is_seen, int *found)
{
    int count = 0;
    found[count++] = start;
    is_seen[start] = true;
    for (int next = 0; next < count; next++) {
        int x = found[next] % image->width;
        int y = found[next] / image->width;
        const int neighbours[] = {x > 0 ? -1 : 0, x < image->width - 1 ? 1 : 0,
                                  y > 0 ? -image->width : 0,
                                  y < image->height - 1 ? image->width : 0};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
            int pixel = found[next] + neighbours[i];
            if (!is_seen[pixel] && image->pixels[pixel] > threshold) {
                is_seen[pixel] = true;
                found[count++] = pixel;
            }
        }
    }
    return count;
}

static struct point furthest(const struct point *points, size_t count, struct point direction)
{
    struct point best = points[0];
    for (size_t i = 1; i < count; i++) {
        best = point_dot(points[i], direction) > point_dot(best, direction) ? points[i] : best;
    }
    return best;
}

/* Given one diagonal, the best other corners are those furthest from it. */
static struct quad widest_quad(const struct point *points, size_t count, struct point direction)
{
    struct quad quad = {0};
    for (int round = 0; round < 4; round++) {
        quad = quad_turned(&quad, 1);
        quad.corners[0] = furthest(points, count, point_scale(direction, -1));
        quad.corners[2] = furthest(points, count, direction);
        struct point diagonal = point_subtract(quad.corners[2], quad.corners[0]);
        direction = (struct point){-diagonal.y, diagonal.x};
    }
    return quad;
}

static struct quad most_upright(const struct quad *quad)
{
    struct quad best = *quad;
    float most = -INFINITY;
    for (int turns = 0; turns < 4; turns++) {
        struct quad turned = quad_turned(quad, turns);
        struct point top = point_subtract(turned.corners[1], turned.corners[0]);
        if (top.x > most * point_length(top)) {
            best = turned;
            most = top.x / point_length(top);
        }
    }
    return best;
}

struct light_region light_region_above(const struct image *image, int threshold,
                                       struct arena *arena)
{
    int size = image->width * image->height;
    bool *is_seen = ARENA_NEW(arena, bool, (size_t)size);
    int *pixels = arena_raw(arena, (size_t)size, sizeof *pixels);
    const int *largest = pixels;
    int largest_count = 0;
    for (int start = 0, used = 0; start < size; start++) {
        if (!is_seen[start] && image->pixels[start] > threshold) {
            int count = flood(image, threshold, start, is_seen, pixels + used);
            largest = count > largest_count ? pixels + used : largest;
            largest_count = count > largest_count ? count : largest_count;
            used += count;
        }
    }

    /* Only the two ends of each row can be corners. */
    struct light_region region = {0};
    struct area *rows = ARENA_NEW(arena, struct area, (size_t)image->height);
    struct point *ends = ARENA_NEW(arena, struct point, 2 * (size_t)image->height);
    for (int y = 0; y < image->height; y++) {
        rows[y] = area_nothing();
    }
    for (int i = 0; i < largest_count; i++) {
        int x = largest[i] % image->width;
        int y = largest[i] / image->width;
        rows[y] = area_including(rows[y], (struct point){(float)x + 0.5F, (float)y + 0.5F});
        region.touches_the_border |=
            x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
    }
    size_t count = 0;
    for (int y = 0; y < image->height; y++) {
        if (rows[y].low.x <= rows[y].high.x) {
            ends[count++] = rows[y].low;
            ends[count++] = rows[y].high;
        }
    }
    if (count > 0) {
        struct quad one = widest_quad(ends, count, (struct point){1, 1});
        struct quad other = widest_quad(ends, count, (struct point){1, 0});
        region.quad = most_upright(quad_area(&one) >= quad_area(&other) ? &one : &other);
    }
    return region;
}
