#include "simulator/truth.h"

#include <jansson.h>

static const char *form_summary(const struct form *form, struct arena *arena)
{
    static const char *const letterings[] = {"inside", "above", "none"};
    if (form->folio != NULL) {
        return arena_format(arena, "page %d of %d, %zu questions", form->folio->number,
                            form->folio->count, form->folio->question_count);
    }
    if (form->is_own) {
        const struct design *design = &form->design;
        return arena_format(arena, "own %dx%d digits %d versions %d%s", design->questions,
                            design->options, design->digits, design->versions,
                            design->student != NULL ? " pre-identified" : "");
    }
    const struct style *style = &form->style;
    return arena_format(
        arena,
        "%dx%d in %d columns of %d, gaps %d, %s %.1fx%.1f pitch %.1fx%.1f line %.2f grey %.2f "
        "letters %s digits %d versions %d%s%s%s%s%s%s%s",
        style->questions, style->options, style->columns, style->rows, style->gap_every,
        style->shape == SHAPE_ELLIPSE ? "ellipse" : "rectangle", style->box.x, style->box.y,
        style->pitch.x, style->pitch.y, style->outline, style->print_grey,
        letterings[style->lettering], style->digits, style->versions,
        style->page.x > style->page.y ? " landscape" : "", style->has_example ? " example" : "",
        style->has_stripes ? " stripes" : "", style->has_frames ? " frames" : "",
        style->has_rules ? " rules" : "", style->has_timing_marks ? " timing" : "",
        style->has_corner_marks ? " corners" : "");
}

static const char *camera_summary(const struct camera *camera, struct arena *arena)
{
    const struct pose *pose = &camera->pose;
    const struct curl *curl = &pose->curl;
    const struct desk *desk = &camera->desk;
    const struct light *light = &camera->light;
    return arena_format(
        arena,
        "%d wide exif turns %d fill %.2f tilt %.0f rotation %.0f barrel %.3f; bow %.1f,%.1f fold "
        "%.1f lift %.1f ear %.0f; desk %s %.2f papers %d%s%s; paper %.2f light %.2f shadows "
        "%.2f,%.2f; defocus %.2f shake %.2f sharpen %.1f noise %.0f",
        camera->sensor.width, camera->sensor.quarter_turns, pose->fill, pose->tilt, pose->rotation,
        pose->barrel, curl->bow.x, curl->bow.y, curl->fold, curl->lift, curl->dog_ear,
        SURFACE_NAMES[desk->surface], desk->colour.green, desk->papers, desk->has_pen ? " pen" : "",
        desk->has_clipboard ? " clipboard" : "", camera->paper.green, light->level,
        light->soft.depth, light->sharp.depth, camera->defocus, point_length(camera->shake),
        camera->sharpening, camera->sensor.noise);
}

const char *truth_summary(const struct scene *scene, struct arena *arena)
{
    static const char *const implements[] = {"pencil", "pen", "felt"};
    static const char *const scribbles[] = {"solid", "spiral", "zigzag"};
    static const char *const signs[] = {"", "cross", "tick", "ring"};
    static const char *const drawings[] = {"", " brackets", " table", " dashes"};
    static const char *const countings[] = {"", " across", " sections", " bands", " unnumbered"};
    const struct hand *hand = &scene->hand;
    const char *sheet = arena_format(
        arena, "%s%s%s%s; %s %s dark %.2f reach %.2f", form_summary(&scene->form, arena),
        drawings[scene->form.style.drawing], countings[scene->form.style.counting],
        scene->is_mirrored ? " mirrored" : "", implements[hand->implement],
        hand->sign == SIGN_FILL ? scribbles[hand->scribble] : signs[hand->sign], hand->nib.darkness,
        hand->reach);
    if (scene->is_photo) {
        return arena_format(arena, "%s; %s", sheet, camera_summary(&scene->camera, arena));
    }
    const struct feed *feed = &scene->feed;
    const struct exposure *exposure = &scene->exposure;
    return arena_format(
        arena,
        "%s; %.0f dpi turns %d skew %.1f scale %.2f stretch %.1f "
        "beyond %d; gamma %.1f tones %.0f-%.0f dim %.2f,%.2f blur %.1f noise %.0f streaks %d "
        "through %.2f %s %d",
        sheet, feed->dpi, feed->quarter_turns, feed->skew, feed->scale, feed->stretch, feed->beyond,
        exposure->gamma, exposure->black, exposure->white, exposure->dimming.x, exposure->dimming.y,
        exposure->blur, exposure->noise, exposure->streaks, scene->show_through,
        exposure->threshold > 0 ? "1-bit" : "quality",
        exposure->threshold > 0 ? exposure->threshold : scene->quality);
}

static json_t *centres_of(const struct item *item, const struct scene *scene)
{
    json_t *centres = json_array();
    for (size_t i = 0; i < item->choice_count; i++) {
        const struct choice *choice = &item->choices[i];
        for (size_t option = 0; option < choice->block->option_count; option++) {
            struct point pixel =
                scene_place(scene, block_at(choice->block, (float)choice->group, (float)option));
            json_array_append_new(centres, json_pack("[ii]", (int)pixel.x, (int)pixel.y));
        }
    }
    return centres;
}

bool truth_save(const struct scene *scene, const char *path, struct arena *arena)
{
    json_t *questions = json_array();
    json_t *fields = json_array();
    for (size_t i = 0; i < scene->response.item_count; i++) {
        const struct item *item = &scene->response.items[i];
        json_array_append_new(
            item->is_question ? questions : fields,
            json_pack("{ss ss ss so}", "id", item->name, "marked", item_value(item, arena), "case",
                      FLAW_NAMES[item_flaw(item)], "centres", centres_of(item, scene)));
    }
    json_t *truth = json_pack("{ss so so}", "scene", truth_summary(scene, arena), "fields", fields,
                              "questions", questions);
    bool saved = json_dump_file(truth, path, 0) == 0;
    if (!saved) {
        perror(path);
    }
    json_decref(truth);
    return saved;
}
