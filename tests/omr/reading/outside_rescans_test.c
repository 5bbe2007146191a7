/* Real scans, put through the simulator's scanner as if they were the paper. */
#include "outside.h"
#include "simulator/encode.h"
#include "simulator/exposure.h"
#include "simulator/feed.h"

#include <tiffio.h>

enum {
    MOST_FLAGGED = 10, /* percent of one sheet, whose erasures deserve some */
    QUALITY = 85,
    ORIGINAL_DPI = 200,
    ORIGINAL_SIDE = 1700,
    THRESHOLD = 160,
    FAX_DPI = 204
};

static const struct point LETTER = {215.9F, 279.4F};
static const struct point A4 = {210, 297};

static const char *const SCANS[] = {"indiana/a-3.jpg", "open-mcr-75/core-3-3.jpg",
                                    "indiana/c-33.jpg", "open-mcr-75/core-3-2.jpg"};

struct scanner {
    struct feed feed;
    struct exposure exposure;
    int fax_rows; /* to the inch; or 0 */
};

static struct scanner perfect(void)
{
    return (struct scanner){feed_straight(LETTER, 150), exposure_perfect(), 0};
}

static void save_fax(const char *path, const struct image *image, int rows_per_inch,
                     struct arena *arena)
{
    int height = image->height * rows_per_inch / FAX_DPI;
    TIFF *tiff = TIFFOpen(path, "w");
    assert_non_null(tiff);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX3);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, (double)FAX_DPI);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, (double)rows_per_inch);
    for (int y = 0; y < height; y++) {
        const uint8_t *upper = image_row(image, y * FAX_DPI / rows_per_inch);
        const uint8_t *lower = image_row(image, (y + 1) * FAX_DPI / rows_per_inch - 1);
        uint8_t *bits = ARENA_NEW(arena, uint8_t, (size_t)image->width / 8 + 1);
        for (int x = 0; x < image->width; x++) {
            bits[x / 8] |= (uint8_t)((upper[x] + lower[x] <= 2 * THRESHOLD) << (7 - x % 8));
        }
        assert_int_equal(TIFFWriteScanline(tiff, bits, (uint32_t)y, 0), 1);
    }
    TIFFClose(tiff);
}

/* `turn` picks the scan, so that the tests share them out. */
static void expect_read(struct scanner scanner, size_t turn)
{
    const char *scan = SCANS[turn % COUNT_OF(SCANS)];
    struct arena arena = {0};
    struct image paper = outside_image(scan, ORIGINAL_SIDE, &arena);
    struct image image = feed_scan(&scanner.feed, &paper, ORIGINAL_DPI / 25.4F, &arena);
    exposure_apply(&scanner.exposure, &image, &arena);
    if (scanner.fax_rows > 0) {
        save_fax("scan", &image, scanner.fax_rows, &arena);
    } else if (scanner.exposure.threshold > 0) {
        save_bytes("scan", encode_png(&image, true, &arena));
    } else {
        save_bytes("scan", encode_jpeg(&image, QUALITY, scanner.feed.dpi, &arena));
    }
    arena_free(&arena);
    struct agreement agreement = {0};
    outside_compare(scan, "scan", NULL, &agreement);
    expect_agreement(&agreement, MOST_FLAGGED);
}

TEST(a_page_may_be_sideways_or_upside_down)
{
    struct scanner scanner = perfect();
    for (int turns = 1; turns <= 3; turns++) {
        scanner.feed.quarter_turns = turns;
        expect_read(scanner, (size_t)turns);
    }
}

TEST(a_page_may_be_skewed_by_five_degrees_either_way)
{
    struct scanner scanner = perfect();
    scanner.feed.glass = point_scale(LETTER, 1.1F);
    scanner.feed.skew = 5;
    expect_read(scanner, 0);
    scanner.feed.skew = -5;
    expect_read(scanner, 1);
}

TEST(a_page_may_be_shifted)
{
    struct scanner scanner = perfect();
    scanner.feed.shift = (struct point){6, -6};
    expect_read(scanner, 2);
}

TEST(a_page_may_be_scaled_to_fit_other_paper)
{
    struct scanner scanner = perfect();
    scanner.feed.glass = A4;
    scanner.feed.scale = 0.92F;
    expect_read(scanner, 3);
}

TEST(a_page_may_be_pale)
{
    struct scanner scanner = perfect();
    scanner.exposure.gamma = 0.7F;
    scanner.exposure.black = 110;
    expect_read(scanner, 0);
}

TEST(a_page_may_be_dark)
{
    struct scanner scanner = perfect();
    scanner.exposure.gamma = 2;
    scanner.exposure.white = 180;
    expect_read(scanner, 1);
}

TEST(a_page_may_be_streaked)
{
    struct scanner scanner = perfect();
    scanner.exposure.streaks = 5;
    scanner.exposure.streak_darkness = 0.7F;
    expect_read(scanner, 2);
}

TEST(a_page_may_be_unevenly_lit)
{
    struct scanner scanner = perfect();
    scanner.exposure.dimming = (struct point){0.25F, 0.35F};
    expect_read(scanner, 3);
}

TEST(a_page_may_have_only_black_and_white)
{
    struct scanner scanner = perfect();
    scanner.feed.dpi = 200;
    scanner.exposure.threshold = THRESHOLD;
    expect_read(scanner, 0);
}

TEST(a_page_may_have_only_100_dpi)
{
    struct scanner scanner = perfect();
    scanner.feed.dpi = 100;
    expect_read(scanner, 1);
}

TEST(a_page_may_be_a_standard_or_fine_fax)
{
    struct scanner scanner = perfect();
    scanner.feed.dpi = FAX_DPI;
    scanner.fax_rows = 98;
    expect_read(scanner, 2);
    scanner.fax_rows = 196;
    expect_read(scanner, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_page_may_be_sideways_or_upside_down),
        scratch_test(a_page_may_be_skewed_by_five_degrees_either_way),
        scratch_test(a_page_may_be_shifted),
        scratch_test(a_page_may_be_scaled_to_fit_other_paper),
        scratch_test(a_page_may_be_pale),
        scratch_test(a_page_may_be_dark),
        scratch_test(a_page_may_be_streaked),
        scratch_test(a_page_may_be_unevenly_lit),
        scratch_test(a_page_may_have_only_black_and_white),
        scratch_test(a_page_may_have_only_100_dpi),
        scratch_test(a_page_may_be_a_standard_or_fine_fax),
    };
    return outside_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
