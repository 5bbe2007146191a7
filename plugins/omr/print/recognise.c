#include "print/recognise.h"

#include "print/code.h"
#include "print/finders.h"
#include "print/streaks.h"
#include "print/symbol.h"

#include <string.h>

enum {
    /* Bounds on the time that a page full of look-alikes can take. */
    DECODING_LIMIT = 8,
    MENDING_LIMIT = 3,
    /* Print is taken to be at least this much darker than white, however pale the copy. */
    PALE_THRESHOLD = 195
};

/* Finders' widths between two of them. Our codes have 2.6 to 3.7, less when seen at a slant. */
static const float LEAST_DISTANCE = 2.1F;
static const float MOST_DISTANCE = 4.4F;
/* How much perspective and blur may make the finders, or the sides, of one code differ. */
static const float MOST_RATIO = 1.35F;
/* Of the angle between the sides. A 2.1:1 stretch, at 45 degrees to them, makes it 0.63. */
static const float MOST_COSINE = 0.7F;
/* Finders' widths from one finder to well beyond the farthest corner. */
static const float CODE_REACH = 6;

struct attempt {
    struct arena *arena;
    struct design *design;
    struct point *down;
    struct sighted_folio *sighted;
    struct point origin; /* of the part of the image that is being searched */
    int decodings;
    bool saw_unreadable;
    enum recognition result;
};

static bool is_alike(float a, float b)
{
    return greater(a, b) <= MOST_RATIO * lesser(a, b);
}

static bool is_same_size(const struct finder *a, const struct finder *b)
{
    return is_alike(a->span.x, b->span.x) && is_alike(a->span.y, b->span.y);
}

static struct point in_spans(struct point step, const struct finder *finder)
{
    return (struct point){step.x / finder->span.x, step.y / finder->span.y};
}

/* A line through a turned square's centre is up to 1.41 of its side, so distances seem shorter. */
static bool is_side(struct point step)
{
    float length = point_length(step);
    float slant = length / greater(fabsf(step.x), fabsf(step.y));
    return length * slant >= LEAST_DISTANCE && length <= MOST_DISTANCE;
}

static bool make_symbol(const struct finder *corner, const struct finder *right,
                        const struct finder *below, struct symbol *symbol)
{
    *symbol = (struct symbol){corner->centre, point_subtract(right->centre, corner->centre),
                              point_subtract(below->centre, corner->centre)};
    if (point_cross(symbol->right, symbol->down) <= 0 || !is_same_size(corner, right) ||
        !is_same_size(corner, below)) {
        return false;
    }
    struct point across = in_spans(symbol->right, corner);
    struct point down = in_spans(symbol->down, corner);
    float width = point_length(across);
    float height = point_length(down);
    return is_side(across) && is_side(down) && is_alike(width, height) &&
           fabsf(point_dot(across, down)) <= MOST_COSINE * width * height;
}

/* Returns whether the code decodes, whoever's it is. */
static bool try_symbol(const struct image *image, const struct symbol *symbol,
                       struct attempt *attempt)
{
    struct graderd_bytes text;
    if (attempt->decodings++ >= DECODING_LIMIT ||
        !symbol_read(image, symbol, attempt->arena, &text)) {
        attempt->saw_unreadable = true;
        return false;
    }
    attempt->result = code_parse(text, attempt->arena, attempt->design, &attempt->sighted->folio);
    attempt->sighted->symbol = *symbol;
    attempt->sighted->symbol.corner = point_add(symbol->corner, attempt->origin);
    attempt->sighted->modules = folio_modules(text.length);
    if (attempt->result == RECOGNISED_SHEET) {
        *attempt->down = point_scale(symbol->down, 1 / point_length(symbol->down));
    }
    return true;
}

/* Tries every three finders that could be a code's, and marks in `used` those that were. */
static void try_finders(const struct image *image, const struct finders *finders,
                        bool used[FINDER_LIMIT], struct attempt *attempt)
{
    int count = finders->count;
    for (int i = 0; i < count * count * count && attempt->result == RECOGNISED_NOTHING; i++) {
        int corner = i / count / count;
        int right = i / count % count;
        int below = i % count;
        struct symbol symbol;
        if (!used[corner] && !used[right] && !used[below] &&
            make_symbol(&finders->items[corner], &finders->items[right], &finders->items[below],
                        &symbol) &&
            try_symbol(image, &symbol, attempt)) {
            used[corner] = used[right] = used[below] = true;
        }
    }
}

static struct image copy_around(const struct image *image, const struct finder *finder,
                                struct point *origin, struct arena *arena)
{
    struct point low = point_step(finder->centre, finder->span, -CODE_REACH);
    struct point high = point_step(finder->centre, finder->span, CODE_REACH);
    int left = (int)greater(low.x, 0);
    int top = (int)greater(low.y, 0);
    *origin = (struct point){(float)left, (float)top};
    struct image copy = image_new(arena, (int)lesser(high.x, (float)image->width) - left,
                                  (int)lesser(high.y, (float)image->height) - top);
    for (int y = 0; y < copy.height; y++) {
        memcpy(image_row(&copy, y), image_row(image, top + y) + left, (size_t)copy.width);
    }
    return copy;
}

/* A streak can hide two of the three finders, so the one that is left says where to look. */
static void try_mending(const struct image *image, const struct finder *finder, int threshold,
                        struct attempt *attempt)
{
    struct image copy = copy_around(image, finder, &attempt->origin, attempt->arena);
    if (streaks_mend(&copy, threshold, attempt->arena)) {
        struct finders finders = {0};
        bool used[FINDER_LIMIT] = {0};
        finders_search(&copy, threshold, &finders);
        try_finders(&copy, &finders, used, attempt);
    }
}

static void try_threshold(const struct image *image, int threshold, struct attempt *attempt)
{
    struct finders finders = {0};
    bool used[FINDER_LIMIT] = {0};
    attempt->origin = (struct point){0, 0};
    attempt->sighted->threshold = threshold;
    finders_search(image, threshold, &finders);
    try_finders(image, &finders, used, attempt);

    int mendings = 0;
    for (int i = 0; i < finders.count && attempt->result == RECOGNISED_NOTHING; i++) {
        if (!used[i] && finders.items[i].sightings > 1 && mendings++ < MENDING_LIMIT) {
            try_mending(image, &finders.items[i], threshold, attempt);
        }
    }
}

enum recognition design_recognise(const struct image *image, struct arena *arena,
                                  struct design *design, struct point *down,
                                  struct sighted_folio *sighted)
{
    struct attempt attempt = {.arena = arena, .design = design, .down = down, .sighted = sighted};
    int threshold = finders_threshold(image);
    try_threshold(image, threshold, &attempt);
    /* The darkest thing on a pale copy may be the student's pen, with the code far lighter. */
    if (attempt.result == RECOGNISED_NOTHING && threshold < PALE_THRESHOLD) {
        try_threshold(image, PALE_THRESHOLD, &attempt);
    }
    if (attempt.result == RECOGNISED_NOTHING && attempt.saw_unreadable) {
        return RECOGNISED_UNREADABLE_CODE;
    }
    return attempt.result;
}
