#include "locate/vicinity.h"

#include "base/warp.h"
#include "locate/paper.h"
#include "locate/survey.h"

enum {
    LEAST_MEMBERS = 10,       /* a smaller patch may be text, or a pattern on the desk */
    MEMBERS_TO_SHOW_TILT = 50 /* fewer give the slant of the rows, but not how they converge */
};

/* Between the rows of a page's patches: a cosine, and a ratio of their boxes' sizes. */
static const float PARALLEL = 0.96F;
static const float MOST_SIZE_RATIO = 1.6F;
static const float MARGIN = 0.42F;    /* of the boxes' longer extent */
static const float LEAST_MARGIN = 15; /* in pitches: as far as our own sheet's code may be */

/* From the patch's columns and rows, in its mean steps, to the image. */
static struct perspective view_of(const struct patch *patch, struct point pitch)
{
    struct point size = {pitch.x * (float)(patch->columns - 1), pitch.y * (float)(patch->rows - 1)};
    struct warp_fit fit;
    warp_fit_start(&fit, point_scale(size, 0.5F), 2 * greater(size.x, size.y));
    for (const struct member *member = patch->members; member < patch->members + patch->count;
         member++) {
        warp_fit_add(&fit,
                     (struct point){pitch.x * (float)member->column, pitch.y * (float)member->row},
                     member->blob->centre);
    }
    struct warp warp = {0};
    warp_fit_solve(&fit, &warp);
    struct quad quad = quad_of_size(size);
    struct frame middle = warp_frame(&warp, point_scale(size, 0.5F), size);
    for (int i = 0; i < 4; i++) {
        struct point corner = quad.corners[i];
        quad.corners[i] = patch->count >= MEMBERS_TO_SHOW_TILT
                              ? warp_apply(&warp, corner)
                              : frame_at(&middle, corner.x > 0 ? 1 : -1, corner.y > 0 ? 1 : -1);
    }
    return perspective_onto(&quad, size);
}

static bool is_like(const struct patch *patch, const struct patch *first)
{
    float cosine = fabsf(point_dot(patch->across, first->across)) / point_length(patch->across) /
                   point_length(first->across);
    float ratio = point_length(patch->size) / point_length(first->size);
    return patch->count >= LEAST_MEMBERS &&
           (cosine > PARALLEL || cosine * cosine < 1 - PARALLEL * PARALLEL) &&
           ratio < MOST_SIZE_RATIO && ratio * MOST_SIZE_RATIO > 1;
}

static struct quad vicinity_in(const struct patches *patches)
{
    const struct patch *first = patches->items[0];
    struct perspective view =
        view_of(first, (struct point){point_length(first->across), point_length(first->down)});
    struct area area = area_nothing();
    for (size_t i = 0; i < patches->count; i++) {
        const struct patch *patch = patches->items[i];
        for (size_t j = 0; is_like(patch, first) && j < patch->count; j++) {
            area = area_including(area, perspective_undo(&view, patch->members[j].blob->centre));
        }
    }
    struct point size = area_size(area);
    float margin = greater(MARGIN * greater(size.x, size.y), LEAST_MARGIN * patch_pitch(first));
    struct quad quad = quad_of_size((struct point){size.x + 2 * margin, size.y + 2 * margin});
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = perspective_apply(
            &view,
            point_add(quad.corners[i], (struct point){area.low.x - margin, area.low.y - margin}));
    }
    return quad;
}

struct quad vicinity_of_boxes(const struct image *image)
{
    struct arena arena = {0};
    int contrast = paper_contrast(image);
    struct patches best = {0};
    size_t most = 0;
    for (enum ink_view view = INK_USUAL; view < INK_VIEW_COUNT; view++) {
        struct patches patches = survey_page(image, contrast, view, &arena).patches;
        size_t members = 0;
        for (size_t i = 0; i < patches.count; i++) {
            members += is_like(patches.items[i], patches.items[0]) ? patches.items[i]->count : 0;
        }
        best = members > most && patches.items[0]->count >= LEAST_MEMBERS ? patches : best;
        most = members > most ? members : most;
    }
    struct quad quad = best.count > 0 ? vicinity_in(&best) : (struct quad){0};
    arena_free(&arena);
    return quad_is_squarish(&quad) ? quad : (struct quad){0};
}
