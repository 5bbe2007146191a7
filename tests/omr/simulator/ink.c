#include "simulator/ink.h"

/* What one stroke at the usual pressure adds to a wet pixel. Four strokes fill it. */
static const float ONE_STROKE = 64;

/* The pixels from `left` and `top` up to `right` and `bottom`, without the paper's edge. */
struct patch {
    int left;
    int top;
    int right;
    int bottom;
};

static struct patch patch_of(const struct image *image, struct area area, float margin)
{
    float right = (float)image->width - 1;
    float bottom = (float)image->height - 1;
    return (struct patch){(int)clamp(area.low.x - margin, 1, right),
                          (int)clamp(area.low.y - margin, 1, bottom),
                          (int)clamp(area.high.x + margin + 1, 1, right),
                          (int)clamp(area.high.y + margin + 1, 1, bottom)};
}

struct ink ink_open(struct image paper, float zoom, struct nib nib, struct dice *dice,
                    struct arena *arena)
{
    struct image wet = paper;
    wet.pixels = arena_new(arena, (size_t)paper.width, (size_t)paper.height);
    return (struct ink){paper, zoom, nib, dice, wet, area_nothing(), {0, 0}};
}

void ink_move(struct ink *ink, struct point to)
{
    ink->position = point_scale(to, ink->zoom);
}

static void dab(struct ink *ink, struct point centre, float radius, float amount)
{
    struct patch patch = patch_of(&ink->wet, (struct area){centre, centre}, radius + 0.5F);
    for (int y = patch.top; y < patch.bottom; y++) {
        uint8_t *wet = image_row(&ink->wet, y);
        for (int x = patch.left; x < patch.right; x++) {
            float distance =
                point_distance((struct point){(float)x + 0.5F, (float)y + 0.5F}, centre);
            float cover = clamp(radius + 0.5F - distance, 0, 1);
            wet[x] = (uint8_t)lesser((float)wet[x] + cover * amount + 0.5F, UINT8_MAX);
        }
    }
}

void ink_line(struct ink *ink, struct point to, float pressure)
{
    struct point from = ink->position;
    ink_move(ink, to);
    float radius = ink->nib.width * ink->zoom / 2;
    float length = point_distance(from, ink->position);
    int dabs = (int)(length / greater(radius * 0.7F, 0.7F)) + 1;
    float amount = ONE_STROKE * pressure * length / (float)dabs / (2 * radius);
    for (int i = 0; i < dabs; i++) {
        float share = ((float)i + 0.5F) / (float)dabs;
        dab(ink, point_step(from, point_subtract(ink->position, from), share), radius, amount);
    }
    ink->touched = area_including(area_including(ink->touched, from), ink->position);
}

/* With room for the nib, and for a smudge. */
static struct patch wet_patch(const struct ink *ink)
{
    return patch_of(&ink->wet, ink->touched, (ink->nib.width / 2 + 0.6F) * ink->zoom + 1);
}

void ink_smudge(struct ink *ink)
{
    struct patch patch = wet_patch(ink);
    int width = ink->wet.width;
    /* A blur's reach grows as the root of its passes. */
    for (int pass = 0; pass <= (int)(ink->zoom * ink->zoom / 16); pass++) {
        for (int y = patch.top; y < patch.bottom; y++) {
            uint8_t *wet = image_row(&ink->wet, y);
            for (int x = patch.left; x < patch.right; x++) {
                wet[x] =
                    (uint8_t)((wet[x] + wet[x - 1] + wet[x + 1] + wet[x - width] + wet[x + width]) /
                              5);
            }
        }
    }
}

/* Moves the paper toward `grey`, by up to `strength`. */
static void settle(struct ink *ink, float grey, float strength)
{
    struct patch patch = wet_patch(ink);
    for (int y = patch.top; y < patch.bottom; y++) {
        uint8_t *wet = image_row(&ink->wet, y);
        uint8_t *paper = image_row(&ink->paper, y);
        for (int x = patch.left; x < patch.right; x++) {
            if (wet[x] > 0) {
                float tooth = 1 + dice_real(ink->dice, -ink->nib.grain, ink->nib.grain);
                float cover = 1 - expf(-(float)wet[x] / ONE_STROKE * ink->nib.flow * tooth);
                paper[x] = (uint8_t)((float)paper[x] + (grey - (float)paper[x]) * cover * strength);
                wet[x] = 0;
            }
        }
    }
    ink->touched = area_nothing();
}

void ink_dry(struct ink *ink, float strength)
{
    settle(ink, 0, lesser(strength * ink->nib.darkness, 1));
}

void ink_dry_as_paint(struct ink *ink, float grey, float opacity)
{
    settle(ink, grey, opacity);
}
