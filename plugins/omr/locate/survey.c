#include "locate/survey.h"

#include "locate/trace.h"

/* As a share of a step. A question's number is seldom so near to where a box would be. */
static const float STEP_TOLERANCE = 0.18F;

struct survey survey_page(const struct image *image, int contrast, enum ink_view view,
                          struct arena *arena)
{
    struct arena scratch = {0};
    struct image mask = image_new(&scratch, image->width, image->height);
    ink_find(image, contrast, view, &mask);
    struct survey survey = {.image = image, .blobs = trace_blobs(&mask, view, arena)};
    arena_free(&scratch);
    survey.patches = patches_find(&survey.blobs, STEP_TOLERANCE, arena);
    return survey;
}
