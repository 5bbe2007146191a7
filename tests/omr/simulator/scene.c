#include "simulator/scene.h"

#include "print/draw.h"
#include "print/folio_draw.h"
#include "print/plan.h"
#include "simulator/encode.h"

#include <cairo-pdf.h>
#include <stdlib.h>
#include <string.h>

static const float OWN_MARGIN = 9; /* millimetres; the own sheet's code lies within it */

struct form form_own(struct design design, struct arena *arena)
{
    return (struct form){.is_own = true, .design = design, .layout = design_layout(&design, arena)};
}

struct form form_folio(const struct folio *folio, struct arena *arena)
{
    struct folio_plan plan = folio_plan(folio, arena);
    plan.layout.name_area = (struct area){0};
    return (struct form){.is_own = true,
                         .folio = folio,
                         .design.student = folio->is_named ? folio->copy : NULL,
                         .layout =
                             (const void *)arena_copy(arena, &plan.layout, sizeof plan.layout)};
}

struct form form_foreign(struct style style, struct arena *arena)
{
    return (struct form){.style = style, .layout = style_layout(&style, arena)};
}

static struct design design_random(struct dice *dice, struct arena *arena)
{
    static const int options[] = {2, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6, 8, 10};
    static const char *const titles[] = {"Answer sheet", "Midterm exam", "Biology 101, quiz 4"};
    struct design design = {0};
    struct error error;
    do {
        design.paper = dice_chance(dice, 0.5F) ? PAPER_A4 : PAPER_LETTER;
        design.questions = dice_whole(dice, 10, 150);
        design.options = DICE_PICK(dice, options);
        design.digits = dice_chance(dice, 0.85F) ? dice_whole(dice, 4, 10) : 0;
        design.versions = dice_chance(dice, 0.6F) ? dice_whole(dice, 2, 5) : 0;
        design.title = DICE_PICK(dice, titles);
        design.student = NULL;
        design.student_name = NULL;
        if (design.digits > 0 && dice_chance(dice, 0.12F)) {
            int number = dice_whole(dice, 1, 99);
            design.student = arena_format(arena, "%0*d", design.digits, 4200 + number);
            design.student_name = arena_format(arena, "Student %02d", number);
        }
    } while (!design_check(&design, &error));
    return design;
}

static struct response response_of(const struct form *form, struct arena *arena)
{
    struct response response = response_blank(form->layout, arena);
    if (form->is_own && form->design.student != NULL) {
        struct item *student = response_find(&response, FIELD_STUDENT);
        if (student == NULL) {
            student = &response.items[response.item_count++]; /* there is room for one a box */
        }
        *student = (struct item){.name = FIELD_STUDENT, .printed = form->design.student};
    }
    return response;
}

struct scene scene_plain(struct form form, struct arena *arena)
{
    return (struct scene){
        .form = form,
        .response = response_of(&form, arena),
        .hand = {.implement = IMPLEMENT_PEN,
                 .nib = {0.5F, 0.9F, 3, 0.2F},
                 .spacing = 0.7F,
                 .slant = -1,
                 .reach = 1,
                 .aim = 0.03F},
        .feed = feed_straight(form.layout->page, 150),
        .exposure = exposure_perfect(),
        .quality = 90,
    };
}

/* What a scan must show to be readable. */
static struct area needed_area(const struct form *form)
{
    const struct layout *layout = form->layout;
    struct area area = area_nothing();
    if (form->is_own) {
        struct point margin = {OWN_MARGIN, OWN_MARGIN};
        area = (struct area){margin, point_subtract(layout->page, margin)};
    }
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        struct point last =
            block_at(block, (float)block->group_count - 1, (float)block->option_count - 1);
        area = area_including(area, point_step(block->origin, block->size, -0.5F));
        area = area_including(area, point_step(last, block->size, 0.5F));
    }
    return area;
}

