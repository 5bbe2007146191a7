#include "decode/pdf_picture.h"

#include "decode/jpeg.h"
#include "decode/pdf_wrap.h"
#include "decode/png.h"
#include "decode/tiff_page.h"

#include <stdlib.h>
#include <string.h>
#include <tiff.h>

enum {
    FIRST_PNG_PREDICTOR = 10,
    FAX_COLUMNS = 1728,
    /* For each rendered page. Some files list every page's picture as a resource of all. */
    MAX_TRIAL_DECODES = 4
};

/* A picture whose sides differ from the page's by more than this factor is no scan of it. */
static const float MAX_MISFIT = 2;

enum wrapping {
    WRAP_NONE,
    WRAP_JPEG,
    WRAP_DEFLATED_JPEG,
    WRAP_PNG,
    WRAP_TIFF
};

static uint32_t whole_number(qpdf_data qpdf, qpdf_oh holder, const char *key, uint32_t otherwise)
{
    double number = pdf_number(qpdf, holder, key, otherwise);
    return number > 0 ? (uint32_t)fmin(number, UINT32_MAX) : 0;
}

/* Gives 0 for a colour space that is neither grey nor RGB. */
static uint32_t count_colours(qpdf_data qpdf, qpdf_oh space)
{
    qpdf_oh family = pdf_item(qpdf, space, 0);
    if (qpdf_oh_is_name_and_equals(qpdf, family, "/ICCBased")) {
        uint32_t count = whole_number(qpdf, pdf_item(qpdf, space, 1), "/N", 0);
        return count == 1 || count == 3 ? count : 0;
    }
    if (qpdf_oh_is_name_and_equals(qpdf, family, "/DeviceGray") ||
        qpdf_oh_is_name_and_equals(qpdf, family, "/CalGray")) {
        return 1;
    }
    bool is_rgb = qpdf_oh_is_name_and_equals(qpdf, family, "/DeviceRGB") ||
                  qpdf_oh_is_name_and_equals(qpdf, family, "/CalRGB");
    return is_rgb ? 3 : 0;
}

/* Whether the Decode array leaves the samples as they are, or at most inverts a grey. */
static bool read_ranges(qpdf_data qpdf, qpdf_oh ranges, struct pdf_stream *stream)
{
    double ends[6];
    int count = 2 * (int)stream->colours;
    if (!pdf_numbers(qpdf, ranges, ends, count)) {
        return qpdf_oh_is_null(qpdf, ranges);
    }
    stream->is_inverted = count == 2 && ends[0] == 1 && ends[1] == 0;
    bool is_plain = true;
    for (int i = 0; i < count; i++) {
        is_plain = is_plain && ends[i] == i % 2;
    }
    return is_plain || stream->is_inverted;
}

static enum wrapping choose_for_fax(qpdf_data qpdf, qpdf_oh parameters, struct pdf_stream *stream)
{
    stream->compression = COMPRESSION_CCITTFAX4;
    /* libtiff gives black runs as ones. */
    stream->is_inverted = stream->is_inverted == pdf_is_true(qpdf, parameters, "/BlackIs1");
    bool is_group_4 = pdf_number(qpdf, parameters, "/K", 0) < 0 &&
                      !pdf_is_true(qpdf, parameters, "/EncodedByteAlign") &&
                      !pdf_is_true(qpdf, parameters, "/EndOfLine");
    bool agrees = stream->bits == 1 && stream->colours == 1 &&
                  whole_number(qpdf, parameters, "/Columns", FAX_COLUMNS) == stream->width;
    return is_group_4 && agrees ? WRAP_TIFF : WRAP_NONE;
}

static enum wrapping choose_for_flate(qpdf_data qpdf, qpdf_oh parameters, struct pdf_stream *stream)
{
    stream->compression = COMPRESSION_ADOBE_DEFLATE;
    stream->predictor = whole_number(qpdf, parameters, "/Predictor", PREDICTOR_NONE);
    if (stream->predictor == PREDICTOR_NONE) {
        return WRAP_TIFF;
    }
    if (whole_number(qpdf, parameters, "/Columns", 1) != stream->width ||
        whole_number(qpdf, parameters, "/Colors", 1) != stream->colours ||
        whole_number(qpdf, parameters, "/BitsPerComponent", 8) != stream->bits) {
        return WRAP_NONE;
    }
    if (stream->predictor == PREDICTOR_HORIZONTAL && stream->bits >= 8) {
        return WRAP_TIFF;
    }
    return stream->predictor >= FIRST_PNG_PREDICTOR && !stream->is_inverted ? WRAP_PNG : WRAP_NONE;
}

