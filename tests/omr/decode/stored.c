#include "stored.h"

#include <stdlib.h>
#include <string.h>

void stored_require(bool condition)
{
    if (!condition) {
        abort();
    }
}

struct graderd_bytes stored_keep(struct arena *arena, void *data, size_t length)
{
    struct graderd_bytes kept = {memcpy(arena_raw(arena, length, 1), data, length), length};
    free(data);
    return kept;
}

/* From EXIF's table of which sides of the view the first row and the first column lie on. */
static int grey_at(const struct image *page, int orientation, int column, int row)
{
    int right = page->width - 1;
    int bottom = page->height - 1;
    const int places[][2] = {{column, row},          {column, row},
                             {right - column, row},  {right - column, bottom - row},
                             {column, bottom - row}, {row, column},
                             {right - row, column},  {right - row, bottom - column},
                             {row, bottom - column}};
    return image_row(page, places[orientation][1])[places[orientation][0]];
}

static int sample_of(const struct form *form, int grey, int index, int per_pixel)
{
    if (form->has_alpha) {
        return index == per_pixel - 1 ? IMAGE_WHITE - grey : 0;
    }
    int value = grey;
    if (form->colours == FORM_CMYK || form->colours == FORM_YCCK) {
        /* Dark greys in black ink, and light ones in the three colours. */
        value = (index == 3) == (grey < 128) ? IMAGE_WHITE - grey : 0;
    }
    return form->is_inverted || form->colours == FORM_PALETTE ? IMAGE_WHITE - value : value;
}

static void put_sample(uint8_t *row, size_t index, int bits, int value)
{
    if (bits == 16) {
        row[2 * index] = row[2 * index + 1] = (uint8_t)value;
        return;
    }
    size_t bit = index * (size_t)bits;
    row[bit / 8] |= (uint8_t)(value >> (8 - bits) << (8 - bits - (int)(bit % 8)));
}

struct stored stored_new(struct arena *arena, const struct form *form, const struct image *page)
{
    static const int COLOURS[] = {
        [FORM_GREY] = 1, [FORM_RGB] = 3, [FORM_CMYK] = 4, [FORM_YCCK] = 4, [FORM_PALETTE] = 1};
    int step = form->is_fax ? 2 : 1;
    bool is_sideways = form->orientation >= 5;
    struct stored stored = {.width = (uint32_t)(is_sideways ? page->height : page->width),
                            .height = (uint32_t)((is_sideways ? page->width : page->height) / step),
                            .y_dpi = (uint32_t)(STORED_DPI / step),
                            .bits = form->bits != 0 ? form->bits : 8,
                            .per_pixel = COLOURS[form->colours] + form->has_alpha,
                            .exif = {'M', 'M',  0, 42, 0, 0, 0, 8, 0, 1,
                                     1,   0x12, 0, 3,  0, 0, 0, 1, 0, (uint8_t)form->orientation}};
    stored.row_size = ((size_t)stored.width * (size_t)(stored.per_pixel * stored.bits) + 7) / 8;
    stored.rows = arena_new(arena, stored.height, stored.row_size);
    for (int y = 0; y < (int)stored.height; y++) {
        size_t index = 0;
        for (int x = 0; x < (int)stored.width; x++) {
            int grey = (grey_at(page, form->orientation, x, y * step) +
                        grey_at(page, form->orientation, x, y * step + step - 1)) /
                       2;
            for (int i = 0; i < stored.per_pixel; i++) {
                put_sample(stored.rows + (size_t)y * stored.row_size, index++, stored.bits,
                           sample_of(form, grey, i, stored.per_pixel));
            }
        }
    }
    return stored;
}