/* Nothing could read a scan whose threshold has dropped the marks or the boxes, so none does. */
static void make_one_bit(struct scene *scene, struct dice *dice)
{
    struct exposure *exposure = &scene->exposure;
    exposure->threshold = dice_whole(dice, 160, 195);
    exposure->gamma = dice_real(dice, 1, 1.3F);
    exposure->black = 0;
    exposure->white = IMAGE_WHITE;
    exposure->dimming = point_scale(exposure->dimming, 0.15F);
    exposure->blur /= 2;
    exposure->noise = dice_real(dice, 5, 40); /* turns pencil into speckle, as real ones do */
    scene->feed.dpi = greater(scene->feed.dpi, 200);
    scene->hand.nib.darkness = greater(scene->hand.nib.darkness, 0.65F);
    scene->quality = 0;
}

static void respond(struct scene *scene, struct dice *dice)
{
    struct habits habits = {
        .flaw_rate = dice_sometimes(dice, 0.7F, 0.01F, 0.08F),
        .erases = scene->hand.implement == IMPLEMENT_PENCIL,
        .never_faint = scene->exposure.threshold > 0,
    };
    response_answer_at_random(&scene->response, dice);
    response_spoil(&scene->response, habits, dice);
}

struct scene scene_on(struct form form, struct dice *dice, struct arena *arena)
{
    struct scene scene = scene_plain(form, arena);
    scene.hand = hand_random(dice);
    scene.show_through = dice_sometimes(dice, 0.2F, 0.02F, 0.1F);
    scene.feed = feed_random(form.layout->page, needed_area(&form), dice);
    scene.exposure = exposure_random(dice);
    scene.quality = dice_whole(dice, 40, 95);
    if (dice_chance(dice, 0.12F)) {
        make_one_bit(&scene, dice);
    }
    respond(&scene, dice);
    return scene;
}

struct scene scene_photo_on(struct form form, struct dice *dice, struct arena *arena)
{
    struct scene scene = scene_plain(form, arena);
    scene.hand = hand_random(dice);
    scene.show_through = dice_sometimes(dice, 0.2F, 0.02F, 0.06F);
    scene.exposure.seed = dice_roll(dice); /* for the scan of its blank */
    scene.is_photo = true;
    scene.camera = camera_random(form.layout->page, dice);
    respond(&scene, dice);
    return scene;
}

static struct form form_random(bool is_own, struct dice *dice, struct arena *arena)
{
    return is_own ? form_own(design_random(dice, arena), arena)
                  : form_foreign(style_random(dice), arena);
}

struct scene scene_random(uint64_t seed, struct arena *arena)
{
    struct dice dice = {seed};
    return scene_on(form_random(seed % 3 == 0, &dice, arena), &dice, arena);
}

struct scene scene_random_odd(uint64_t seed, struct arena *arena)
{
    struct dice dice = {seed};
    struct form form = form_random(seed % 3 == 0, &dice, arena);
    if (!form.is_own) {
        style_make_odd(&form.style, &dice);
        form = form_foreign(form.style, arena);
    }
    struct scene scene = scene_on(form, &dice, arena);
    scene.is_mirrored = !form.is_own && dice_chance(&dice, 0.1F);
    scene.hand.sign = dice_chance(&dice, 0.5F)
                          ? (enum sign)dice_whole(&dice, SIGN_CROSS, SIGN_COUNT - 1)
                          : SIGN_FILL;
    if (scene.hand.sign != SIGN_FILL) {
        /* The flaws are those of a student who fills the boxes. */
        scene.response = response_of(&form, arena);
        response_answer_at_random(&scene.response, &dice);
    }
    return scene;
}

struct scene scene_random_photo(uint64_t seed, bool is_own, struct arena *arena)
{
    struct dice dice = {seed};
    return scene_photo_on(form_random(is_own || seed % 3 == 0, &dice, arena), &dice, arena);
}

struct scene scene_of_blank(const struct scene *scene, struct arena *arena)
{
    struct dice dice = {~scene->exposure.seed};
    struct scene blank = scene_plain(scene->form, arena);
    blank.face = FACE_BLANK;
    blank.feed.dpi = dice_chance(&dice, 0.5F) ? 150 : 200;
    blank.feed.skew = dice_near(&dice, 1.5F);
    blank.feed.shift.x = dice_near(&dice, 3);
    blank.feed.shift.y = dice_near(&dice, 3);
    blank.exposure = exposure_random(&dice);
    blank.exposure.streaks = 0;
    blank.quality = dice_whole(&dice, 70, 95);
    return blank;
}

