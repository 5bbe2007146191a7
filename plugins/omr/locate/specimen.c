#include "locate/specimen.h"

#include "base/statistics.h"

enum {

    FAINTEST_OUTLINE = 18, /* grey levels; a little above the paper's grain */
    LEAST_RAYS = 12,       /* a letter has a gap in its rim, or corners that a round box lacks */
    LEAST_OPEN_RAYS = 6,
    LEAST_OPEN_BOXES = 12,
    MEMBER_LEEWAY = 2 /* rays that a box may lack if it lies in a patch */
};

static const float USUAL_LIKENESS = 0.6F;
static const float LEAST_LIKENESS = 0.45F;
static const float PAPER_SHARE = 0.33F;  /* of the outline's darkness, below which it is paper */
static const float SNAP_SHARE = 0.25F;   /* of a box's size, by which a row may be out of step */
static const float STEEPEST_SKEW = 0.5F; /* a sine; beyond it the two sides can't be told apart */

/* Shares of a box's size. */
static const float LARGEST_MARK = 0.6F; /* by which a mark may enlarge its blob */
static const float TRUE_SIZE = 0.12F;   /* within this, no mark has moved the blob's centre */

/* A turned box is smaller than the upright rectangle around it. */
static struct frame frame_of(const struct patch *patch, enum box_shape shape)
{
    struct point right = point_scale(patch->across, 1 / point_length(patch->across));
    struct point down = point_scale(patch->down, 1 / point_length(patch->down));
    float power = shape == SHAPE_ELLIPSE ? 2 : 1;
    float cosine = powf(fabsf(right.x), power);
    float sine = powf(fabsf(right.y), power);
    struct point outer = {powf(patch->size.x, power), powf(patch->size.y, power)};
    float sum = (outer.x + outer.y) / (cosine + sine);
    float difference = fabsf(right.y) < STEEPEST_SKEW ? (outer.x - outer.y) / (cosine - sine) : 0;
    return (struct frame){
        .right = point_scale(right, powf(greater((sum + difference) / 2, 1), 1 / power) / 2),
        .down = point_scale(down, powf(greater((sum - difference) / 2, 1), 1 / power) / 2)};
}

static struct frame moved_to(struct frame frame, struct point centre)
{
    frame.centre = centre;
    return frame;
}

bool specimen_take(const struct survey *survey, const struct patch *patch,
                   struct specimen *specimen)
{
    const struct image *image = survey->image;
    size_t count = patch->count < OUTLINE_SAMPLES ? patch->count : OUTLINE_SAMPLES;
    struct frame boxes[OUTLINE_SAMPLES];
    float values[OUTLINE_SAMPLES];
    struct frame frame = frame_of(patch, SHAPE_RECTANGLE);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = moved_to(frame, patch->members[i * patch->count / count].blob->centre);
        values[i] = outline_squareness(image, &boxes[i]);
    }
    enum box_shape shape = median(values, count) > 0 ? SHAPE_RECTANGLE : SHAPE_ELLIPSE;
    frame = frame_of(patch, shape);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = moved_to(frame, boxes[i].centre);
    }
    *specimen =
        (struct specimen){survey, patch, outline_of(image, boxes, count, shape), .frame = frame};
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)outline_rays(image, &boxes[i], &specimen->outline, 0);
    }
    int rays = (int)median(values, count);
    specimen->rays = rays > OUTLINE_WHOLE ? OUTLINE_WHOLE : rays - 1;
    if (rays < LEAST_RAYS && rays >= LEAST_OPEN_RAYS && patch->count >= LEAST_OPEN_BOXES) {
        specimen->likeness = likeness_take(image, boxes, count);
        for (size_t i = 0; i < count; i++) {
            values[i] = likeness_of(&specimen->likeness, image, &boxes[i]);
        }
        specimen->is_open = median(values, count) > USUAL_LIKENESS;
        specimen->rays = OUTLINE_WHOLE;
    }
    return (rays >= LEAST_RAYS || specimen->is_open) &&
           specimen->outline.darkness >= FAINTEST_OUTLINE &&
           lesser(patch->size.x, patch->size.y) >= PATCH_SMALLEST_BOX;
}

/* In a black bar, every place has an outline. */
static bool has_paper_around(const struct specimen *specimen, const struct frame *frame)
{
    static const struct point PLACES[] = {
        {-1.3F, -1.3F}, {1.3F, -1.3F}, {-1.3F, 1.3F}, {1.3F, 1.3F}};
    int light = 0;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        struct point place = frame_at(frame, PLACES[i].x, PLACES[i].y);
        light += IMAGE_WHITE - image_sample(specimen->survey->image, place) <
                 specimen->outline.shading + specimen->outline.darkness * PAPER_SHARE;
    }
    return light >= 2;
}

static bool shows_at(const struct specimen *specimen, struct point place, int rays, bool has_blob)
{
    struct frame frame = moved_to(specimen->frame, place);
    if (specimen->is_open &&
        likeness_of(&specimen->likeness, specimen->survey->image, &frame) > LEAST_LIKENESS) {
        return true;
    }
    return outline_shows(specimen->survey->image, &frame, &specimen->outline, rays) &&
           (has_blob || has_paper_around(specimen, &frame));
}

bool specimen_is_at(const struct specimen *specimen, struct point place)
{
    return shows_at(specimen, place, specimen->rays + 1, false);
}

struct sighting specimen_look(const struct specimen *specimen, struct point place)
{
    struct point size = specimen->patch->size;
    struct size_range sizes = size_range_around(size, BLOB_NEAT_SHARE, LARGEST_MARK);
    const struct blob *blob = blobs_nearest(&specimen->survey->blobs, place,
                                            SNAP_SHARE * lesser(size.x, size.y) + 1, &sizes);
    int rays = specimen->rays - (blob_is_member(blob) ? MEMBER_LEEWAY : 0);
    if (blob != NULL && shows_at(specimen, blob->centre, rays, true)) {
        sizes = size_range_around(size, TRUE_SIZE, TRUE_SIZE);
        return (struct sighting){true, size_range_has(&sizes, blob->size) ? blob->centre : place,
                                 blob};
    }
    return (struct sighting){shows_at(specimen, place, specimen->rays, blob != NULL), place, blob};
}
