#include "numbers/shapes.h"

#include "lib/vectors.h"

#include <stdio.h>
#include <string.h>

/* Of a thumbnail, to which any number is stretched. */
enum {
    COLUMNS = 20,
    ROWS = 12,
    SIZE = COLUMNS * ROWS,
    UNIT = 1 << 12,
    SOFTENINGS = 5
};

/* Of a glyph, in the units of its strokes. */
enum {
    GLYPH_HEIGHT = 14,
    FINENESS = 3, /* samples to the unit */
    BORDER = 5,
    GLYPH_COLUMNS = (8 + 2 * BORDER) * FINENESS,
    GLYPH_ROWS = (GLYPH_HEIGHT + 2 * BORDER) * FINENESS,
    ONES = 3, /* the ways of printing 1 */
    SHAPE_LIMIT = 1000
};

/* Each digit's middle line, as an x and a y in hexadecimal for each corner. The last two are other
 * 1s. The corners were fitted to 15 common typefaces, in print 6 to 15 pixels high. */
static const char *const STROKES[] = {
    "40 52 73 87 7b 6d 4e 2d 09 07 13 21 40",
    "04 33 70 6e",
    "12 11 40 62 84 57 2b 0e 8e",
    "01 21 40 42 73 56 37 68 8a 7d 4e 1d 0c",
    "7e 60 0a 8a",
    "50 10 16 36 67 88 7c 4e 2d 0c",
    "51 50 21 05 0a 2d 4e 7d 8a 66 45 27 0a",
    "10 80 55 49 3e",
    "55 04 11 40 73 65 46 18 0b 1d 4e 7d 8c 79 46",
    "2c 2e 5d 89 84 61 40 11 04 18 49 77 85",
    "32 40 4e 1e 7e",
    "30 40 4e",
};

static const float ADVANCE = 11.5F; /* from a digit to the next */
static const float HALF_STROKE = 1.1F;
static const float SPREAD = 1.1F; /* of a stroke's ink, as a standard deviation */

/* Shares of a number's height. */
static const float NARROWEST = 0.7F;
static const float MARGIN = 0.08F;

static const float BROAD_SHARE = 0.55F; /* that is taken out */
static const float MOST_STRETCH = 0.6F; /* a logarithm, by which two aspects may differ */

/* In likeness, which is a correlation. */
static const float STRETCH_COST = 0.8F;
static const float HOPELESS = 0.25F; /* below the best */
static const float SHARPNESS = 45;   /* what each unit of it adds to the logarithm of a chance */

struct glyph {
    uint8_t pixels[GLYPH_ROWS * GLYPH_COLUMNS];
    float left;
    float right;
};

/* Its thumbnail has a mean of 0 and a length of UNIT. */
struct shape {
    int number;
    float aspect; /* a logarithm */
    int16_t thumbnail[SIZE];
};

static float distance_to_line(struct point place, struct point from, struct point to)
{
    struct point line = point_subtract(to, from);
    float along = clamp(point_dot(point_subtract(place, from), line) / point_dot(line, line), 0, 1);
    return point_distance(place, point_step(from, line, along));
}

static struct point corner_at(const char *text)
{
    return (struct point){(float)(text[0] - '0'),
                          (float)(text[1] <= '9' ? text[1] - '0' : text[1] - 'a' + 10)};
}

static void draw_glyph(const char *strokes, struct glyph *glyph)
{
    struct area extent = area_including(area_nothing(), corner_at(strokes));
    for (const char *at = strokes; at[2] != '\0'; at += 3) {
        extent = area_including(extent, corner_at(at + 3));
    }
    glyph->left = extent.low.x;
    glyph->right = extent.high.x;
    for (int i = 0; i < GLYPH_ROWS * GLYPH_COLUMNS; i++) {
        int row = i / GLYPH_COLUMNS;
        struct point place = {((float)(i % GLYPH_COLUMNS) + 0.5F) / FINENESS - BORDER,
                              ((float)row + 0.5F) / FINENESS - BORDER};
        float distance = INFINITY;
        for (const char *at = strokes; at[2] != '\0'; at += 3) {
            distance = lesser(distance, distance_to_line(place, corner_at(at), corner_at(at + 3)));
        }
        glyph->pixels[i] =
            (uint8_t)(IMAGE_WHITE * expf(-distance * distance / (2 * SPREAD * SPREAD)));
    }
}

/* What a thumbnail shows: a lone 1 isn't stretched, and there is a little paper around. */
static struct area view_of(struct area number)
{
    struct point size = area_size(number);
    float lacking = greater(NARROWEST * size.y - size.x, 0);
    return area_grown(number, (struct point){lacking / 2 + MARGIN * size.y, MARGIN * size.y}, 1);
}

static struct point place_in(struct area view, float column, float row)
{
    struct point size = area_size(view);
    return (struct point){view.low.x + size.x * column / COLUMNS, view.low.y + size.y * row / ROWS};
}

/* Blur and bold type change the broad outline most, so that counts for less than the detail. */
static void sharpen(float greys[SIZE])
{
    float soft[ROWS + 2][COLUMNS + 2] = {{0}};
    for (int i = 0; i < SIZE; i++) {
        soft[i / COLUMNS + 1][i % COLUMNS + 1] = greys[i];
    }
    for (int round = 0; round < SOFTENINGS; round++) {
        for (int y = 1; y <= ROWS; y++) {
            float before = 0;
            for (int x = 1; x <= COLUMNS; x++) {
                float own = soft[y][x];
                soft[y][x] = (before + own + soft[y][x + 1]) / 3;
                before = own;
            }
        }
        for (int x = 1; x <= COLUMNS; x++) {
            float before = 0;
            for (int y = 1; y <= ROWS; y++) {
                float own = soft[y][x];
                soft[y][x] = (before + own + soft[y + 1][x]) / 3;
                before = own;
            }
        }
    }
    for (int i = 0; i < SIZE; i++) {
        greys[i] -= BROAD_SHARE * soft[i / COLUMNS + 1][i % COLUMNS + 1];
    }
}

