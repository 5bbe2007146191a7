/*
 * What every format does with its rows: checks the size, shrinks, squares the pixels and turns the
 * page. The order is raster_measure, raster_start, and raster_add_row for each row.
 * raster_end follows in any case.
 */
#ifndef OMR_DECODE_RASTER_H
#define OMR_DECODE_RASTER_H

#include "decode/format.h"
#include "decode/orientation.h"
#include "decode/shrinker.h"

/* The most unequal fax mode, 408 by 98 dpi, has 4.2. Beyond this, densities are nonsense. */
#define RASTER_MAX_STRETCH 4.5

/* How stored pixels are shown. `{0}` is upright and square. */
struct view {
    struct orientation orientation;
    double x_density; /* stored pixels in any one length; ignored unless both are plausible */
    double y_density;
};

/* Starts as `{.request = ...}`. */
struct raster {
    const struct page_request *request;
    struct arena scratch; /* for the format's own use too */
    int width;            /* as stored */
    int height;
    struct orientation orientation;
    struct point stretch; /* squares the pixels; one of the two is 1, and the other no less */
    struct shrinker shrinker;
    bool has_colours;
    struct point size; /* of the page before it is turned, in whole pixels */
};

/* Refuses a size beyond the limits. */
bool raster_check_size(uint64_t width, uint64_t height, struct error *error);

/* Takes the size from the header. Fails as raster_check_size does. */
bool raster_measure(struct raster *raster, uint64_t width, uint64_t height, struct view view,
                    struct error *error);

/* By how much a decoder may shrink both sides itself. It is at least 1. */
float raster_slack(const struct raster *raster);

/* The size is that of the rows to come: less than measured if the decoder shrinks them. */
void raster_start(struct raster *raster, int width, int height, const struct samples *samples);

void raster_add_row(struct raster *raster, const uint8_t *row);

/* Fills in the request's page if all rows came, and frees the rest. Returns `is_complete`. */
bool raster_end(struct raster *raster, bool is_complete);

#endif
