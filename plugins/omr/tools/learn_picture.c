#include "tools/learn_picture.h"

#include "lib/buffer.h"
#include "print/lettering.h"
#include "tools/output.h"

#include <stdio.h>

static const float LONGER_SIDE = 1600; /* pixels; enough for a number inside a small box */
static const float TAG_HEIGHT = 22;    /* pixels */
static const float TAG_PADDING = 6;
static const float OUTLINE_WIDTH = 2.5F;
static const float OUTLINE_REACH = 0.7F; /* in box sizes, from the outer boxes' centres */
static const double FORM_STRENGTH = 0.7; /* the print is paled, so that the findings stand out */

/* They differ for the colour-blind too. */
static const struct {
    double red, green, blue;
} COLOURS[] = {
    [ROLE_QUESTIONS] = {0, 0.38, 0.72},
    [ROLE_FIELD] = {0.78, 0.33, 0},
    [ROLE_UNUSED] = {0.4, 0.4, 0.4},
};

struct easel {
    cairo_t *canvas;
    const struct warp *warp;
    cairo_matrix_t from_image;
    float scale; /* pixels per unit of the layout */
};

/* The form is only turned and scaled, since the warp says little about places far from a box. */
static cairo_matrix_t setting_upright(const struct placement *found, float scale)
{
    struct point anchor = found->layout->blocks[0].origin;
    struct frame pixel = warp_frame(&found->warp, anchor, (struct point){2 / scale, 2 / scale});
    struct point corner = frame_at(&pixel, -anchor.x * scale, -anchor.y * scale);
    cairo_matrix_t matrix = {pixel.right.x, pixel.right.y, pixel.down.x,
                             pixel.down.y,  corner.x,      corner.y};
    (void)cairo_matrix_invert(&matrix); /* a fit that was verified has an area */
    return matrix;
}

static struct point on_canvas(const struct easel *easel, struct point place)
{
    struct point in_image = warp_apply(easel->warp, place);
    double x = in_image.x;
    double y = in_image.y;
    cairo_matrix_transform_point(&easel->from_image, &x, &y);
    return (struct point){(float)x, (float)y};
}

static void draw_form(const struct easel *easel, const struct image *image, struct arena *arena)
{
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, image->width);
    uint8_t *ink = arena_new(arena, (size_t)stride, (size_t)image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            ink[(ptrdiff_t)y * stride + x] = (uint8_t)(IMAGE_WHITE - image_row(image, y)[x]);
        }
    }
    cairo_surface_t *mask = cairo_image_surface_create_for_data(ink, CAIRO_FORMAT_A8, image->width,
                                                                image->height, stride);
    cairo_t *canvas = easel->canvas;
    cairo_set_source_rgb(canvas, 1, 1, 1);
    cairo_paint(canvas);
    cairo_set_matrix(canvas, &easel->from_image);
    cairo_set_source_rgba(canvas, 0, 0, 0, FORM_STRENGTH);
    cairo_mask_surface(canvas, mask, 0, 0);
    cairo_identity_matrix(canvas);
    cairo_surface_destroy(mask);
}

static void set_colour(cairo_t *canvas, enum block_role role, double strength)
{
    cairo_set_source_rgba(canvas, COLOURS[role].red, COLOURS[role].green, COLOURS[role].blue,
                          strength);
}

static void fill_area(cairo_t *canvas, struct area area)
{
    cairo_new_path(canvas);
    cairo_rectangle(canvas, area.low.x, area.low.y, area_size(area).x, area_size(area).y);
    cairo_fill(canvas);
}

static struct area outline_of(const struct easel *easel, const struct block *block)
{
    struct area area = area_nothing();
    for (size_t box = 0; box < block_box_count(block); box++) {
        area = area_including(area, on_canvas(easel, block_box_at(block, box)));
    }
    return area_grown(area, block->size, OUTLINE_REACH * easel->scale);
}

