#include "simulator/camera.h"

#include "simulator/filter.h"

#include <stdlib.h>

enum {
    /* Pixels across the frame. A phone's lens resolves about 4 megapixels, whatever its sensor. */
    MOST_DETAIL = 2304,
    TILE = 16, /* pixels; the map is as good as straight over so few */
    /* These have less detail than the page, by so many times. */
    DESK_COARSENESS = 3,
    LIGHT_COARSENESS = 10,
    NEUTRAL = 128 /* blueness or redness */
};

static const float INK_GLARE = 0.12F; /* the share of paper's light that black ink gives back */
static const float FLAP_GREY = 225;   /* of a dog-ear */

struct camera camera_random(struct point paper, struct dice *dice)
{
    static const struct colour tints[] = {{1, 0.96F, 0.6F},     {1, 0.76F, 0.82F},
                                          {0.7F, 0.86F, 0.98F}, {0.74F, 0.93F, 0.74F},
                                          {1, 0.8F, 0.55F},     {0.98F, 0.95F, 0.84F}};
    struct camera camera = {.pose = pose_random(paper, dice), .paper = {1, 1, 1}};
    camera.desk = desk_random(dice);
    camera.light = light_random(dice);
    camera.paper.blue -= dice_real(dice, 0, 0.08F);
    if (dice_chance(dice, 0.2F) && camera.desk.surface != SURFACE_LIGHT) {
        camera.paper = DICE_PICK(dice, tints);
    }
    camera.defocus = dice_real(dice, 0.15F, dice_chance(dice, 0.3F) ? 0.7F : 0.4F);
    if (dice_chance(dice, 0.25F)) {
        camera.shake.x = dice_real(dice, -0.6F, 0.6F);
        camera.shake.y = dice_real(dice, -0.6F, 0.6F);
    }
    camera.sharpening = dice_sometimes(dice, 0.75F, 0.2F, 0.9F);
    camera.sensor = sensor_random(dice);
    return camera;
}

void camera_spoil(struct camera *camera, enum blunder blunder)
{
    struct pose *pose = &camera->pose;
    if (blunder == BLUNDER_BLURRED) {
        camera->defocus = 8 * pose->fill; /* about 2 mm of the paper */
    } else if (blunder == BLUNDER_TOO_FAR) {
        pose->fill = 0.09F;
    } else {
        /* The frame's top edge comes to cut off the page's lower left corner. */
        pose->rotation = 140;
        pose->fill = 0.5F;
        struct point crossed = {0.3F * pose->paper.x, 0.7F * pose->paper.y};
        for (int refinement = 0; refinement < 4; refinement++) {
            pose->aim.y -= pose_place(pose, crossed).y;
        }
    }
}

static int detail_of(const struct camera *camera)
{
    return camera->sensor.width < MOST_DETAIL ? camera->sensor.width : MOST_DETAIL;
}

float camera_zoom(const struct camera *camera)
{
    const struct pose *pose = &camera->pose;
    float across = (float)detail_of(camera) * POSE_FRAME_HEIGHT * pose->fill;
    return 1.15F * across / lesser(pose->paper.x, pose->paper.y);
}

struct point camera_place(const struct camera *camera, struct point on_paper)
{
    return sensor_place(&camera->sensor, pose_place(&camera->pose, on_paper));
}

static struct image frame_new(int width, struct arena *arena)
{
    return image_new(arena, width, (int)lrintf((float)width * POSE_FRAME_HEIGHT));
}

static float grey_of(struct colour colour)
{
    return 0.299F * colour.red + 0.587F * colour.green + 0.114F * colour.blue;
}

static struct colour unpacked(uint32_t pixel)
{
    return (struct colour){(float)(pixel >> 16 & 0xFF), (float)(pixel >> 8 & 0xFF),
                           (float)(pixel & 0xFF)};
}

/* The greys are the bare desk's, and the colours have the page on it. */
static struct view view_desk(const struct camera *camera, struct arena *arena)
{
    int width = detail_of(camera) / DESK_COARSENESS;
    struct view view = {frame_new(width, arena), frame_new(width, arena), frame_new(width, arena)};
    size_t count = (size_t)width * (size_t)view.grey.height;
    uint32_t *pixels = ARENA_NEW(arena, uint32_t, count);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, width, view.grey.height, 4 * width);
    cairo_t *canvas = cairo_create(surface);
    cairo_scale(canvas, width, width);
    desk_draw(&camera->desk, &camera->pose, canvas);
    cairo_surface_flush(surface);
    for (size_t i = 0; i < count; i++) {
        view.grey.pixels[i] = (uint8_t)grey_of(unpacked(pixels[i]));
    }
    desk_draw_page(camera->paper, &camera->pose, canvas);
    if (cairo_status(canvas) != CAIRO_STATUS_SUCCESS) {
        abort();
    }
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    float strength = 0.8F * camera->light.level;
    for (size_t i = 0; i < count; i++) {
        struct colour colour = unpacked(pixels[i]);
        float grey = grey_of(colour);
        view.blueness.pixels[i] = (uint8_t)(NEUTRAL + strength * 0.564F * (colour.blue - grey));
        view.redness.pixels[i] = (uint8_t)(NEUTRAL + strength * 0.713F * (colour.red - grey));
    }
    return view;
}

