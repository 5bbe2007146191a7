/* NAME.json, from omr and from tests/plugins/forms.c. */
#include "harness/harness.h"

#include "lib/text.h"

#include <jansson.h>
#include <string.h>

#define FORM(page)                                                                                 \
    "{'page': " #page ", 'student': '0042', 'version': 'B', 'fields': {'course': '\\'Art\\''},"    \
    " 'layout': 'quiz', 'picture': 'page.jpg',"                                                    \
    " 'crops': {'student': 'id.jpg', 'course': 'art.jpg'},"                                        \
    " 'doubts': ['student'], 'questions': ["                                                       \
    "  {'id': 'q1', 'marked': 'A', 'grey': [31, 255], 'doubt': false,"                             \
    "   'boxes': [[250, 668, 34, 36], [-1, 0, 34, 36]]},"                                          \
    "  {'id': 'q2', 'marked': '', 'doubt': true, 'labels': ['T', 'F'], 'crop': 'q2.jpg'}]}"

static const char *canonical(const char *json)
{
    json_error_t error;
    json_t *value = json_loads(json, JSON_REJECT_DUPLICATES, &error);
    if (value == NULL) {
        fail_with("%s in:\n%s", error.text, json);
    }
    const char *text = scratch_keep(json_dumps(value, JSON_SORT_KEYS));
    json_decref(value);
    return text;
}

/* `expected` has single quotes for double ones. */
static void expect_json(const char *path, const char *expected)
{
    char *json = text_copy(expected);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    assert_string_equal(canonical(read_file(path)), canonical(scratch_keep(json)));
}

static void submit_pages(const char *pages)
{
    daemon_start_with_config("[queue forms]\nplugin = forms\n");
    drop("inbox/forms/scan", pages);
}

TEST(omr_text_has_its_sheets_beside_its_answer)
{
    daemon_start(".");
    drop("inbox/omr/sheet.txt", OMR_B_THEN_A);
    wait_for_file("outbox/omr/sheet.txt.out");
    expect_json("outbox/omr/sheet.txt.json",
                "{'rejected': [], 'sheets': [{"
                " 'page': 1, 'student': '', 'version': '', 'fields': {}, 'doubts': [],"
                " 'questions': ["
                "  {'id': 'q1', 'marked': 'B', 'grey': [255, 0, 255, 255, 255], 'doubt': false},"
                "  {'id': 'q2', 'marked': 'A', 'grey': [10, 255, 255, 255, 255], 'doubt': false}"
                "]}]}");
}

TEST(sheets_keep_their_fields_doubts_and_boxes)
{
    submit_pages("ss");
    expect_file("outbox/forms/scan.out", "page 1\npage 2\n");
    expect_json("outbox/forms/scan.json", "{'sheets': [" FORM(1) "," FORM(2) "], 'rejected': []}");
    assert_false(exists("outbox/forms/scan.warn"));
}

TEST(rejected_pages_are_listed_and_warned_about)
{
    submit_pages("xsxs");
    expect_file("outbox/forms/scan.out", "page 2\npage 4\n");
    expect_json("outbox/forms/scan.json", "{'rejected': [{'page': 1, 'reason': 'not a sheet'},"
                                          "              {'page': 3, 'reason': 'not a sheet'}],"
                                          " 'sheets': [" FORM(2) "," FORM(4) "]}");
    expect_file("outbox/forms/scan.warn", "scan: page 1 was not read: not a sheet\n"
                                          "scan: page 3 was not read: not a sheet\n");
    WAIT_UNTIL(strstr(daemon_log(), "page 1 was not read: not a sheet (and 1 more)") != NULL);
    expect_contains(run_graderd(0, "status", ".").out, "page 1 was not read");
}

TEST(a_file_with_only_rejected_pages_fails)
{
    submit_pages("x");
    expect_starts_with(wait_for_file("outbox/forms/scan.err"),
                       "scan: page 1 was not read: not a sheet\n");
    expect_file("failed/forms/scan", "x");
}

TEST(empty_pages_beside_sheets_are_passed_over_in_silence)
{
    submit_pages("_s_");
    expect_file("outbox/forms/scan.out", "page 2\n");
    expect_json("outbox/forms/scan.json", "{'sheets': [" FORM(2) "], 'rejected': []}");
    assert_false(exists("outbox/forms/scan.warn"));
}

static struct outcome solve_pages(int status, const char *pages)
{
    write_file("scan", pages);
    const char *plugin = FIXTURE_DIR "/forms.so";
    return run_graderd(status, "solve", plugin, "scan");
}

TEST(solve_names_rejected_pages_on_standard_error)
{
    struct outcome outcome = solve_pages(0, "sx_");
    assert_string_equal(outcome.out, "page 1\n");
    assert_string_equal(outcome.err, "scan: page 2 was not read: not a sheet\n");
}

TEST(solve_fails_when_no_page_is_a_sheet)
{
    assert_string_equal(solve_pages(1, "_x").err, "scan: page 2 was not read: not a sheet\n");
    expect_starts_with(solve_pages(1, "__").err, "scan: every page is empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(omr_text_has_its_sheets_beside_its_answer),
        system_test(sheets_keep_their_fields_doubts_and_boxes),
        system_test(rejected_pages_are_listed_and_warned_about),
        system_test(a_file_with_only_rejected_pages_fails),
        system_test(empty_pages_beside_sheets_are_passed_over_in_silence),
        system_test(solve_names_rejected_pages_on_standard_error),
        system_test(solve_fails_when_no_page_is_a_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
