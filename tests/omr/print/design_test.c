/* Where the project's own sheet has its boxes, and which sheets can't be printed. */
#include "print/design.h"

#include "print/code.h"
#include "print/draw.h"
#include "print/plan.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static const float CLEARANCE = 1.19F; /* millimetres around a bubble, less rounding */

static struct arena arena;

static struct area grown(struct area area, float by)
{
    return (struct area){{area.low.x - by, area.low.y - by}, {area.high.x + by, area.high.y + by}};
}

static struct area block_area(const struct block *block)
{
    struct point last =
        block_at(block, (float)block->group_count - 1, (float)block->option_count - 1);
    return grown((struct area){block->origin, last}, block->size.x / 2);
}

static bool overlap(struct area a, struct area b)
{
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

/* Calls `check` for every count of questions and options on each paper, and every heading. */
static void for_every_design(void (*check)(const struct design *, const struct layout *))
{
    for (int i = 0; i < 2 * 9 * DESIGN_QUESTION_LIMIT; i++) {
        struct design design = {i % 2 == 0 ? PAPER_A4 : PAPER_LETTER, 1 + i / 18, 2 + i / 2 % 9,
                                .digits = i % 13, .versions = i / 26 % 9};
        struct error error;
        if (design_check(&design, &error)) {
            check(&design, design_layout(&design, &arena));
            arena_free(&arena);
        }
    }
}

static uint32_t fingerprint;

static void add_to_fingerprint(const struct design *design, const struct layout *layout)
{
    (void)design;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        struct area area = block_area(block);
        const float lengths[] = {area.low.x, area.low.y, area.high.x, area.high.y, block->size.x};
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            fingerprint = fingerprint * 31 + (uint32_t)lroundf(lengths[k] * 20);
        }
    }
}

/* If this fails, sheets that people have printed will be misread. Never change its numbers. */
TEST(no_box_ever_moves)
{
    static const struct {
        struct design design;
        struct point first;
        struct point last;
    } PINNED[] = {
        {{PAPER_A4, 60, 5, 8, 4, .student = NULL}, {149.5F, 38.8F}, {183.1F, 258.2F}},
        {{PAPER_LETTER, 150, 5, 8, 4, .student = NULL}, {152.4F, 38.8F}, {194.5F, 264.8F}},
        {{PAPER_A4, 1, 2, 0, 0, .student = NULL}, {105.8F, 98.5F}, {115.1F, 101.0F}},
        {{PAPER_LETTER, 60, 10, 12, 8, .student = NULL}, {129.2F, 38.8F}, {182.4F, 264.8F}},
        {{PAPER_A4, 100, 4, 8, 4, .student = "007"}, {19.3F, 66.0F}, {188.2F, 225.0F}},
    };
    for (size_t i = 0; i < COUNT_OF(PINNED); i++) {
        const struct layout *layout = design_layout(&PINNED[i].design, &arena);
        struct point last = block_area(&layout->blocks[layout->block_count - 1]).high;
        assert_true(point_distance(layout->blocks[0].origin, PINNED[i].first) < 0.01F);
        assert_true(point_distance(last, PINNED[i].last) < 0.01F);
    }
    for_every_design(add_to_fingerprint);
    assert_int_equal(fingerprint, 0xB5918788);
}

static void check_clearances(const struct design *design, const struct layout *layout)
{
    struct plan plan = plan_make(design);
    struct area quiet_zone = grown(plan.code, 4.8F); /* four of the largest modules */
    size_t questions = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        struct area area = block_area(block);
        assert_true(area.low.x > 16.9F && area.high.x < layout->page.x - 16.9F);
        assert_true(area.high.y < layout->page.y - 13.9F);
        assert_true(point_length(block->option_step) >= block->size.x + CLEARANCE);
        assert_true(point_length(block->group_step) >= block->size.x + CLEARANCE);
        assert_false(overlap(area, quiet_zone) || overlap(area, layout->name_area));
        for (size_t k = 0; k < i; k++) {
            assert_false(overlap(grown(area, CLEARANCE), block_area(&layout->blocks[k])));
        }
        questions += block->role == ROLE_QUESTIONS ? block->group_count : 0;
    }
    assert_int_equal(questions, design->questions);
}

TEST(every_designs_boxes_keep_clear_of_each_other_the_code_and_the_edges)
{
    for_every_design(check_clearances);
}

enum {
    ZOOM = 6 /* pixels to the millimetre */
};

static void expect_no_ink(cairo_surface_t *surface, struct point place)
{
    const unsigned char *ink = cairo_image_surface_get_data(surface);
    int at =
        (int)(place.y * ZOOM) * cairo_image_surface_get_stride(surface) + (int)(place.x * ZOOM);
    if (ink[at] != 0) {
        fail_msg("there is print at %.1f, %.1f mm", place.x, place.y);
    }
}