/* Slanted type stands in for handwriting. */
static void draw_folio(const struct scene *scene, cairo_t *canvas)
{
    const struct folio *folio = scene->form.folio;
    struct arena arena = {0};
    struct folio_plan plan = folio_plan(folio, &arena);
    folio_draw_body(folio, &ENGLISH_WORDS, canvas);
    folio_draw_heading(folio, "", &ENGLISH_WORDS, canvas);
    cairo_select_font_face(canvas, "DejaVu Serif", CAIRO_FONT_SLANT_ITALIC,
                           CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas, 4);
    cairo_set_source_rgb(canvas, 0.2, 0.2, 0.2);
    for (size_t i = 0; scene->face == FACE_FILLED && i < folio->question_count; i++) {
        for (int line = 1; folio->questions[i].kind == QUESTION_WRITTEN &&
                           3 * line <= 2 * folio->questions[i].size;
             line++) {
            cairo_move_to(canvas, plan.areas[i].low.x + 4,
                          plan.areas[i].low.y + FOLIO_LABEL_HEIGHT +
                              (float)line * FOLIO_LINE_PITCH - 1);
            cairo_show_text(
                canvas,
                "It follows from the second law that the 10 kg mass slows by 0.8 m/s each second.");
        }
    }
    arena_free(&arena);
}

static void draw_face(const struct scene *scene, cairo_t *canvas)
{
    const struct form *form = &scene->form;
    if (scene->face == FACE_COVER) {
        style_draw_cover(form->layout->page, canvas);
    } else if (form->folio != NULL) {
        draw_folio(scene, canvas);
    } else if (form->is_own) {
        design_draw(&form->design, canvas);
    } else {
        style_draw(&form->style, form->layout, canvas);
    }
}

static struct image print_face(const struct scene *scene, float zoom, struct arena *arena)
{
    struct point size = point_scale(scene->form.layout->page, zoom);
    struct image paper = image_new(arena, (int)size.x + 2, (int)size.y + 2);
    size_t count = (size_t)paper.width * (size_t)paper.height;
    uint32_t *colours = arena_raw(arena, count, sizeof *colours);
    memset(colours, IMAGE_WHITE, count * sizeof *colours);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)colours, CAIRO_FORMAT_RGB24, paper.width, paper.height, 4 * paper.width);
    cairo_t *canvas = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(canvas, options);
    cairo_font_options_destroy(options);
    cairo_scale(canvas, zoom, zoom);
    draw_face(scene, canvas);
    if (cairo_status(canvas) != CAIRO_STATUS_SUCCESS) {
        abort();
    }
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);

    /* A grey scan is the green channel. */
    uint8_t *restrict greys = paper.pixels;
    for (size_t i = 0; i < count; i++) {
        greys[i] = (uint8_t)(colours[i] >> 8);
    }
    return paper;
}

/* The other side is taken to be this one, mirrored: the worst case, since it is a grid too. */
static void show_through(struct image *paper, float share, bool is_back, struct arena *arena)
{
    uint16_t strength = (uint16_t)(share * 256);
    size_t width = (size_t)paper->width;
    uint8_t *restrict behind = arena_raw(arena, width, 1);
    for (int y = 0; y < paper->height; y++) {
        uint8_t *row = image_row(paper, y);
        for (size_t x = 0; x < width; x++) {
            behind[x] = row[width - 1 - x];
        }
        if (is_back) {
            memset(row, IMAGE_WHITE, width);
        }
        for (size_t x = 0; x < width; x++) {
            uint16_t lost = (uint16_t)((IMAGE_WHITE - behind[x]) * strength) / 256;
            row[x] = (uint8_t)(row[x] - (uint16_t)(row[x] * lost) / 256);
        }
    }
}

/* A blot over the middle of it, which leaves its three corner squares. */
static void spoil_code(const struct scene *scene, struct image *paper, float zoom)
{
    struct area code = plan_make(&scene->form.design).code;
    struct area blot = area_grown(code, area_size(code), -0.38F);
    for (int y = (int)(blot.low.y * zoom); y < (int)(code.high.y * zoom); y++) {
        memset(image_row(paper, y) + (int)(blot.low.x * zoom), 0,
               (size_t)((code.high.x - blot.low.x) * zoom));
    }
}

