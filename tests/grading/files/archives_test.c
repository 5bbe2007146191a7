/* A ZIP archive counts as its files would, where the plugin asks for that. */
#include "durability/scenario.h"
#include "packing.h"

#define OMR_QUEUE "[queue omr]\nplugin = omr\n"
#define B_AND_B "2\n255 0 255 255 255\n255 0 255 255 255\n0\n"

enum {
    DEFAULT_STRIDE = 9
};

static void expect_omr_scores(const char *exam, const char *scores)
{
    assert_string_equal(scores_in(formatted("outbox/omr/%s", exam)), scores);
}

static void pack_class(const char *path)
{
    pack(path, "", {"corrections.csv", .text = CORRECTIONS_HEADER "scans/b,adjust,10\n"},
         {"scans/a.txt", .text = OMR_B_THEN_A}, {"scans/b.txt", .text = B_AND_B},
         {"key.xlsx", .file = EXAMPLES "/key-openpyxl.xlsx"},
         {"__MACOSX/scans/._a.txt", .text = "x"}, {"scans/.DS_Store", .text = "x"},
         {"scans/Thumbs.db", .text = "x"});
}

TEST(its_files_are_graded_as_if_dropped_beside_it)
{
    write_config(OMR_QUEUE);
    pack_class("inbox/omr/e/class.zip");
    run_once(0);
    expect_omr_scores("e", "scans/a=2 scans/b=11");
    expect_starts_with(read_file("outbox/omr/e/class.zip.out"), "archive: 4 files.");
    assert_string_equal(list_visible_files("done/omr/e"),
                        "class.zip, corrections.csv, key.xlsx, scans/a.txt, scans/b.txt");
    shell("rm -r state outbox");
    rebuild();
    expect_omr_scores("e", "scans/a=2 scans/b=11");
}

TEST(no_member_is_lost_or_doubled_wherever_a_crash_comes)
{
    write_config(OMR_QUEUE);
    int stride = scenario_stride(DEFAULT_STRIDE);
    bool crashed = true;
    for (int step = scenario_first_step(DEFAULT_STRIDE); crashed; step += stride) {
        shell("rm -rf inbox outbox done failed state");
        pack_class("inbox/omr/e/class.zip");
        struct process faulty = scenario_start_faulty(FAULT_CRASH, step, true);
        crashed = count_in(process_end(&faulty).err, FAULT_FIRED) > 0;
        run_once(0);
        expect_omr_scores("e", "scans/a=2 scans/b=11");
        assert_string_equal(list_visible_files("done/omr/e"),
                            "class.zip, corrections.csv, key.xlsx, scans/a.txt, scans/b.txt");
        assert_string_equal(list_files("inbox"), "");
    }
}

TEST(a_file_in_its_folder_may_be_named_after_a_student)
{
    write_config(OMR_QUEUE);
    write_file("inbox/omr/e/key.csv", "BA\n");
    write_file("inbox/omr/e/roster.csv", "ID\n204137\n");
    pack("inbox/omr/e/Scans.zip", "", {"Scans/204137.txt", .text = OMR_B_THEN_A});
    run_once(0);
    expect_omr_scores("e", "204137=2");
}

TEST(names_are_read_as_each_system_writes_them)
{
    write_config(OMR_QUEUE);
    pack("inbox/omr/e/a.zip", "", {"Zo\x89.txt", .text = B_AND_B},
         {"one\\two.txt", .text = B_AND_B}, {"same.txt", .text = B_AND_B},
         {"same.txt", .text = OMR_B_THEN_A});
    pack("inbox/omr/e/b.zip", "", {"\xC3\x89mile.txt", .text = B_AND_B});
    run_once(0);
    assert_string_equal(list_visible_files("done/omr/e"),
                        "Zoë.txt, a.zip, b.zip, one/two.txt, same.txt, same~2.txt, Émile.txt");
}

TEST(a_link_or_a_path_that_leaves_is_refused_and_shown)
{
    write_config(OMR_QUEUE);
    pack("inbox/omr/e/a.zip", "", {"../up.txt", .text = B_AND_B}, {"/root.txt", .text = B_AND_B},
         {"C:\\drive.txt", .text = B_AND_B}, {"link.txt", .link = "../../graderd.ini"},
         {"good.txt", .text = B_AND_B});
    run_once(0);
    assert_string_equal(list_visible_files("done"), "omr/e/a.zip, omr/e/good.txt");
    const char *warnings = read_file("outbox/omr/e/a.zip.warn");
    assert_int_equal(count_in(warnings, "leads out of the folder"), 3);
    expect_contains(warnings, "link.txt was not unpacked: it is a link");
    expect_contains(read_file("outbox/omr/e/report.html"), "link.txt was not unpacked");
}

TEST(one_past_a_limit_or_locked_is_refused_whole)
{
    write_config(OMR_QUEUE "memory = 256M\n");
    pack("inbox/omr/e/many.zip", "", {".txt", .text = "", .copies = 10001});
    pack("inbox/omr/e/large.zip", "", {"good.txt", .text = B_AND_B}, {"zeros", .zeros = 129 << 20});
    pack("inbox/omr/e/locked.zip", "encryption=zipcrypt", {"a.txt", .text = B_AND_B});
    pack("1.zip", "", {"deep.txt", .text = B_AND_B});
    pack("2.zip", "", {"1.zip", .file = "1.zip"});
    pack("3.zip", "", {"2.zip", .file = "2.zip"});
    pack("inbox/omr/e/nested.zip", "", {"3.zip", .file = "3.zip"});
    shell("cp 3.zip inbox/omr/e; head -c 100 3.zip > inbox/omr/e/cut.zip");
    run_once(1);
    expect_contains(read_file("outbox/omr/e/many.zip.err"), "limit of 10000 files");
    expect_contains(read_file("outbox/omr/e/large.zip.err"), "more than 128");
    expect_contains(read_file("outbox/omr/e/locked.zip.err"), "password");
    expect_contains(read_file("outbox/omr/e/nested.zip.err"), "limit of 3 deep");
    expect_contains(read_file("outbox/omr/e/cut.zip.err"), "ZIP");
    assert_string_equal(list_visible_files("done"), "omr/e/3.zip, omr/e/deep.txt");
}

TEST(a_teachers_file_stays_refused_inside_a_students_archive)
{
    write_file("pinned.csv", "1,B\n2,A\n");
    write_config(OMR_QUEUE "key = pinned.csv\n");
    pack_class("inbox/omr/e/class.zip");
    run_once(1);
    expect_contains(read_file("outbox/omr/e/corrections.csv.err"), "teacher_folder");
    expect_omr_scores("e/scans", "a=2 b=1");
}

TEST(another_plugin_gets_the_bytes)
{
    write_config("[queue vote]\nplugin = vote\n");
    pack("inbox/vote/a.zip", "", {"poll.txt", .text = VOTE_FOR_D});
    run_once(1);
    expect_contains(read_file("outbox/vote/a.zip.err"), "binary");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(its_files_are_graded_as_if_dropped_beside_it),
        system_test(no_member_is_lost_or_doubled_wherever_a_crash_comes),
        system_test(a_file_in_its_folder_may_be_named_after_a_student),
        system_test(names_are_read_as_each_system_writes_them),
        system_test(a_link_or_a_path_that_leaves_is_refused_and_shown),
        system_test(one_past_a_limit_or_locked_is_refused_whole),
        system_test(a_teachers_file_stays_refused_inside_a_students_archive),
        system_test(another_plugin_gets_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
