/* The simulator is the measure of the reader, so it is checked against its own pixels. */
#include "simulator/trial.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static struct arena arena;

static int free_arena(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

/* At the lowest resolution, for speed. */
static struct scene small_scene(uint64_t seed)
{
    struct scene scene = scene_random(seed, &arena);
    scene.feed.dpi = 100;
    return scene;
}

static bool same_scans(uint64_t seed, uint64_t other_seed)
{
    struct scene scenes[] = {small_scene(seed), small_scene(other_seed)};
    struct graderd_bytes first = scene_encode(&scenes[0], &arena);
    struct graderd_bytes second = scene_encode(&scenes[1], &arena);
    return first.length == second.length && memcmp(first.data, second.data, first.length) == 0;
}

TEST(a_seed_always_gives_the_same_bytes)
{
    assert_true(same_scans(3, 3));
    assert_true(same_scans(4, 4));
    assert_false(same_scans(4, 5));
}

static float grey_of_box(const struct image *scan, const struct feed *feed,
                         const struct choice *choice, size_t option)
{
    struct point centre = block_at(choice->block, (float)choice->group, (float)option);
    struct point step = point_scale(choice->block->size, 0.1F);
    float sum = 0;
    for (int y = -3; y <= 3; y++) {
        for (int x = -3; x <= 3; x++) {
            struct point offset = {(float)x * step.x, (float)y * step.y};
            sum += image_sample(scan, feed_place(feed, point_add(centre, offset)));
        }
    }
    return sum / 49;
}

static void expect_ink_where_meant(struct scene scene)
{
    scene.exposure = exposure_perfect();
    scene.show_through = 0;
    struct image filled = scene_render(&scene, &arena);
    scene.face = FACE_BLANK;
    struct image blank = scene_render(&scene, &arena);
    for (size_t i = 0; i < scene.response.item_count; i++) {
        const struct item *item = &scene.response.items[i];
        for (size_t j = 0; j < item->choice_count && item_flaw(item) == FLAW_NONE; j++) {
            const struct choice *choice = &item->choices[j];
            for (size_t option = 0; option < choice->block->option_count; option++) {
                float kept = grey_of_box(&filled, &scene.feed, choice, option) /
                             grey_of_box(&blank, &scene.feed, choice, option);
                assert_true((choice->meant >> option & 1) != 0 ? kept < 0.72F : kept > 0.9F);
            }
        }
    }
}

TEST(the_ink_is_in_the_boxes_that_the_truth_names_and_in_no_others)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        expect_ink_where_meant(small_scene(seed));
        arena_free(&arena);
    }
}

TEST(no_box_leaves_the_picture)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct scene scene = scene_random(seed, &arena);
        struct point size = point_scale(scene.feed.glass, feed_zoom(&scene.feed));
        scene.feed.quarter_turns = 0;
        for (size_t i = 0; i < scene.form.layout->block_count; i++) {
            const struct block *block = &scene.form.layout->blocks[i];
            for (size_t box = 0; box < block_box_count(block); box++) {
                size_t group = box / block->option_count;
                struct point pixel = feed_place(
                    &scene.feed, block_at(block, (float)group, (float)(box % block->option_count)));
                float half = block->size.x / 2 * feed_zoom(&scene.feed);
                assert_true(pixel.x > half && pixel.x < size.x - half);
                assert_true(pixel.y > half && pixel.y < size.y - half);
            }
        }
        arena_free(&arena);
    }
}

TEST(an_empty_back_has_only_what_shows_through)
{
    struct scene scene = scene_plain(small_scene(1).form, &arena);
    scene.face = FACE_BACK;
    scene.show_through = 0.1F;
    struct image scan = scene_render(&scene, &arena);
    uint8_t darkest = IMAGE_WHITE;
    for (int i = 0; i < scan.width * scan.height; i++) {
        darkest = scan.pixels[i] < darkest ? scan.pixels[i] : darkest;
    }
    assert_in_range(darkest, 225, 240);
}

TEST(the_judge_tells_flagged_mistakes_from_unflagged_ones)
{
    struct design design = {PAPER_A4, .questions = 3, .options = 4, .title = "Quiz"};
    struct scene scene = scene_plain(form_own(design, &arena), &arena);
    item_set(response_find(&scene.response, "q1"), "AC");
    struct reported questions[] = {
        {"q1", "AC", false, ""}, {"q2", "B", true, ""}, {"q3", "D", false, ""}};
    struct trial trial = {.questions = questions,
                          .question_count = COUNT_OF(questions),
                          .student.name = FIELD_STUDENT,
                          .version.name = FIELD_VERSION};
    struct tally tally = {0};
    assert_string_equal(trial_judge(&trial, &scene, &tally, &arena),
                        "WRONG 1 unflagged: q3 (clean) is \"\", read \"D\";");
    struct score score = tally_total(&tally, SUBJECT_QUESTION);
    assert_int_equal(score.count, 3);
    assert_int_equal(score.wrong_flagged, 1);
    assert_int_equal(score.wrong_unflagged, 1);

    trial.question_count--;
    assert_string_equal(trial_judge(&trial, &scene, &tally, &arena),
                        "MISCOUNTED 2 questions for 3, UNFLAGGED;");
}

TEST(a_photo_shows_every_corner_and_traces_back_to_the_paper)
{
    struct dice dice = {1};
    for (int i = 0; i < 500; i++) {
        struct pose pose = pose_random((struct point){210, 297}, &dice);
        assert_true(pose.fill > 0.42F && pose.fill <= 0.95F);
        for (int corner = 0; corner < 4; corner++) {
            struct point on_paper = pose_corner(&pose, corner);
            struct point seen = pose_place(&pose, on_paper);
            assert_true(seen.x > 0 && seen.x < 1 && seen.y > 0 && seen.y < POSE_FRAME_HEIGHT);
            assert_true(point_distance(pose_trace(&pose, seen), on_paper) < 0.5F);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_gives_the_same_bytes),
        cmocka_unit_test(the_ink_is_in_the_boxes_that_the_truth_names_and_in_no_others),
        cmocka_unit_test(no_box_leaves_the_picture),
        cmocka_unit_test(a_photo_shows_every_corner_and_traces_back_to_the_paper),
        cmocka_unit_test(an_empty_back_has_only_what_shows_through),
        cmocka_unit_test(the_judge_tells_flagged_mistakes_from_unflagged_ones),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
