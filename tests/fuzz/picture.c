/* The parts of pictures that no library reads for us: all of a BMP, and some boxes and markers. */
#include "decode/bmp.h"
#include "decode/heif_boxes.h"
#include "decode/jpeg_height.h"
#include "decode/webp.h"
#include "fuzz.h"

enum {
    /* In pixels. A few bytes of runs can ask for far more, which would only be slow. */
    LARGEST_SIDE = 2000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct graderd_bytes file = {data, size};
    struct arena arena = {0};
    struct error error;
    struct page page;
    struct page_request request = {16, &arena, &page, false};
    bool is_small = format_little_endian(format_skip(file, 18), 2) < LARGEST_SIDE &&
                    format_little_endian(format_skip(file, 20), 2) < LARGEST_SIDE;
    if ((is_small && bmp_decode(file, &request, &error)) ||
        (size < 100 && webp_decode(file, &request, &error))) {
        REQUIRE(page.image.width > 0 && page.image.height > 0);
    }
    if (heif_boxes_are_whole(file)) {
        REQUIRE(heif_boxes_are_whole(heif_boxes_untie(file, &arena)));
        heif_boxes_is_accessory(file, 2);
        heif_boxes_orientation(file, 1);
    }
    size_t height = jpeg_height_at_end(file);
    REQUIRE(height == 0 ||
            jpeg_height_frame(jpeg_height_set(file, height, &arena)).height == height);
    arena_free(&arena);
    return 0;
}
