/* Scans that are dropped in the real daemon's inbox. */
#include "simulated.h"

#include <stdio.h>
#include <string.h>

#define OMR_QUEUE "[queue omr]\nplugin = omr\n"

static void submit(const char *file, const char *path)
{
    make_folders_for(path);
    assert_int_equal(rename(file, path), 0);
}

static void expect_jpeg(const char *stem, const char *suffix)
{
    struct graderd_bytes file = load_bytes(formatted("%s.%s", stem, suffix), lasting());
    assert_true(file.length > 3);
    assert_memory_equal(file.data, "\xFF\xD8\xFF", 3);
}

static void expect_box(const json_t *question, const struct scene *scene, const char *name)
{
    const struct choice *choice = response_find(&scene->response, name)->choices;
    struct point centre =
        feed_place(&scene->feed, block_at(choice->block, (float)choice->group, 0));
    double side = choice->block->size.x * feed_zoom(&scene->feed);
    double box[4];
    assert_int_equal(
        json_unpack(item_of(question, "boxes", 0), "[FFFF!]", &box[0], &box[1], &box[2], &box[3]),
        0);
    assert_true(fabs(box[0] + box[2] / 2 - centre.x) < 2);
    assert_true(fabs(box[1] + box[3] / 2 - centre.y) < 2);
    assert_true(fabs(box[2] - side) < side / 5);
}

TEST(a_scan_gives_its_lines_its_detail_and_its_pictures)
{
    struct scene scene = answered(quiz_form(), "ABCDE");
    scene.feed.dpi = 200; /* it is shrunk to be read, yet boxes are in the file's own pixels */
    mark(&scene, "q1", "AC");
    mark(&scene, "q2", "");
    mark(&scene, FIELD_STUDENT, "012345");
    mark(&scene, FIELD_VERSION, "B");
    save_scene("scan", scene);
    daemon_start_with_config(OMR_QUEUE);
    submit("scan", "inbox/omr/scan.jpg");
    expect_file("outbox/omr/scan.jpg.out",
                formatted("*\n*\nC\nD\nE\n%s", repeated("A\nB\nC\nD\nE\n", 3)));
    assert_false(exists("outbox/omr/scan.jpg.warn"));

    json_t *result = parse_json(read_file("outbox/omr/scan.jpg.json"));
    assert_int_equal(json_unpack(result, "{s:[{s:i, s:{}, s:[!]}!], s:[!]}", "sheets", "page",
                                 &(int){0}, "fields", "doubts", "rejected"),
                     0);
    json_t *sheet = item_of(result, "sheets", 0);
    expect_answers(sheet, &scene);
    assert_string_equal(text_of(sheet, "student"), "012345");
    assert_string_equal(text_of(sheet, "version"), "B");
    json_t *first = item_of(sheet, "questions", 0);
    assert_in_range(json_integer_value(item_of(first, "grey", 0)), 0, 60);
    assert_in_range(json_integer_value(item_of(first, "grey", 1)), 225, 255);
    expect_box(first, &scene, "q1");
    expect_box(item_of(sheet, "questions", QUIZ_QUESTIONS - 1), &scene, "q20");
    expect_jpeg("outbox/omr/scan.jpg", text_of(sheet, "picture"));
    expect_jpeg("outbox/omr/scan.jpg", text_of(json_object_get(sheet, "crops"), "student"));
}

TEST(a_doubt_has_a_picture_and_a_rejected_page_a_warning)
{
    struct scene pages[] = {with_face(answered(quiz_form(), "A"), FACE_COVER),
                            answered(quiz_form(), "ABCDE")};
    struct choice *choice = response_find(&pages[1].response, "q3")->choices;
    choice->flaw = FLAW_TICK;
    choice->flawed_option = 2;
    save_pdf("scan", pages, COUNT_OF(pages));
    daemon_start_with_config(OMR_QUEUE);
    submit("scan", "inbox/omr/scan.pdf");
    wait_for_file("outbox/omr/scan.pdf.out");
    expect_contains(read_file("outbox/omr/scan.pdf.warn"), "page 1 was not read: no grid");
    json_t *result = parse_json(read_file("outbox/omr/scan.pdf.json"));
    assert_string_equal(pages_of(result, "rejected"), "1");
    json_t *question = item_of(item_of(result, "sheets", 0), "questions", 2);
    assert_true(is_doubted(question));
    expect_jpeg("outbox/omr/scan.pdf", text_of(question, "crop"));
}

