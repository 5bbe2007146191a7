/* The layout file. version_1.json must open in every release, so it is never edited. */
#include "harness/scratch.h"
#include "layout/builtin.h"
#include "layout/file.h"
#include "layout/json.h"
#include "print/design.h"

#include <string.h>

#define VERSION_1 SOURCE_DIR "/tests/omr/layout/version_1.json"

/* With ' for ", to be easier on the eye. */
#define TOP(keys) "{'graderd_layout': 1, 'page': [200, 300], " keys "}"
#define BLOCKS(blocks) TOP("'blocks': [" blocks "]")
#define GRID(origin, option_step, step, size)                                                      \
    "'origin': " origin ", 'option_step': " option_step ", 'step': " step ", 'size': " size
#define AT(origin) GRID(origin, "[7, 0]", "[0, 7]", "[5, 5]")
#define FIVE "'questions': '1-5', 'options': 'ABCD', "
#define GOOD "{" FIVE AT("[20, 20]") "}"
#define MEANING(keys) BLOCKS(GOOD ", {" keys ", " AT("[100, 20]") "}")
#define PLACED(...) BLOCKS("{" FIVE GRID(__VA_ARGS__) "}")
#define WITH(keys) TOP(keys ", 'blocks': [" GOOD "]")

static struct arena arena;

static const struct layout *parse_bytes(const void *data, size_t length)
{
    struct error error;
    const struct layout *layout =
        layout_parse((struct graderd_bytes){data, length}, &arena, &error);
    if (layout == NULL) {
        fail_with("%s", error.message);
    }
    return layout;
}

static const struct layout *parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static void expect_refusal(const char *text, const char *message)
{
    char *json = arena_format(&arena, "%s", text);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    struct error error;
    struct graderd_bytes file = {(const unsigned char *)json, strlen(json)};
    if (layout_parse(file, &arena, &error) != NULL) {
        fail_with("accepted: %.300s", json);
    }
    assert_int_equal(error.status, GRADERD_BAD_OPTIONS);
    expect_contains(error.message, message);
}

static void expect_same_point(struct point a, struct point b)
{
    assert_true(a.x == b.x && a.y == b.y);
}

static void expect_same_block(const struct block *a, const struct block *b)
{
    assert_int_equal(a->role, b->role);
    assert_int_equal(a->shape, b->shape);
    assert_int_equal(a->group_count, b->group_count);
    assert_int_equal(a->option_count, b->option_count);
    for (size_t i = 0; a->role != ROLE_UNUSED && i < block_box_count(a); i++) {
        assert_string_equal(a->names[i / a->option_count], b->names[i / a->option_count]);
        assert_string_equal(a->labels[i % a->option_count], b->labels[i % a->option_count]);
    }
    expect_same_point(a->origin, b->origin);
    expect_same_point(a->option_step, b->option_step);
    expect_same_point(a->group_step, b->group_step);
    expect_same_point(a->size, b->size);
}

static void expect_same(const struct layout *a, const struct layout *b)
{
    assert_string_equal(a->name, b->name);
    expect_same_point(a->page, b->page);
    expect_same_point(a->name_area.low, b->name_area.low);
    expect_same_point(a->name_area.high, b->name_area.high);
    assert_int_equal(a->block_count, b->block_count);
    for (size_t i = 0; i < a->block_count; i++) {
        expect_same_block(&a->blocks[i], &b->blocks[i]);
    }
    assert_int_equal(a->imprint == NULL, b->imprint == NULL);
    if (a->imprint != NULL) {
        assert_memory_equal(a->imprint, b->imprint, sizeof *a->imprint);
    }
}

static void expect_round_trip(const struct layout *layout)
{
    expect_same(layout, parse(layout_format(layout, &arena)));
}

TEST(a_version_1_file_keeps_its_meaning)
{
    const struct layout *layout = parse(read_file(VERSION_1));
    const struct block *blocks = layout->blocks;
    assert_string_equal(layout->name, "Biology, paper 2");
    expect_same_point(layout->page, (struct point){210, 297});
    expect_same_point(layout->name_area.high, (struct point){110, 27});
    assert_int_equal(layout_box_count(layout), 75 + 4 + 20 + 80 + 3 + 6 + 5);
    assert_string_equal(blocks[0].names[14], "q15");
    assert_int_equal(blocks[0].shape, SHAPE_ELLIPSE);
    expect_same_point(block_at(&blocks[0], 14, 4), (struct point){58, 211});
    assert_string_equal(blocks[1].names[1], "16b");
    assert_string_equal(blocks[1].labels[1], "false");
    assert_int_equal(blocks[1].shape, SHAPE_RECTANGLE);
    assert_string_equal(blocks[2].names[1], "q17");
    assert_int_equal(blocks[3].role, ROLE_FIELD);
    assert_string_equal(blocks[3].names[7], FIELD_STUDENT);
    assert_string_equal(blocks[3].labels[9], "0");
    assert_string_equal(blocks[4].labels[2], "Γ");
    assert_true(blocks[4].group_step.y > blocks[4].size.y);
    assert_string_equal(blocks[5].names[1], "month");
    assert_int_equal(blocks[6].role, ROLE_UNUSED);
    assert_non_null(blocks[6].labels[4]);
    assert_int_equal(layout->imprint->ink[0][10], 10);
    assert_int_equal(layout->imprint->ink[IMPRINT_ROWS - 1][IMPRINT_COLUMNS - 1], 15);
}

