#include "numbers/legend.h"

#include "base/resample.h"

#include <string.h>

enum {
    HEIGHT = 40, /* samples */
    MOST_WIDTH = 6 * HEIGHT,
    NEAR = 3 * HEIGHT / 2, /* to the boxes */
    MOST_PIECES = 250,
    LEAST_CONTRAST = 16, /* grey levels, between print and its ground */
    LEAST_INK = 14,      /* samples: the heart of a lone 1 */
    SHORTEST_DIGIT = 8,  /* samples */
    LONGEST_NUMBER = 3,  /* digits */
    LONGEST_WORD = 6,    /* pieces */
    UNLABELLED = 255
};

static const float SPOILT = 0.15F; /* the chance that a cutting isn't its row's number at all */
static const float PLAIN_LIKENESS = 0.65F;
static const float PART_COST = 0.15F; /* in likeness, of leaving out a first or last piece */

static const float NEAR_SHARE = 0.3F;   /* of the darkest print, below which it is grain */
static const float INK_SHARE = 0.45F;   /* of the way from the ground to the darkest print */
static const float RULE_SHARE = 0.88F;  /* of a line of samples, that is ink */
static const float WIDEST_GAP = 0.75F;  /* in digit heights, within one number */
static const float LEAST_HEIGHT = 0.6F; /* of the tallest digit; the rest is punctuation */

/* The strip, upright. Each sample of ink has the number of its piece, and paper has 0. */
struct cutting {
    int width;
    uint8_t darkness[HEIGHT][MOST_WIDTH];
    uint8_t labels[HEIGHT][MOST_WIDTH];
    struct area pieces[MOST_PIECES + 1];
    int piece_count;
};

static int percentile(const int counts[IMAGE_WHITE + 1], int total, int percent)
{
    int value = 0;
    for (int below = counts[0]; below * 100 <= total * percent && value < IMAGE_WHITE;) {
        below += counts[++value];
    }
    return value;
}

/* A rule runs right through, and would join whatever it touches. */
static void clear_rule(uint8_t *darkness, int count, ptrdiff_t stride, int least)
{
    int inked = 0;
    for (int i = 0; i < count; i++) {
        inked += darkness[i * stride] >= least;
    }
    for (int i = 0; (float)inked >= RULE_SHARE * (float)count && i < count; i++) {
        darkness[i * stride] = 0;
    }
}

/* Sets each sample's darkness against the ground of the row's own height. */
static void take(const struct image *image, const struct frame *strip, struct cutting *cutting)
{
    int width = cutting->width;
    int counts[IMAGE_WHITE + 1] = {0};
    struct point step = point_scale(strip->right, 2 / (float)width);
    for (int y = 0; y < HEIGHT; y++) {
        struct point start = frame_at(strip, 1 / (float)width - 1, (float)(2 * y + 1) / HEIGHT - 1);
        struct places places;
        uint8_t greys[RESAMPLE_COUNT];
        for (int x = 0; x < RESAMPLE_COUNT; x++) {
            places.x[x] = start.x + step.x * (float)x;
            places.y[x] = start.y + step.y * (float)x;
        }
        resample(image, &places, RESAMPLE_BILINEAR, greys);
        for (int x = 0; x < MOST_WIDTH; x++) {
            cutting->darkness[y][x] = IMAGE_WHITE - greys[x];
        }
        for (int x = y % 2; x < width; x += 2) {
            counts[cutting->darkness[y][x]] += 2;
        }
    }
    int ground = percentile(counts, HEIGHT * width, 45);
    int print = percentile(counts, HEIGHT * width, 98) - ground;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < width; x++) {
            uint8_t *darkness = &cutting->darkness[y][x];
            *darkness = (uint8_t)(*darkness > ground ? *darkness - ground : 0);
        }
    }
    int least = (int)greater((float)print * INK_SHARE / 2, LEAST_CONTRAST / 2.0F);
    for (int x = 0; x < width; x++) {
        clear_rule(&cutting->darkness[0][x], HEIGHT, MOST_WIDTH, least);
    }
    for (int y = 0; y < HEIGHT; y++) {
        clear_rule(cutting->darkness[y], width, 1, least);
    }
}

/* The darkest print among these columns, in the middle of the row. */
static int contrast_in(const struct cutting *cutting, int left, int right)
{
    int counts[IMAGE_WHITE + 1] = {0};
    for (int y = HEIGHT / 4; y < HEIGHT * 3 / 4; y++) {
        for (int x = left; x < right; x++) {
            counts[cutting->darkness[y][x]]++;
        }
    }
    int contrast = IMAGE_WHITE;
    for (int darker = counts[contrast]; darker < LEAST_INK && contrast > 0;) {
        darker += counts[--contrast];
    }
    return contrast;
}

