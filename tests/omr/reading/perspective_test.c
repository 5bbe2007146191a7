/* base/perspective, against figures worked by hand and against the simulator's camera. */
#include "base/perspective.h"
#include "harness/check.h"
#include "simulator/pose.h"

static const struct point PAGE = {210, 297};
static const struct quad TRAPEZIUM = {{{30, 0}, {70, 0}, {80, 60}, {20, 60}}};

static void expect_near(struct point found, struct point expected, float reach)
{
    assert_true(point_distance(found, expected) < reach);
}

TEST(a_rectangle_has_its_own_size_and_area)
{
    struct quad quad = quad_of_size(PAGE);
    expect_near(quad_size(&quad), PAGE, 0.001F);
    assert_float_equal(quad_area(&quad), 62370, 0.1F);
}

TEST(a_quarter_turn_swaps_the_sides_and_keeps_the_area)
{
    struct quad turned = quad_turned(&TRAPEZIUM, 1);
    expect_near(turned.corners[0], TRAPEZIUM.corners[1], 0.001F);
    expect_near(turned.corners[3], TRAPEZIUM.corners[0], 0.001F);
    expect_near(quad_size(&turned), (struct point){60.828F, 50}, 0.001F);
    assert_float_equal(quad_area(&turned), 3000, 0.1F);
}

TEST(a_mirrored_quad_has_a_negative_area_and_is_not_squarish)
{
    struct quad mirrored = {{{70, 0}, {30, 0}, {20, 60}, {80, 60}}};
    assert_float_equal(quad_area(&mirrored), -3000, 0.1F);
    assert_false(quad_is_squarish(&mirrored));
}

TEST(a_squarish_quad_has_no_corner_sharper_than_53_degrees)
{
    assert_true(quad_is_squarish(&(struct quad){{{0, 0}, {100, 0}, {170, 100}, {70, 100}}}));
    assert_false(quad_is_squarish(&(struct quad){{{0, 0}, {100, 0}, {180, 100}, {80, 100}}}));
    assert_false(quad_is_squarish(&(struct quad){{{0, 0}, {100, 0}, {0, 100}, {100, 100}}}));
    assert_false(quad_is_squarish(&(struct quad){0}));
}

TEST(the_middle_of_a_page_is_seen_where_its_diagonals_cross)
{
    struct perspective view = perspective_onto(&TRAPEZIUM, PAGE);
    expect_near(perspective_apply(&view, point_scale(PAGE, 0.5F)), (struct point){50, 24}, 0.001F);
}

TEST(a_frame_is_smaller_at_the_far_end)
{
    struct perspective view = perspective_onto(&TRAPEZIUM, PAGE);
    struct frame far = perspective_frame(&view, &(struct frame){{105, 0}, {21, 0}, {0, 1}});
    struct frame near = perspective_frame(&view, &(struct frame){{105, 297}, {21, 0}, {0, 1}});
    expect_near(far.centre, (struct point){50, 0}, 0.001F);
    expect_near(far.right, (struct point){4, 0}, 0.001F);
    expect_near(near.right, (struct point){6, 0}, 0.001F);
    assert_float_equal(near.down.y / far.down.y, 2.25F, 0.02F);
}

TEST(four_corners_give_every_place_that_a_pinhole_camera_sees_on_a_flat_page)
{
    struct dice dice = {1};
    for (int i = 0; i < 200; i++) {
        struct pose pose = pose_random(PAGE, &dice);
        pose.barrel = 0;
        pose.curl = (struct curl){0};
        struct quad quad;
        for (int corner = 0; corner < 4; corner++) {
            quad.corners[corner] = pose_place(&pose, pose_corner(&pose, corner));
        }
        assert_true(quad_is_squarish(&quad));
        struct perspective view = perspective_onto(&quad, PAGE);
        struct point place = {dice_real(&dice, 0, PAGE.x), 0};
        place.y = dice_real(&dice, 0, PAGE.y);
        expect_near(perspective_apply(&view, place), pose_place(&pose, place), 1e-5F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_has_its_own_size_and_area),
        cmocka_unit_test(a_quarter_turn_swaps_the_sides_and_keeps_the_area),
        cmocka_unit_test(a_mirrored_quad_has_a_negative_area_and_is_not_squarish),
        cmocka_unit_test(a_squarish_quad_has_no_corner_sharper_than_53_degrees),
        cmocka_unit_test(the_middle_of_a_page_is_seen_where_its_diagonals_cross),
        cmocka_unit_test(a_frame_is_smaller_at_the_far_end),
        cmocka_unit_test(four_corners_give_every_place_that_a_pinhole_camera_sees_on_a_flat_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
