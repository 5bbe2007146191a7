#include "decode/jpeg.h"

#include "decode/jpeg_height.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    /* Encoders write about ten. Each one costs a pass over the page, however few its bytes. */
    MAX_SCANS = 100,
    EXIF_MARKER = JPEG_APP0 + 1,
    MAX_MARKER_SIZE = 0xFFFF,
    /* As many as libjpeg can deliver in one call. */
    ROWS_AT_ONCE = 4
};

struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    struct raster raster;
    struct error *error;
};

static void fail(j_common_ptr jpeg)
{
    struct decoder *decoder = jpeg->client_data;
    char detail[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, detail);
    switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:
        format_cut_off("JPEG", decoder->error);
        break;
    case JERR_IMAGE_TOO_BIG:
        raster_check_size(decoder->jpeg.image_width, decoder->jpeg.image_height, decoder->error);
        break;
    case JERR_OUT_OF_MEMORY:
        format_out_of_memory(decoder->error);
        break;
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
        error_status(decoder->error, GRADERD_BAD_INPUT,
                     "12-bit and lossless JPEG can't be read; save it as an ordinary JPEG or PNG");
        break;
    default:
        format_damaged("JPEG", detail, decoder->error);
    }
    longjmp(decoder->escape, 1);
}

/* After any other warning, libjpeg would make up the pixels that it lacks. */
static void judge_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                       code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_harmless) {
        fail(jpeg);
    }
}

static void limit_scans(j_common_ptr jpeg)
{
    struct decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number > MAX_SCANS) {
        error_status(decoder->error, GRADERD_BAD_INPUT,
                     "the progressive JPEG has more than %d scans; save it as an ordinary JPEG",
                     MAX_SCANS);
        longjmp(decoder->escape, 1);
    }
}

static struct view own_view(const struct jpeg_decompress_struct *jpeg)
{
    static const char EXIF[] = "Exif\0";
    struct view view = {.x_density = jpeg->X_density, .y_density = jpeg->Y_density};
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker != NULL; marker = marker->next) {
        if (marker->data_length > sizeof EXIF && memcmp(marker->data, EXIF, sizeof EXIF) == 0) {
            view.orientation = orientation_from_exif((struct graderd_bytes){
                marker->data + sizeof EXIF, marker->data_length - sizeof EXIF});
            break;
        }
    }
    return view;
}

/* An end marker between two scans draws no warning, and leaves a blurred picture. */
static bool lacks_scans(const struct jpeg_decompress_struct *jpeg)
{
    for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++) {
        if (jpeg->coef_bits[0][i] != 0) {
            return true;
        }
    }
    return false;
}

/* Of the eighths that libjpeg offers, the others are slower than no shrinking at all. */
static unsigned eighths_to_keep(float slack)
{
    unsigned eighths = (unsigned)ceilf(DCTSIZE / slack);
    return eighths <= DCTSIZE / 2 ? eighths : DCTSIZE;
}

static void read_rows(struct decoder *decoder)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    struct samples samples =
        jpeg->out_color_space == JCS_CMYK
            ? samples_new(SAMPLES_CMYK, 8, 4, jpeg->saw_Adobe_marker)
            : samples_new(jpeg->out_color_space == JCS_RGB ? SAMPLES_RGB : SAMPLES_GREY, 8,
                          jpeg->output_components, false);
    raster_start(&decoder->raster, (int)jpeg->output_width, (int)jpeg->output_height, &samples);
    JSAMPARRAY rows =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                jpeg->output_width * (JDIMENSION)samples.per_pixel, ROWS_AT_ONCE);
    while (jpeg->output_scanline < jpeg->output_height) {
        JDIMENSION count = jpeg_read_scanlines(jpeg, rows, ROWS_AT_ONCE);
        for (JDIMENSION i = 0; i < count; i++) {
            raster_add_row(&decoder->raster, rows[i]);
        }
    }
}

static bool decode(struct decoder *decoder, struct graderd_bytes file, const struct view *view)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file.data, file.length);
    jpeg_save_markers(jpeg, EXIF_MARKER, MAX_MARKER_SIZE);
    jpeg_read_header(jpeg, TRUE);
    if (!raster_measure(&decoder->raster, jpeg->image_width, jpeg->image_height,
                        view != NULL ? *view : own_view(jpeg), decoder->error)) {
        return false;
    }
    decoder->raster.has_colours = jpeg->num_components == 3;
    bool needs_colours = decoder->raster.has_colours && decoder->raster.request->deepens;
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK
                            : needs_colours           ? JCS_RGB
                                                      : JCS_GRAYSCALE;
    jpeg->scale_num = eighths_to_keep(raster_slack(&decoder->raster));
    jpeg->scale_denom = DCTSIZE;
    jpeg_start_decompress(jpeg);
    if (lacks_scans(jpeg)) {
        return format_damaged("JPEG", "it ends before its last scan", decoder->error);
    }
    read_rows(decoder);
    jpeg_finish_decompress(jpeg);
    return true;
}

/* Apart from the decoder's owner, whose variables a longjmp would leave undefined. */
static bool try_decode(struct decoder *decoder, struct graderd_bytes file, const struct view *view)
{
    if (setjmp(decoder->escape) != 0) {
        return false;
    }
    return decode(decoder, file, view);
}

static bool decode_as_it_is(struct graderd_bytes file, const struct view *view,
                            const struct page_request *request, struct error *error)
{
    struct decoder decoder = {
        .progress.progress_monitor = limit_scans, .raster.request = request, .error = error};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.jpeg.client_data = &decoder;
    decoder.errors.error_exit = fail;
    decoder.errors.emit_message = judge_message;
    bool decoded = try_decode(&decoder, file, view);
    jpeg_destroy_decompress(&decoder.jpeg);
    return raster_end(&decoder.raster, decoded);
}

bool jpeg_decode(struct graderd_bytes file, const struct view *view,
                 const struct page_request *request, struct error *error)
{
    if (decode_as_it_is(file, view, request, error)) {
        return true;
    }
    struct jpeg_frame frame = jpeg_height_frame(file);
    size_t height = jpeg_height_at_end(file);
    if (height == 0) {
        bool awaits_height = frame.offset > 0 && (frame.height == 0 || frame.height == UINT16_MAX);
        return awaits_height && format_cut_off("JPEG", error);
    }
    struct arena scratch = {0};
    bool decoded = decode_as_it_is(jpeg_height_set(file, height, &scratch), view, request, error);
    arena_free(&scratch);
    return decoded;
}
