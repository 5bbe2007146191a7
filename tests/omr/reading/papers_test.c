/* Papers that are printed from a key, and read back. */
#include "exams/school.h"
#include "simulator/papers.h"

#include <cairo-pdf.h>
#include <stdio.h>
#include <string.h>

#define IN "inbox/omr/e/"
#define OUT "outbox/omr/e/"
#define KEY                                                                                             \
    "question,kind,options,answer,points,page\n1,,TF,T\n1b,,АБВГ,б\n7,number,,\"3,5\"\n8,written," \
    ",,5,2\n"

static struct outcome run(const char *const *command)
{
    struct process process = process_start(command, "");
    return process_end(&process);
}

static const char *pages_of(const char *path)
{
    return run(GRADERD_COMMAND("solve", "omr", "--json", path)).out;
}

TEST(each_page_of_each_copy_says_what_it_is)
{
    write_file("key.csv", KEY);
    write_file("roster.csv", ROSTER);
    assert_int_equal(run(GRADERD_COMMAND("omr", "sheet", "--key", "key.csv", "--roster",
                                         "roster.csv", "--copies", "3", "--paper", "letter",
                                         "--word-page", "Стр.", "-o", "p.pdf"))
                         .status,
                     0);
    const char *json = pages_of("p.pdf");
    expect_contains(json, "\"side\":{\"number\":2,\"count\":2,\"copy\":\"22\"}");
    expect_contains(json, "\"side\":{\"number\":1,\"count\":2,\"copy\":\"#3\"}");
    expect_contains(json, "\"id\":\"1b\",\"marked\":\"\",\"labels\":[\"А\",\"Б\",\"В\",\"Г\"]");
    assert_int_equal(count_in(json, "\"kind\":\"number\""), 3);
    assert_int_equal(count_in(json, "\"kind\":\"written\""), 3);
}

TEST(what_cannot_be_printed_is_refused_by_name)
{
    static const char *const CASES[][2] = {
        {"question,options,answer\n1,12,A\n", "q1 has 12 options"},
        {"1,A\n2,42\n", "q2's answer, 42, is no option"},
        {"question,kind,options,answer\n1,number,2,125\n", "too few for 125"},
        {"question,kind,options,points\n1,written,40,5\n", "q1 has 40 lines"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        write_file("key.csv", CASES[i][0]);
        expect_contains(run(GRADERD_COMMAND("omr", "sheet", "--key", "key.csv", "-o", "p.pdf")).err,
                        CASES[i][1]);
        assert_false(exists("p.pdf"));
    }
}

TEST(a_print_ini_follows_the_key_the_roster_and_the_question_paper_in_any_order)
{
    write_config("[queue omr]\nplugin = omr.so\n");
    write_file(IN "print.ini", "paper = letter\n");
    run_once(1);
    expect_contains(read_file(OUT "print.ini.err"), "there is no key");
    write_file(IN "key.csv", KEY);
    run_once(0);
    assert_string_equal(read_file(OUT "print.ini.out"), "print.pdf has 1 copy of 2 pages.\n");
    assert_false(exists(OUT "print.ini.err"));

    write_file(IN "roster.csv", ROSTER);
    run_once(0);
    assert_string_equal(read_file(OUT "print.ini.out"), "print.pdf has 2 copies of 2 pages.\n");
    expect_contains(pages_of(OUT "print.pdf"), "\"copy\":\"11\"");
    assert_int_equal(count_in(run_once(0), "print.ini"), 0);

    cairo_surface_t *surface = cairo_pdf_surface_create(IN "final.print.pdf", 595, 842);
    cairo_surface_show_page(surface);
    cairo_surface_show_page(surface);
    cairo_surface_destroy(surface);
    run_once(0);
    assert_string_equal(read_file(OUT "print.ini.out"), "print.pdf has 2 copies of 3 pages.\n");
    expect_contains(pages_of(OUT "print.pdf"),
                    "\"count\":3,\"copy\":\"22\"},\"questions\":[{\"id\":\"q8\"");

    write_file(IN "print.ini", "copys = 3\n");
    run_once(1);
    expect_contains(read_file(OUT "print~2.ini.err"), "\"copys\" isn't a setting");
}

TEST(any_code_that_is_taken_stays_on_its_page)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        struct arena arena = {0};
        struct dice dice = {seed};
        unsigned char bytes[40] = {(unsigned char)seed % 16, 1, 2, 0, 1, 2, 3, 1, '7', 0};
        for (size_t i = 10; i < 10 + seed % 30; i++) {
            bytes[i] = (unsigned char)(dice_whole(&dice, 1, seed % 2 == 0 ? 4 : 7) << 5 |
                                       dice_whole(&dice, 1, 4));
        }
        struct folio folio;
        if (folio_parse((struct graderd_bytes){bytes, sizeof bytes}, &arena, &folio)) {
            struct folio_plan plan = folio_plan(&folio, &arena);
            for (size_t i = 0; i < plan.layout.block_count; i++) {
                assert_true(block_last(&plan.layout.blocks[i]).y < plan.body.high.y);
                assert_true(block_last(&plan.layout.blocks[i]).x < plan.body.high.x);
            }
        }
        arena_free(&arena);
    }
}

/* Printed papers outlive releases. */
TEST(format_2_keeps_its_places)
{
    static const unsigned char CODE[] = {0,   1,   2, 6,    1,    2,    3,   2,
                                         '#', '7', 0, 0x24, 0x8B, 0x43, 0x63};
    struct arena arena = {0};
    struct folio folio;
    assert_true(folio_parse((struct graderd_bytes){CODE, sizeof CODE}, &arena, &folio));
    struct folio_plan plan = folio_plan(&folio, &arena);
    const char *places = "";
    for (size_t i = 0; i < plan.layout.block_count; i += i == 1 ? 11 : 1) {
        struct point last = block_last(&plan.layout.blocks[i]);
        places =
            formatted("%s%s %.1f,%.1f ", places, plan.layout.blocks[i].names[0], last.x, last.y);
    }
    assert_string_equal(
        formatted("%s%.1f", places, plan.areas[13].high.y),
        "student 190.1,111.1 q1 51.4,123.4 q12 142.4,130.4 q13 19.9,179.8 q13 37.3,237.8 280.7");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(each_page_of_each_copy_says_what_it_is),
        system_test(what_cannot_be_printed_is_refused_by_name),
        system_test(a_print_ini_follows_the_key_the_roster_and_the_question_paper_in_any_order),
        system_test(any_code_that_is_taken_stays_on_its_page),
        system_test(format_2_keeps_its_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
