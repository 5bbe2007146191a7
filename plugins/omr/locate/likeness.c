#include "locate/likeness.h"

#include "base/statistics.h"

static const float REACH = 1.25F; /* half sides from a box's centre */
static const float GRAIN = 6;     /* grey levels, so that bare paper is like nothing */

static float grey_at(const struct image *image, const struct frame *box, int place)
{
    int row = place / LIKENESS_SIDE;
    float x = (float)(2 * (place % LIKENESS_SIDE) + 1) / LIKENESS_SIDE - 1;
    float y = (float)(2 * row + 1) / LIKENESS_SIDE - 1;
    return image_sample(image, frame_at(box, REACH * x, REACH * y));
}

static void standardise(struct likeness *likeness)
{
    float mean = 0;
    float squares = GRAIN * GRAIN * LIKENESS_SIZE;
    for (int i = 0; i < LIKENESS_SIZE; i++) {
        mean += likeness->greys[i] / LIKENESS_SIZE;
    }
    for (int i = 0; i < LIKENESS_SIZE; i++) {
        likeness->greys[i] -= mean;
        squares += likeness->greys[i] * likeness->greys[i];
    }
    for (int i = 0; i < LIKENESS_SIZE; i++) {
        likeness->greys[i] /= sqrtf(squares);
    }
}

struct likeness likeness_take(const struct image *image, const struct frame *boxes, size_t count)
{
    struct likeness usual;
    for (int place = 0; place < LIKENESS_SIZE; place++) {
        float greys[LIKENESS_SAMPLES];
        for (size_t i = 0; i < count; i++) {
            greys[i] = grey_at(image, &boxes[i], place);
        }
        usual.greys[place] = median(greys, count);
    }
    standardise(&usual);
    return usual;
}

float likeness_of(const struct likeness *usual, const struct image *image, const struct frame *box)
{
    struct likeness own;
    for (int place = 0; place < LIKENESS_SIZE; place++) {
        own.greys[place] = grey_at(image, box, place);
    }
    standardise(&own);
    float sum = 0;
    for (int i = 0; i < LIKENESS_SIZE; i++) {
        sum += own.greys[i] * usual->greys[i];
    }
    return sum;
}