static enum wrapping choose_wrapping(qpdf_data qpdf, qpdf_oh picture, struct pdf_stream *stream)
{
    uint32_t bits = stream->bits;
    bool is_packed = stream->colours == 1 && (bits == 1 || bits == 2 || bits == 4);
    if (stream->colours == 0 || !(is_packed || bits == 8 || bits == 16) ||
        pdf_has(qpdf, picture, "/SMask") || pdf_has(qpdf, picture, "/Mask") ||
        pdf_is_true(qpdf, picture, "/ImageMask") ||
        !read_ranges(qpdf, pdf_get(qpdf, picture, "/Decode"), stream)) {
        return WRAP_NONE;
    }
    qpdf_oh filters = pdf_get(qpdf, picture, "/Filter");
    int count = pdf_length(qpdf, filters);
    if (count == 0) {
        return WRAP_TIFF;
    }
    qpdf_oh last = pdf_item(qpdf, filters, count - 1);
    qpdf_oh parameters = pdf_item(qpdf, pdf_get(qpdf, picture, "/DecodeParms"), count - 1);
    bool is_deflated = qpdf_oh_is_name_and_equals(qpdf, pdf_item(qpdf, filters, 0), "/FlateDecode");
    if (qpdf_oh_is_name_and_equals(qpdf, last, "/DCTDecode") && !stream->is_inverted &&
        (stream->colours == 1 || pdf_number(qpdf, parameters, "/ColorTransform", 1) == 1)) {
        if (count == 2 && is_deflated && !pdf_has(qpdf, picture, "/DecodeParms")) {
            return WRAP_DEFLATED_JPEG;
        }
        return count == 1 ? WRAP_JPEG : WRAP_NONE;
    }
    if (count == 1 && qpdf_oh_is_name_and_equals(qpdf, last, "/CCITTFaxDecode")) {
        return choose_for_fax(qpdf, parameters, stream);
    }
    return count == 1 && is_deflated ? choose_for_flate(qpdf, parameters, stream) : WRAP_NONE;
}

/* The caller frees the data. qpdf undoes all filters or none, so it is shown only the outer one. */
static unsigned char *read_data(qpdf_data qpdf, qpdf_oh picture, bool inflates, size_t *length)
{
    unsigned char *data = NULL;
    qpdf_oh dictionary = qpdf_oh_get_dict(qpdf, picture);
    qpdf_oh filters = pdf_get(qpdf, picture, "/Filter");
    if (inflates) {
        qpdf_oh_replace_key(qpdf, dictionary, "/Filter", pdf_item(qpdf, filters, 0));
    }
    qpdf_oh_get_stream_data(qpdf, picture, inflates ? qpdf_dl_generalized : qpdf_dl_none, NULL,
                            &data, length);
    if (inflates) {
        qpdf_oh_replace_key(qpdf, dictionary, "/Filter", filters);
    }
    return data;
}

static struct graderd_bytes wrap(enum wrapping wrapping, const struct pdf_stream *stream,
                                 struct arena *arena)
{
    if (wrapping == WRAP_PNG) {
        return pdf_wrap_png(stream, arena);
    }
    return wrapping == WRAP_TIFF ? pdf_wrap_tiff(stream, arena) : pdf_wrap_jpeg(stream, arena);
}

static bool decode(enum wrapping wrapping, struct graderd_bytes file, const struct view *view,
                   const struct page_request *request, struct error *error)
{
    if (wrapping == WRAP_PNG) {
        return png_decode(file, view, request, error);
    }
    return wrapping == WRAP_TIFF
               ? tiff_page_decode(file, PDF_WRAP_TIFF_DIRECTORY, view, request, error)
               : jpeg_decode(file, view, request, error);
}

/* A picture's first row is at the top of its unit square, where y is 1. */
static struct view find_view(const cairo_matrix_t *matrix, const struct pdf_stream *stream)
{
    bool transposes = fabs(matrix->xx) < fabs(matrix->yx);
    return (struct view){{.transposes = transposes,
                          .flips_x = transposes ? matrix->xy > 0 : matrix->xx < 0,
                          .flips_y = transposes ? matrix->yx < 0 : matrix->yy > 0},
                         stream->width / hypot(matrix->xx, matrix->yx),
                         stream->height / hypot(matrix->xy, matrix->yy)};
}

static bool is_within(double a, double b, double factor)
{
    return a <= b * factor && b <= a * factor;
}

static bool is_like_page(struct area area, struct point page)
{
    struct point size = area_size(area);
    struct point shown = area_size(pdf_page_overlap(area, (struct area){{0, 0}, page}));
    return is_within(size.x, page.x, MAX_MISFIT) && is_within(size.y, page.y, MAX_MISFIT) &&
           is_within(shown.x, page.x, MAX_MISFIT) && is_within(shown.y, page.y, MAX_MISFIT);
}

/* Adds the page's white margins, and crops what lies beyond it. */
static void lay_on_page(struct image *image, struct area area, struct point page,
                        struct arena *arena)
{
    struct point density = {(float)image->width / area_size(area).x,
                            (float)image->height / area_size(area).y};
    int width = (int)greater(roundf(page.x * density.x), 1);
    int height = (int)greater(roundf(page.y * density.y), 1);
    int left = (int)roundf(area.low.x * density.x);
    int top = (int)roundf(area.low.y * density.y);
    if (left == 0 && top == 0 && width == image->width && height == image->height) {
        return;
    }
    struct image whole = image_new(arena, width, height);
    memset(whole.pixels, IMAGE_WHITE, (size_t)width * (size_t)height);
    int from = left > 0 ? left : 0;
    int to = left + image->width < width ? left + image->width : width;
    for (int y = top > 0 ? top : 0; from < to && y < height && y < top + image->height; y++) {
        memcpy(image_row(&whole, y) + from, image_row(image, y - top) + (from - left),
               (size_t)(to - from));
    }
    *image = whole;
}

