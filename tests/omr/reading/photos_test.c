/* Sheets that are photographed on a desk. omr-evaluate --photos measures the same at length. */
#include "layout/file.h"
#include "outside.h"
#include "simulated.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_WIDTH = 2048, /* pixels, as a messaging program leaves; it is quicker than a phone's */
    FULL_WIDTH = 4032,
    WIDTH_OF_50_MEGAPIXELS = 8160,
    PHOTOS_PER_LAYOUT = 2,
    MOST_FLAGGED = 10, /* percent */
    MOST_KILOBYTES = 100 * 1000
};

static const struct point LETTER = {215.9F, 279.4F};

/* With any hand, and the flaws that students leave. */
static struct scene random_photo(struct form form, uint64_t seed)
{
    struct scene scene = scene_photo_on(form, &(struct dice){seed}, lasting());
    scene.camera.sensor.width = SMALL_WIDTH;
    return scene;
}

/* Neatly filled, and tilted on a dark desk in even light. */
static struct scene good_photo(struct form form)
{
    struct scene scene = answered(form, "ABCDE");
    scene.is_photo = true;
    scene.camera = (struct camera){
        .pose = {.paper = scene.form.layout->page,
                 .lens = 26,
                 .tilt = 25,
                 .axis = 60,
                 .rotation = 105,
                 .fill = 0.6F},
        .desk = {.colour = {0.2F, 0.2F, 0.2F}},
        .light = {.level = 0.9F},
        .paper = {1, 1, 1},
        .sensor = {.width = SMALL_WIDTH, .noise = 3, .quality = 85},
    };
    return scene;
}

static void compare(const json_t *sheet, const struct scene *scene, struct agreement *agreement)
{
    agreement->flagged += expect_answers_or_flags(sheet, scene);
    agreement->questions += json_array_size(json_object_get(sheet, "questions"));
}

static void expect_field(const json_t *sheet, const struct scene *scene, const char *name)
{
    const struct item *item = response_find(&scene->response, name);
    if (item != NULL && !doubts_field(sheet, name)) {
        assert_true(item_flaw(item) < FLAW_GAP);
        assert_string_equal(text_of(sheet, name), item_value(item, lasting()));
    }
}

static void expect_photos_read(struct form form, const char *layout, uint64_t first_seed)
{
    struct agreement agreement = {0};
    for (uint64_t seed = first_seed; seed < first_seed + PHOTOS_PER_LAYOUT; seed++) {
        struct scene scene = random_photo(form, seed);
        save_scene("photo.jpg", scene);
        json_t *sheet = solve_sheet("photo.jpg", layout);
        compare(sheet, &scene, &agreement);
        expect_field(sheet, &scene, FIELD_STUDENT);
        expect_field(sheet, &scene, FIELD_VERSION);
    }
    expect_agreement(&agreement, MOST_FLAGGED);
}

TEST(photos_of_our_own_sheet_are_read)
{
    expect_photos_read(quiz_form(), NULL, 100);
}

TEST(photos_are_read_by_a_layout_file)
{
    struct form form = plain_form(PLAIN_ROWS);
    write_file("layout.json", layout_format(form.layout, lasting()));
    expect_photos_read(form, "layout.json", 200);
}

TEST(photos_are_read_by_a_scan_of_the_blank_form)
{
    struct form form = plain_form(PLAIN_ROWS);
    save_scene("blank.jpg", with_face(answered(form, "A"), FACE_BLANK));
    expect_photos_read(form, "blank.jpg", 300);
}

TEST(photos_are_read_by_a_guessed_layout)
{
    expect_photos_read(plain_form(PLAIN_ROWS), NULL, 400);
}

TEST(real_scans_are_read_when_photographed)
{
    static const char *const scans[] = {"open-mcr-75/core-3-2.jpg", "open-mcr-150/a.jpg"};
    if (!outside_is_present()) {
        skip();
    }
    struct agreement agreement = {0};
    for (size_t i = 0; i < COUNT_OF(scans); i++) {
        struct arena arena = {0};
        struct camera camera = camera_random(LETTER, &(struct dice){500 + i});
        camera.sensor.width = FULL_WIDTH; /* this form's boxes are small */
        struct image paper = outside_image(scans[i], SMALL_WIDTH / 2, &arena);
        float zoom = (float)paper.width / LETTER.x;
        save_bytes("photo.jpg", camera_shoot(&camera, &paper, zoom, &arena));
        arena_free(&arena);
        outside_compare(scans[i], "photo.jpg", NULL, &agreement);
    }
    expect_agreement(&agreement, MOST_FLAGGED);
}

