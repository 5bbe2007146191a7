#include "print/lettering.h"

#include "lib/lazy.h"

#include <pango/pangocairo.h>

#define FAMILY "DejaVu Sans"

/* The height of its capitals, as a share of the font's size. */
static const float CAPITAL_HEIGHT = 0.73F;

/* Text is laid out this large and then scaled, since Pango's measures are whole numbers. */
static const double LAYOUT_SIZE = 100;

static const double SHRINK_STEP = 0.95;

#define PANGO_FUNCTIONS(X)                                                                         \
    X(g_object_unref)                                                                              \
    X(pango_cairo_context_set_font_options)                                                        \
    X(pango_cairo_font_map_get_default)                                                            \
    X(pango_cairo_show_layout)                                                                     \
    X(pango_font_description_free)                                                                 \
    X(pango_font_description_from_string)                                                          \
    X(pango_font_description_set_absolute_size)                                                    \
    X(pango_font_description_set_weight)                                                           \
    X(pango_font_map_create_context)                                                               \
    X(pango_layout_get_baseline)                                                                   \
    X(pango_layout_get_pixel_size)                                                                 \
    X(pango_layout_get_unknown_glyphs_count)                                                       \
    X(pango_layout_new)                                                                            \
    X(pango_layout_set_font_description)                                                           \
    X(pango_layout_set_text)                                                                       \
    X(pango_layout_set_width)                                                                      \
    X(pango_layout_set_wrap)                                                                       \
    X(pango_units_from_double)

static struct {
    PANGO_FUNCTIONS(LAZY_MEMBER)
} library;

bool lettering_load(struct error *error)
{
    return lazy_load(PANGO_LIBRARY, PANGO_FUNCTIONS(LAZY_NAME), &library) ||
           error_status(error, GRADERD_FAILED, "a sheet needs Pango, which can't be loaded: %s",
                        dlerror());
}

/* Hinting would fit the letters to the canvas's pixels, and so make each resolution differ. */
static cairo_font_options_t *unhinted(void)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    return options;
}

/* A sheet has a thousand labels, so they do without Pango's shaping. */
float lettering_label(cairo_t *canvas, struct typeface face, struct point at,
                      enum alignment alignment, const char *text)
{
    static const double SHARE_BEFORE[] = {
        [ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5, [ALIGN_RIGHT] = 1};
    cairo_font_options_t *options = unhinted();
    cairo_set_font_options(canvas, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(canvas, FAMILY, CAIRO_FONT_SLANT_NORMAL,
                           face.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas, face.size);

    cairo_text_extents_t extents;
    cairo_text_extents(canvas, text, &extents);
    cairo_move_to(canvas, at.x - SHARE_BEFORE[alignment] * extents.x_advance,
                  at.y + face.size * CAPITAL_HEIGHT / 2);
    cairo_show_text(canvas, text);
    cairo_new_path(canvas);
    return (float)extents.x_advance;
}

static PangoLayout *lay_out(const char *text, bool bold)
{
    PangoContext *context =
        library.pango_font_map_create_context(library.pango_cairo_font_map_get_default());
    cairo_font_options_t *options = unhinted();
    library.pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    PangoLayout *layout = library.pango_layout_new(context);
    library.g_object_unref(context);

    PangoFontDescription *font = library.pango_font_description_from_string(FAMILY);
    library.pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    library.pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
    library.pango_layout_set_font_description(layout, font);
    library.pango_font_description_free(font);
    library.pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    library.pango_layout_set_text(layout, text, -1);
    return layout;
}

float lettering_line(cairo_t *canvas, struct typeface face, struct point at, float room,
                     const char *text)
{
    if (!lettering_load(&(struct error){0})) {
        return 0;
    }
    PangoLayout *layout = lay_out(text, face.bold);
    int width = 0;
    library.pango_layout_get_pixel_size(layout, &width, NULL);
    double scale = fmin(face.size / LAYOUT_SIZE, fabsf(room) / fmax(width, 1));
    cairo_save(canvas);
    cairo_translate(canvas, at.x - (room < 0 ? width * scale : 0),
                    at.y + face.size * CAPITAL_HEIGHT / 2);
    cairo_scale(canvas, scale, scale);
    cairo_move_to(canvas, 0, -(double)library.pango_layout_get_baseline(layout) / PANGO_SCALE);
    library.pango_cairo_show_layout(canvas, layout);
    cairo_new_path(canvas);
    cairo_restore(canvas);
    library.g_object_unref(layout);
    return (float)(width * scale);
}

void lettering_fit(cairo_t *canvas, struct typeface face, struct area area, const char *text)
{
    if (!lettering_load(&(struct error){0})) {
        return;
    }
    PangoLayout *layout = lay_out(text, face.bold);
    struct point room = area_size(area);
    double scale = face.size / LAYOUT_SIZE / SHRINK_STEP;
    int height = 0;
    do {
        scale *= SHRINK_STEP;
        library.pango_layout_set_width(layout, library.pango_units_from_double(room.x / scale));
        library.pango_layout_get_pixel_size(layout, NULL, &height);
    } while (height * scale > room.y);

    cairo_save(canvas);
    cairo_translate(canvas, area.low.x, area.high.y - height * scale);
    cairo_scale(canvas, scale, scale);
    cairo_move_to(canvas, 0, 0);
    library.pango_cairo_show_layout(canvas, layout);
    cairo_new_path(canvas);
    cairo_restore(canvas);
    library.g_object_unref(layout);
}

bool lettering_has_glyphs(const char *text)
{
    if (!lettering_load(&(struct error){0})) {
        return true;
    }
    PangoLayout *layout = lay_out(text, false);
    int missing = library.pango_layout_get_unknown_glyphs_count(layout);
    library.g_object_unref(layout);
    return missing == 0;
}
