#include "simulator/pose.h"

static const float FILM_WIDTH = 34.6F;     /* of a 4:3 frame with the diagonal of 35 mm film */
static const float HALF_DIAGONAL = 0.625F; /* frame widths */
static const float BORDER = 0.008F;        /* frame widths that are kept clear of paper */
static const float CORNER_REACH = 70;      /* millimetres over which a corner rises */
static const struct point MIDDLE = {0.5F, POSE_FRAME_HEIGHT / 2};

static float radians(float degrees)
{
    return degrees * (float)M_PI / 180;
}

static struct point rotated(struct point point, float degrees)
{
    float cosine = cosf(radians(degrees));
    float sine = sinf(radians(degrees));
    return (struct point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static float focal_length(const struct pose *pose)
{
    return pose->lens / FILM_WIDTH;
}

static float distance(const struct pose *pose)
{
    return focal_length(pose) * lesser(pose->paper.x, pose->paper.y) /
           (pose->fill * POSE_FRAME_HEIGHT);
}

/* The paper's middle from the lens's axis, with x along the axis of the tilt. */
static struct point offset(const struct pose *pose)
{
    return rotated(point_scale(pose->aim, distance(pose) / focal_length(pose)), -pose->axis);
}

static float shrinkage(const struct pose *pose, struct point from_middle)
{
    float reach = point_dot(from_middle, from_middle) / (HALF_DIAGONAL * HALF_DIAGONAL);
    return 1 - pose->barrel * lesser(reach, 2);
}

struct point pose_corner(const struct pose *pose, int corner)
{
    return (struct point){corner == 1 || corner == 2 ? pose->paper.x : 0,
                          corner >= 2 ? pose->paper.y : 0};
}

float pose_height(const struct pose *pose, struct point on_paper)
{
    const struct curl *curl = &pose->curl;
    float across = clamp(2 * on_paper.x / pose->paper.x - 1, -1, 1);
    float down = clamp(2 * on_paper.y / pose->paper.y - 1, -1, 1);
    float to_crease = 1 - fabsf(pose->paper.y > pose->paper.x ? down : across);
    float to_corner =
        greater(1 - point_distance(on_paper, pose_corner(pose, curl->corner)) / CORNER_REACH, 0);
    return curl->bow.x * across * across + curl->bow.y * down * down +
           curl->fold * to_crease * to_crease + curl->lift * to_corner * to_corner;
}

struct point pose_place(const struct pose *pose, struct point on_paper)
{
    float cosine = cosf(radians(pose->tilt));
    float sine = sinf(radians(pose->tilt));
    float height = pose_height(pose, on_paper);
    struct point flat =
        rotated(point_step(on_paper, pose->paper, -0.5F), pose->rotation - pose->axis);
    struct point aside =
        point_add((struct point){flat.x, flat.y * cosine + height * sine}, offset(pose));
    float depth = greater(distance(pose) + flat.y * sine - height * cosine, 1);
    struct point seen = rotated(point_scale(aside, focal_length(pose) / depth), pose->axis);
    return point_step(MIDDLE, seen, shrinkage(pose, seen));
}

struct point pose_trace(const struct pose *pose, struct point in_frame)
{
    struct point distorted = point_subtract(in_frame, MIDDLE);
    struct point seen = distorted;
    for (int refinement = 0; refinement < 3; refinement++) {
        seen = point_scale(distorted, 1 / shrinkage(pose, seen));
    }
    struct point ray = rotated(point_scale(seen, 1 / focal_length(pose)), -pose->axis);
    struct point middle = offset(pose);
    float cosine = cosf(radians(pose->tilt));
    float sine = sinf(radians(pose->tilt));
    struct point on_paper = {0};
    for (int refinement = 0; refinement < 3; refinement++) {
        float height = refinement == 0 ? 0 : pose_height(pose, on_paper);
        float depth = distance(pose) - height * cosine;
        float y = (ray.y * depth - middle.y - height * sine) / (cosine - ray.y * sine);
        struct point flat = {ray.x * (depth + y * sine) - middle.x, y};
        on_paper = point_step(rotated(flat, pose->axis - pose->rotation), pose->paper, 0.5F);
    }
    return on_paper;
}

static bool shows_all_corners(const struct pose *pose)
{
    for (int corner = 0; corner < 4; corner++) {
        struct point place = point_subtract(pose_place(pose, pose_corner(pose, corner)), MIDDLE);
        if (fabsf(place.x) > MIDDLE.x - BORDER || fabsf(place.y) > MIDDLE.y - BORDER) {
            return false;
        }
    }
    return true;
}

static struct curl curl_random(struct dice *dice)
{
    struct curl curl = {.corner = dice_whole(dice, 0, 3)};
    curl.bow.x = dice_sometimes(dice, 0.35F, 0.5F, 4);
    curl.bow.y = dice_sometimes(dice, 0.35F, 0.5F, 4);
    curl.fold = dice_sometimes(dice, 0.15F, 1, 4);
    curl.lift = dice_sometimes(dice, 0.25F, 2, 6);
    curl.dog_ear = dice_sometimes(dice, 0.12F, 5, 12);
    return curl;
}

struct pose pose_random(struct point paper, struct dice *dice)
{
    struct pose pose = {.paper = paper, .curl = curl_random(dice)};
    pose.lens = dice_real(dice, 24, 30);
    pose.barrel = dice_real(dice, 0, 0.015F);
    pose.tilt = dice_real(dice, 0, 30);
    pose.axis = dice_real(dice, 0, 360);
    /* Most people line the page up with the frame, roughly. */
    pose.rotation = dice_chance(dice, 0.5F) ? 0 : 180;
    pose.rotation += paper.y > paper.x ? 90 : 0;
    pose.rotation += dice_chance(dice, 0.35F) ? dice_real(dice, -90, 90) : dice_near(dice, 10);
    pose.fill = dice_real(dice, 0.45F, 0.95F);
    pose.aim.x = dice_near(dice, 0.12F);
    pose.aim.y = dice_near(dice, 0.09F);
    while (!shows_all_corners(&pose)) {
        pose.aim = point_scale(pose.aim, 0.7F);
        pose.fill *= 0.99F;
    }
    return pose;
}
