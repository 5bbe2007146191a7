/* Sheets that are read with an OMRChecker template, or with the layout converted from it. */
#include "base/clock.h"
#include "outside.h"
#include "simulated.h"
#include "simulator/encode.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>

#define PAGE "{\"name\": \"CropPage\", \"options\": {}}"
#define MARKERS "{\"name\": \"CropOnMarkers\", \"options\": {\"relativePath\": \"art/marker.png\"}}"
#define ROLL "\"customLabels\": {\"Roll\": [\"d1..4\"]},"
#define EXAM "inbox/omr/quiz/"

enum {
    MOST_FLAGGED = 3, /* percent */
    MARKER_SIDE = 40, /* pixels */
    QUESTIONS = 20
};

static const float MARKER_INSET = 12; /* millimetres, from the paper's edge to a marker's middle */
static const struct point UNITS = {5, 4}; /* to the millimetre: a template's page has any shape */

/* Four digits, a version, and two columns of ten questions. */
static struct scene filled_sheet(void)
{
    struct style style = plain_form(QUESTIONS / 2).style;
    style.digits = 4;
    style.versions = 3;
    style.has_corner_marks = true;
    struct scene scene = answered(form_foreign(style, lasting()), "ABCDE");
    mark(&scene, FIELD_STUDENT, "4071");
    mark(&scene, FIELD_VERSION, "B");
    return scene;
}

/* As a person measures it: a little off, and with bubbles smaller than the printed ones. */
static const char *place_of(const struct block *block, float inset)
{
    bool runs_down = block->option_step.y > 0;
    return formatted("\"origin\": [%.0f, %.0f], \"bubblesGap\": %.1f, \"labelsGap\": %.1f",
                     (block->origin.x - inset - 1.5) * UNITS.x,
                     (block->origin.y - inset - 2.5) * UNITS.y,
                     runs_down ? block->option_step.y * UNITS.y : block->option_step.x * UNITS.x,
                     runs_down ? block->group_step.x * UNITS.x : block->group_step.y * UNITS.y);
}

/* `right` says what the right-hand column of questions means. */
static void write_template(const char *steps, const char *keys, const char *right)
{
    const struct layout *layout = filled_sheet().form.layout;
    const struct block *blocks = layout->blocks;
    float inset = strstr(steps, "Markers") != NULL ? MARKER_INSET : 0;
    write_file(
        "template.json",
        formatted("{\"pageDimensions\": [%.0f, %.0f], \"bubbleDimensions\": [20, 16], %s\n"
                  "\"preProcessors\": [%s], \"fieldBlocks\": {\n"
                  "\"right\": {\"fieldLabels\": [\"q11..20\"], %s, %s},\n"
                  "\"left\": {\"fieldLabels\": [\"q1..10\"], \"fieldType\": \"QTYPE_MCQ5\", %s},\n"
                  "\"digits\": {\"fieldLabels\": [\"d1..4\"], \"fieldType\": \"QTYPE_INT\", %s},\n"
                  "\"set\": {\"fieldLabels\": [\"Set\"], \"bubbleValues\": [\"A\", \"B\", \"C\"],\n"
                  "\"direction\": \"horizontal\", %s}}}\n",
                  (layout->page.x - 2 * inset) * UNITS.x, (layout->page.y - 2 * inset) * UNITS.y,
                  keys, steps, right != NULL ? right : "\"fieldType\": \"QTYPE_MCQ5\"",
                  place_of(&blocks[3], inset), place_of(&blocks[2], inset),
                  place_of(&blocks[0], inset), place_of(&blocks[1], inset)));
}

static void write_marker(uint8_t ink)
{
    struct image image = image_new(lasting(), MARKER_SIDE, MARKER_SIDE);
    memset(image.pixels, IMAGE_WHITE, (size_t)MARKER_SIDE * MARKER_SIDE);
    for (int y = MARKER_SIDE / 4; y < MARKER_SIDE * 3 / 4; y++) {
        memset(image_row(&image, y) + MARKER_SIDE / 4, ink, MARKER_SIDE / 2);
    }
    save_bytes("marker.png", encode_png(&image, false, lasting()));
}

static const char *convert(const char *template)
{
    make_folders_for("converted/layout.json");
    run_graderd(0, "omr", "convert", template, "-o", "converted/layout.json");
    return "converted/layout.json";
}

static json_t *read_both_ways(struct scene scene)
{
    save_scene("scan", scene);
    json_t *sheet = solve_sheet("scan", "template.json");
    assert_true(json_equal(sheet, solve_sheet("scan", convert("template.json"))));
    return sheet;
}

