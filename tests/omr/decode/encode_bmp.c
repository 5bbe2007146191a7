#include "stored.h"

#include "lib/buffer.h"

#include <endian.h>

static void put(struct buffer *file, uint32_t number, size_t size)
{
    number = htole32(number);
    buffer_append(file, &number, size);
}

/* Six pixels as they are, and then a run for each byte. */
static void put_runs(struct buffer *file, const struct stored *stored, const uint8_t *row)
{
    uint32_t per_byte = 8 / (uint32_t)stored->bits;
    put(file, 6 << 8, 2);
    buffer_append(file, row, 6 / per_byte);
    put(file, 0, 6 / per_byte % 2);
    for (size_t i = 6 / per_byte; i < stored->row_size; i++) {
        put(file, (uint32_t)row[i] << 8 | per_byte, 2);
    }
    put(file, 0, 2);
}

struct graderd_bytes encode_bmp(struct arena *arena, const struct form *form,
                                const struct image *page)
{
    struct form upturned = *form;
    upturned.orientation = form->orientation != 0 ? 1 : 4;
    struct stored stored = stored_new(arena, &upturned, page);
    uint32_t colours = form->colours == FORM_PALETTE ? 1U << stored.bits : 0;
    struct buffer file = {0};
    buffer_append_text(&file, "BM");
    const uint32_t header[] = {0,
                               0,
                               54 + 4 * colours,
                               40,
                               stored.width,
                               form->orientation != 0 ? -stored.height : stored.height,
                               1 | (uint32_t)(stored.bits * stored.per_pixel) << 16,
                               form->compression == FORM_RUNS ? 8 / (uint32_t)stored.bits : 0,
                               0,
                               STORED_DPI,
                               stored.y_dpi,
                               0,
                               0};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        put(&file, header[i], 4);
    }
    for (uint32_t i = 0; i < colours; i++) {
        put(&file, (IMAGE_WHITE - i * IMAGE_WHITE / (colours - 1)) * 0x10101, 4);
    }
    for (size_t y = 0; y < stored.height; y++) {
        const uint8_t *row = stored.rows + y * stored.row_size;
        if (form->compression == FORM_RUNS) {
            put_runs(&file, &stored, row);
        } else {
            buffer_append(&file, row, stored.row_size);
            put(&file, 0, -stored.row_size % 4);
        }
    }
    return stored_keep(arena, file.data, file.length);
}