TEST(every_known_layout_is_read_back_exactly)
{
    expect_round_trip(parse(read_file(VERSION_1)));
    for (const struct layout *const *layout = BUILTIN_LAYOUTS; *layout != NULL; layout++) {
        expect_round_trip(*layout);
    }
    for (int questions = 1; questions <= 150; questions++) {
        struct design design = design_usual(questions % 2 ? PAPER_A4 : PAPER_LETTER, questions);
        expect_round_trip(design_layout(&design, &arena));
    }
}

TEST(odd_ids_and_labels_are_read_back_exactly)
{
    static const char *const NAMES[][2] = {{"q07", "q08"}, {"q2", "q1"},     {"q0", "q1"},
                                           {"1", "2"},     {"a\"b", "\\ 𝑥"}, {"q", "q"}};
    struct layout layout = *parse(read_file(VERSION_1));
    struct block blocks[] = {layout.blocks[1]};
    layout.blocks = blocks;
    layout.block_count = 1;
    blocks[0].labels = (const char *const[]){"-", "\""};
    blocks[0].origin.x = 100.0F / 3;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        blocks[0].names = NAMES[i];
        expect_round_trip(&layout);
    }
}

TEST(a_byte_order_mark_and_utf_16_change_nothing)
{
    static const uint16_t WIDE[] =
        u"\uFEFF{\"graderd_layout\": 1, \"name\": \"é€𝑥\", \"page\": [99, 99],\r\n\"blocks\": ["
        u"{\"questions\": \"7\", \"options\": \"AB\", \"origin\": [9, 9], \"option_step\": [7, 0],"
        u"\"size\": [5, 5]}]}\r\n";
    unsigned char bytes[sizeof WIDE - 2];
    for (size_t high = 0; high < 2; high++) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (unsigned char)(WIDE[i / 2] >> (i % 2 == high ? 8 : 0));
        }
        assert_string_equal(parse_bytes(bytes, sizeof bytes)->name, "é€𝑥");
        assert_string_equal(parse_bytes(bytes + 2, sizeof bytes - 2)->name, "é€𝑥");
        assert_string_equal(parse_bytes(bytes, sizeof bytes - 1)->name, "é€𝑥");
    }
    const char *text = read_file(VERSION_1);
    expect_same(parse(text), parse(formatted("\xEF\xBB\xBF%s\x1A", text)));
}

TEST(what_is_not_a_layout_is_refused_with_the_cause)
{
    expect_refusal("", "is empty");
    expect_refusal("{\n  'page' 1}", "line 2, column 10");
    expect_refusal("{'page': [1,", "cut off");
    expect_refusal("{“page”: 1}", "straight quotation marks");
    expect_refusal("{'name': 'caf\xE9'}", "save it as UTF-8");
    expect_refusal("// a form\n{}", "no comments");
    expect_refusal("{'page': 1,}", "a comma too many");
    expect_refusal("[1,]", "a comma too many");
    expect_refusal("[1]", "not a layout file");
    expect_refusal("{'graderd_layout': 2, 'new': 1}", "upgrade");
    expect_refusal("{'graderd_layout': '1'}", "must be the number 1");
    expect_refusal(WITH("'page': [1, 1]"), "duplicate");
    expect_refusal(WITH("'Name-area': 1"), "did you mean \"name_area\"");
    expect_refusal(WITH("'colour': 1"), "\"colour\" is not a key; the keys are");
    expect_refusal(WITH("'name': 'a\\nb'"), "\"name\" takes text");
    expect_refusal(WITH("'name_area': [9, 9, 5, 5]"), "\"name_area\" is empty");
    expect_refusal(WITH("'name_area': [9, 9, 900, 20]"), "\"name_area\" is off the page");
    expect_refusal(WITH("'imprint': ['00']"), "40 rows of 32");
    expect_refusal("{'graderd_layout': 1}", "\"page\" is missing");
    expect_refusal("{'graderd_layout': 1, 'page': [0, 9], 'blocks': [" GOOD "]}", "\"page\" must");
    expect_refusal(BLOCKS(""), "\"blocks\" must be a list");
    expect_refusal(BLOCKS("7"), "block 1: it must be an object");
    expect_refusal(BLOCKS("{'unused': 1, 'options': 2, " AT("[9, 9]") "}"), "no questions");
}

