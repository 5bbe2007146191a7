#include "simulator/light.h"

static const struct point MIDDLE = {0.5F, POSE_FRAME_HEIGHT / 2};
static const float SLOPE_SHADING = 0.7F; /* light lost per unit of slope away from the lamp */

static struct shadow shadow_random(float depth, float softness, struct dice *dice)
{
    float angle = dice_real(dice, 0, 2 * (float)M_PI);
    struct shadow shadow = {.depth = depth, .toward = {cosf(angle), sinf(angle)}};
    shadow.softness = softness * dice_real(dice, 1, 4);
    shadow.radius = dice_real(dice, 0.07F, 0.2F);
    shadow.tip = point_step(MIDDLE, shadow.toward, dice_real(dice, 0.05F, 0.35F));
    shadow.tip.x += dice_near(dice, 0.15F);
    return shadow;
}

struct light light_random(struct dice *dice)
{
    struct light light = {.level = dice_real(dice, 0.76F, 1.05F)};
    light.vignetting = dice_real(dice, 0.03F, 0.25F);
    light.gradient.x = dice_near(dice, 0.35F);
    light.gradient.y = dice_near(dice, 0.35F);
    light.soft = shadow_random(dice_sometimes(dice, 0.4F, 0.1F, 0.35F), 0.06F, dice);
    light.sharp = shadow_random(dice_sometimes(dice, 0.3F, 0.2F, 0.5F), 0.008F, dice);
    return light;
}

static float left_by(const struct shadow *shadow, struct point place)
{
    struct point from_tip = point_subtract(place, shadow->tip);
    float along = greater(point_dot(from_tip, shadow->toward), 0);
    float inside = shadow->radius - point_length(point_step(from_tip, shadow->toward, -along));
    float share = clamp(0.5F + inside / greater(shadow->softness, 1e-4F), 0, 1);
    return 1 - shadow->depth * share * share * (3 - 2 * share);
}

static float left_by_curl(const struct pose *pose, struct point place)
{
    struct point on_paper = pose_trace(pose, place);
    if (on_paper.x < 0 || on_paper.y < 0 || on_paper.x > pose->paper.x ||
        on_paper.y > pose->paper.y) {
        return 1;
    }
    struct point to_lamp = point_add(on_paper, (struct point){-0.6F, -0.8F});
    return 1 - SLOPE_SHADING * (pose_height(pose, to_lamp) - pose_height(pose, on_paper));
}

void light_draw(const struct light *light, const struct pose *pose, struct image *map)
{
    float pitch = 1 / (float)map->width;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            struct point place = {((float)x + 0.5F) * pitch, ((float)y + 0.5F) * pitch};
            struct point out = point_subtract(place, MIDDLE);
            float level = light->level * left_by_curl(pose, place);
            level *= 1 - light->vignetting * point_dot(out, out) / point_dot(MIDDLE, MIDDLE);
            level *= 1 - point_dot(light->gradient, out) - point_length(light->gradient) / 4;
            level *= left_by(&light->soft, place) * left_by(&light->sharp, place);
            image_row(map, y)[x] = (uint8_t)(IMAGE_WHITE * clamp(level, 0, 1));
        }
    }
}
