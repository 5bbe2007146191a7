/*
 * Each test is one way of saving a file. In that form, every plugin's inputs give the clean answer
 * and go to the right plugin, and no beginning of them is turned away for good.
 */
#include "expect.h"
#include "forms.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"

static const struct sample {
    const char *plugin;
    const char *input;
    const char *answer;
} samples[] = {
    {"vote", "7\nRDDRDRR\n", "R\n"},
    {"vote", "DDRRDRDRDRDRDRDRDRDRDRDRDRDRDRDRDRDRDRR\n", "D\n"},
    {"vote", "1\nD\n", "D\n"},
    {"hotel", "4 7\nHOWQZKB\nXTELOPV\nMRUCDGE\nSAYNIFW\n", "LODGE\n"},
    {"hotel", "2 20\nDRDRDRDRDRDRDRDRDRDR\nDRDRDRDRDRDHOTELUNAR\n", "LUNAR\n"},
    {"hotel", "10 1\nD\nH\nO\nT\nE\nL\nA\nR\nG\nO\n", "LARGO\n"},
    {"omr",
     "3\n0 255 255 255 255\n200 200 128 127 200\n9 9 255 255 255\n1\n255 255 255 255 25\n0\n",
     "A\nD\n*\nE\n"},
    {"omr", "0\n", ""},
};

static const struct named_form {
    const char *name;
    struct form form;
} forms[] = {
    {"clean_text_is_read", {0}},
    {"lines_may_end_in_crlf", {.line_end = "\r\n"}},
    {"lines_may_end_in_a_lone_cr", {.line_end = "\r"}},
    {"the_final_newline_may_be_missing", {.last_line_end = ""}},
    {"a_final_control_z_is_ignored", {.line_end = "\r\n", .last_line_end = "\r\n\x1A"}},
    {"a_control_z_may_replace_the_final_newline", {.last_line_end = "\x1A"}},
    {"utf8_may_have_a_byte_order_mark", {.file_start = BOM}},
    {"little_endian_utf16_is_read",
     {.file_start = BOM, .line_end = "\r\n", .encoding = "UTF-16LE"}},
    {"big_endian_utf16_is_read", {.file_start = BOM, .encoding = "UTF-16BE"}},
    {"little_endian_utf16_needs_no_mark", {.encoding = "UTF-16LE"}},
    {"big_endian_utf16_needs_no_mark", {.encoding = "UTF-16BE"}},
    {"empty_lines_may_be_anywhere", {.file_start = "\n \n", .line_end = "\n\n\t\n"}},
    {"spaces_may_lead_trail_and_repeat", {.line_start = "  ", .space = "   ", .line_end = " \n"}},
    {"tabs_separate_values", {.space = "\t", .between_letters = "\t"}},
    {"no_break_spaces_separate_values", {.space = "\xC2\xA0", .line_end = "\xE2\x80\xAF\n"}},
    {"windows_1252_no_break_spaces_separate_values", {.space = "\xC2\xA0", .encoding = "CP1252"}},
    {"commas_separate_values", {.space = ",", .between_letters = ","}},
    {"semicolons_separate_values", {.space = ";", .between_letters = ";"}},
    {"rows_may_be_padded_with_empty_cells", {.space = ",", .line_end = ",,,,\r\n"}},
    {"cells_may_be_quoted",
     {.line_start = "\"", .space = "\",\"", .between_letters = "\",\"", .line_end = "\"\n"}},
    {"a_whole_line_may_be_one_quoted_cell", {.line_start = "\"", .line_end = "\"\n"}},
    {"letters_may_be_lower_case", {.lower_case = true}},
    {"letters_may_have_spaces_between_them", {.between_letters = " "}},
    {"letters_may_be_one_to_a_line", {.between_letters = "\n"}},
};

static void expect_only_its_plugin_claims(const char *plugin, struct graderd_bytes input)
{
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        bool claimed = plugin_probe(plugin_names[i], input) == GRADERD_MINE;
        if (claimed != (strcmp(plugin_names[i], plugin) == 0)) {
            fail_msg("%s is wrong about an input of %s", plugin_names[i], plugin);
        }
    }
}

static void expect_every_prefix_may_be_completed(const char *plugin, struct graderd_bytes input)
{
    for (size_t length = 0; length < input.length; length++) {
        struct fake_host *host = fake_host_create(input.data, length);
        graderd_status status = plugin_solve(plugin, host);
        if (status != GRADERD_OK && status != GRADERD_CUT_OFF) {
            fail_msg("%s refused the first %zu bytes: %s", plugin, length, host->errors.text);
        }
        if (plugin_probe(plugin, host->job.input) == GRADERD_NOT_MINE) {
            fail_msg("%s disowned the first %zu bytes", plugin, length);
        }
        fake_host_free(host);
    }
}

static void check_form(void **state)
{
    for (size_t i = 0; i < COUNT(samples); i++) {
        struct graderd_bytes saved = form_apply(*state, samples[i].input);
        expect_outcome(samples[i].plugin, saved, samples[i].answer, NULL);
        expect_only_its_plugin_claims(samples[i].plugin, saved);
        expect_every_prefix_may_be_completed(samples[i].plugin, saved);
        form_free(saved);
    }
}

int main(void)
{
    struct CMUnitTest tests[COUNT(forms)];
    for (size_t i = 0; i < COUNT(forms); i++) {
        tests[i] = (struct CMUnitTest){
            .name = forms[i].name,
            .test_func = check_form,
            .initial_state = (void *)&forms[i].form,
        };
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