/* A question's first box shows its number, and a field's first group shows its labels. */
static void draw_box(const struct easel *easel, const struct block *block, size_t group,
                     size_t option)
{
    const char *text = NULL;
    if (block->role == ROLE_QUESTIONS && option == 0) {
        text = block->names[group] + 1;
    } else if (block->role == ROLE_FIELD && group == 0) {
        text = block->labels[option];
    }
    struct point centre = on_canvas(easel, block_at(block, (float)group, (float)option));
    struct point size = point_scale(block->size, easel->scale);
    set_colour(easel->canvas, block->role, text != NULL ? 1 : 0.2);
    fill_area(easel->canvas, area_grown((struct area){centre, centre}, size, 0.5F));
    if (text != NULL) {
        /* Three digits fit. */
        struct typeface face = {lesser(size.x * 0.52F, size.y * 0.9F), true};
        cairo_set_source_rgb(easel->canvas, 1, 1, 1);
        lettering_label(easel->canvas, face, centre, ALIGN_CENTRE, text);
    }
}

static void draw_block(const struct easel *easel, const struct block *block)
{
    for (size_t group = 0; group < block->group_count; group++) {
        for (size_t option = 0; option < block->option_count; option++) {
            draw_box(easel, block, group, option);
        }
    }
    struct area area = outline_of(easel, block);
    set_colour(easel->canvas, block->role, 1);
    cairo_set_line_width(easel->canvas, OUTLINE_WIDTH);
    cairo_new_path(easel->canvas);
    cairo_rectangle(easel->canvas, area.low.x, area.low.y, area_size(area).x, area_size(area).y);
    cairo_stroke(easel->canvas);
}

static void draw_tag(const struct easel *easel, const struct draft_block *entry,
                     struct arena *arena)
{
    const char *text =
        arena_format(arena, "%zu: %s", entry->number, draft_meaning(&entry->block, arena));
    struct typeface face = {TAG_HEIGHT * 0.75F, true};
    struct point corner = outline_of(easel, &entry->block).low;
    corner = (struct point){corner.x - OUTLINE_WIDTH / 2, greater(corner.y - TAG_HEIGHT, 0)};
    struct point start = {corner.x + TAG_PADDING, corner.y + TAG_HEIGHT / 2};
    /* The first drawing, which the tag then covers, gives the width. */
    set_colour(easel->canvas, entry->block.role, 1);
    float width = lettering_label(easel->canvas, face, start, ALIGN_LEFT, text);
    fill_area(easel->canvas,
              (struct area){corner, {start.x + width + TAG_PADDING, corner.y + TAG_HEIGHT}});
    cairo_set_source_rgb(easel->canvas, 1, 1, 1);
    lettering_label(easel->canvas, face, start, ALIGN_LEFT, text);
}

static cairo_status_t append(void *png, const unsigned char *data, unsigned length)
{
    buffer_append(png, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static bool write_png(const char *path, cairo_t *canvas, struct error *error)
{
    struct buffer png = {0};
    cairo_status_t status = cairo_status(canvas);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_write_to_png_stream(cairo_get_target(canvas), append, &png);
    }
    struct graderd_bytes contents = {(const unsigned char *)png.data, png.length};
    bool written = status == CAIRO_STATUS_SUCCESS
                       ? output_write(path, contents, error)
                       : error_status(error, GRADERD_BAD_INPUT, "can't draw %s: %s", path,
                                      cairo_status_to_string(status));
    buffer_free(&png);
    return written;
}

bool learn_picture_write(const char *path, const struct image *image, const struct draft *draft,
                         struct arena *arena, struct error *error)
{
    struct point page = draft->found->layout->page;
    float scale = LONGER_SIDE / greater(page.x, page.y);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(page.x * scale),
                                                          (int)(page.y * scale));
    struct easel easel = {cairo_create(surface), &draft->found->warp,
                          setting_upright(draft->found, scale), scale};
    draw_form(&easel, image, arena);
    for (size_t i = 0; i < draft->count; i++) {
        draw_block(&easel, &draft->blocks[i].block);
    }
    for (size_t i = 0; i < draft->count; i++) {
        draw_tag(&easel, &draft->blocks[i], arena);
    }
    bool written = write_png(path, easel.canvas, error);
    cairo_destroy(easel.canvas);
    cairo_surface_destroy(surface);
    return written;
}