/* `box` is the upright rectangle that holds the true one. */
static void expect_box(json_t *box, const struct scene *scene, struct point centre,
                       struct point size)
{
    struct frame on_paper = {centre, {size.x / 2, 0}, {0, size.y / 2}};
    struct area truth = area_nothing();
    for (int corner = 0; corner < 4; corner++) {
        struct point place = frame_at(&on_paper, corner % 2 == 0 ? -1 : 1, corner < 2 ? -1 : 1);
        truth = area_including(truth, scene_place(scene, place));
    }
    int bounds[4];
    assert_int_equal(json_unpack(box, "[iiii!]", &bounds[0], &bounds[1], &bounds[2], &bounds[3]),
                     0);
    struct point low = {(float)bounds[0], (float)bounds[1]};
    struct point high = {(float)(bounds[0] + bounds[2]), (float)(bounds[1] + bounds[3])};
    float allowance = area_size(truth).x / 6;
    assert_true(point_distance(low, truth.low) < allowance);
    assert_true(point_distance(high, truth.high) < allowance);
}

static void expect_boxes(const json_t *sheet, const struct scene *scene)
{
    expect_answers(sheet, scene);
    for (size_t i = 0; i < QUIZ_QUESTIONS; i++) {
        json_t *question = item_of(sheet, "questions", i);
        const struct choice *choice =
            response_find(&scene->response, text_of(question, "id"))->choices;
        for (size_t option = 0; option < choice->block->option_count; option++) {
            expect_box(item_of(question, "boxes", option), scene,
                       block_at(choice->block, (float)choice->group, (float)option),
                       choice->block->size);
        }
    }
}

TEST(boxes_are_in_the_pixels_of_the_photo_as_a_viewer_shows_it)
{
    struct scene scene = good_photo(quiz_form());
    scene.camera.pose.barrel = 0.015F;
    scene.camera.pose.curl.bow.x = 3;
    save_scene("photo.jpg", scene);
    expect_boxes(solve_sheet("photo.jpg", NULL), &scene);
    scene.camera.sensor.width = FULL_WIDTH; /* so that it is shrunk to be read */
    scene.camera.sensor.quarter_turns = 1;
    save_scene("photo.jpg", scene);
    expect_boxes(solve_sheet("photo.jpg", NULL), &scene);
}

static void expect_advice(enum blunder blunder, const char *words)
{
    struct design full_page = {.questions = 100, .options = 5, .digits = 6, .title = "Exam"};
    struct scene scene = good_photo(form_own(full_page, lasting()));
    camera_spoil(&scene.camera, blunder);
    save_scene("photo.jpg", scene);
    expect_failure("photo.jpg", NULL, words);
}

TEST(a_photo_that_misses_a_corner_says_so)
{
    expect_advice(BLUNDER_CUT_OFF, "a corner of the sheet is cut off");
}

TEST(a_blurred_photo_says_so)
{
    expect_advice(BLUNDER_BLURRED, "too blurred");
}

TEST(a_photo_from_too_far_away_says_so)
{
    expect_advice(BLUNDER_TOO_FAR, "too small");
}

TEST(a_photo_that_was_shrunk_too_much_says_so)
{
    struct scene scene = good_photo(quiz_form());
    scene.camera.sensor.width = 320;
    save_scene("photo.jpg", scene);
    expect_failure("photo.jpg", NULL, "too small");
}

/* The most memory that any of the daemon's children has held, the mapped input included. */
static long peak_kilobytes(void)
{
    int daemon = daemon_pid();
    const char *children = read_file(formatted("/proc/%d/task/%d/children", daemon, daemon));
    long most = 0;
    char *rest = NULL;
    for (long child = strtol(children, &rest, 10); child > 0; child = strtol(rest, &rest, 10)) {
        const char *line = strstr(read_file(formatted("/proc/%ld/status", child)), "VmHWM:");
        long peak = line != NULL ? strtol(line + strlen("VmHWM:"), NULL, 10) : 0;
        most = peak > most ? peak : most;
    }
    return most;
}

TEST(a_photo_of_50_megapixels_takes_a_worker_under_100_megabytes)
{
    struct scene scene = good_photo(quiz_form());
    scene.camera.sensor.width = WIDTH_OF_50_MEGAPIXELS;
    save_scene("photo.jpg", scene);
    daemon_start_with_config("[queue omr]\nplugin = omr\n");
    assert_int_equal(rename("photo.jpg", "inbox/omr/photo.jpg"), 0);
    expect_file("outbox/omr/photo.jpg.out", repeated("A\nB\nC\nD\nE\n", QUIZ_QUESTIONS / 5));
    assert_in_range(peak_kilobytes(), 1, MOST_KILOBYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(photos_of_our_own_sheet_are_read),
        scratch_test(photos_are_read_by_a_layout_file),
        scratch_test(photos_are_read_by_a_scan_of_the_blank_form),
        scratch_test(photos_are_read_by_a_guessed_layout),
        scratch_test(real_scans_are_read_when_photographed),
        scratch_test(boxes_are_in_the_pixels_of_the_photo_as_a_viewer_shows_it),
        scratch_test(a_photo_that_misses_a_corner_says_so),
        scratch_test(a_blurred_photo_says_so),
        scratch_test(a_photo_from_too_far_away_says_so),
        scratch_test(a_photo_that_was_shrunk_too_much_says_so),
        system_test(a_photo_of_50_megapixels_takes_a_worker_under_100_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