/* The page, in its own pixels. */
struct page {
    const struct image *image;
    struct point size;
    struct point eared_corner;
    float dog_ear;
    float black;
    float contrast;
};

/* How far a place is within the page's outline. Sets `is_flap` if a dog-ear hides it. */
static float depth_in(const struct page *page, struct point at, bool *is_flap)
{
    struct point ear = {fabsf(at.x - page->eared_corner.x), fabsf(at.y - page->eared_corner.y)};
    *is_flap = greater(ear.x, ear.y) < page->dog_ear;
    float depth = lesser(lesser(at.x, page->size.x - at.x), lesser(at.y, page->size.y - at.y));
    return lesser(depth, ear.x + ear.y - page->dog_ear);
}

static void lay_run(const struct page *page, struct point from, struct point to,
                    uint8_t *restrict pixels)
{
    struct point step = point_scale(point_subtract(to, from), 1.0F / TILE);
    bool is_flap = false;
    float depth = depth_in(page, from, &is_flap);
    float reach = 2 * point_distance(from, to) + 1;
    if (depth > reach + page->dog_ear) {
        for (int x = 0; x < TILE; x++, from = point_add(from, step)) {
            pixels[x] = (uint8_t)(page->black + page->contrast * image_sample(page->image, from));
        }
    } else if (depth > -reach) {
        for (int x = 0; x < TILE; x++, from = point_add(from, step)) {
            float cover = clamp(depth_in(page, from, &is_flap) + 0.5F, 0, 1);
            float print = is_flap ? FLAP_GREY : image_sample(page->image, from);
            float desk = pixels[x];
            pixels[x] = (uint8_t)(desk + cover * (page->black + page->contrast * print - desk));
        }
    }
}

static void lay_page(const struct camera *camera, const struct image *paper, float zoom,
                     struct image *frame)
{
    const struct pose *pose = &camera->pose;
    struct page page = {
        .image = paper,
        .size = point_scale(pose->paper, zoom),
        .eared_corner = point_scale(pose_corner(pose, pose->curl.corner), zoom),
        .dog_ear = pose->curl.dog_ear * zoom,
        .black = INK_GLARE * IMAGE_WHITE,
        .contrast = grey_of(camera->paper) - INK_GLARE,
    };
    for (int top = 0; top < frame->height; top += TILE) {
        struct point upper[2] = {0};
        struct point down[2] = {0};
        for (int right = 0; right <= frame->width; right += TILE) {
            struct point pixel = {(float)right + 0.5F, (float)top + 0.5F};
            struct point below = {pixel.x, pixel.y + TILE};
            float pitch = 1 / (float)frame->width;
            upper[0] = upper[1];
            down[0] = down[1];
            upper[1] = point_scale(pose_trace(pose, point_scale(pixel, pitch)), zoom);
            down[1] = point_subtract(point_scale(pose_trace(pose, point_scale(below, pitch)), zoom),
                                     upper[1]);
            for (int y = 0; right > 0 && y < TILE && top + y < frame->height; y++) {
                lay_run(&page, point_step(upper[0], down[0], (float)y / TILE),
                        point_step(upper[1], down[1], (float)y / TILE),
                        image_row(frame, top + y) + right - TILE);
            }
        }
    }
}

static void shine(const struct camera *camera, struct image *frame, struct arena *arena)
{
    int width = frame->width;
    struct image map = frame_new(width / LIGHT_COARSENESS, arena);
    light_draw(&camera->light, &camera->pose, &map);
    struct enlarger enlarger = enlarger_open(map, width, frame->height, arena);
    uint8_t *light = arena_raw(arena, (size_t)width, 1);
    for (int y = 0; y < frame->height; y++) {
        enlarger_row(&enlarger, y, light);
        uint8_t *restrict row = image_row(frame, y);
        for (int x = 0; x < width; x++) {
            row[x] = (uint8_t)((uint16_t)(row[x] * light[x]) / 256);
        }
    }
}

struct graderd_bytes camera_shoot(const struct camera *camera, const struct image *paper,
                                  float zoom, struct arena *arena)
{
    struct view view = view_desk(camera, arena);
    struct image frame = frame_new(detail_of(camera), arena);
    struct enlarger desk = enlarger_open(view.grey, frame.width, frame.height, arena);
    for (int y = 0; y < frame.height; y++) {
        enlarger_row(&desk, y, image_row(&frame, y));
    }
    lay_page(camera, paper, zoom, &frame);
    shine(camera, &frame, arena);

    struct image spare = frame_new(frame.width, arena);
    float thousandth = (float)frame.width / 1000;
    filter_smear(&frame, &spare, (struct point){camera->defocus * thousandth, 0});
    filter_smear(&frame, &spare, (struct point){0, camera->defocus * thousandth});
    filter_smear(&frame, &spare, point_scale(camera->shake, thousandth));
    filter_sharpen(&frame, &spare, camera->sharpening);
    view.grey = frame;
    return sensor_encode(&camera->sensor, &view, arena);
}
