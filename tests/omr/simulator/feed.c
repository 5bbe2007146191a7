#include "simulator/feed.h"

enum {
    TILE = 32 /* pixels; the map is as good as straight over so few */
};

static const float WOBBLE_LENGTH = 170; /* millimetres to a turn of the rollers */
static const float KEPT_MARGIN = 2;     /* millimetres */

struct feed feed_straight(struct point paper, float dpi)
{
    return (struct feed){
        .dpi = dpi, .paper = paper, .glass = paper, .scale = 1, .beyond = IMAGE_WHITE};
}

static struct point rotated(struct point point, float degrees)
{
    float cosine = cosf(degrees * (float)M_PI / 180);
    float sine = sinf(degrees * (float)M_PI / 180);
    return (struct point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/* How far down the feeder has moved what is seen at `y` on the glass. */
static float drift(const struct feed *feed, float y)
{
    float share = y / feed->glass.y;
    return feed->stretch * share * share * share +
           feed->wobble * sinf(y * 2 * (float)M_PI / WOBBLE_LENGTH);
}

static struct point paper_to_glass(const struct feed *feed, struct point place)
{
    place = rotated(point_scale(point_step(place, feed->paper, -0.5F), feed->scale), feed->skew);
    place = point_add(point_step(place, feed->glass, 0.5F), feed->shift);
    float y = place.y;
    for (int refinement = 0; refinement < 4; refinement++) {
        y = place.y + drift(feed, y);
    }
    return (struct point){place.x, y};
}

static struct point glass_to_paper(const struct feed *feed, struct point place)
{
    place.y -= drift(feed, place.y);
    place = point_subtract(point_step(place, feed->glass, -0.5F), feed->shift);
    return point_step(point_scale(rotated(place, -feed->skew), 1 / feed->scale), feed->paper, 0.5F);
}

/* Turns a place in a rectangle of `*size`, and the size with it. */
static struct point turned(struct point place, struct point *size, int quarter_turns)
{
    for (int i = 0; i < quarter_turns; i++) {
        place = (struct point){size->y - place.y, place.x};
        *size = (struct point){size->y, size->x};
    }
    return place;
}

static struct point seen_size(const struct feed *feed)
{
    return (struct point){feed->glass.x, feed->glass.y * (1 - feed->cut_off)};
}

struct point feed_place(const struct feed *feed, struct point on_paper)
{
    struct point size = seen_size(feed);
    return point_scale(turned(paper_to_glass(feed, on_paper), &size, feed->quarter_turns),
                       feed_zoom(feed));
}

static bool shows(const struct feed *feed, struct area kept)
{
    for (int corner = 0; corner < 4; corner++) {
        struct point place =
            paper_to_glass(feed, (struct point){corner % 2 == 0 ? kept.low.x : kept.high.x,
                                                corner < 2 ? kept.low.y : kept.high.y});
        if (lesser(place.x, feed->glass.x - place.x) < KEPT_MARGIN ||
            lesser(place.y, feed->glass.y - place.y) < KEPT_MARGIN) {
            return false;
        }
    }
    return true;
}

struct feed feed_random(struct point paper, struct area kept, struct dice *dice)
{
    static const float resolutions[] = {100, 120, 150, 150, 150, 200, 200, 200, 200, 300};
    struct feed feed = feed_straight(paper, DICE_PICK(dice, resolutions));
    feed.quarter_turns = dice_chance(dice, 0.4F) ? dice_whole(dice, 1, 3) : 0;
    feed.skew = dice_chance(dice, 0.3F) ? dice_real(dice, -5, 5) : dice_near(dice, 1.5F);
    feed.shift.x = dice_near(dice, 6);
    feed.shift.y = dice_near(dice, 8);
    feed.scale = 1 + dice_near(dice, 0.01F) - dice_sometimes(dice, 0.25F, 0.03F, 0.1F);
    if (feed.scale < 0.95F) {
        /* Printed to fit the other of A4 and Letter. */
        bool is_a4 = greater(paper.x, paper.y) > 290;
        struct point other = is_a4 ? (struct point){215.9F, 279.4F} : (struct point){210, 297};
        feed.glass = paper.x < paper.y ? other : (struct point){other.y, other.x};
    }
    feed.stretch = dice_sometimes(dice, 0.4F, -4, 4);
    feed.wobble = dice_sometimes(dice, 0.3F, -0.4F, 0.4F);
    feed.beyond = (uint8_t)dice_whole(dice, dice_chance(dice, 0.15F) ? 20 : 235, IMAGE_WHITE);
    while (!shows(&feed, kept)) {
        feed.glass = point_add(feed.glass, (struct point){2, 2});
    }
    return feed;
}

/* Samples `count` pixels on the line from `from`, which reaches `to` after a whole tile. */
static void scan_run(const struct image *paper, struct point from, struct point to, uint8_t beyond,
                     uint8_t *restrict pixels, int count)
{
    enum {
        ONE = 1 << 16
    };
    int x = (int)((from.x - 0.5F) * ONE);
    int y = (int)((from.y - 0.5F) * ONE);
    int step_x = (int)((to.x - from.x) * ONE / TILE);
    int step_y = (int)((to.y - from.y) * ONE / TILE);
    const uint8_t *source = paper->pixels;
    size_t width = (size_t)paper->width;
    size_t height = (size_t)paper->height;
    for (int i = 0; i < count; i++, x += step_x, y += step_y) {
        size_t column = (unsigned)x / ONE;
        size_t row = (unsigned)y / ONE;
        if (column >= width - 1 || row >= height - 1) {
            pixels[i] = beyond;
            continue;
        }
        const uint8_t *upper = source + row * width + column;
        if ((upper[0] & upper[1] & upper[width] & upper[width + 1]) == IMAGE_WHITE) {
            pixels[i] = IMAGE_WHITE; /* most of a page, and much quicker */
            continue;
        }
        int across = x >> 8 & 0xFF;
        int top = upper[0] * 256 + across * (upper[1] - upper[0]);
        int bottom = upper[width] * 256 + across * (upper[width + 1] - upper[width]);
        pixels[i] = (uint8_t)((top * 256 + (y >> 8 & 0xFF) * (bottom - top)) / ONE);
    }
}

struct image feed_scan(const struct feed *feed, const struct image *paper, float zoom,
                       struct arena *arena)
{
    struct point size = seen_size(feed);
    turned(size, &size, feed->quarter_turns);
    float scan_zoom = feed_zoom(feed);
    struct image scan =
        image_new(arena, (int)lrintf(size.x * scan_zoom), (int)lrintf(size.y * scan_zoom));
    for (int top = 0; top < scan.height; top += TILE) {
        for (int left = 0; left < scan.width; left += TILE) {
            struct point corners[4];
            for (int i = 0; i < 4; i++) {
                struct point pixel = {(float)(i % 2 == 0 ? left : left + TILE) + 0.5F,
                                      (float)(i < 2 ? top : top + TILE) + 0.5F};
                struct point frame = size;
                struct point place = turned(point_scale(pixel, 1 / scan_zoom), &frame,
                                            (4 - feed->quarter_turns) % 4);
                corners[i] = point_scale(glass_to_paper(feed, place), zoom);
            }
            for (int y = 0; y < TILE && top + y < scan.height; y++) {
                float share = (float)y / TILE;
                scan_run(paper,
                         point_step(corners[0], point_subtract(corners[2], corners[0]), share),
                         point_step(corners[1], point_subtract(corners[3], corners[1]), share),
                         feed->beyond, image_row(&scan, top + y) + left,
                         scan.width - left < TILE ? scan.width - left : TILE);
            }
        }
    }
    return scan;
}
