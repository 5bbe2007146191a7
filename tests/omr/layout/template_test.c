/* What an OMRChecker template means, and which ones are refused. */
#include "harness/scratch.h"
#include "layout/file.h"

#include <string.h>

/* With ' for ", to be easier on the eye. */
#define SIZES "'pageDimensions': [1000, 1400], 'bubbleDimensions': [20, 10]"
#define GRID "'origin': [100, 200], 'bubblesGap': 30, 'labelsGap': 40"
#define TYPED(type, labels) "{'fieldType': 'QTYPE_" type "', 'fieldLabels': [" labels "], " GRID "}"
#define FIVE "'five': " TYPED("MCQ4", "'q1..5'")
#define TEMPLATE(keys, blocks) "{" SIZES ", " keys "'fieldBlocks': {" blocks "}}"
#define WITH(keys) TEMPLATE(keys ", ", FIVE)
#define BLOCK(keys) TEMPLATE("", "'one': {" keys "}")
#define LABELS(labels) TEMPLATE("", "'one': " TYPED("MCQ4", labels))
#define MCQ(keys) BLOCK("'fieldType': 'QTYPE_MCQ4', 'fieldLabels': ['q1..5'], " keys)
#define STEPS(steps) WITH("'preProcessors': [" steps "]")
#define PAGE "{'name': 'CropPage', 'options': {'morphKernel': [10, 10]}}"
#define MARKERS(path) "{'name': 'CropOnMarkers', 'options': {'relativePath': '" path "'}}"
#define OWN(keys, order)                                                                           \
    "{'graderd_layout': 1, 'page': [200, 300], " keys "'blocks': [{'questions': '1-2', " order     \
    "'options': 'AB', 'origin': [20, 20], 'option_step': [7, 0], 'step': [0, 7], 'size': [5, "     \
    "5]}]}"

static struct arena arena;

static const struct layout *try_parse(const char *text, struct error *error)
{
    char *json = arena_format(&arena, "%s", text);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return layout_parse((struct graderd_bytes){(const unsigned char *)json, strlen(json)}, &arena,
                        error);
}

static const struct layout *parse_once(const char *text)
{
    struct error error;
    const struct layout *layout = try_parse(text, &error);
    if (layout == NULL) {
        fail_with("%s in %s", error.message, text);
    }
    return layout;
}

/* Returns the converted layout, so that every test is also one of the round trip. */
static const struct layout *parse(const char *text)
{
    const char *converted = layout_format(parse_once(text), &arena);
    const struct layout *layout = parse_once(converted);
    assert_string_equal(layout_format(layout, &arena), converted);
    return layout;
}

static void expect_refusal(const char *text, const char *message)
{
    struct error error;
    if (try_parse(text, &error) != NULL) {
        fail_with("accepted: %s", text);
    }
    assert_int_equal(error.status, GRADERD_BAD_OPTIONS);
    expect_contains(error.message, message);
}

/* As in "q1 q2 | [student]@3": blocks of names, with fields in brackets, and any ranks. */
static const char *meaning_of(const char *text)
{
    const struct layout *layout = parse(text);
    const char *meaning = "";
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; group < block->group_count; group++) {
            const char *name = block->names[group];
            meaning = formatted("%s%s %s%s", meaning, group == 0 ? " |" : "",
                                block->role == ROLE_FIELD ? formatted("[%s]", name) : name,
                                block->ranks != NULL ? formatted("@%zu", block->ranks[group]) : "");
        }
    }
    return meaning + strlen(" | ");
}

static void expect_grid(const char *text, const char *labels, bool runs_down)
{
    const struct block *block = parse(text)->blocks;
    const char *joined = "";
    for (size_t i = 0; i < block->option_count; i++) {
        joined = formatted("%s%s", joined, block->labels[i]);
    }
    assert_string_equal(joined, labels);
    struct point expected = runs_down ? (struct point){150, 235} : (struct point){140, 245};
    assert_true(point_distance(block_at(block, 1, 1), expected) == 0);
}

TEST(each_field_type_has_its_values_and_direction)
{
    expect_grid(TEMPLATE("", "'a': " TYPED("INT", "'q1..2'")), "0123456789", true);
    expect_grid(TEMPLATE("", "'a': " TYPED("INT_FROM_1", "'q1..2'")), "1234567890", true);
    expect_grid(TEMPLATE("", "'a': " TYPED("MCQ4", "'q1..2'")), "ABCD", false);
    expect_grid(TEMPLATE("", "'a': " TYPED("MCQ5", "'q1..2'")), "ABCDE", false);
    expect_grid(TEMPLATE("", "'a': " TYPED("MCQ4_RTL", "'q1..2'")), "DCBA", false);
    expect_grid(TEMPLATE("", "'a': " TYPED("MCQ5_RTL", "'q1..2'")), "EDCBA", false);
}