static void flood(struct cutting *cutting, int x, int y)
{
    uint16_t stack[HEIGHT * MOST_WIDTH];
    uint8_t *labels = (uint8_t *)cutting->labels;
    uint8_t label = (uint8_t)++cutting->piece_count;
    struct area area = area_nothing();
    int count = 1;
    stack[0] = (uint16_t)(y * MOST_WIDTH + x);
    labels[stack[0]] = label;
    while (count > 0) {
        int at = stack[--count];
        x = at % MOST_WIDTH;
        y = at / MOST_WIDTH;
        area = area_including(area, (struct point){(float)x, (float)y});
        const int nexts[] = {x > 0 ? at - 1 : at, x + 1 < cutting->width ? at + 1 : at,
                             y > 0 ? at - MOST_WIDTH : at, y + 1 < HEIGHT ? at + MOST_WIDTH : at};
        for (size_t i = 0; i < COUNT_OF(nexts); i++) {
            if (labels[nexts[i]] == UNLABELLED) {
                labels[nexts[i]] = label;
                stack[count++] = (uint16_t)nexts[i];
            }
        }
    }
    area.high = point_add(area.high, (struct point){1, 1});
    cutting->pieces[label] = area;
}

static void find_pieces(struct cutting *cutting, int least)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < cutting->width; x++) {
            cutting->labels[y][x] = cutting->darkness[y][x] >= least ? UNLABELLED : 0;
        }
    }
    /* From the right, and only those that reach the middle of the row. */
    for (int x = cutting->width - 1; x >= 0; x--) {
        for (int y = HEIGHT / 3; y < HEIGHT * 2 / 3 && cutting->piece_count < MOST_PIECES; y++) {
            if (cutting->labels[y][x] == UNLABELLED) {
                flood(cutting, x, y);
            }
        }
    }
}

static bool may_be_digits(struct area piece, int width)
{
    struct point size = area_size(piece);
    bool is_sliver = (piece.low.x == 0 || piece.high.x == (float)width) && size.x < size.y / 3;
    bool is_rule = (piece.low.y == 0 || piece.high.y == HEIGHT) &&
                   (size.x < size.y / 4 || size.y > HEIGHT * RULE_SHARE);
    return size.y >= SHORTEST_DIGIT && size.x <= LONGEST_NUMBER * size.y && !is_sliver && !is_rule;
}

/* The first few pieces from the right, up to a gap. */
struct word {
    struct area pieces[LONGEST_WORD];
    int count;
};

static struct word find_word(const struct cutting *cutting)
{
    struct word word = {0};
    float height = 0;
    for (int i = 1; i <= cutting->piece_count && word.count < LONGEST_WORD; i++) {
        struct area piece = cutting->pieces[i];
        float own = area_size(piece).y;
        if (!may_be_digits(piece, cutting->width) || own < LEAST_HEIGHT * height) {
            continue;
        }
        if (height > 0 &&
            word.pieces[word.count - 1].low.x - piece.high.x > WIDEST_GAP * greater(height, own)) {
            break;
        }
        word.count = height < LEAST_HEIGHT * own ? 0 : word.count;
        word.pieces[word.count++] = piece;
        height = greater(height, own);
    }
    return word;
}

static struct area span_of(const struct word *word, int first, int end)
{
    struct area span = area_nothing();
    for (int i = first; i < end; i++) {
        span = area_including(area_including(span, word->pieces[i].low), word->pieces[i].high);
    }
    return span;
}

/* The number may have a bracket after it, and letters before, as in "Q1)". */
static void match_word(struct cutting *cutting, const struct word *word,
                       float chances[NUMBER_COUNT])
{
    struct image darkness = {MOST_WIDTH, HEIGHT, (uint8_t *)cutting->darkness};
    float best = -INFINITY;
    for (int first = 0; first < 2 && best < PLAIN_LIKENESS; first++) {
        for (int end = word->count; end > first && best < PLAIN_LIKENESS; end--) {
            float others[NUMBER_COUNT];
            float likeness = shapes_match(&darkness, span_of(word, first, end), others) -
                             PART_COST * (float)((first > 0) + (end < word->count));
            if (likeness > best) {
                best = likeness;
                memcpy(chances, others, sizeof others);
            }
        }
    }
}

void legend_read(const struct image *image, struct frame strip, struct legend *legend)
{
    float aspect = point_length(strip.right) / greater(point_length(strip.down), 1);
    struct cutting cutting = {.width = (int)clamp(HEIGHT * aspect, 2, MOST_WIDTH)};
    take(image, &strip, &cutting);
    /* A black bar further off, such as a timing mark, mustn't set how dark the ink is. */
    int near =
        contrast_in(&cutting, cutting.width > NEAR ? cutting.width - NEAR : 0, cutting.width);
    int far = contrast_in(&cutting, 0, cutting.width);
    int contrast = (float)near > NEAR_SHARE * (float)far ? near : far;
    if (contrast >= LEAST_CONTRAST) {
        find_pieces(&cutting, (int)((float)contrast * INK_SHARE));
    }
    struct word word = find_word(&cutting);
    *legend = (struct legend){{0}};
    if (word.count > 0) {
        match_word(&cutting, &word, legend->evidence);
        for (float *each = legend->evidence; each < legend->evidence + NUMBER_COUNT; each++) {
            *each = *each > 0 ? logf((1 - SPOILT) * *each * NUMBER_COUNT + SPOILT) : logf(SPOILT);
        }
    }
}