static void check_print(const struct design *design)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 216 * ZOOM, 297 * ZOOM);
    cairo_t *canvas = cairo_create(surface);
    cairo_scale(canvas, ZOOM, ZOOM);
    design_draw(design, canvas);
    cairo_surface_flush(surface);
    const struct layout *layout = design_layout(design, &arena);
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t box = 0; box < block_box_count(block); box++) {
            size_t group = box / block->option_count;
            struct point centre = block_at(block, (float)group, (float)(box % block->option_count));
            for (int step = 0; step < 63; step++) {
                struct point way = {cosf((float)step / 10), sinf((float)step / 10)};
                expect_no_ink(surface, point_step(centre, way, block->size.x / 2 + 0.9F));
            }
        }
    }
    struct area zone = grown(plan_make(design).code, 4);
    for (int step = 0; step < 38 * ZOOM; step++) {
        float along = (float)step / ZOOM;
        expect_no_ink(surface, (struct point){zone.low.x + along, zone.low.y});
        expect_no_ink(surface, (struct point){zone.low.x + along, zone.high.y});
        expect_no_ink(surface, (struct point){zone.low.x, zone.low.y + along});
        expect_no_ink(surface, (struct point){zone.high.x, zone.low.y + along});
    }
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
}

TEST(text_keeps_clear_of_the_boxes_and_the_code_on_the_fullest_sheets)
{
    char longest[DESIGN_TEXT_LIMIT + 1] = {0};
    memset(longest, 'W', DESIGN_TEXT_LIMIT);
    const char *number = longest + DESIGN_TEXT_LIMIT - DESIGN_STUDENT_LIMIT;
    for (int options = 2; options <= DESIGN_OPTION_LIMIT; options++) {
        enum paper paper = options % 2 == 0 ? PAPER_A4 : PAPER_LETTER;
        int questions = (int)lesser((float)plan_capacity(paper, options), DESIGN_QUESTION_LIMIT);
        check_print(&(struct design){paper, questions, options, DESIGN_DIGIT_LIMIT,
                                     DESIGN_VERSION_LIMIT, longest, options == 4 ? number : NULL,
                                     longest, NULL});
    }
}

TEST(a_sheet_that_cannot_be_printed_is_refused_with_the_reason)
{
    static const struct {
        struct design design;
        const char *words;
    } CASES[] = {
        {{.questions = 0, .options = 5}, "1 to 150 questions, not 0"},
        {{.questions = 151, .options = 5}, "not 151"},
        {{.questions = 1, .options = 1}, "2 to 10 options"},
        {{.questions = 1, .options = 11}, "not 11"},
        {{.questions = 150, .options = 10}, "fit on A4"},
        {{.questions = 1, .options = 2, .digits = 13}, "digits"},
        {{.questions = 1, .options = 2, .versions = 9}, "versions"},
        {{.questions = 1, .options = 2, .title = "a\nb"}, "line break"},
        {{.questions = 1, .options = 2, .title = "a\xC2\x85"}, "line break"},
        {{.questions = 1, .options = 2, .title = "caf\xE9"}, "title isn't UTF-8"},
        {{.questions = 1, .options = 2, .title = "\xC0\xAF"}, "title isn't UTF-8"},
        {{.questions = 1, .options = 2, .student_name = "\xED\xA0\x80"}, "name isn't UTF-8"},
        {{.questions = 1, .options = 2, .student = ""}, "1 to 32 bytes"},
        {{.questions = 1, .options = 2, .student = "123456789012345678901234567890123"}, "not 33"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct error error;
        assert_false(design_check(&CASES[i].design, &error));
        assert_non_null(strstr(error.message, CASES[i].words));
    }
}

TEST(a_printed_code_keeps_its_meaning)
{
    static const unsigned char CODE[] = "GRD1L060AC4C0FFEEs007";
    struct design design;
    assert_int_equal(code_parse((struct graderd_bytes){CODE, sizeof CODE - 1}, &arena, &design,
                                &(struct folio){0}),
                     RECOGNISED_SHEET);
    assert_true(design.paper == PAPER_LETTER && design.questions == 60 && design.options == 10);
    assert_true(design.digits == 12 && design.versions == 4);
    assert_string_equal(design.student, "s007");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_box_ever_moves),
        cmocka_unit_test(every_designs_boxes_keep_clear_of_each_other_the_code_and_the_edges),
        cmocka_unit_test(text_keeps_clear_of_the_boxes_and_the_code_on_the_fullest_sheets),
        cmocka_unit_test(a_sheet_that_cannot_be_printed_is_refused_with_the_reason),
        cmocka_unit_test(a_printed_code_keeps_its_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
