#include "fixture.h"

#include <string.h>

static float tolerance_of(const struct form *form)
{
    if (form->format == FORM_PDF && form->colours == FORM_CMYK) {
        /* Poppler imitates a press, whose black is 35. */
        return 20;
    }
    return form->format == FORM_JPEG || form->format == FORM_HEIC || form->format == FORM_AVIF ||
                   form->compression >= FORM_DCT
               ? 2
               : 0;
}

static void every_form_gives_the_picture_at_every_size(void **state)
{
    (void)state;
    static const int SIDES[] = {PATTERN_WIDTH, 75, 50, 37, 30};
    for (const struct form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        struct graderd_bytes file = pattern_file(form, 1);
        struct image expected = pattern(form->bits, 0);
        assert_int_equal(document_probe(file), GRADERD_MINE);
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            struct page page = decoded(file, SIDES[i]);
            assert_in_range(page.image.width, SIDES[i], 2 * SIDES[i]);
            int height = page.image.width * PATTERN_HEIGHT / PATTERN_WIDTH;
            assert_in_range(page.image.height, height - 1, height + 1);
            assert_true(i == 0 || page.has_more_detail);
            /* At the smallest sizes, the compared pixels reach across the squares' edges. */
            assert_alike(form->name, &page.image, &expected,
                         tolerance_of(form) + (SIDES[i] < 50 ? 8.0F : 0));
        }
    }
}

static void all_eight_orientations_come_out_upright(void **state)
{
    (void)state;
    struct image expected = pattern(8, 0);
    for (enum form_format format = FORM_JPEG; format <= FORM_HEIC; format++) {
        for (int orientation = 1; orientation <= 8; orientation++) {
            struct form form = {.format = format, .colours = FORM_RGB, .orientation = orientation};
            struct page page = decoded(pattern_file(&form, 1), FULL_SIZE);
            assert_int_equal(page.image.width, PATTERN_WIDTH);
            assert_int_equal(page.image.height, PATTERN_HEIGHT);
            assert_false(page.has_more_detail);
            assert_alike(arena_format(&fixture_arena, "format %d turned %d", format, orientation),
                         &page.image, &expected, tolerance_of(&form));
        }
    }
}

static void shrinking_averages_each_box_and_the_partial_ones(void **state)
{
    (void)state;
    uint8_t pixels[] = {0, 255, 255, 255, 0, 0, 0, 255, 0, 0, 255, 255, 0, 255, 255};
    for (int bits = 1; bits <= 8; bits += 7) {
        struct form form = {.format = FORM_PNG, .bits = bits};
        struct page page =
            decoded(encode(&fixture_arena, &form, &(struct image){5, 3, pixels}, 1), 1);
        assert_int_equal(page.image.width, 2);
        assert_memory_equal(page.image.pixels, ((uint8_t[]){142, 128}), 2);
    }
}

static void scale_leads_back_to_the_pixels_of_a_sideways_fax(void **state)
{
    (void)state;
    struct form form = {.format = FORM_TIFF, .orientation = 6, .is_fax = true};
    struct page page = decoded(pattern_file(&form, 1), PATTERN_WIDTH / 2);
    assert_float_equal(page.scale.x, 1, 0.001);
    assert_float_equal(page.scale.y, 2, 0.001);
}

static void absurd_densities_are_ignored(void **state)
{
    (void)state;
    struct graderd_bytes file = pattern_file(&FORMS[0], 1);
    size_t densities = offset_of(file, "JFIF") + 8;
    assert_int_equal(decoded(spliced(file, densities, 4, "\1\0\0\1", 4), FULL_SIZE).image.height,
                     PATTERN_HEIGHT);
    assert_int_equal(decoded(spliced(file, densities, 4, "\1\0\0\0", 4), FULL_SIZE).image.height,
                     PATTERN_HEIGHT);
}