/* The least side that the picture needs, for the page to have the one asked for. */
static int least_picture_side(int least_side, struct area area, struct point page)
{
    struct point size = area_size(area);
    float side = (float)least_side * (lesser(size.x, size.y) / lesser(page.x, page.y));
    return (int)clamp(ceilf(side), 1, UINT16_MAX);
}

static struct pdf_stream describe(qpdf_data qpdf, qpdf_oh picture)
{
    return (struct pdf_stream){.width = whole_number(qpdf, picture, "/Width", 1),
                               .height = whole_number(qpdf, picture, "/Height", 1),
                               .bits = whole_number(qpdf, picture, "/BitsPerComponent", 0),
                               .colours =
                                   count_colours(qpdf, pdf_get(qpdf, picture, "/ColorSpace")),
                               .compression = COMPRESSION_NONE,
                               .predictor = PREDICTOR_NONE};
}

static enum pdf_picture_result extract(qpdf_data qpdf, qpdf_oh picture, enum wrapping wrapping,
                                       struct pdf_stream stream, const struct view *view,
                                       const struct page_request *request, struct error *error)
{
    unsigned char *data =
        read_data(qpdf, picture, wrapping == WRAP_DEFLATED_JPEG, &stream.data.length);
    if (data == NULL || stream.data.length == 0 || stream.data.length > INT32_MAX) {
        free(data);
        format_damaged("PDF", "a page's picture can't be read", error);
        return PDF_PICTURE_FAILED;
    }
    stream.data.data = data;
    struct arena scratch = {0};
    struct graderd_bytes file = wrap(wrapping, &stream, &scratch);
    free(data);
    enum pdf_picture_result result = PDF_PICTURE_UNSUITABLE;
    if (file.length > 0) {
        result =
            decode(wrapping, file, view, request, error) ? PDF_PICTURE_DECODED : PDF_PICTURE_FAILED;
    }
    /* The PDF is whole, so waiting for more of it wouldn't help. */
    if (result == PDF_PICTURE_FAILED && error->status != GRADERD_FAILED) {
        format_damaged("PDF", "a page's picture is corrupt or incomplete", error);
    }
    arena_free(&scratch);
    return result;
}

enum pdf_picture_result pdf_picture_decode(qpdf_data qpdf, const struct pdf_page *page,
                                           const struct pdf_placement *placement,
                                           const struct page_request *request, struct error *error)
{
    struct pdf_stream stream = describe(qpdf, placement->picture);
    if (!raster_check_size(stream.width, stream.height, error)) {
        return PDF_PICTURE_FAILED;
    }
    enum wrapping wrapping = choose_wrapping(qpdf, placement->picture, &stream);
    struct view view = find_view(&placement->matrix, &stream);
    if (wrapping == WRAP_NONE || !is_like_page(placement->area, page->size) ||
        !is_within(view.x_density, view.y_density, RASTER_MAX_STRETCH)) {
        return PDF_PICTURE_UNSUITABLE;
    }
    struct page_request own = *request;
    own.least_side = least_picture_side(request->least_side, placement->area, page->size);
    enum pdf_picture_result result =
        extract(qpdf, placement->picture, wrapping, stream, &view, &own, error);
    if (result == PDF_PICTURE_DECODED) {
        lay_on_page(&request->page->image, placement->area, page->size, request->arena);
    }
    return result;
}

/* Poppler would show what is missing from a JPEG as grey. */
static bool is_sound(qpdf_data qpdf, qpdf_oh picture, struct pdf_stream stream, struct error *error)
{
    enum wrapping wrapping = choose_wrapping(qpdf, picture, &stream);
    if (wrapping != WRAP_JPEG && wrapping != WRAP_DEFLATED_JPEG) {
        return true;
    }
    struct arena arena = {0};
    struct page unused;
    struct page_request smallest = {1, &arena, &unused, false};
    enum pdf_picture_result result =
        extract(qpdf, picture, wrapping, stream, NULL, &smallest, error);
    arena_free(&arena);
    return result != PDF_PICTURE_FAILED;
}

bool pdf_picture_check_all(qpdf_data qpdf, qpdf_oh resources, struct error *error)
{
    qpdf_oh objects = pdf_get(qpdf, resources, "/XObject");
    if (!qpdf_oh_is_dictionary(qpdf, objects)) {
        return true;
    }
    bool passed = true;
    qpdf_oh_begin_dict_key_iter(qpdf, objects);
    for (int i = 0; passed && qpdf_oh_dict_more_keys(qpdf); i++) {
        qpdf_oh object = pdf_get(qpdf, objects, qpdf_oh_dict_next_key(qpdf));
        struct pdf_stream stream = describe(qpdf, object);
        passed = raster_check_size(stream.width, stream.height, error) &&
                 (i >= MAX_TRIAL_DECODES || is_sound(qpdf, object, stream, error));
    }
    return passed;
}