TEST(a_picture_outside_any_queue_goes_to_omr)
{
    save_scene("scan", answered(plain_form(PLAIN_ROWS), "ABC"));
    daemon_start(".");
    submit("scan", "inbox/notes.txt");
    expect_file("outbox/notes.txt.out", repeated("A\nB\nC\n", 2 * PLAIN_ROWS / 3));
}

TEST(a_long_pdf_over_two_workers_comes_in_page_order)
{
    /* Three parts, of which the later ones have mostly backs, and so are done first. */
    static const char *const ANSWERS[] = {"A", "B", "C", "D", NULL, NULL, NULL, NULL, NULL, "E"};
    struct scene pages[COUNT_OF(ANSWERS)];
    const char *lines = "";
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        pages[i] = answered(quiz_form(), ANSWERS[i] != NULL ? ANSWERS[i] : " ");
        if (ANSWERS[i] == NULL) {
            pages[i].face = FACE_BACK;
            pages[i].feed.dpi = 30;
        } else {
            lines =
                formatted("%s%s", lines, repeated(formatted("%s\n", ANSWERS[i]), QUIZ_QUESTIONS));
        }
    }
    save_pdf("scan", pages, COUNT_OF(pages));
    daemon_start_with_config("workers = 2\n" OMR_QUEUE);
    submit("scan", "inbox/omr/scan.pdf");
    expect_file("outbox/omr/scan.pdf.out", lines);
    assert_string_equal(pages_of(parse_json(read_file("outbox/omr/scan.pdf.json")), "sheets"),
                        "1 2 3 4 10");
}

static const char *check_layout(int status, const char *layout)
{
    write_config(formatted(OMR_QUEUE "layout = %s\n", layout));
    return run_graderd(status, "check-config", CONFIG).err;
}

TEST(a_bad_layout_stops_the_config_check)
{
    struct scene scene = answered(plain_form(PLAIN_ROWS), " ");
    save_scene("blank.jpg", with_face(scene, FACE_BLANK));
    check_layout(0, "blank.jpg");
    expect_contains(check_layout(2, "open-mcr-76"), "no built-in layout of that name (open-mcr-75");
    save_scene("cover.jpg", with_face(scene, FACE_COVER));
    expect_contains(check_layout(2, "cover.jpg"), "layout: no grid of answer boxes");
    write_file("layout.json", "{\n\"blocks\": oops}");
    expect_contains(check_layout(2, "layout.json"), "line 2");
}

TEST(a_worker_reads_a_layout_in_utf16_inside_its_sandbox)
{
    static const uint16_t LAYOUT[] =
        u"\uFEFF{\"graderd_layout\": 1, \"name\": \"é\", \"page\": [99, 99], \"blocks\": ["
        u"{\"questions\": \"7\", \"options\": \"AB\", \"origin\": [9, 9], \"option_step\": [7, 0],"
        u"\"size\": [5, 5]}]}";
    FILE *file = fopen("layout.json", "w");
    assert_non_null(file);
    assert_int_equal(fwrite(LAYOUT, sizeof LAYOUT - sizeof *LAYOUT, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    check_layout(0, "layout.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_scan_gives_its_lines_its_detail_and_its_pictures),
        system_test(a_doubt_has_a_picture_and_a_rejected_page_a_warning),
        system_test(a_picture_outside_any_queue_goes_to_omr),
        system_test(a_long_pdf_over_two_workers_comes_in_page_order),
        system_test(a_bad_layout_stops_the_config_check),
        system_test(a_worker_reads_a_layout_in_utf16_inside_its_sandbox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