static void expect_read(const json_t *sheet, const struct scene *scene)
{
    expect_answers(sheet, scene);
    assert_string_equal(text_of(sheet, "student"), "4071");
    assert_string_equal(text_of(sheet, "version"), "B");
    assert_int_equal(json_array_size(json_object_get(sheet, "doubts")), 0);
}

static void expect_question(const json_t *sheet, size_t index, const char *id, const char *marked)
{
    json_t *question = item_of(sheet, "questions", index);
    assert_string_equal(text_of(question, "id"), id);
    assert_string_equal(text_of(question, "marked"), marked);
    assert_false(is_doubted(question));
}

TEST(a_template_is_measured_from_the_picture)
{
    struct scene scene = filled_sheet();
    write_template("", ROLL, NULL);
    expect_read(read_both_ways(scene), &scene);
}

TEST(a_template_is_measured_from_the_page)
{
    struct scene scene = filled_sheet();
    scene.feed.scale = 0.8F;
    scene.feed.skew = 4;
    scene.feed.beyond = 40;
    write_template(PAGE, ROLL, NULL);
    expect_read(read_both_ways(scene), &scene);
}

TEST(a_template_is_measured_from_markers)
{
    struct scene scene = filled_sheet();
    scene.feed.scale = 0.85F;
    scene.feed.shift = (struct point){6, -9};
    scene.feed.quarter_turns = 2;
    write_template(PAGE ", " MARKERS, ROLL, NULL);
    write_marker(0);
    expect_read(read_both_ways(scene), &scene);
}

TEST(a_page_that_lies_between_the_templates_rows_is_read_on_the_right_ones)
{
    struct scene scene = filled_sheet();
    float pitch = scene.form.layout->blocks[2].group_step.y;
    write_template("", ROLL, NULL);
    for (int tenths = -6; tenths <= 6; tenths += 2) {
        scene.feed.shift.y = pitch * (float)tenths / 10;
        save_scene("scan", scene);
        expect_answers(solve_sheet("scan", "template.json"), &scene);
    }
}

TEST(a_template_does_not_settle_on_another_form)
{
    write_template("", ROLL, NULL);
    struct design denser = quiz_form().design;
    denser.questions = 150;
    save_scene("scan", answered(form_own(denser, lasting()), "ABCDE"));
    expect_contains(run_graderd(1, "solve", "omr", "scan", "-o", "layout=template.json").err,
                    "another form");
}

TEST(labels_are_joined_and_ordered_as_the_template_says)
{
    struct scene scene = filled_sheet();
    mark(&scene, FIELD_STUDENT, "40 1");
    write_template("",
                   "\"customLabels\": {\"Roll\": [\"Set\", \"d2\", \"d1\"], \"q21\": [\"d3..4\"]},"
                   "\"outputColumns\": [\"q21\", \"q11..12\"],",
                   "\"fieldType\": \"QTYPE_MCQ5\", "
                   "\"bubbleValues\": [\"never\", \"at times\", \"\", \"often\", \"often\"]");
    json_t *sheet = read_both_ways(scene);
    assert_string_equal(text_of(sheet, "student"), "B04");
    expect_question(sheet, 0, "q21", "1");
    expect_question(sheet, 1, "q11", "never");
    expect_question(sheet, 2, "q12", "at times");
    expect_question(sheet, 3, "q1", "A");
    expect_question(sheet, 13, "q13", "");
    expect_question(sheet, QUESTIONS, "q20", "often");
}

TEST(a_gap_before_a_student_numbers_letter_is_a_doubt)
{
    struct scene scene = filled_sheet();
    mark(&scene, FIELD_STUDENT, "407 ");
    save_scene("scan", scene);
    write_template("", "\"customLabels\": {\"Roll\": [\"d1..4\", \"Set\"]},", NULL);
    json_t *sheet = solve_sheet("scan", "template.json");
    assert_string_equal(text_of(sheet, "student"), "407B");
    assert_true(doubts_field(sheet, "student"));
}

static void expect_bad_marker(const char *words)
{
    write_config("[queue omr]\nplugin = omr\nlayout = template.json\n");
    expect_contains(run_graderd(2, "check-config", CONFIG).err, words);
}

TEST(a_missing_or_useless_marker_is_named)
{
    write_template(MARKERS, ROLL, NULL);
    expect_bad_marker("marker.png: No such file");
    write_file("marker.png", "");
    expect_bad_marker("\"marker.png\": the file is empty");
    write_marker(IMAGE_WHITE);
    expect_bad_marker("\"marker.png\": it is blank");
}

