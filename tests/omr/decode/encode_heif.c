#include "stored.h"

#include "lib/buffer.h"

#include <libheif/heif.h>
#include <string.h>

static void require(struct heif_error outcome)
{
    stored_require(outcome.code == heif_error_Ok);
}

static struct heif_error append(struct heif_context *context, const void *data, size_t size,
                                void *file)
{
    (void)context;
    buffer_append(file, data, size);
    return (struct heif_error){.message = ""};
}

static void add_page(struct heif_context *context, struct heif_encoder *encoder,
                     const struct form *form, const struct stored *stored)
{
    struct heif_image *image = NULL;
    int width = (int)stored->width;
    int height = (int)stored->height;
    require(heif_image_create(
        width, height, heif_colorspace_RGB,
        form->has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, &image));
    require(heif_image_add_plane(image, heif_channel_interleaved, width, height, 8));
    int stride = 0;
    uint8_t *rows = heif_image_get_plane(image, heif_channel_interleaved, &stride);
    for (size_t y = 0; y < stored->height; y++) {
        memcpy(rows + y * (size_t)stride, stored->rows + y * stored->row_size, stored->row_size);
    }
    struct heif_encoding_options *options = heif_encoding_options_alloc();
    options->image_orientation = form->orientation != 0 ? (unsigned)form->orientation : 1;
    struct heif_image_handle *handle = NULL;
    struct heif_image_handle *thumbnail = NULL;
    require(heif_context_encode_image(context, image, encoder, options, &handle));
    require(heif_context_add_exif_metadata(context, handle, stored->exif, STORED_EXIF_SIZE));
    if (form->has_thumbnails) {
        require(
            heif_context_encode_thumbnail(context, image, handle, encoder, NULL, 64, &thumbnail));
    }
    heif_image_handle_release(thumbnail);
    heif_image_handle_release(handle);
    heif_encoding_options_free(options);
    heif_image_release(image);
}

struct graderd_bytes encode_heif(struct arena *arena, const struct form *form,
                                 const struct image *pages, size_t count)
{
    bool is_heic = form->format == FORM_HEIC;
    struct heif_context *context = heif_context_alloc();
    struct heif_encoder *encoder = NULL;
    require(heif_context_get_encoder_for_format(
        context, is_heic ? heif_compression_HEVC : heif_compression_AV1, &encoder));
    require(heif_encoder_set_lossy_quality(encoder, is_heic ? 70 : 90));
    require(heif_encoder_set_parameter(encoder, is_heic ? "preset" : "speed",
                                       is_heic ? "ultrafast" : "8"));
    for (size_t i = 0; i < count; i++) {
        struct arena scratch = {0};
        struct stored stored = stored_new(&scratch, form, &pages[i]);
        add_page(context, encoder, form, &stored);
        arena_free(&scratch);
    }
    struct buffer file = {0};
    require(heif_context_write(context, &(struct heif_writer){1, append}, &file));
    heif_encoder_release(encoder);
    heif_context_free(context);
    return stored_keep(arena, file.data, file.length);
}
