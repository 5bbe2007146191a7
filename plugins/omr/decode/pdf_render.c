#include "decode/pdf_render.h"

#include "decode/raster.h"
#include "lib/lazy.h"

#include <poppler.h>

/* A rendered page has no pixels of its own, so it is measured in those of 300 dpi. */
static const float NOMINAL_PIXELS_PER_POINT = 300.0F / 72;
/* A4 at 300 dpi. Rendering takes four bytes for each. */
static const float MAX_PIXELS = 8.7e6F;

#define POPPLER_FUNCTIONS(X)                                                                       \
    X(g_bytes_new_static)                                                                          \
    X(g_bytes_unref)                                                                               \
    X(g_object_unref)                                                                              \
    X(poppler_document_new_from_bytes)                                                             \
    X(poppler_document_get_n_pages)                                                                \
    X(poppler_document_get_page)                                                                   \
    X(poppler_page_get_size)                                                                       \
    X(poppler_page_render)                                                                         \
    X(poppler_page_render_for_printing)

struct pdf_renderer {
    struct {
        POPPLER_FUNCTIONS(LAZY_MEMBER)
    } library;
    struct arena arena; /* holds the renderer itself */
    PopplerDocument *document;
};

struct pdf_renderer *pdf_renderer_open(struct graderd_bytes file, struct error *error)
{
    struct arena arena = {0};
    struct pdf_renderer *renderer = ARENA_NEW(&arena, struct pdf_renderer, 1);
    renderer->arena = arena;
    if (lazy_load(POPPLER_LIBRARY, POPPLER_FUNCTIONS(LAZY_NAME), &renderer->library)) {
        GBytes *bytes = renderer->library.g_bytes_new_static(file.data, file.length);
        renderer->document = renderer->library.poppler_document_new_from_bytes(bytes, NULL, NULL);
        renderer->library.g_bytes_unref(bytes);
        if (renderer->document != NULL) {
            return renderer;
        }
        format_damaged("PDF", "it can't be rendered", error);
    } else {
        error_status(error, GRADERD_FAILED, "this PDF needs Poppler, which can't be loaded: %s",
                     dlerror());
    }
    arena_free(&arena);
    return NULL;
}

void pdf_renderer_close(struct pdf_renderer *renderer)
{
    if (renderer != NULL) {
        renderer->library.g_object_unref(renderer->document);
        struct arena arena = renderer->arena;
        arena_free(&arena);
    }
}

static struct image to_grey(cairo_surface_t *surface, struct arena *arena)
{
    cairo_surface_flush(surface);
    struct image image = image_new(arena, cairo_image_surface_get_width(surface),
                                   cairo_image_surface_get_height(surface));
    const unsigned char *data = cairo_image_surface_get_data(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    for (int y = 0; y < image.height; y++) {
        const uint32_t *colours = (const void *)(data + (size_t)y * stride);
        uint8_t *greys = image_row(&image, y);
        for (int x = 0; x < image.width; x++) {
            greys[x] = (uint8_t)samples_luma(colours[x] >> 16 & 0xFF, colours[x] >> 8 & 0xFF,
                                             colours[x] & 0xFF);
        }
    }
    return image;
}

size_t pdf_renderer_page_count(const struct pdf_renderer *renderer)
{
    return (size_t)renderer->library.poppler_document_get_n_pages(renderer->document);
}

bool pdf_render(struct pdf_renderer *renderer, size_t index, const struct page_request *request,
                struct error *error)
{
    /* Poppler may count a damaged file's pages differently, and prints if asked for too many. */
    PopplerPage *page =
        index < pdf_renderer_page_count(renderer)
            ? renderer->library.poppler_document_get_page(renderer->document, (int)index)
            : NULL;
    if (page == NULL) {
        return format_damaged("PDF", "a page is missing", error);
    }
    double width = 0;
    double height = 0;
    renderer->library.poppler_page_get_size(page, &width, &height);
    struct point size = {clamp((float)width, 1, INT16_MAX), clamp((float)height, 1, INT16_MAX)};
    float wanted = (float)request->least_side / lesser(size.x, size.y);
    float most = lesser(sqrtf(MAX_PIXELS / (size.x * size.y)), INT16_MAX / greater(size.x, size.y));
    float zoom = lesser(wanted, most);
    struct point pixels = {greater(roundf(size.x * zoom), 1), greater(roundf(size.y * zoom), 1)};
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)pixels.x, (int)pixels.y);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_scale(cairo, pixels.x / size.x, pixels.y / size.y);
    if (cairo_status(cairo) == CAIRO_STATUS_SUCCESS) {
        renderer->library.poppler_page_render(page, cairo);
    }
    cairo_status_t status = cairo_status(cairo);
    if (status == CAIRO_STATUS_SUCCESS) {
        *request->page = (struct page){.image = to_grey(surface, request->arena),
                                       .scale = {size.x * NOMINAL_PIXELS_PER_POINT / pixels.x,
                                                 size.y * NOMINAL_PIXELS_PER_POINT / pixels.y},
                                       .has_more_detail = wanted < most};
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    renderer->library.g_object_unref(page);
    if (status == CAIRO_STATUS_NO_MEMORY) {
        return format_out_of_memory(error);
    }
    return status == CAIRO_STATUS_SUCCESS ||
           format_damaged("PDF", cairo_status_to_string(status), error);
}

void pdf_renderer_draw(struct pdf_renderer *renderer, size_t index, struct area area,
                       cairo_t *canvas)
{
    PopplerPage *page = renderer->library.poppler_document_get_page(renderer->document, (int)index);
    if (page == NULL) {
        return;
    }
    double width = 0;
    double height = 0;
    renderer->library.poppler_page_get_size(page, &width, &height);
    bool turns = width > height;
    struct point room = turns ? point_swapped(area_size(area)) : area_size(area);
    double scale = fmin(room.x / fmax(width, 1), room.y / fmax(height, 1));
    cairo_save(canvas);
    cairo_translate(canvas, area_centre(area).x, area_centre(area).y);
    cairo_rotate(canvas, turns ? -M_PI_2 : 0);
    cairo_scale(canvas, scale, scale);
    cairo_translate(canvas, -width / 2, -height / 2);
    cairo_rectangle(canvas, 0, 0, width, height);
    cairo_clip(canvas);
    renderer->library.poppler_page_render_for_printing(page, canvas);
    cairo_restore(canvas);
    renderer->library.g_object_unref(page);
}