static void finish(float greys[SIZE], struct area number, struct shape *shape)
{
    sharpen(greys);
    float mean = 0;
    float squares = 1;
    for (int i = 0; i < SIZE; i++) {
        mean += greys[i] / SIZE;
    }
    for (int i = 0; i < SIZE; i++) {
        squares += (greys[i] - mean) * (greys[i] - mean);
    }
    float scale = UNIT / sqrtf(squares);
    for (int i = 0; i < SIZE; i++) {
        shape->thumbnail[i] = (int16_t)((greys[i] - mean) * scale);
    }
    struct point size = area_size(view_of(number));
    shape->aspect = logf(size.x / size.y);
}

/* `one` is the glyph for a 1. */
static void compose(const char *digits, const struct glyph *glyphs, const struct glyph *one,
                    struct shape *shape)
{
    const struct glyph *used[3] = {one, one, one};
    const struct glyph *last = one;
    size_t count = strlen(digits);
    for (size_t i = 0; i < count; i++) {
        last = used[i] = digits[i] == '1' ? one : &glyphs[digits[i] - '0'];
    }
    struct area number = {
        {used[0]->left - HALF_STROKE, -HALF_STROKE},
        {ADVANCE * (float)(count - 1) + last->right + HALF_STROKE, GLYPH_HEIGHT + HALF_STROKE}};
    struct area view = view_of(number);
    float greys[SIZE] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int column = 0; column < COLUMNS; column++) {
            int x =
                (int)((place_in(view, (float)column + 0.5F, 0).x - ADVANCE * (float)i + BORDER) *
                      FINENESS);
            for (int row = 0; x >= 0 && x < GLYPH_COLUMNS && row < ROWS; row++) {
                int y = (int)((place_in(view, 0, (float)row + 0.5F).y + BORDER) * FINENESS);
                greys[row * COLUMNS + column] += (float)used[i]->pixels[y * GLYPH_COLUMNS + x];
            }
        }
    }
    finish(greys, number, shape);
}

/* They are made once, and last as long as the process. */
static const struct shape *all_shapes(size_t *count)
{
    static struct shape shapes[SHAPE_LIMIT];
    static size_t made;
    if (made == 0) {
        struct glyph glyphs[COUNT_OF(STROKES)];
        for (size_t i = 0; i < COUNT_OF(STROKES); i++) {
            draw_glyph(STROKES[i], &glyphs[i]);
        }
        const struct glyph *ones[ONES] = {&glyphs[1], &glyphs[10], &glyphs[11]};
        /* After the plain numbers come 00 to 09, and 000 to 099. */
        for (int i = 0; i < NUMBER_COUNT + 110; i++) {
            int number = i < NUMBER_COUNT        ? i
                         : i < NUMBER_COUNT + 10 ? i - NUMBER_COUNT
                                                 : i - NUMBER_COUNT - 10;
            char digits[16];
            snprintf(digits, sizeof digits, "%0*d",
                     i < NUMBER_COUNT        ? 1
                     : i < NUMBER_COUNT + 10 ? 2
                                             : 3,
                     number);
            for (size_t way = 0; way < (strchr(digits, '1') != NULL ? ONES : 1); way++) {
                shapes[made].number = number;
                compose(digits, glyphs, ones[way], &shapes[made++]);
            }
        }
    }
    *count = made;
    return shapes;
}

WIDE_VECTORS(correlate, (const int16_t *one, const int16_t *other, int32_t *sum), (one, other, sum))
{
    int32_t total = 0;
    for (int i = 0; i < SIZE; i++) {
        total += one[i] * other[i];
    }
    *sum = total;
}

float shapes_match(const struct image *darkness, struct area number, float chances[NUMBER_COUNT])
{
    struct area view = view_of(number);
    struct area kept = area_grown(number, (struct point){1, 1}, 1.5F);
    float greys[SIZE] = {0};
    for (int i = 0; i < 2 * SIZE; i++) {
        int row = i / COLUMNS;
        struct point place = place_in(view, (float)(i % COLUMNS) + 0.5F, (float)row / 2 + 0.25F);
        bool is_kept = place.x > greater(kept.low.x, 1) &&
                       place.x < lesser(kept.high.x, (float)darkness->width - 1) && place.y > 1 &&
                       place.y < (float)darkness->height - 1;
        greys[row / 2 * COLUMNS + i % COLUMNS] += is_kept ? image_sample(darkness, place) : 0;
    }
    struct shape seen;
    finish(greys, number, &seen);
    size_t count = 0;
    const struct shape *shapes = all_shapes(&count);
    float best = 0;
    memset(chances, 0, NUMBER_COUNT * sizeof *chances);
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        float stretch = fabsf(seen.aspect - shape->aspect);
        if (stretch < MOST_STRETCH) {
            int32_t sum = 0;
            correlate(seen.thumbnail, shape->thumbnail, &sum);
            float likeness = (float)sum / UNIT / UNIT - STRETCH_COST * stretch * stretch;
            chances[shape->number] = greater(chances[shape->number], likeness);
            best = greater(best, likeness);
        }
    }
    float total = 0;
    for (int i = 0; i < NUMBER_COUNT; i++) {
        chances[i] = chances[i] > best - HOPELESS ? expf(SHARPNESS * (chances[i] - best)) : 0;
        total += chances[i];
    }
    for (int i = 0; i < NUMBER_COUNT; i++) {
        chances[i] /= total;
    }
    return best;
}