TEST(a_block_with_a_slip_in_its_meaning_is_refused_by_number_and_key)
{
    expect_refusal(MEANING("'question': '6'"), "block 2: \"question\" is not a key; did you");
    expect_refusal(MEANING("'options': 'AB'"), "block 2: it must have exactly one of");
    expect_refusal(MEANING("'field': 'a', 'unused': 1"), "exactly one of");
    expect_refusal(MEANING("'questions': '9-6'"), "rising range");
    expect_refusal(MEANING("'questions': 6"), "rising range");
    expect_refusal(MEANING("'questions': '5-9'"), "block 2: \"questions\" repeats q5");
    expect_refusal(MEANING("'questions': ['a', 'a']"), "repeats a");
    expect_refusal(MEANING("'questions': ['']"), "takes text");
    expect_refusal(MEANING("'questions': '6', 'joined': 1"), "true or false");
    expect_refusal(MEANING("'questions': '6', 'length': 1"), "only with \"field\"");
    expect_refusal(MEANING("'field': 'a', 'joined': true"), "only with \"questions\"");
    expect_refusal(MEANING("'field': ['a'], 'length': 1"), "list of fields");
    expect_refusal(MEANING("'field': 'a', 'length': 1.5"), "whole number");
    expect_refusal(MEANING("'questions': '6'"), "\"options\" is missing");
    expect_refusal(MEANING("'questions': '6', 'options': 'A'"), "2 to 10");
    expect_refusal(MEANING("'questions': '6', 'options': 'ABCDEFGHIJK'"), "2 to 10");
    expect_refusal(MEANING("'questions': '6', 'options': 'A-E'"), "spell out");
    expect_refusal(MEANING("'questions': '6', 'options': 'ABA'"), "has \"A\" twice");
    expect_refusal(MEANING("'unused': 1, 'options': 2, 'shape': 'star'"), "\"shape\" must be");
}

TEST(boxes_that_no_form_could_have_are_refused)
{
    expect_refusal(PLACED("[20]", "[7, 0]", "[0, 7]", "[5, 5]"), "\"origin\" must be 2 numbers");
    expect_refusal(PLACED("[1e39, 0]", "[7, 0]", "[0, 7]", "[5, 5]"), "a number beyond");
    expect_refusal(PLACED("[1e999, 0]", "[7, 0]", "[0, 7]", "[5, 5]"), "overflow");
    expect_refusal(PLACED("[NaN, 0]", "[7, 0]", "[0, 7]", "[5, 5]"), "not valid JSON");
    expect_refusal(PLACED("[-50, 20]", "[7, 0]", "[0, 7]", "[5, 5]"), "\"origin\" puts a box");
    expect_refusal(PLACED("[20, 20]", "[7, 0]", "[0, 90]", "[5, 5]"), "box at [20, 380]");
    expect_refusal(PLACED("[20, 20]", "[2, 0]", "[0, 7]", "[5, 5]"), "\"option_step\" is smaller");
    expect_refusal(PLACED("[20, 20]", "[7, 0]", "[0, 900]", "[5, 5]"), "larger than the page");
    expect_refusal(PLACED("[20, 20]", "[7, 0]", "[0, 7]", "[0.1, 5]"), "\"size\" must be from");
    expect_refusal(PLACED("[20, 20]", "[7, 0]", "[0, 7]", "[5, 99]"), "\"size\" must be from");
    expect_refusal(PLACED("[20, 20]", "[7, 0]", "[7, 0]", "[5, 5]"), "overlaps one of block 1");
    expect_refusal(BLOCKS(GOOD ", {'field': 'a', 'options': 'AB', " AT("[42, 47]") "}"),
                   "block 2: a box overlaps one of block 1");
}

TEST(each_limit_is_named_when_it_is_passed)
{
    expect_refusal(repeated(" ", LAYOUT_FILE_LIMIT + 1), "at most 4 MiB");
    expect_refusal(repeated("[", 100000), "depth");
    expect_refusal(formatted(BLOCKS("%s{}"), repeated("{},", LAYOUT_BLOCK_LIMIT)), "1 to 1000");
    expect_refusal(MEANING("'questions': '6-20000'"), "limit of 10000 boxes");
    expect_refusal(MEANING("'unused': 5000, 'options': 2"), "limit of 10000 boxes");
    expect_refusal(MEANING("'unused': 1, 'options': 65"), "from 1 to 64");
    expect_refusal(formatted(MEANING("'field': 'a', 'options': [%s'z']"), repeated("'a',", 64)),
                   "1 to 64 items");
    expect_refusal(formatted(MEANING("'field': '%s'"), repeated("a", 101)), "1 to 100 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_version_1_file_keeps_its_meaning),
        scratch_test(every_known_layout_is_read_back_exactly),
        scratch_test(odd_ids_and_labels_are_read_back_exactly),
        scratch_test(a_byte_order_mark_and_utf_16_change_nothing),
        scratch_test(what_is_not_a_layout_is_refused_with_the_cause),
        scratch_test(a_block_with_a_slip_in_its_meaning_is_refused_by_number_and_key),
        scratch_test(boxes_that_no_form_could_have_are_refused),
        scratch_test(each_limit_is_named_when_it_is_passed),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