static struct image marked_paper(const struct scene *scene, float zoom, struct arena *arena)
{
    struct image paper = print_face(scene, zoom, arena);
    if (scene->face == FACE_FILLED || scene->face == FACE_BACK) {
        bool is_named = scene->form.is_own && scene->form.design.student != NULL;
        hand_fill(&scene->hand, &scene->response,
                  is_named ? area_nothing() : scene->form.layout->name_area, paper, zoom, arena);
    }
    if (scene->show_through > 0 || scene->face == FACE_BACK) {
        show_through(&paper, scene->show_through, scene->face == FACE_BACK, arena);
    }
    if (scene->has_spoilt_code) {
        spoil_code(scene, &paper, zoom);
    }
    for (int i = 0; scene->is_mirrored && i < paper.height * (paper.width / 2); i++) {
        uint8_t *row = image_row(&paper, i / (paper.width / 2));
        int x = i % (paper.width / 2);
        uint8_t left = row[x];
        row[x] = row[paper.width - 1 - x];
        row[paper.width - 1 - x] = left;
    }
    return paper;
}

struct point scene_place(const struct scene *scene, struct point on_paper)
{
    return scene->is_photo ? camera_place(&scene->camera, on_paper)
                           : feed_place(&scene->feed, on_paper);
}

struct image scene_render(const struct scene *scene, struct arena *arena)
{
    float zoom = feed_zoom(&scene->feed);
    struct image paper = marked_paper(scene, zoom, arena);
    struct image scan = feed_scan(&scene->feed, &paper, zoom, arena);
    exposure_apply(&scene->exposure, &scan, arena);
    return scan;
}

struct graderd_bytes scene_encode(const struct scene *scene, struct arena *arena)
{
    if (scene->is_photo) {
        float zoom = camera_zoom(&scene->camera);
        struct image paper = marked_paper(scene, zoom, arena);
        return camera_shoot(&scene->camera, &paper, zoom, arena);
    }
    struct image scan = scene_render(scene, arena);
    return scene->quality > 0 ? encode_jpeg(&scan, scene->quality, scene->feed.dpi, arena)
                              : encode_png(&scan, scene->exposure.threshold > 0, arena);
}

struct graderd_bytes scene_encode_pair(const struct scene *left, const struct scene *right,
                                       struct arena *arena)
{
    const struct image halves[] = {scene_render(left, arena), scene_render(right, arena)};
    struct image both = image_new(arena, 2 * halves->width, halves->height);
    for (int row = 0; row < 2 * both.height; row++) {
        memcpy(both.pixels + (ptrdiff_t)row * halves->width, image_row(&halves[row % 2], row / 2),
               (size_t)halves->width);
    }
    return encode_png(&both, false, arena);
}

const char *scene_extension(const struct scene *scene)
{
    return scene->quality > 0 ? "jpg" : "png";
}

/*
 * Fontconfig keeps its configuration until the process ends, where LeakSanitizer can't see it. This
 * is weak so that a test can have its own list.
 */
__attribute__((weak, visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

void scene_add_pdf_page(const struct scene *scene, cairo_t *pdf, int quality, struct arena *arena)
{
    struct image scan = scene_render(scene, arena);
    struct graderd_bytes jpeg = encode_jpeg(&scan, quality, scene->feed.dpi, arena);
    double points = 72 / scene->feed.dpi;
    cairo_pdf_surface_set_size(cairo_get_target(pdf), scan.width * points, scan.height * points);
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, scan.width, scan.height);
    cairo_surface_set_mime_data(picture, CAIRO_MIME_TYPE_JPEG, jpeg.data, jpeg.length, NULL, NULL);
    cairo_save(pdf);
    cairo_scale(pdf, points, points);
    cairo_set_source_surface(pdf, picture, 0, 0);
    cairo_paint(pdf);
    cairo_restore(pdf);
    cairo_show_page(pdf);
    cairo_surface_destroy(picture);
}
