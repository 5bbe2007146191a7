#include "decode/heif.h"

#include "decode/heif_boxes.h"
#include "decode/raster.h"
#include "lib/lazy.h"

#include <libheif/heif.h>
#include <string.h>

#define HEIF_FUNCTIONS(X)                                                                          \
    X(heif_context_alloc)                                                                          \
    X(heif_context_free)                                                                           \
    X(heif_context_get_image_handle)                                                               \
    X(heif_context_get_list_of_top_level_image_IDs)                                                \
    X(heif_context_get_number_of_top_level_images)                                                 \
    X(heif_context_read_from_memory_without_copy)                                                  \
    X(heif_context_set_max_decoding_threads)                                                       \
    X(heif_decode_image)                                                                           \
    X(heif_decoding_options_alloc)                                                                 \
    X(heif_decoding_options_free)                                                                  \
    X(heif_get_version)                                                                            \
    X(heif_image_get_bits_per_pixel_range)                                                         \
    X(heif_image_get_height)                                                                       \
    X(heif_image_get_plane_readonly)                                                               \
    X(heif_image_get_width)                                                                        \
    X(heif_image_handle_get_height)                                                                \
    X(heif_image_handle_get_width)                                                                 \
    X(heif_image_handle_release)                                                                   \
    X(heif_image_release)

static const enum heif_channel CHANNELS[] = {heif_channel_R, heif_channel_G, heif_channel_B,
                                             heif_channel_Alpha};

struct heif {
    struct {
        HEIF_FUNCTIONS(LAZY_MEMBER)
    } library;
    struct graderd_bytes file;
    const char *format;
    struct heif_context *context;
    heif_item_id *pages;
};

static bool check(const struct heif *heif, struct heif_error outcome, struct error *error)
{
    if (outcome.code == heif_error_Ok) {
        return true;
    }
    if (outcome.subcode == heif_suberror_End_of_data) {
        return format_cut_off(heif->format, error);
    }
    return error_status(error, GRADERD_BAD_INPUT,
                        "the %s data is damaged, or too new for libheif %s, as some photos from "
                        "iOS 18 on are (%s); export it as JPEG",
                        heif->format, heif->library.heif_get_version(), outcome.message);
}

static bool list_pages(struct heif *heif, struct arena *arena, size_t *page_count,
                       struct error *error)
{
    int count = heif->library.heif_context_get_number_of_top_level_images(heif->context);
    if (count > FORMAT_MAX_PAGES) {
        return format_too_many_pages(error);
    }
    heif->pages = ARENA_NEW(arena, heif_item_id, (size_t)count);
    heif->library.heif_context_get_list_of_top_level_image_IDs(heif->context, heif->pages, count);
    *page_count = 0;
    for (int i = 0; i < count; i++) {
        if (!heif_boxes_is_accessory(heif->file, heif->pages[i])) {
            heif->pages[(*page_count)++] = heif->pages[i];
        }
    }
    return *page_count > 0 || format_damaged(heif->format, "it has no picture", error);
}

struct heif *heif_open(struct graderd_bytes file, const char *format, struct arena *arena,
                       size_t *page_count, struct error *error)
{
    struct heif *heif = ARENA_NEW(arena, struct heif, 1);
    *heif = (struct heif){.file = file, .format = format};
    if (!heif_boxes_are_whole(file)) {
        format_cut_off(format, error);
        return NULL;
    }
    if (!lazy_load(HEIF_LIBRARY, HEIF_FUNCTIONS(LAZY_NAME), &heif->library)) {
        error_status(error, GRADERD_FAILED, "%s needs libheif, which can't be loaded: %s", format,
                     dlerror());
        return NULL;
    }
    struct graderd_bytes untied = heif_boxes_untie(file, arena);
    heif->context = heif->library.heif_context_alloc();
    heif->library.heif_context_set_max_decoding_threads(heif->context, 0);
    struct heif_error outcome = heif->library.heif_context_read_from_memory_without_copy(
        heif->context, untied.data, untied.length, NULL);
    if (!check(heif, outcome, error) || !list_pages(heif, arena, page_count, error)) {
        heif_close(heif);
        return NULL;
    }
    return heif;
}

void heif_close(struct heif *heif)
{
    if (heif != NULL) {
        heif->library.heif_context_free(heif->context);
    }
}

/* Copies a row of one plane to every fourth byte. Without the plane, they stay as they are. */
static void interleave(const struct heif *heif, const struct heif_image *image,
                       enum heif_channel channel, int y, size_t width, uint8_t *target)
{
    int stride = 0;
    const uint8_t *plane = heif->library.heif_image_get_plane_readonly(image, channel, &stride);
    if (plane == NULL || y >= heif->library.heif_image_get_height(image, channel) ||
        (int)width > heif->library.heif_image_get_width(image, channel)) {
        return;
    }
    int excess = heif->library.heif_image_get_bits_per_pixel_range(image, channel) - 8;
    const void *row = plane + (ptrdiff_t)y * stride;
    for (size_t x = 0; x < width; x++) {
        target[x * COUNT_OF(CHANNELS)] = (uint8_t)(excess > 0 ? ((const uint16_t *)row)[x] >> excess
                                                              : ((const uint8_t *)row)[x]);
    }
}

static bool read_rows(const struct heif *heif, const struct heif_image *image, heif_item_id item,
                      struct raster *raster, struct error *error)
{
    if (!raster_measure(raster, (uint64_t)heif->library.heif_image_get_width(image, CHANNELS[0]),
                        (uint64_t)heif->library.heif_image_get_height(image, CHANNELS[0]),
                        (struct view){.orientation = heif_boxes_orientation(heif->file, item)},
                        error)) {
        return false;
    }
    struct samples samples = samples_new(SAMPLES_RGB, 8, COUNT_OF(CHANNELS), false);
    samples.alpha = SAMPLES_STRAIGHT_ALPHA;
    raster_start(raster, raster->width, raster->height, &samples);
    size_t size = samples_row_size(&samples, raster->width);
    uint8_t *row = memset(arena_raw(&raster->scratch, size, 1), UINT8_MAX, size);
    for (int y = 0; y < raster->height; y++) {
        for (size_t i = 0; i < COUNT_OF(CHANNELS); i++) {
            interleave(heif, image, CHANNELS[i], y, (size_t)raster->width, row + i);
        }
        raster_add_row(raster, row);
    }
    return true;
}

bool heif_decode(struct heif *heif, size_t index, const struct page_request *request,
                 struct error *error)
{
    heif_item_id item = heif->pages[index];
    struct heif_image_handle *handle = NULL;
    if (!check(heif, heif->library.heif_context_get_image_handle(heif->context, item, &handle),
               error)) {
        return false;
    }
    /* A phone's tiles are joined in planes of RGB. To turn or convert those would take a copy. */
    struct heif_decoding_options *options = heif->library.heif_decoding_options_alloc();
    options->ignore_transformations = true;
    struct heif_image *image = NULL;
    struct raster raster = {.request = request};
    bool decoded =
        raster_check_size((uint64_t)heif->library.heif_image_handle_get_width(handle),
                          (uint64_t)heif->library.heif_image_handle_get_height(handle), error) &&
        check(heif,
              heif->library.heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_444,
                                              options),
              error) &&
        read_rows(heif, image, item, &raster, error);
    heif->library.heif_image_release(image);
    heif->library.heif_decoding_options_free(options);
    heif->library.heif_image_handle_release(handle);
    return raster_end(&raster, decoded);
}
