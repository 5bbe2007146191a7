/* zbar's time goes with the pixels that it is given, so it gets a small, upright copy. */
#include "print/symbol.h"

#include <string.h>
#include <zbar.h>

enum {
    /* Pixels between the copy's finders: 3.5 to a module of our densest code. */
    FINDER_DISTANCE = 91,
    /* Half a finder and two modules of paper, in our coarsest. */
    MARGIN = 28,
    SIDE = FINDER_DISTANCE + 2 * MARGIN
};

static void straighten(const struct image *image, const struct symbol *symbol, struct image *patch)
{
    struct point right = point_scale(symbol->right, 1.0F / FINDER_DISTANCE);
    struct point down = point_scale(symbol->down, 1.0F / FINDER_DISTANCE);
    struct point origin = point_step(symbol->corner, point_add(right, down), 0.5F - MARGIN);
    for (int y = 0; y < SIDE; y++) {
        struct point start = point_step(origin, down, (float)y);
        uint8_t *row = image_row(patch, y);
        for (int x = 0; x < SIDE; x++) {
            row[x] = (uint8_t)image_sample(image, point_step(start, right, (float)x));
        }
    }
}

static zbar_image_scanner_t *make_scanner(void)
{
    zbar_image_scanner_t *scanner = zbar_image_scanner_create();
    if (scanner != NULL) {
        /* Otherwise it announces each code on the system's message bus. */
        zbar_image_scanner_request_dbus(scanner, 0);
        zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0);
        zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1);
        /* Otherwise it guesses an encoding, and changes the bytes to suit. */
        zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1);
        zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_X_DENSITY, 2);
        zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_Y_DENSITY, 2);
    }
    return scanner;
}

static bool decode(const struct image *patch, struct arena *arena, struct graderd_bytes *text)
{
    zbar_image_scanner_t *scanner = make_scanner();
    if (scanner == NULL) {
        return false;
    }
    zbar_image_t *picture = zbar_image_create();
    zbar_image_set_format(picture, zbar_fourcc('Y', '8', '0', '0'));
    zbar_image_set_size(picture, SIDE, SIDE);
    zbar_image_set_data(picture, patch->pixels, (unsigned long)SIDE * SIDE, NULL);
    bool found = zbar_scan_image(scanner, picture) > 0;
    if (found) {
        const zbar_symbol_t *code = zbar_image_first_symbol(picture);
        text->length = zbar_symbol_get_data_length(code);
        text->data =
            memcpy(arena_raw(arena, text->length, 1), zbar_symbol_get_data(code), text->length);
    }
    zbar_image_destroy(picture);
    zbar_image_scanner_destroy(scanner);
    return found;
}

bool symbol_read(const struct image *image, const struct symbol *symbol, struct arena *arena,
                 struct graderd_bytes *text)
{
    struct image patch = image_new(arena, SIDE, SIDE);
    straighten(image, symbol, &patch);
    return decode(&patch, arena, text);
}