static void pages_come_in_any_order_without_thumbnails(void **state)
{
    (void)state;
    const size_t count = 130;
    for (enum form_format format = FORM_TIFF; format <= FORM_PDF; format++) {
        struct image *pages = ARENA_NEW(&fixture_arena, struct image, count);
        for (size_t i = 0; i < count; i++) {
            pages[i] = image_new(&fixture_arena, 4, 4);
            memset(pages[i].pixels, (int)i, 16);
        }
        struct form form = {.format = format, .has_thumbnails = true};
        struct error error;
        struct page page;
        struct document *document =
            document_open(encode(&fixture_arena, &form, pages, count), &error);
        assert_int_equal(document_page_count(document), count);
        for (size_t i = 0; i < count; i++) {
            size_t index = i * 7 % count;
            assert_true(document_decode(document, index, 4, &fixture_arena, &page, &error));
            assert_int_equal(page.image.pixels[5], index);
        }
        assert_false(document_decode(document, count, 4, &fixture_arena, &page, &error));
        document_close(document);
    }
}

static void each_picture_of_a_heic_is_a_page_but_no_thumbnail_is(void **state)
{
    (void)state;
    struct form form = {.format = FORM_HEIC, .colours = FORM_RGB, .has_thumbnails = true};
    struct error error;
    struct page page;
    struct image second = pattern(8, 1);
    struct document *document = document_open(pattern_file(&form, 2), &error);
    assert_int_equal(document_page_count(document), 2);
    assert_true(document_decode(document, 1, FULL_SIZE, &fixture_arena, &page, &error));
    assert_alike("page 2", &page.image, &second, tolerance_of(&form));
    document_close(document);
}

/* As since iOS 18, where the item is a map of tones, which libheif 1.15 takes for no picture. */
static void a_heic_may_tie_its_metadata_and_thumbnail_to_an_unknown_item(void **state)
{
    (void)state;
    struct form form = {.format = FORM_HEIC, .colours = FORM_RGB, .has_thumbnails = true};
    struct graderd_bytes file = pattern_file(&form, 1);
    file = spliced(file, offset_of(file, "cdsc") + 8, 2, "\0\77", 2);
    file = spliced(file, offset_of(file, "thmb") + 8, 2, "\0\77", 2);
    assert_int_equal(decoded(file, FULL_SIZE).image.width, PATTERN_WIDTH);
}

static void a_feeders_jpeg_gives_its_height_at_the_end(void **state)
{
    (void)state;
    static const char *const HEIGHTS[] = {"\0\0", "\xFF\xFF", "\x10\0"};
    struct image expected = pattern(8, 0);
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        struct graderd_bytes file = pattern_file(&FORMS[0], 1);
        file = spliced(file, offset_of(file, "\xFF\xC0") + 5, 2, HEIGHTS[i], 2);
        file =
            spliced(file, file.length - 2, 0, (char[]){-1, -36, 0, 4, 0, (char)PATTERN_HEIGHT}, 6);
        struct page page = decoded(file, FULL_SIZE);
        assert_int_equal(page.image.height, PATTERN_HEIGHT);
        assert_alike("feeder", &page.image, &expected, 2);
        assert_refused((struct graderd_bytes){file.data, file.length / 2}, GRADERD_CUT_OFF,
                       "cut off");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_form_gives_the_picture_at_every_size),
        FIXTURE_TEST(all_eight_orientations_come_out_upright),
        FIXTURE_TEST(shrinking_averages_each_box_and_the_partial_ones),
        FIXTURE_TEST(scale_leads_back_to_the_pixels_of_a_sideways_fax),
        FIXTURE_TEST(each_picture_of_a_heic_is_a_page_but_no_thumbnail_is),
        FIXTURE_TEST(a_heic_may_tie_its_metadata_and_thumbnail_to_an_unknown_item),
        FIXTURE_TEST(a_feeders_jpeg_gives_its_height_at_the_end),
        FIXTURE_TEST(absurd_densities_are_ignored),
        FIXTURE_TEST(pages_come_in_any_order_without_thumbnails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
