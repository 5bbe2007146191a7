/* graderd omr learn, on a small form that is drawn here. */
#include "harness/harness.h"
#include "print/lettering.h"

#include <string.h>

#define learn(status, ...) run_graderd(status, "omr", "learn", "blank.png", "-o", __VA_ARGS__)

enum {
    WIDTH = 850,
    HEIGHT = 1100,
    PITCH = 32,
    RADIUS = 10
};

/* `marks` has a character per row: the column that is filled, or '.'. */
static const struct grid {
    int x, y, columns, first_number;
    const char *marks;
} GRIDS[] = {
    {150, 600, 4, 1, "012301230123"},
    {500, 600, 4, 13, "333222111000"},
    {150, 200, 3, 0, "1"},
    {500, 160, 6, 0, "01.2.3.4.5"},
};

static void draw_grid(cairo_t *canvas, const struct grid *grid, bool is_filled)
{
    for (int row = 0; grid->marks[row] != '\0'; row++) {
        int y = grid->y + row * PITCH;
        if (grid->first_number > 0) {
            lettering_label(canvas, (struct typeface){16, true},
                            (struct point){(float)grid->x - 22, (float)y}, ALIGN_RIGHT,
                            formatted("%d.", grid->first_number + row));
        }
        for (int column = 0; column < grid->columns; column++) {
            cairo_new_path(canvas);
            cairo_arc(canvas, grid->x + column * PITCH, y, RADIUS, 0, 2 * M_PI);
            if (is_filled && grid->marks[row] == '0' + column) {
                cairo_fill_preserve(canvas);
            }
            cairo_stroke(canvas);
        }
    }
}

static void draw_form(const char *path, bool is_filled, bool lies_on_its_left)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, lies_on_its_left ? HEIGHT : WIDTH, lies_on_its_left ? WIDTH : HEIGHT);
    cairo_t *canvas = cairo_create(surface);
    cairo_set_source_rgb(canvas, 1, 1, 1);
    cairo_paint(canvas);
    if (lies_on_its_left) {
        cairo_translate(canvas, 0, WIDTH);
        cairo_rotate(canvas, -M_PI / 2);
    }
    cairo_set_source_rgb(canvas, 0.1, 0.1, 0.1);
    lettering_label(canvas, (struct typeface){18, false}, (struct point){100, 80}, ALIGN_LEFT,
                    "Biology, paper 2");
    for (size_t i = 0; i < sizeof GRIDS / sizeof GRIDS[0]; i++) {
        draw_grid(canvas, &GRIDS[i], is_filled);
    }
    assert_int_equal(cairo_surface_write_to_png(surface, path), CAIRO_STATUS_SUCCESS);
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
}

/* What form.json makes of the filled form, without blanks. */
static const char *read_filled(bool as_json)
{
    draw_form("filled.png", true, false);
    const char *out = run_graderd(0, "solve", "omr", "-o", "layout=form.json", "filled.png",
                                  as_json ? "--json" : NULL)
                          .out;
    char *packed = strdup(out);
    assert_non_null(packed);
    char *end = packed;
    for (; *out != '\0'; out++) {
        *end = *out;
        end += *out != ' ' && *out != '\n';
    }
    *end = '\0';
    return scratch_keep(packed);
}

TEST(a_learned_layout_reads_the_filled_form_down_each_column)
{
    draw_form("blank.png", false, false);
    const char *table = learn(0, "form.json").out;
    expect_contains(table, "2    12        4  q13 to q24");
    expect_contains(table, "--version 3");
    expect_contains(table, "--student 4");
    cairo_surface_t *picture = cairo_image_surface_create_from_png("form.png");
    assert_true(cairo_image_surface_get_height(picture) > cairo_image_surface_get_width(picture));
    cairo_surface_destroy(picture);
    assert_string_equal(read_filled(false), "ABCDABCDABCDDDDCCCBBBAAA");
}

TEST(questions_can_be_numbered_row_by_row)
{
    draw_form("blank.png", false, false);
    learn(0, "form.json", "--order", "across");
    assert_string_equal(read_filled(false), "ADBDCDDCACBCCBDBABBACADA");
}

TEST(blocks_can_be_reordered_and_keep_their_numbers)
{
    draw_form("blank.png", false, false);
    expect_contains(learn(0, "form.json", "--blocks", "2,3").out, "1    12        4  not read");
    assert_string_equal(read_filled(false), "DDDCCCBBBAAAB");
}

TEST(a_student_number_and_a_version_can_be_named)
{
    draw_form("blank.png", false, false);
    learn(0, "form.json", "--student", "4", "--digits", "1234567890", "--version", "3", "--field",
          "code=2:across");
    const char *json = read_filled(true);
    expect_contains(json, "\"student\":\"124680\"");
    expect_contains(json, "\"version\":\"B\"");
    expect_contains(json, "\"code\":\"DDDCCCBBBAAA\"");
}

TEST(a_turn_is_clockwise_and_leaves_the_blocks_their_numbers)
{
    draw_form("blank.png", false, true);
    learn(0, "form.json", "--turn", "90", "--ignore", "2");
    assert_string_equal(read_filled(false), "ABCDABCDABCD");
    expect_contains(learn(0, "form.json", "--turn", "270", "--blocks", "1,2").out,
                    "4    10        6");
}

TEST(the_picture_never_replaces_the_blank_or_the_layout)
{
    draw_form("blank.png", false, false);
    learn(2, "blank.png");
    learn(2, "form.json", "--picture", "./blank.png");
    learn(2, "form.json", "--picture", "./form.json");
    learn(0, "blank.json");
    assert_string_equal(list_files("."), "blank.json, blank.json.png, blank.png");
}

TEST(a_wrong_call_names_the_cause_and_writes_nothing)
{
    draw_form("blank.png", false, false);
    expect_contains(learn(2, "form.json", "--student", "9").err, "no block 9");
    expect_contains(learn(2, "form.json", "--student", "1").err, "12 high and 4 wide");
    expect_contains(learn(2, "form.json", "--version", "1").err, "1:across");
    expect_contains(learn(2, "form.json", "--ignore", "1,2").err, "no block is left");
    expect_contains(learn(2, "form.json", "--blocks", "1,1").err, "named twice");
    expect_contains(learn(2, "form.json", "--blocks", "1-3").err, "such as");
    expect_contains(learn(2, "form.json", "--turn", "45").err, "180 or 270");
    expect_contains(learn(2, "form.json", "--digits", "0120").err, "each digit once");
    expect_contains(learn(2, "form.json", "--help=1").err, "no option --help=1");
    assert_string_equal(list_files("."), "blank.png");
}

TEST(a_blank_that_is_no_picture_is_refused)
{
    expect_contains(learn(1, "form.json").err, "blank.png");
    write_file("blank.png", "some text\n");
    expect_contains(learn(1, "form.json").err, "blank.png: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_learned_layout_reads_the_filled_form_down_each_column),
        system_test(questions_can_be_numbered_row_by_row),
        system_test(blocks_can_be_reordered_and_keep_their_numbers),
        system_test(a_student_number_and_a_version_can_be_named),
        system_test(a_turn_is_clockwise_and_leaves_the_blocks_their_numbers),
        system_test(the_picture_never_replaces_the_blank_or_the_layout),
        system_test(a_wrong_call_names_the_cause_and_writes_nothing),
        system_test(a_blank_that_is_no_picture_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
