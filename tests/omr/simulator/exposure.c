#include "simulator/exposure.h"

#include <string.h>

enum {
    UNIT = 256,          /* 1 in fixed point */
    NOISE_CHOICES = 8192 /* each row takes its noise from one table, at one of so many offsets */
};

struct exposure exposure_perfect(void)
{
    return (struct exposure){.gamma = 1, .white = IMAGE_WHITE};
}

struct exposure exposure_random(struct dice *dice)
{
    struct exposure exposure = {.seed = dice_roll(dice)};
    exposure.blur = dice_sometimes(dice, 0.6F, 0.1F, 1);
    if (dice_chance(dice, 0.3F)) {
        exposure.dimming.x = dice_real(dice, -0.22F, 0.22F);
        exposure.dimming.y = dice_real(dice, -0.22F, 0.22F);
    }
    exposure.streaks = dice_chance(dice, 0.2F) ? dice_whole(dice, 1, 4) : 0;
    exposure.streak_darkness = dice_real(dice, 0.1F, 0.6F);
    exposure.noise = dice_real(dice, 1, dice_chance(dice, 0.25F) ? 16 : 6);
    exposure.gamma = dice_real(dice, 0.9F, 1.5F);
    exposure.black = dice_real(dice, 0, 30);
    exposure.white = dice_real(dice, 240, 275);
    if (dice_chance(dice, 0.15F)) {
        exposure.gamma = dice_real(dice, 0.65F, 0.9F);
        exposure.black = dice_real(dice, 40, 90);
    } else if (dice_chance(dice, 0.18F)) {
        exposure.gamma = dice_real(dice, 1.5F, 2.4F);
        exposure.white = dice_real(dice, 175, 245);
    }
    return exposure;
}

/* The light at `share` of the way across. It falls off faster toward the edge. */
static float light_at(float dimming, float share)
{
    float distance = dimming > 0 ? share : 1 - share;
    return 1 - fabsf(dimming) * distance * distance;
}

static const uint16_t *light_by_column(const struct exposure *exposure, int width,
                                       struct dice *dice, struct arena *arena)
{
    uint16_t *light = ARENA_NEW(arena, uint16_t, (size_t)width);
    for (int x = 0; x < width; x++) {
        light[x] = (uint16_t)(UNIT * light_at(exposure->dimming.x, (float)x / (float)width));
    }
    for (int i = 0; i < exposure->streaks; i++) {
        int left = dice_whole(dice, 0, width - 1);
        int right = left + dice_whole(dice, 1, 1 + width / 700);
        float kept = 1 - exposure->streak_darkness * dice_real(dice, 0.5F, 1);
        for (int x = left; x < right && x < width; x++) {
            light[x] = (uint16_t)((float)light[x] * kept);
        }
    }
    return light;
}

static void mix(uint8_t *restrict mixed, const uint8_t *before, const uint8_t *middle,
                const uint8_t *after, int count, uint16_t side)
{
    uint16_t centre = (uint16_t)(UNIT - 2 * side);
    for (int i = 0; i < count; i++) {
        mixed[i] = (uint8_t)((uint16_t)((before[i] + after[i]) * side + middle[i] * centre) / UNIT);
    }
}

static void blur(struct image *scan, float amount, struct arena *arena)
{
    uint16_t side = (uint16_t)(amount * UNIT / 3);
    size_t width = (size_t)scan->width;
    uint8_t *above = memcpy(arena_raw(arena, width, 1), scan->pixels, width);
    uint8_t *mixed = arena_raw(arena, width, 1);
    for (int y = 1; y + 1 < scan->height; y++) {
        uint8_t *row = image_row(scan, y);
        mix(mixed, above, row, row + width, scan->width, side);
        memcpy(above, row, width);
        mix(row + 1, mixed, mixed + 1, mixed + 2, scan->width - 2, side);
    }
}

static void light_row(uint8_t *restrict row, int width, const uint16_t *light, uint16_t row_light,
                      const int16_t *noise)
{
    for (int x = 0; x < width; x++) {
        uint16_t lit = (uint16_t)(row[x] * light[x]) / UNIT;
        int16_t grey = (int16_t)((uint16_t)(lit * row_light) / UNIT + noise[x]);
        grey = (int16_t)(grey < 0 ? 0 : grey);
        row[x] = (uint8_t)(grey > IMAGE_WHITE ? IMAGE_WHITE : grey);
    }
}

static uint8_t tone_of(const struct exposure *exposure, int grey)
{
    float tone = exposure->black + (exposure->white - exposure->black) *
                                       powf((float)grey / IMAGE_WHITE, exposure->gamma);
    if (exposure->threshold > 0) {
        return tone <= (float)exposure->threshold ? 0 : IMAGE_WHITE;
    }
    return (uint8_t)clamp(tone + 0.5F, 0, IMAGE_WHITE);
}

void exposure_apply(const struct exposure *exposure, struct image *scan, struct arena *arena)
{
    if (exposure->blur > 0) {
        blur(scan, exposure->blur, arena);
    }
    struct dice dice = {exposure->seed};
    int width = scan->width;
    const uint16_t *light = light_by_column(exposure, width, &dice, arena);
    int16_t *noise = ARENA_NEW(arena, int16_t, (size_t)width + NOISE_CHOICES);
    for (int i = 0; i < width + NOISE_CHOICES; i++) {
        noise[i] = (int16_t)lrintf(dice_near(&dice, exposure->noise));
    }
    uint8_t tones[IMAGE_WHITE + 1];
    for (int grey = 0; grey <= IMAGE_WHITE; grey++) {
        tones[grey] = tone_of(exposure, grey);
    }
    for (int y = 0; y < scan->height; y++) {
        uint8_t *row = image_row(scan, y);
        float row_light = light_at(exposure->dimming.y, (float)y / (float)scan->height);
        light_row(row, width, light, (uint16_t)(UNIT * row_light),
                  noise + dice_whole(&dice, 0, NOISE_CHOICES));
        for (int x = 0; x < width; x++) {
            row[x] = tones[row[x]];
        }
    }
}