TEST(a_blocks_own_keys_overrule_its_type_and_the_template)
{
    expect_grid(MCQ("'direction': 'vertical', " GRID), "ABCD", true);
    expect_grid(MCQ("'bubbleValues': ['yes', 'no'], 'emptyValue': '-', " GRID), "yesno", false);
    expect_grid(BLOCK("'bubbleValues': ['x', '', 'x'], 'direction': 'vertical', "
                      "'fieldLabels': ['a', 'b'], " GRID),
                "xx", true);
    const struct block *block = parse(MCQ("'bubbleDimensions': [50, 61], " GRID))->blocks;
    assert_true(point_distance(block->origin, (struct point){125, 230.5F}) == 0);
    assert_true(point_distance(block->size, (struct point){50, 61}) == 0);
}

TEST(the_last_crop_is_the_anchor)
{
    assert_int_equal(parse(TEMPLATE("", FIVE))->anchor, ANCHOR_PICTURE);
    assert_int_equal(parse(STEPS("{'name': 'Levels', 'options': {'low': 0.1, 'gamma': 1}}, "
                                 "{'name': 'MedianBlur', 'options': {'kSize': 3}}"))
                         ->anchor,
                     ANCHOR_PICTURE);
    assert_int_equal(parse(STEPS(PAGE ", {'name': 'GaussianBlur'}"))->anchor, ANCHOR_PAGE);
    assert_int_equal(parse(STEPS(MARKERS("m.png") ", " PAGE))->anchor, ANCHOR_PAGE);
    const struct layout *layout = parse(STEPS(PAGE ", " MARKERS("../a\\\\b/m.png")));
    assert_int_equal(layout->anchor, ANCHOR_MARKERS);
    assert_string_equal(layout->marker_file, "m.png");
}

TEST(questions_are_in_natural_order_unless_columns_are_listed)
{
    assert_string_equal(meaning_of(LABELS("'q8..9', 'q10...11'")), "q8 q9 q10 q11");
    assert_string_equal(meaning_of(LABELS("'q10', 'q9', 'b2', 'Z', 'b'")),
                        "q10@5 q9@4 b2@3 Z@1 b@2");
    assert_string_equal(meaning_of(WITH("'outputColumns': ['q4..5', 'q2']")),
                        "q1@4 q2@3 q3@5 q4@1 q5@2");
}

TEST(a_custom_label_joins_its_parts_in_its_own_order)
{
    assert_string_equal(
        meaning_of(TEMPLATE(
            "'customLabels': {'q2': ['b', 'a'], 'Roll_No': ['r1..2', 'm']}, ",
            "'x': " TYPED("MCQ4", "'m', 'q1'") ", 'y': " TYPED("INT", "'r1..2', 'a', 'b'"))),
        "[student]@3 | q1@4 | [student]@1 [student]@2 | q2@6 q2@5");
}

static void expect_roles(const char *type, const char *labels, const char *custom,
                         const char *meaning)
{
    const char *text =
        formatted(TEMPLATE("'customLabels': {%s}, ",
                           "'a': " TYPED("%s", "%s") ", 'b': " TYPED("MCQ4", "'z1'")),
                  custom, type, labels);
    assert_string_equal(meaning_of(text), formatted("%s | z1", meaning));
}

TEST(names_and_boxes_tell_fields_from_questions)
{
    expect_roles("INT", "'roll1..2'", "", "[student] [student]");
    expect_roles("INT", "'a', 'b'", "'Student ID': ['a', 'b']", "[student] [student]");
    expect_roles("INT", "'a', 'b'", "'Reg No': ['a'], 'Roll': ['b']", "[Reg No] [student]");
    expect_roles("MCQ4", "'bookletNo'", "", "[version]");
    expect_roles("INT", "'b1..3'", "'Booklet': ['b1..3']", "[Booklet] [Booklet] [Booklet]");
    expect_roles("INT", "'a', 'b'", "'Paper': ['a', 'b']", "[Paper] [Paper]");
    expect_roles("MCQ4", "'gender'", "", "[gender]");
    expect_roles("MCQ4", "'set1..2'", "", "set1 set2");
    expect_roles("MCQ4", "'id1..2'", "", "id1 id2");
    expect_roles("MCQ4", "'idiom', 'rolling'", "", "idiom rolling");
    expect_roles("INT", "'int1..2'", "", "int1 int2");
    assert_string_equal(meaning_of(TEMPLATE("", "'a': " TYPED("INT", "'roll1..2'"))),
                        "roll1 roll2");
}

