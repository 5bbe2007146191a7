#include "simulated.h"

#include <cairo-pdf.h>
#include <string.h>

struct form quiz_form(void)
{
    struct design design = {
        .questions = QUIZ_QUESTIONS, .options = 5, .digits = 6, .versions = 3, .title = "Quiz"};
    return form_own(design, lasting());
}

struct form plain_form(int rows)
{
    struct style style = {.page = {210, 297},
                          .margin = 18,
                          .shape = SHAPE_ELLIPSE,
                          .box = {5, 5},
                          .pitch = {8, 9},
                          .outline = 0.25F,
                          .questions = 2 * rows,
                          .options = 5,
                          .columns = 2,
                          .rows = rows,
                          .column_pitch = 85};
    return form_foreign(style, lasting());
}

struct scene answered(struct form form, const char *answers)
{
    struct scene scene = scene_plain(form, lasting());
    scene.feed.dpi = 100;
    size_t count = 0;
    for (size_t i = 0; i < scene.response.item_count; i++) {
        if (scene.response.items[i].is_question) {
            const char letter[] = {answers[count++ % strlen(answers)], '\0'};
            item_set(&scene.response.items[i], letter);
        }
    }
    return scene;
}

void mark(struct scene *scene, const char *name, const char *labels)
{
    struct item *item = response_find(&scene->response, name);
    assert_non_null(item);
    item_set(item, labels);
}

struct scene with_face(struct scene scene, enum face face)
{
    scene.face = face;
    return scene;
}

void save_scene(const char *path, struct scene scene)
{
    struct arena arena = {0};
    save_bytes(path, scene_encode(&scene, &arena));
    arena_free(&arena);
}

void save_pdf(const char *path, const struct scene *scenes, size_t count)
{
    make_folders_for(path);
    cairo_surface_t *file = cairo_pdf_surface_create(path, 1, 1);
    cairo_t *pdf = cairo_create(file);
    for (size_t i = 0; i < count; i++) {
        struct arena arena = {0};
        scene_add_pdf_page(&scenes[i], pdf, scenes[i].quality, &arena);
        arena_free(&arena);
    }
    cairo_destroy(pdf);
    cairo_surface_finish(file);
    assert_int_equal(cairo_surface_status(file), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(file);
}

static json_t *question_of(const json_t *sheet, const char *id)
{
    size_t place = 0;
    while (strcmp(text_of(item_of(sheet, "questions", place), "id"), id) != 0) {
        place++;
    }
    return item_of(sheet, "questions", place);
}

size_t expect_answers_or_flags(const json_t *sheet, const struct scene *scene)
{
    size_t count = 0;
    size_t flagged = 0;
    for (size_t i = 0; i < scene->response.item_count; i++) {
        const struct item *item = &scene->response.items[i];
        if (!item->is_question) {
            continue;
        }
        json_t *question = question_of(sheet, item->name);
        count++;
        const char *meant = item_value(item, lasting());
        flagged += is_doubted(question);
        if (!is_doubted(question) && strcmp(text_of(question, "marked"), meant) != 0) {
            fail_with("\"%s\" was read as %s", meant, json_dumps(question, JSON_COMPACT));
        }
    }
    assert_int_equal(json_array_size(json_object_get(sheet, "questions")), count);
    return flagged;
}

void expect_answers(const json_t *sheet, const struct scene *scene)
{
    assert_int_equal(expect_answers_or_flags(sheet, scene), 0);
}
