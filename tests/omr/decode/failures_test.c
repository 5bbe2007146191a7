#include "fixture.h"

#include <string.h>
#include <zlib.h>

#define BYTES(literal)                                                                             \
    ((struct graderd_bytes){(const unsigned char *)(literal), sizeof(literal) - 1})

static void a_file_cut_anywhere_is_cut_off(void **state)
{
    (void)state;
    for (const struct form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        struct graderd_bytes file = pattern_file(form, 2);
        /* A few bytes that start with a NUL may be text. */
        for (size_t length = file.data[0] == '\0' ? 12 : 0; length < file.length;) {
            struct error error = outcome((struct graderd_bytes){file.data, length});
            if (error.status != GRADERD_CUT_OFF) {
                fail_msg("%s at %zu of %zu: %s", form->name, length, file.length, error.message);
            }
            size_t rest = file.length - length;
            length += 1 + (length < rest ? length : rest) / 8;
        }
    }
}

static void a_jpeg_that_ends_early_with_its_marker_is_damaged(void **state)
{
    (void)state;
    for (int progressive = 0; progressive <= 1; progressive++) {
        struct graderd_bytes file = pattern_file(&(struct form){.is_progressive = progressive}, 1);
        for (size_t at = offset_of(file, "\xFF\xDA"); at < file.length - 8; at++) {
            if (at % 50 == 0 || (file.data[at] == 0xFF && file.data[at + 1] != 0)) {
                struct graderd_bytes early = spliced(file, at, file.length - at, "\xFF\xD9", 2);
                assert_int_not_equal(outcome(early).status, GRADERD_OK);
            }
        }
        size_t half = file.length * 3 / 4;
        assert_refused(spliced(file, half, file.length - half, "\xFF\xD9", 2), GRADERD_BAD_INPUT,
                       "damaged");
    }
}

static void corrupt_pixels_are_damage(void **state)
{
    (void)state;
    static const char RUBBISH[24] = "\xFF\xD9";
    static const struct {
        struct form form;
        const char *after; /* what comes shortly before the pixels */
        size_t distance;
    } CASES[] = {{{.format = FORM_PNG}, "IDAT", 100},
                 {{.format = FORM_TIFF, .compression = FORM_DEFLATE}, "*", 8},
                 {{.format = FORM_TIFF, .compression = FORM_GROUP_4, .bits = 1}, "*", 100},
                 {{.format = FORM_TIFF, .compression = FORM_DCT}, "\xFF\xDA", 30},
                 {{.format = FORM_PDF, .compression = FORM_DCT}, "\xFF\xDA", 100},
                 {{.format = FORM_PDF, .compression = FORM_DCT, .pdf_after = "0 0 9 9 re f"},
                  "\xFF\xDA",
                  100}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct graderd_bytes file = pattern_file(&CASES[i].form, 1);
        size_t at = offset_of(file, CASES[i].after) + CASES[i].distance;
        assert_refused(spliced(file, at, sizeof RUBBISH, RUBBISH, sizeof RUBBISH),
                       GRADERD_BAD_INPUT, "damaged");
    }
}

static void stray_bytes_are_harmless(void **state)
{
    (void)state;
    for (enum form_format format = FORM_JPEG; format <= FORM_PDF; format++) {
        struct graderd_bytes file = pattern_file(&(struct form){.format = format}, 1);
        assert_int_equal(outcome(spliced(file, file.length, 0, "\r\n\0\0junk", 8)).status,
                         GRADERD_OK);
    }
    struct graderd_bytes jpeg = pattern_file(&FORMS[0], 1);
    assert_int_equal(outcome(replaced(jpeg, "\xFF\xDB", "abc\xFF\xDB")).status, GRADERD_OK);
    struct graderd_bytes pdf = pattern_file(&(struct form){.format = FORM_PDF}, 1);
    assert_int_equal(outcome(replaced(pdf, "%PDF", "\xEF\xBB\xBF\r\n%PDF")).status, GRADERD_OK);
}