TEST(what_omrchecker_lets_pass_is_accepted)
{
    assert_string_equal(meaning_of(BLOCK("'bubbleValues': ['x'], 'direction': 'vertical', "
                                         "'fieldLabels': ['a'], 'origin': [0, 0], "
                                         "'bubblesGap': 0, 'labelsGap': 0")),
                        "a");
    assert_int_equal(parse(TEMPLATE("", FIVE ", 'none': " TYPED("INT", "")))->block_count, 1);
    assert_int_equal(parse(TEMPLATE("", FIVE ", " FIVE))->block_count, 1);
    assert_int_equal(parse(MCQ("'bubbleDimensions': [600, 1], " GRID))->block_count, 1);
    assert_int_equal(parse(WITH("'emptyValue': '0', 'options': {'x': true}"))->block_count, 1);
}

TEST(what_is_not_supported_is_named)
{
    expect_refusal(STEPS("{'name': 'FeatureBasedAlignment', 'options': {'reference': 'a.png'}}"),
                   "\"FeatureBasedAlignment\" is not supported");
    expect_refusal(STEPS("{'name': 'CropPage', 'options': {'colour': 1}}"), "CropPage: \"colour\"");
    expect_refusal(WITH("'conditionalSets': []"), "\"conditionalSets\" is not a key");
    expect_refusal(WITH("'options': {'Marker': {}}"), "\"Marker\", which is not supported");
    expect_refusal(WITH("'options': {'two\\nlines': {}}"), "has \"...\", which");
    expect_refusal(MCQ("'bubbleGap': 1, 'origin': [1, 2], 'labelsGap': 40"), "bubblesGap");
    expect_refusal(TEMPLATE("", "'a': " TYPED("MED", "'q1'")), "QTYPE_MED, which is not supported");
    expect_refusal("{'dimensions': [9, 9], 'qBlocks': {}}", "version 1 format");
}

TEST(a_faulty_template_is_refused_with_the_key)
{
    expect_refusal("{'fieldBlocks': {}}", "\"pageDimensions\" is missing");
    expect_refusal("{'pageDimensions': [0, 9]}", "\"pageDimensions\" must have sides");
    expect_refusal(TEMPLATE("", ""), "\"fieldBlocks\" has no labels");
    expect_refusal(STEPS("{'name': 'CropOnMarkers'}"), "\"relativePath\" is missing");
    expect_refusal(STEPS(MARKERS("a/..")), "must be the name of a file");
    expect_refusal(LABELS("'q5..1'"), "block \"one\": \"fieldLabels\" has \"q5..1\"");
    expect_refusal(LABELS("'q1.5'"), "not a rising range");
    expect_refusal(LABELS("'q1..99999'"), "limit of 10000 boxes");
    expect_refusal(LABELS("'q1..3', 'q2'"), "repeats q2");
    expect_refusal(LABELS("'q1..40'"), "off the page");
    expect_refusal(BLOCK("'fieldLabels': ['a'], " GRID), "\"fieldType\" is missing");
    expect_refusal(MCQ("'direction': 'up', " GRID), "\"direction\" must be");
    expect_refusal(MCQ("'bubbleDimensions': [0, 5], " GRID), "must be above 0");
    expect_refusal(MCQ("'origin': [9, 9], 'bubblesGap': 30, 'labelsGap': 0"),
                   "\"labelsGap\" is 0, which puts 5 boxes in one place");
    expect_refusal(WITH("'customLabels': {'a': ['q6']}"), "has q6, which is in no block");
    expect_refusal(WITH("'customLabels': {'a': ['q1'], 'b': ['q1']}"), "already part of \"a\"");
    expect_refusal(WITH("'customLabels': {'q1': ['q2']}"), "is also a label");
    expect_refusal(WITH("'outputColumns': ['q6']"), "has q6, which is not a label");
}

TEST(a_layout_files_anchor_marker_and_order_are_checked)
{
    assert_string_equal(meaning_of(OWN("", "'order': 7, ")), "q1@7 q2@8");
    expect_refusal(OWN("", "'order': [1], "), "\"order\" must be");
    expect_refusal(OWN("'anchor': 'edge', ", ""), "\"anchor\" must be");
    expect_refusal(OWN("'anchor': 'markers', ", ""), "need each other");
    expect_refusal(OWN("'marker': 'm.png', ", ""), "need each other");
    expect_refusal(OWN("'anchor': 'markers', 'marker': '../m.png', ", ""), "own folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_field_type_has_its_values_and_direction),
        scratch_test(a_blocks_own_keys_overrule_its_type_and_the_template),
        scratch_test(the_last_crop_is_the_anchor),
        scratch_test(questions_are_in_natural_order_unless_columns_are_listed),
        scratch_test(a_custom_label_joins_its_parts_in_its_own_order),
        scratch_test(names_and_boxes_tell_fields_from_questions),
        scratch_test(what_omrchecker_lets_pass_is_accepted),
        scratch_test(what_is_not_supported_is_named),
        scratch_test(a_faulty_template_is_refused_with_the_key),
        scratch_test(a_layout_files_anchor_marker_and_order_are_checked),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
