/* Files with pages that aren't sheets, and files that can't be read at all. */
#include "simulated.h"

#include <qpdf/qpdf-c.h>
#include <string.h>

static struct scene back_of(struct scene scene)
{
    scene.show_through = 0.1F;
    scene.exposure.noise = 6;
    return with_face(scene, FACE_BACK);
}

TEST(the_backs_of_a_duplex_scan_are_skipped_but_counted)
{
    struct scene first = answered(quiz_form(), "ABC");
    struct scene second = answered(quiz_form(), "EDC");
    struct scene pages[] = {first, back_of(first), second, back_of(second)};
    save_pdf("scan.pdf", pages, COUNT_OF(pages));
    json_t *result = solve("scan.pdf", NULL);
    assert_string_equal(pages_of(result, "sheets"), "1 3");
    assert_string_equal(pages_of(result, "rejected"), "");
    expect_answers(item_of(result, "sheets", 1), &second);
}

TEST(a_file_with_no_readable_page_fails)
{
    struct scene sheet = answered(quiz_form(), "A");
    struct scene pages[] = {back_of(sheet), with_face(sheet, FACE_COVER)};
    save_pdf("cover.pdf", pages, 2);
    expect_failure("cover.pdf", NULL, "page 2 was not read: no grid of answer boxes");
    save_pdf("back.pdf", pages, 1);
    expect_failure("back.pdf", NULL, "empty");
}

TEST(a_cut_off_jpeg_fails)
{
    struct scene scene = answered(quiz_form(), "A");
    struct graderd_bytes jpeg = scene_encode(&scene, lasting());
    save_bytes("scan.jpg", (struct graderd_bytes){jpeg.data, jpeg.length * 9 / 10});
    expect_failure("scan.jpg", NULL, "cut off");
}

TEST(a_pdf_with_a_password_fails_with_advice)
{
    struct scene scene = answered(quiz_form(), "A");
    save_pdf("open.pdf", &scene, 1);
    qpdf_data qpdf = qpdf_init();
    qpdf_read(qpdf, "open.pdf", "");
    qpdf_init_write(qpdf, "locked.pdf");
    qpdf_set_r5_encryption_parameters2(qpdf, "secret", "owner", 0, 0, 0, 0, 0, 0, qpdf_r3p_none, 1);
    assert_int_equal(qpdf_write(qpdf), QPDF_SUCCESS);
    qpdf_cleanup(&qpdf);
    expect_failure("locked.pdf", NULL, "print it to a new PDF");
}

TEST(a_gif_fails_with_advice_whatever_its_name)
{
    static const unsigned char START[] = "GIF89a";
    save_bytes("scan.jpg", (struct graderd_bytes){START, sizeof START - 1});
    expect_failure("scan.jpg", NULL, "JPEG");
}

TEST(a_header_of_60000_by_60000_pixels_is_refused)
{
    static const unsigned char FRAME_MARKER[] = {0xFF, 0xC0};
    static const unsigned char SIZES[] = {0xEA, 0x60, 0xEA, 0x60};
    static const size_t SIZES_OFFSET = 5;
    struct scene scene = answered(quiz_form(), "A");
    struct graderd_bytes jpeg = scene_encode(&scene, lasting());
    unsigned char *frame = memmem(jpeg.data, jpeg.length, FRAME_MARKER, sizeof FRAME_MARKER);
    assert_non_null(frame);
    memcpy(frame + SIZES_OFFSET, SIZES, sizeof SIZES);
    save_bytes("scan.jpg", jpeg);
    expect_failure("scan.jpg", NULL, "150 megapixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_backs_of_a_duplex_scan_are_skipped_but_counted),
        scratch_test(a_file_with_no_readable_page_fails),
        scratch_test(a_cut_off_jpeg_fails),
        scratch_test(a_pdf_with_a_password_fails_with_advice),
        scratch_test(a_gif_fails_with_advice_whatever_its_name),
        scratch_test(a_header_of_60000_by_60000_pixels_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