static void a_giant_header_is_refused(void **state)
{
    (void)state;
    struct graderd_bytes jpeg = pattern_file(&(struct form){.is_progressive = true}, 1);
    assert_refused(spliced(jpeg, offset_of(jpeg, "\xFF\xC2") + 5, 4, "\xEA\x60\xEA\x60", 4),
                   GRADERD_BAD_INPUT, "60000 by 60000");

    struct graderd_bytes png = pattern_file(&(struct form){.format = FORM_PNG}, 1);
    png = spliced(png, 16, 8, "\0\0\0\1\x05\xF5\xE1\0", 8);
    uint32_t checksum = htobe32((uint32_t)crc32(0, png.data + 12, 17));
    assert_refused(spliced(png, 29, 4, (const char *)&checksum, 4), GRADERD_BAD_INPUT,
                   "1 by 100000000");

    assert_refused(BYTES("II*\0\x08\0\0\0\4\0"
                         "\0\1\4\0\1\0\0\0\x60\xEA\0\0"
                         "\1\1\4\0\1\0\0\0\x60\xEA\0\0"
                         "\3\1\3\0\1\0\0\0\4\0\0\0"
                         "\x11\1\4\0\1\0\0\0\x08\0\0\0"
                         "\0\0\0\0"),
                   GRADERD_BAD_INPUT, "150 megapixels");

    for (int rendered = 0; rendered <= 1; rendered++) {
        struct form form = {.format = FORM_PDF, .pdf_after = rendered ? "0 0 9 9 re f" : NULL};
        assert_refused(replaced(pattern_file(&form, 1), "/Width 150 /Height 198",
                                "/Width 60000 /Height 60000"),
                       GRADERD_BAD_INPUT, "150 megapixels");
    }
}

static void endless_progressive_scans_are_refused(void **state)
{
    (void)state;
    struct graderd_bytes file = pattern_file(&(struct form){.is_progressive = true}, 1);
    /* With its point transform at 0, the first scan is valid any number of times. */
    size_t start = offset_of(file, "\xFF\xDA");
    file = spliced(file, start + 9, 1, "", 1);
    size_t length =
        offset_of((struct graderd_bytes){file.data + start, file.length - start}, "\xFF\xC4");
    for (int i = 0; i < 100; i++) {
        file = spliced(file, start, 0, (const char *)file.data + start, length);
    }
    assert_refused(file, GRADERD_BAD_INPUT, "more than 100 scans");
}

static void other_picture_formats_get_advice(void **state)
{
    (void)state;
    const struct {
        struct graderd_bytes start;
        const char *words;
    } cases[] = {{BYTES("GIF89a"), "GIF pictures can't be read; save it as JPEG"},
                 {BYTES("PK\3\4 scan.pdf %PDF-1.4"), "ZIP archive"},
                 {BYTES("\0\0\0\014jP  \r\n"), "JPEG 2000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(document_probe(cases[i].start), GRADERD_MAYBE_MINE);
        assert_refused(cases[i].start, GRADERD_BAD_INPUT, cases[i].words);
    }
}

static void sheets_as_text_are_never_claimed(void **state)
{
    (void)state;
    const struct graderd_bytes texts[] = {BYTES(""),
                                          BYTES("1\n0 255 255 255 255\n0\n"),
                                          BYTES("\xEF\xBB\xBF 1\r\n"),
                                          BYTES("\xFF\xFE\x31\0\n\0"),
                                          BYTES("\xFE\xFF\0\x31\0\n"),
                                          BYTES("\0\0\0\x31\0\0\0\n"),
                                          BYTES("\0\x30"),
                                          BYTES("0\nfrom a %PDF-1.4 file\n")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(document_probe(texts[i]), GRADERD_NOT_MINE);
    }
    assert_int_equal(document_probe(BYTES("\x89PN")), GRADERD_MAYBE_MINE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_file_cut_anywhere_is_cut_off),
        FIXTURE_TEST(a_jpeg_that_ends_early_with_its_marker_is_damaged),
        FIXTURE_TEST(corrupt_pixels_are_damage),
        FIXTURE_TEST(stray_bytes_are_harmless),
        FIXTURE_TEST(a_giant_header_is_refused),
        FIXTURE_TEST(endless_progressive_scans_are_refused),
        FIXTURE_TEST(other_picture_formats_get_advice),
        FIXTURE_TEST(sheets_as_text_are_never_claimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
