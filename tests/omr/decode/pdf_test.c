#include "fixture.h"

#include <qpdf/qpdf-c.h>
#include <string.h>

/* Paints nothing, but only the renderer can tell. */
static const char FORCE_RENDERING[] = "0 0 m n";

static struct graderd_bytes pdf_of(struct form form, size_t pages)
{
    form.format = FORM_PDF;
    return pattern_file(&form, pages);
}

/* A rendered page is measured at 300 dpi, and the picture has 144. */
static bool was_rendered(struct page page)
{
    return page.scale.x > 1.5F;
}

static struct graderd_bytes rewritten(struct graderd_bytes file, const char *user_password)
{
    qpdf_data qpdf = qpdf_init();
    qpdf_read_memory(qpdf, "", (const char *)file.data, file.length, "");
    qpdf_init_write_memory(qpdf);
    qpdf_set_linearization(qpdf, QPDF_TRUE);
    qpdf_set_r5_encryption_parameters2(qpdf, user_password, "owner", 0, 0, 0, 0, 0, 0,
                                       qpdf_r3p_none, 1);
    assert_int_equal(qpdf_write(qpdf), QPDF_SUCCESS);
    file = spliced(file, 0, file.length, (const char *)qpdf_get_buffer(qpdf),
                   qpdf_get_buffer_length(qpdf));
    qpdf_cleanup(&qpdf);
    return file;
}

static void both_paths_give_the_same_page(void **state)
{
    (void)state;
    static const struct form PLACED[] = {
        {"cropped", .pdf_page = "/CropBox [12 0 72 84]"},
        {"cropped and turned", .orientation = 6, .pdf_page = "/CropBox [12 3 96 63]"},
        {"cropped and upside down", .orientation = 3, .pdf_page = "/CropBox [3 3 63 75]"},
        {"mirrored", .orientation = 7},
        {"shifted", .pdf_before = "1 0 0 1 12 -12 cm"},
        {"turned by its matrix", .pdf_before = "0 1 -1 0 84 0 cm"},
        {"clipped to the page", .pdf_before = "0 0 75 99 re W n"},
        {"fax", .compression = FORM_GROUP_4, .bits = 1, .is_inverted = true, .is_fax = true}};
    for (size_t i = 0; i < COUNT_OF(PLACED); i++) {
        struct form form = PLACED[i];
        struct page direct = decoded(pdf_of(form, 1), FULL_SIZE);
        assert_false(was_rendered(direct));
        form.pdf_after = FORCE_RENDERING;
        struct page rendered = decoded(pdf_of(form, 1), direct.image.width);
        assert_true(was_rendered(rendered));
        assert_int_equal(rendered.image.height, direct.image.height);
        assert_alike(form.name, &rendered.image, &direct.image, 1);
    }
}

static void an_invisible_text_layer_is_not_rendered(void **state)
{
    (void)state;
    struct form form = {.pdf_after = "BT 3 Tr /F 9 Tf [(a \\) (f) Do) -20 <41>] TJ ET % re f\n"};
    assert_false(was_rendered(decoded(pdf_of(form, 1), PATTERN_WIDTH)));
}

static void whatever_else_shows_is_rendered(void **state)
{
    (void)state;
    static const struct form MARKED[] = {
        {.pdf_after = "10 10 20 20 re f"},
        {.pdf_after = "q 3 Tr Q BT /F 60 Tf 9 9 Td (M) Tj ET"},
        {.pdf_after = "30 0 0 30 0 0 cm /Scan Do"},
        {.pdf_before = "0 0 40 99 re W n"},
        {.pdf_before = "1 0.1 -0.1 1 0 0 cm"},
        {.pdf_picture = "/Decode [0.5 1]"},
        {.pdf_picture = "/Mask [0 127]"},
        {.pdf_page = "/Annots [<< /Subtype /Ink /Rect [0 0 75 99] /C [0] /F 4 /BS << /W 9 >> "
                     "/InkList [[9 9 60 80]] >>]"}};
    struct form plain = {.pdf_after = FORCE_RENDERING};
    struct image unmarked = decoded(pdf_of(plain, 1), PATTERN_WIDTH).image;
    for (size_t i = 0; i < COUNT_OF(MARKED); i++) {
        struct page page = decoded(pdf_of(MARKED[i], 1), PATTERN_WIDTH);
        assert_true(was_rendered(page));
        assert_memory_not_equal(page.image.pixels, unmarked.pixels,
                                (size_t)PATTERN_WIDTH * PATTERN_HEIGHT);
    }
}