TEST(converting_replaces_neither_the_template_nor_another_marker)
{
    write_template(MARKERS, ROLL, NULL);
    expect_contains(run_graderd(0, "omr", "convert", "template.json", "-o", "-").err,
                    "put the marker's picture, marker.png,");
    write_marker(0);
    run_graderd(2, "omr", "convert", "template.json", "-o", "./template.json");
    run_graderd(1, "omr", "convert", "template.json", "-o", "marker.png");
    write_file("other/marker.png", "another");
    expect_contains(run_graderd(1, "omr", "convert", "template.json", "-o", "other/a.json").err,
                    "is not the template's marker");
    assert_string_equal(read_file("other/marker.png"), "another");
    assert_false(exists("other/a.json"));
}

/* Each file comes the instant that the last leaves the inbox, while that one is being filed. */
static void expect_graded_after(const char *const files[3])
{
    struct scene scene = filled_sheet();
    save_scene("scan.jpg", scene);
    write_template(MARKERS, ROLL, NULL);
    write_marker(0);
    write_file(EXAM "key.txt", formatted("%s\n", repeated("ABCDE", QUESTIONS / 5)));
    daemon_start_with_config("grace = 300ms\n[queue omr]\nplugin = omr\n");
    for (size_t i = 0; i < 3; i++) {
        const char *path = formatted(EXAM "%s", files[i]);
        assert_int_equal(rename(files[i], path), 0);
        for (int64_t deadline = wait_deadline(); exists(path) && clock_now() < deadline;) {
            sched_yield();
        }
        assert_false(exists(path));
    }
    const char *gradebook = "outbox/omr/quiz/gradebook.csv";
    WAIT_UNTIL(exists(gradebook) && strstr(read_file(gradebook), "4071") != NULL);
    expect_contains(read_file(gradebook), ",20,20,100,");
    /* A marker that came first has failed as a sheet, and may be read again after the scan. */
    WAIT_UNTIL(!exists("outbox/omr/quiz/marker.png.err"));
}

TEST(the_marker_may_be_dropped_first)
{
    expect_graded_after((const char *[]){"marker.png", "template.json", "scan.jpg"});
}

TEST(the_template_may_be_dropped_first)
{
    expect_graded_after((const char *[]){"template.json", "marker.png", "scan.jpg"});
}

TEST(the_marker_and_then_the_template_may_follow_the_scans)
{
    expect_graded_after((const char *[]){"scan.jpg", "marker.png", "template.json"});
}

TEST(the_template_and_then_the_marker_may_follow_the_scans)
{
    expect_graded_after((const char *[]){"scan.jpg", "template.json", "marker.png"});
}

static void read_sample(const char *folder, const char *layout, struct agreement *agreement)
{
    json_t *labels = outside_labels(folder);
    for (void *at = json_object_iter(labels); at != NULL; at = json_object_iter_next(labels, at)) {
        const char *scan = formatted("%s/%s", folder, json_object_iter_key(at));
        outside_compare(scan, formatted(OUTSIDE_SCANS "%s", scan), layout, agreement);
    }
}

TEST(omrcheckers_samples_agree_with_their_labels)
{
    static const char *const SAMPLES[] = {"UPSC-mock", "colored-thick-sheet", "markers-200q",
                                          "sample2", "sample4"};
    if (!outside_is_present()) {
        skip();
    }
    struct agreement direct = {0};
    struct agreement converted = {0};
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        const char *folder = formatted("omrchecker/%s", SAMPLES[i]);
        const char *template = formatted(OUTSIDE_SCANS "%s/template.json", folder);
        read_sample(folder, template, &direct);
        read_sample(folder, convert(template), &converted);
    }
    print_message("%zu questions, %zu flagged, %zu wrong\n", direct.questions, direct.flagged,
                  direct.wrong);
    expect_agreement(&direct, MOST_FLAGGED);
    assert_int_equal(direct.questions, 527);
    assert_memory_equal(&direct, &converted, sizeof direct);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_template_is_measured_from_the_picture),
        scratch_test(a_template_is_measured_from_the_page),
        scratch_test(a_template_is_measured_from_markers),
        scratch_test(a_page_that_lies_between_the_templates_rows_is_read_on_the_right_ones),
        scratch_test(a_template_does_not_settle_on_another_form),
        scratch_test(labels_are_joined_and_ordered_as_the_template_says),
        scratch_test(a_gap_before_a_student_numbers_letter_is_a_doubt),
        scratch_test(a_missing_or_useless_marker_is_named),
        scratch_test(converting_replaces_neither_the_template_nor_another_marker),
        system_test(the_marker_may_be_dropped_first),
        system_test(the_template_may_be_dropped_first),
        system_test(the_marker_and_then_the_template_may_follow_the_scans),
        system_test(the_template_and_then_the_marker_may_follow_the_scans),
        scratch_test(omrcheckers_samples_agree_with_their_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
