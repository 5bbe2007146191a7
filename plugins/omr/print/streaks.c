#include "print/streaks.h"

enum {
    /* Of the picture's breadth. Around a code that is two modules, and no more can be guessed. */
    WIDEST_STREAK_DIVISOR = 32,
    /* No line through a code is dark for this share of the picture, in percent. */
    SOLID_PERCENT = 85,
    /* A line through a code is dark for more than this, and one through mere text seldom is. */
    INKED_PERCENT = 8
};

static int *measure_ink(const struct lines *lines, int threshold, struct arena *arena)
{
    int *percents = ARENA_NEW(arena, int, (size_t)lines->count);
    for (int line = 0; line < lines->count; line++) {
        const uint8_t *pixels = lines->pixels + line * lines->across;
        int dark = 0;
        for (int i = 0; i < lines->length; i++) {
            dark += pixels[i * lines->along] < threshold;
        }
        percents[line] = 100 * dark / lines->length;
    }
    return percents;
}

/* Gives each line between `before` and `after` the pixels of the nearer. */
static void paint_over(const struct lines *lines, int before, int after)
{
    for (int line = before + 1; line < after; line++) {
        int source = line - before <= after - line ? before : after;
        for (int i = 0; i < lines->length; i++) {
            uint8_t *pixels = lines->pixels + i * lines->along;
            pixels[line * lines->across] = pixels[source * lines->across];
        }
    }
}

static bool is_plain(int percent)
{
    return percent == 0 || percent >= SOLID_PERCENT;
}

static bool mend(const struct lines *lines, int threshold, struct arena *arena)
{
    const int *ink = measure_ink(lines, threshold, arena);
    bool mended = false;
    for (int first = 1; first < lines->count; first++) {
        if (!is_plain(ink[first]) || (ink[first] == 0 && ink[first - 1] < INKED_PERCENT)) {
            continue;
        }
        int end = first;
        while (end < lines->count && is_plain(ink[end]) && (ink[end] == 0) == (ink[first] == 0)) {
            end++;
        }
        if (end < lines->count && end - first <= lines->count / WIDEST_STREAK_DIVISOR &&
            (ink[first] != 0 || ink[end] >= INKED_PERCENT)) {
            paint_over(lines, first - 1, end);
            mended = true;
        }
        first = end - 1;
    }
    return mended;
}

bool streaks_mend(struct image *image, int threshold, struct arena *arena)
{
    struct lines columns = image_columns(image);
    struct lines rows = image_rows(image);
    bool in_columns = mend(&columns, threshold, arena);
    bool in_rows = mend(&rows, threshold, arena);
    return in_columns || in_rows;
}
