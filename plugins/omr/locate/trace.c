/* Runs of ink are joined to those that they touch in the row above. Two rows are held at a time. */
#include "locate/trace.h"

#include <endian.h>
#include <string.h>

enum {
    SMALLEST_BOX = 5,  /* pixels; anything less is a speck or a stroke */
    LARGEST_BOX = 4,   /* as a fraction of the shorter side */
    FLATTEST_BOX = 4,  /* the ratio of its sides */
    BLOB_LIMIT = 30000 /* three times a layout's boxes; a page with more is noise */
};

struct run {
    int start;
    int end;
    int parent; /* a run in the same table, or itself if it stands for the piece */
    int left;   /* the piece's extent so far, in the run that stands for it */
    int right;
    int top;
};

struct tracer {
    struct run *runs; /* the row above, and then this row */
    int *changes;
    int above_count;
    int count;
    int reach; /* 1 if pixels that meet at a corner touch */
    float allowance;
    float largest;
    struct blob *blobs;
    size_t blob_count;
};

static int root_of(struct run *runs, int run)
{
    while (runs[run].parent != run) {
        run = runs[run].parent = runs[runs[run].parent].parent;
    }
    return run;
}

/* The later run stands for both, so a piece that goes on is always held by the newer row. */
static void join(struct run *runs, int a, int b)
{
    a = root_of(runs, a);
    b = root_of(runs, b);
    struct run *earlier = &runs[a < b ? a : b];
    struct run *later = &runs[a < b ? b : a];
    earlier->parent = later->parent;
    later->left = earlier->left < later->left ? earlier->left : later->left;
    later->right = earlier->right > later->right ? earlier->right : later->right;
    later->top = earlier->top < later->top ? earlier->top : later->top;
}

/* A bit for each of up to 64 pixels. The multiplication gathers the low bits of eight bytes. */
static uint64_t bits_of(const uint8_t *pixels, int count)
{
    uint64_t words[8] = {0};
    if (count >= 64) {
        memcpy(words, pixels, sizeof words);
    } else {
        memcpy(words, pixels, (size_t)count);
    }
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        bits |= le64toh(words[i]) * 0x0102040810204080U >> 56 << 8 * i;
    }
    return bits;
}

static void add_runs(struct tracer *tracer, const uint8_t *row, int width, int y)
{
    /* Where ink starts and stops, by turns. The paper beyond the row ends the last run. */
    int *changes = tracer->changes;
    int count = 0;
    uint64_t carry = 0;
    for (int x = 0; x <= width; x += 64) {
        uint64_t bits = bits_of(row + x, width - x);
        for (uint64_t changed = bits ^ (bits << 1 | carry); changed != 0; changed &= changed - 1) {
            changes[count++] = x + __builtin_ctzll(changed);
        }
        carry = bits >> 63;
    }
    for (int i = 0; i + 1 < count; i += 2, tracer->count++) {
        tracer->runs[tracer->count] =
            (struct run){changes[i], changes[i + 1], tracer->count, changes[i], changes[i + 1], y};
    }
}

static void join_rows(struct tracer *tracer)
{
    struct run *runs = tracer->runs;
    for (int above = 0, below = tracer->above_count;
         above < tracer->above_count && below < tracer->count;) {
        if (runs[above].start < runs[below].end + tracer->reach &&
            runs[below].start < runs[above].end + tracer->reach) {
            join(runs, above, below);
        }
        if (runs[above].end < runs[below].end) {
            above++;
        } else {
            below++;
        }
    }
}

static void add_blob(struct tracer *tracer, const struct run *piece, int bottom)
{
    struct point size = {(float)(piece->right - piece->left), (float)(bottom - piece->top)};
    float shorter = lesser(size.x, size.y);
    float longer = greater(size.x, size.y);
    if (shorter < SMALLEST_BOX || longer > tracer->largest || longer > FLATTEST_BOX * shorter ||
        tracer->blob_count == BLOB_LIMIT) {
        return;
    }
    /* Ink that was spread has grown one way only. */
    float drift = lesser(tracer->allowance, 0) / 2;
    tracer->blobs[tracer->blob_count++] = (struct blob){
        .centre = {(float)piece->left + size.x / 2 + drift, (float)piece->top + size.y / 2 + drift},
        .size = {size.x + tracer->allowance, size.y + tracer->allowance},
    };
}

/* Reports the pieces that ended in the row above, and forgets that row. */
static void advance(struct tracer *tracer, int y)
{
    struct run *runs = tracer->runs;
    int gone = tracer->above_count;
    for (int run = 0; run < gone; run++) {
        if (runs[run].parent == run) {
            add_blob(tracer, &runs[run], y);
        }
    }
    for (int run = gone; run < tracer->count; run++) {
        runs[run - gone] = runs[run];
        runs[run - gone].parent -= gone;
    }
    tracer->count -= gone;
    tracer->above_count = tracer->count;
}

struct blobs trace_blobs(const struct image *mask, enum ink_view view, struct arena *arena)
{
    struct point extent = image_size(mask);
    struct tracer tracer = {
        .runs = arena_raw(arena, (size_t)mask->width + 2, sizeof(struct run)),
        .changes = arena_raw(arena, (size_t)mask->width + 1, sizeof(int)),
        .reach = view != INK_HOLLOWS && view != INK_CELLS,
        .allowance = ink_allowance(view),
        .largest = lesser(extent.x, extent.y) / LARGEST_BOX,
        .blobs = arena_raw(arena, BLOB_LIMIT, sizeof(struct blob)),
    };
    for (int y = 0; y < mask->height; y++) {
        add_runs(&tracer, image_row(mask, y), mask->width, y);
        join_rows(&tracer);
        advance(&tracer, y);
    }
    advance(&tracer, mask->height);
    return blobs_file(tracer.blobs, tracer.blob_count, extent, arena);
}
