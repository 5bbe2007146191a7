/* Real scans, saved in every form of file. The forms take turns over the scans. */
#include "encoders.h"
#include "outside.h"

enum {
    MOST_FLAGGED = 5, /* percent */
    GREY_SIDE = 800,  /* pixels: about 100 dpi, which is the least that is promised */
    FINE_SIDE = 1600  /* for forms that give up greys or rows */
};

static const char *const SCANS[] = {"indiana/a-27.jpg", "open-mcr-75/core-3-1.jpg",
                                    "indiana/b-13.jpg", "open-mcr-75/core-3-5.jpg"};

static void read_each_form_of(enum form_format format)
{
    struct agreement agreement = {0};
    for (size_t i = 0; i < FORM_COUNT; i++) {
        const struct form *form = &FORMS[i];
        if (form->format != format) {
            continue;
        }
        struct arena arena = {0};
        const char *scan = SCANS[i % COUNT_OF(SCANS)];
        struct image image =
            outside_image(scan, form->bits == 1 || form->is_fax ? FINE_SIDE : GREY_SIDE, &arena);
        save_bytes(form->name, encode(&arena, form, &image, 1));
        arena_free(&arena);
        outside_compare(scan, form->name, NULL, &agreement);
    }
    expect_agreement(&agreement, MOST_FLAGGED);
}

TEST(every_form_of_jpeg_is_read)
{
    read_each_form_of(FORM_JPEG);
}

TEST(every_form_of_png_is_read)
{
    read_each_form_of(FORM_PNG);
}

TEST(every_form_of_tiff_is_read)
{
    read_each_form_of(FORM_TIFF);
}

TEST(every_form_of_pdf_is_read)
{
    read_each_form_of(FORM_PDF);
}

TEST(every_form_of_webp_heic_and_bmp_is_read)
{
    read_each_form_of(FORM_WEBP);
    read_each_form_of(FORM_HEIC);
    read_each_form_of(FORM_BMP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_form_of_jpeg_is_read),
        scratch_test(every_form_of_png_is_read),
        scratch_test(every_form_of_tiff_is_read),
        scratch_test(every_form_of_pdf_is_read),
        scratch_test(every_form_of_webp_heic_and_bmp_is_read),
    };
    return outside_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
