#include "numbers/digits.h"

#include "lib/lazy.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <tesseract/capi.h>

#define FUNCTIONS(X)                                                                               \
    X(TessBaseAPICreate)                                                                           \
    X(TessBaseAPIDelete)                                                                           \
    X(TessBaseAPIInit2) X(TessBaseAPISetVariable) X(TessBaseAPISetPageSegMode)                     \
        X(TessBaseAPISetImage) X(TessBaseAPIGetUTF8Text) X(TessDeleteText)

enum {
    THUMB_WIDTH = 24,
    THUMB_HEIGHT = 12,
    THUMB_SIZE = THUMB_WIDTH * THUMB_HEIGHT,
    THUMB_UNIT = 1 << 12,
    REMEMBERED = 1024
};

/* A correlation. In one typeface, 33 and 38 have about 0.9. */
static const float SAME_LOOK = 0.955F;
static const float SAME_WIDTH = 0.12F; /* a share */

/* A line in small, with a mean of 0 and a length of THUMB_UNIT. */
struct memory {
    int width;
    int16_t thumb[THUMB_SIZE];
    struct digits digits;
};

static struct {
    FUNCTIONS(LAZY_MEMBER)
} tesseract;

static TessBaseAPI *api;

/* Tesseract complains of one that outlives it. */
static void end_engine(void)
{
    tesseract.TessBaseAPIDelete(api);
}

/* It lasts as long as the process. NULL if it can't be had. */
static TessBaseAPI *engine(void)
{
    static bool was_tried;
    if (was_tried) {
        return api;
    }
    was_tried = true;
    setenv("OMP_THREAD_LIMIT", "1", true); /* its threads would spin, and take longer */
    if (!lazy_load(TESSERACT_LIBRARY, FUNCTIONS(LAZY_NAME), &tesseract)) {
        return NULL;
    }
    TessBaseAPI *made = tesseract.TessBaseAPICreate();
    if (tesseract.TessBaseAPIInit2(made, NULL, "eng", OEM_LSTM_ONLY) == 0) {
        api = made;
        atexit(end_engine);
        tesseract.TessBaseAPISetVariable(api, "tessedit_char_whitelist", "0123456789.)Q");
        tesseract.TessBaseAPISetVariable(api, "tessedit_do_invert", "0");
        tesseract.TessBaseAPISetVariable(api, "user_defined_dpi", "300");
        tesseract.TessBaseAPISetPageSegMode(api, PSM_RAW_LINE);
    } else {
        tesseract.TessBaseAPIDelete(made);
    }
    return api;
}

static struct digits recognise(const struct image *line)
{
    struct digits digits = {""};
    if (engine() == NULL) {
        return digits;
    }
    tesseract.TessBaseAPISetImage(engine(), line->pixels, line->width, line->height, 1,
                                  line->width);
    char *text = tesseract.TessBaseAPIGetUTF8Text(engine());
    size_t length = 0;
    for (const char *at = text; at != NULL && *at != '\0' && length + 1 < DIGITS_SIZE; at++) {
        if (isdigit((unsigned char)*at)) {
            digits.text[length++] = *at;
        }
    }
    tesseract.TessDeleteText(text);
    return digits;
}

static struct memory memory_of(const struct image *line)
{
    struct memory memory = {.width = line->width};
    struct point step = {(float)(line->width - 2 * DIGITS_MARGIN) / THUMB_WIDTH,
                         (float)(line->height - 2 * DIGITS_MARGIN) / THUMB_HEIGHT};
    float greys[THUMB_SIZE];
    float mean = 0;
    float squares = 1;
    for (int i = 0; i < THUMB_SIZE; i++) {
        int row = i / THUMB_WIDTH;
        struct point place = {DIGITS_MARGIN + step.x * ((float)(i % THUMB_WIDTH) + 0.5F),
                              DIGITS_MARGIN + step.y * ((float)row + 0.5F)};
        greys[i] = image_sample(line, place);
        mean += greys[i] / THUMB_SIZE;
    }
    for (int i = 0; i < THUMB_SIZE; i++) {
        squares += (greys[i] - mean) * (greys[i] - mean);
    }
    float scale = THUMB_UNIT / sqrtf(squares);
    for (int i = 0; i < THUMB_SIZE; i++) {
        memory.thumb[i] = (int16_t)((greys[i] - mean) * scale);
    }
    return memory;
}

static float likeness_of(const struct memory *one, const struct memory *other)
{
    if ((float)abs(one->width - other->width) >
        SAME_WIDTH * (float)(one->width - 2 * DIGITS_MARGIN) + 2) {
        return 0;
    }
    int32_t sum = 0;
    for (int i = 0; i < THUMB_SIZE; i++) {
        sum += one->thumb[i] * other->thumb[i];
    }
    return (float)sum / THUMB_UNIT / THUMB_UNIT;
}

struct digits digits_read(const struct image *line)
{
    static struct memory memories[REMEMBERED];
    static size_t count;
    struct memory memory = memory_of(line);
    const struct memory *nearest = NULL;
    float most = SAME_LOOK;
    /* In a long line, one digit is too small a part of the look. */
    bool is_short = line->width <= 4 * DIGITS_HEIGHT;
    for (size_t i = 0; is_short && i < count && i < REMEMBERED; i++) {
        float likeness = likeness_of(&memory, &memories[i]);
        nearest = likeness > most ? &memories[i] : nearest;
        most = greater(most, likeness);
    }
    if (nearest != NULL) {
        return nearest->digits;
    }
    memory.digits = recognise(line);
    memories[count++ % REMEMBERED] = memory;
    return memory.digits;
}
