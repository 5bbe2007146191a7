#include "locate/upright.h"

#include "locate/imprint.h"

enum {
    NUMBER_SAMPLES = 40, /* places on the way out from a box */
    DIGIT_DARKNESS = 50  /* grey levels, beyond the rules or shading that pass between questions */
};

/* In half widths from a box's centre: clear of its outline, and as far as a number may stand. */
static const float NUMBER_NEAREST = 1.35F;
static const float NUMBER_FURTHEST = 7;
static const float DISTANCE_COST = 0.7F; /* of the score, for a number at the furthest */

/* In steps from a question's row: within its number's height, and in the gap beside that. */
static const float ON_ROW = 0.1F;
static const float BETWEEN_ROWS = 0.45F;

/* Questions in fewer rows and more columns than these are likelier a page on its side. */
static const float FEW_ROWS = 11;
static const float MANY_COLUMNS = 3.5F;

/* What each sign is worth, from the surest. The last is too little to be decisive alone. */
static const float IMPRINT_WORTH = 3;
static const float NUMBERS_WORTH = 1;
static const float HEADING_WORTH = 0.3F;
static const float AS_IT_LIES_WORTH = 0.1F;

float upright_number_beside(const struct image *image, const struct frame *box,
                            struct point outward, struct point along)
{
    struct point unit = point_scale(outward, 1 / greater(point_length(outward), 1));
    float half = greater(fabsf(point_dot(box->right, unit)), fabsf(point_dot(box->down, unit)));
    for (int sample = 0; sample < NUMBER_SAMPLES; sample++) {
        float share = (float)sample / NUMBER_SAMPLES;
        float distance = half * (NUMBER_NEAREST + share * (NUMBER_FURTHEST - NUMBER_NEAREST));
        struct point place = point_step(box->centre, unit, distance);
        float grey = lesser(image_sample(image, point_step(place, along, -ON_ROW)),
                            image_sample(image, point_step(place, along, ON_ROW)));
        if (grey < IMAGE_WHITE - DIGIT_DARKNESS &&
            greater(image_sample(image, point_step(place, along, -BETWEEN_ROWS)),
                    image_sample(image, point_step(place, along, BETWEEN_ROWS))) >
                grey + DIGIT_DARKNESS) {
            return 1 - DISTANCE_COST * share;
        }
    }
    return 0;
}

/* Numbers stand before their questions, not after them. */
static float numbers_score(const struct image *image, const struct placement *placement,
                           struct area *questions)
{
    float balance = 0;
    float pitch = 1;
    float count = 0;
    const struct frame *boxes = placement->boxes;
    for (size_t i = 0; i < placement->layout->block_count; i++) {
        const struct block *block = &placement->layout->blocks[i];
        struct point forward = warp_step(&placement->warp, block->origin, block->option_step);
        struct point along = warp_step(&placement->warp, block->origin, block->group_step);
        for (size_t group = 0; block->role == ROLE_QUESTIONS && group < block->group_count;
             group++) {
            const struct frame *first = boxes + group * block->option_count;
            balance +=
                upright_number_beside(image, first, point_scale(forward, -1), along) -
                upright_number_beside(image, first + block->option_count - 1, forward, along);
            *questions = area_including(*questions, block_at(block, (float)group, 0));
            count++;
            pitch = greater(point_length(block->group_step), block->size.y);
        }
        boxes += block_box_count(block);
    }
    /*
     * Between columns, one question's number is also after another, so the outer ones decide. But
     * a few letters over a tall column mustn't pass for the numbers of a wide, low page.
     */
    float rows = area_size(*questions).y / pitch + 1;
    float columns = count / rows;
    return clamp(balance / rows, -1, 1) *
           (rows < FEW_ROWS && columns > MANY_COLUMNS ? MANY_COLUMNS / columns / 2 : 1);
}

/* There is more print above the questions than below them. */
static float heading_score(const struct imprint *imprint, struct point page, struct area questions)
{
    float above = 0;
    float below = 0;
    for (int row = 1; row < IMPRINT_ROWS - 1; row++) {
        float y = page.y * ((float)row + 0.5F) / IMPRINT_ROWS;
        for (int column = 1; column < IMPRINT_COLUMNS - 1; column++) {
            above += y < questions.low.y ? (float)imprint->ink[row][column] : 0;
            below += y > questions.high.y ? (float)imprint->ink[row][column] : 0;
        }
    }
    return (above - below) / (above + below + IMPRINT_DARKEST);
}

float upright_score(const struct image *image, const struct placement *placement,
                    struct arena *arena)
{
    const struct layout *layout = placement->layout;
    const struct imprint *imprint = imprint_take(image, placement, arena);
    struct point down = placement->boxes[0].down;
    struct area questions = area_nothing();
    float score = NUMBERS_WORTH * numbers_score(image, placement, &questions);
    score += HEADING_WORTH * heading_score(imprint, layout->page, questions);
    score += down.y > fabsf(down.x) ? AS_IT_LIES_WORTH : 0;
    if (layout->imprint != NULL) {
        score += IMPRINT_WORTH * imprint_likeness(imprint, layout->imprint);
    }
    return score;
}
