#include "locate/sizing.h"

#include "base/statistics.h"
#include "locate/outline.h"

static void resize_like(const struct nudger *nudger, const struct blob *const *seen,
                        const struct point *nominals, struct point nominal, struct block *blocks,
                        size_t block_count, float *values, size_t room)
{
    float *widths = values;
    float *heights = values + room;
    float *squareness = values + 2 * room;
    size_t count = 0;
    for (size_t i = 0; i < block_count; seen += block_box_count(&blocks[i++])) {
        struct frame unit = perspective_frame(
            &nudger->view, &(struct frame){blocks[i].origin, {0.5F, 0}, {0, 0.5F}});
        bool is_sideways = fabsf(unit.right.y) > fabsf(unit.right.x);
        for (size_t box = 0;
             point_distance(nominals[i], nominal) == 0 && box < block_box_count(&blocks[i]);
             box++) {
            if (seen[box] != NULL) {
                struct point size = seen[box]->size;
                widths[count] = (is_sideways ? size.y : size.x) / point_length(unit.right) / 2;
                heights[count] = (is_sideways ? size.x : size.y) / point_length(unit.down) / 2;
                struct frame frame = {seen[box]->centre, point_scale(unit.right, widths[count]),
                                      point_scale(unit.down, heights[count])};
                squareness[count++] = outline_squareness(nudger->survey->image, &frame);
            }
        }
    }
    struct point size =
        count > 0 ? (struct point){median(widths, count), median(heights, count)} : nominal;
    enum box_shape shape = median(squareness, count) > 0 ? SHAPE_RECTANGLE : SHAPE_ELLIPSE;
    for (size_t i = 0; i < block_count; i++) {
        if (point_distance(nominals[i], nominal) == 0) {
            blocks[i].size = size;
            blocks[i].shape = shape;
        }
    }
}

void sizing_measure(const struct nudger *nudger, const struct blob *const *seen,
                    struct block *blocks, size_t count, struct arena *arena)
{
    size_t room = layout_box_count(&(struct layout){.blocks = blocks, .block_count = count});
    float *values = ARENA_NEW(arena, float, 3 * room);
    struct point *nominals = ARENA_NEW(arena, struct point, count);
    for (size_t i = 0; i < count; i++) {
        nominals[i] = blocks[i].size;
    }
    for (size_t i = 0; i < count; i++) {
        size_t first_alike = 0;
        while (point_distance(nominals[first_alike], nominals[i]) != 0) {
            first_alike++;
        }
        if (first_alike == i) {
            resize_like(nudger, seen, nominals, nominals[i], blocks, count, values, room);
        }
    }
}
