/* The code that is written for vectors, against plain code and against its own portable build. */
#include "base/resample.h"
#include "lib/vectors.h"
#include "simulated.h"

enum {
    PICTURES = 200,
    SHEETS = 4,
    PHOTO_WIDTH = 2048 /* pixels */
};

static struct image random_picture(struct dice *dice)
{
    int width = dice_whole(dice, 2, 40);
    struct image image = image_new(lasting(), width, dice_whole(dice, 2, 40));
    for (int i = 0; i < image.width * image.height; i++) {
        image.pixels[i] = (uint8_t)dice_whole(dice, 0, IMAGE_WHITE);
    }
    return image;
}

TEST(resampling_agrees_with_sampling_each_place)
{
    struct dice dice = {1};
    for (int picture = 0; picture < PICTURES; picture++) {
        struct image image = random_picture(&dice);
        struct places places;
        for (size_t i = 0; i < RESAMPLE_COUNT; i++) {
            places.x[i] = dice_real(&dice, 0.5F, (float)image.width - 0.51F);
            places.y[i] = dice_real(&dice, 0.5F, (float)image.height - 0.51F);
        }
        uint8_t greys[RESAMPLE_COUNT];
        resample(&image, &places, RESAMPLE_BILINEAR, greys);
        for (size_t i = 0; i < RESAMPLE_COUNT; i++) {
            float exact = image_sample(&image, (struct point){places.x[i], places.y[i]});
            assert_true(fabsf((float)greys[i] - exact) <= 1.5F);
        }
    }
}

TEST(a_place_outside_gets_the_edge_and_a_mean_weighs_four_pixels_alike)
{
    struct image image = {2, 2, (uint8_t[]){10, 20, 30, 60}};
    struct places places = {.x = {-1e30F, INFINITY, NAN, 9, 0.6F}, .y = {0, -5, 9, 1e30F, 1.4F}};
    uint8_t greys[RESAMPLE_COUNT];
    resample(&image, &places, RESAMPLE_BILINEAR, greys);
    assert_memory_equal(greys, ((uint8_t[]){10, 20, 30, 60, 31}), 5);
    resample(&image, &places, RESAMPLE_MEAN, greys);
    assert_int_equal(greys[4], 30);
}

static void expect_same_file(const char *name)
{
    struct graderd_bytes wide = load_bytes(formatted("wide/outbox/omr/%s", name), lasting());
    struct graderd_bytes plain = load_bytes(formatted("plain/outbox/omr/%s", name), lasting());
    assert_int_equal(wide.length, plain.length);
    assert_memory_equal(wide.data, plain.data, wide.length);
}

TEST(scans_and_photos_give_the_same_bytes_without_avx2)
{
    if (!vectors_have_avx2()) {
        skip();
    }
    make_folders_for("wide/inbox/omr/");
    for (uint64_t seed = 0; seed < SHEETS; seed++) {
        struct scene scene = scene_photo_on(quiz_form(), &(struct dice){seed}, lasting());
        scene.camera.sensor.width = PHOTO_WIDTH;
        scene.is_photo = seed % 2 == 0;
        save_scene(formatted("wide/inbox/omr/%ju.jpg", (uintmax_t)seed), scene);
    }
    process_run(0, (const char *const[]){"cp", "-r", "wide", "plain", NULL}, "");
    run_graderd(0, "watch", "--once", "wide");
    process_run(0,
                (const char *const[]){"env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2",
                                      GRADERD_PROGRAM, "watch", "--once", "plain", NULL},
                "");

    for (int seed = 0; seed < SHEETS; seed++) {
        const char *detail = formatted("%d.jpg.json", seed);
        json_t *result = parse_json(read_file(formatted("wide/outbox/omr/%s", detail)));
        expect_same_file(detail);
        expect_same_file(
            formatted("%d.jpg.%s", seed, text_of(item_of(result, "sheets", 0), "picture")));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_agrees_with_sampling_each_place),
        cmocka_unit_test(a_place_outside_gets_the_edge_and_a_mean_weighs_four_pixels_alike),
        system_test(scans_and_photos_give_the_same_bytes_without_avx2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