static void only_a_user_password_locks_a_file(void **state)
{
    (void)state;
    struct image expected = pattern(8, 0);
    for (int rendered = 0; rendered <= 1; rendered++) {
        struct graderd_bytes file =
            pdf_of((struct form){.pdf_after = rendered ? FORCE_RENDERING : NULL}, 1);
        struct page page = decoded(rewritten(file, ""), PATTERN_WIDTH);
        assert_alike("owner's", &page.image, &expected, 1);
        assert_refused(rewritten(file, "secret"), GRADERD_BAD_INPUT, "print it to a new PDF");
    }
}

static void an_earlier_end_marker_does_not_hide_a_cut(void **state)
{
    (void)state;
    struct graderd_bytes file = pdf_of((struct form){0}, 2);
    assert_refused(replaced(file, "%%EOF", "%%EOF\n9 0 obj\n<<"), GRADERD_CUT_OFF, "cut off");
    struct graderd_bytes linearized = rewritten(file, "");
    linearized.length = offset_of(linearized, "%%EOF") + 6;
    assert_refused(linearized, GRADERD_CUT_OFF, "cut off");
}

static void a_feeders_unknown_jpeg_height_is_taken_from_the_pdf(void **state)
{
    (void)state;
    struct graderd_bytes file = pdf_of((struct form){.compression = FORM_DCT}, 1);
    file = spliced(file, offset_of(file, "\xFF\xC0") + 5, 2, "\0", 2);
    assert_int_equal(decoded(file, FULL_SIZE).image.height, PATTERN_HEIGHT);
}

static void a_broken_structure_is_named(void **state)
{
    (void)state;
    static const char *const CASES[][3] = {{"/Count 2", "/Count 10001", "more than 10000 pages"},
                                           {"/Count 2", "/Count 0", "no pages"},
                                           {"/Count 2", "/Count 1", "count of pages"},
                                           {"/Count 2", "/Count 3", "a page is missing"},
                                           {"/Kids [3", "/Kids [2", "a page is missing"},
                                           {"/Scan 5", "/Scan 99", "part of a page is missing"},
                                           {"[0 0 75 99]", "[0 0 99999999 99]", "from 1 to 14400"}};
    struct graderd_bytes file = pdf_of((struct form){0}, 2);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(replaced(file, CASES[i][0], CASES[i][1]), GRADERD_BAD_INPUT, CASES[i][2]);
    }
}

/* The root then has as many kids as pages, just as if each kid were one. */
static void an_empty_branch_never_gives_one_page_for_another(void **state)
{
    (void)state;
    struct graderd_bytes file = pdf_of((struct form){0}, 3);
    const char *kids = "3 0 R 6 0 R 9 0 R";
    assert_refused(
        replaced(file, kids, "<< /Count 2 /Kids [3 0 R 6 0 R] >> 9 0 R << /Count 0 /Kids [] >>"),
        GRADERD_BAD_INPUT, "a page is missing");
    file = replaced(file, kids, "3 0 R << /Count 2 /Kids [6 0 R 9 0 R] >> << /Count 0 /Kids [] >>");
    assert_int_equal(outcome(file).status, GRADERD_OK);
}

static void poppler_opens_a_table_that_starts_at_1(void **state)
{
    (void)state;
    struct graderd_bytes file = replaced(pdf_of((struct form){0}, 2), "xref\n0 ", "xref\n1 ");
    struct image expected = pattern(8, 0);
    struct page page = decoded(file, PATTERN_WIDTH);
    assert_true(was_rendered(page));
    assert_alike("repaired", &page.image, &expected, 2);
    assert_int_equal(outcome(file).status, GRADERD_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(poppler_opens_a_table_that_starts_at_1),
        FIXTURE_TEST(both_paths_give_the_same_page),
        FIXTURE_TEST(an_invisible_text_layer_is_not_rendered),
        FIXTURE_TEST(whatever_else_shows_is_rendered),
        FIXTURE_TEST(only_a_user_password_locks_a_file),
        FIXTURE_TEST(an_earlier_end_marker_does_not_hide_a_cut),
        FIXTURE_TEST(a_feeders_unknown_jpeg_height_is_taken_from_the_pdf),
        FIXTURE_TEST(a_broken_structure_is_named),
        FIXTURE_TEST(an_empty_branch_never_gives_one_page_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
