#include "locate/margin.h"

#include "locate/verify.h"

static const float OUTLINE_SHARE = 0.4F; /* of the usual darkness */
static const float REACH = 1.5F;         /* pixels, by which an outline may be off its place */

static bool has_ink(const struct image *image, const struct outline *outline, struct point place,
                    struct point direction)
{
    float lightest = IMAGE_WHITE - outline->shading - OUTLINE_SHARE * outline->darkness;
    bool has = false;
    for (int i = -1; i <= 1; i++) {
        has |= image_sample(image, point_step(place, direction, (float)i * REACH)) < lightest;
    }
    return has;
}

/* `step` leads out of the grid from a line of its cells, and `half` to a box's edge that way. */
static enum margin margin_beyond(const struct image *image, const struct specimen *specimen,
                                 const struct sighting *cells, int count, int stride,
                                 struct point step, float half)
{
    struct point direction = point_scale(step, 1 / point_length(step));
    struct point aside =
        point_scale(point_subtract(cells[(ptrdiff_t)(count - 1) * stride].centre, cells->centre),
                    0.5F / greater((float)count - 1, 1));
    enum margin margin = MARGIN_CLEAR;
    int begun = 0;
    for (int i = 0; i < count; i++) {
        struct frame box = specimen->frame;
        box.centre = cells[(ptrdiff_t)i * stride].centre;
        if (!verify_is_in_view(image, &box)) {
            return MARGIN_CUT;
        }
        box.centre = point_add(box.centre, step);
        struct point start = point_step(box.centre, direction, -half);
        if (!image_holds(image, point_step(start, direction, REACH))) {
            margin = MARGIN_TIGHT;
        } else if (!image_holds(image, point_step(box.centre, direction, half)) &&
                   has_ink(image, &specimen->outline, start, direction)) {
            /* A rule, or a table's edge, runs on between the boxes. */
            begun += !has_ink(image, &specimen->outline, point_add(start, aside), direction);
            margin = MARGIN_TIGHT;
        }
    }
    return 3 * begun > 2 * count ? MARGIN_CUT : margin;
}

enum margin margin_of(const struct image *image, const struct grid *grid)
{
    const struct specimen *specimen = &grid->specimen;
    enum margin worst = MARGIN_CLEAR;
    for (int end = 0; end < 2; end++) {
        float way = end == 0 ? -1 : 1;
        enum margin across =
            margin_beyond(image, specimen, grid_cell(grid, end * (grid->columns - 1), 0),
                          grid->rows, grid->columns, point_scale(specimen->patch->across, way),
                          point_length(specimen->frame.right));
        enum margin down = margin_beyond(
            image, specimen, grid_cell(grid, 0, end * (grid->rows - 1)), grid->columns, 1,
            point_scale(specimen->patch->down, way), point_length(specimen->frame.down));
        worst = across > worst ? across : worst;
        worst = down > worst ? down : worst;
    }
    return worst;
}
