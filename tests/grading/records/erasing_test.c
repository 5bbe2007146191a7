/* `forget` takes one student and nobody else, and nothing of theirs comes back. */
#include "actions.h"

#include "base/file.h"
#include "durability/scenario.h"
#include "support/mounts.h"

#include <sys/inotify.h>
#include <sys/mount.h>
#include <unistd.h>

/* Long enough not to turn up by chance in a hash or a time. */
#define LEAVER "90441735"
#define SHARED_SCAN "plain 11 A ABCD\nplain " LEAVER " A EEEE\n"
#define FOLDERS "inbox outbox done failed state"

enum {
    FEWEST_RENAMES = 4 /* if a loop ends sooner, the faults have stopped reaching the program */
};

static void grade_shared_scan(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/exam.ini", "hand_back = full\n");
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/roster.csv", "student,name\n11,Student 11\n" LEAVER ",Student who left\n");
    hand_in("e/pile", SHARED_SCAN);
    correct("e", "11,adjust,1\n" LEAVER ",adjust,2\n");
    run_once(0);
    expect_scores("e", "11=5 " LEAVER "=2");
}

static void expect_leaver_gone(void)
{
    expect_scores("e", "11=5");
    assert_string_equal(files_holding(LEAVER, "outbox/ state/ done/quiz/e/.records"), "");
    assert_string_equal(files_holding("who left", "outbox/ state/ done/quiz/e/.records"), "");
    assert_string_equal(list_files("outbox/quiz/e/students"), "11.html, 11.pdf");
}

TEST(an_erasure_survives_a_rebuild)
{
    grade_shared_scan();
    forget("quiz/e", "--student", LEAVER);
    expect_leaver_gone();
    shell("rm -r state outbox");
    rebuild();
    expect_leaver_gone();
}

TEST(an_erasure_survives_the_return_of_an_old_ledger)
{
    grade_shared_scan();
    shell("cp " LEDGER " old-ledger");
    forget("quiz/e", "--student", LEAVER);
    shell("cp old-ledger " LEDGER "; rm outbox/quiz/e/gradebook.csv");
    run_once(0);
    expect_leaver_gone();
}

TEST(a_shared_scan_that_is_read_again_publishes_no_results)
{
    grade_shared_scan();
    forget("quiz/e", "--student", LEAVER);
    hand_in("e/layout.json", "form plain\n");
    run_once(0);
    expect_lacks(list_files("outbox/quiz/e"), "pile");
    expect_leaver_gone();
}

TEST(an_erasure_is_of_pages_so_a_later_sheet_with_that_number_counts)
{
    grade_shared_scan();
    forget("quiz/e", "--student", LEAVER);
    hand_in("e/resit", "plain " LEAVER " A ABCE\n");
    run_once(0);
    expect_scores("e", "11=5 " LEAVER "=3?");
}

TEST(a_student_leaves_one_exam_though_the_roster_above_serves_another)
{
    write_config(QUIZ_QUEUE);
    hand_in("roster.csv", ROSTER);
    hand_in("e/pile", "plain 11 A ABCD\nplain 22 A ABCD\n");
    hand_in("f/scan", "plain 11 A ABCD\n");
    run_once(0);
    forget("quiz/e", "--student", "22");
    shell("rm -r state outbox");
    rebuild();
    expect_scores("e", "11=");
    expect_scores("f", "11= 22=");
}

TEST(forgetting_7_leaves_007_in_an_answer_queue)
{
    write_config(ANSWER_QUEUE);
    write_file("tests/01.in", VOTE_FOR_D);
    drop("inbox/hw/7/01.out", "R\n");
    drop("inbox/hw/007/01.out", "D\n");
    run_once(0);
    forget("hw", "--student", "7");
    assert_string_equal(list_files("outbox/hw"), "007/01.out.out, gradebook.csv");
    assert_true(exists("done/hw/007/01.out"));
    assert_false(exists("done/hw/7/01.out"));
    expect_contains(read_file("outbox/hw/gradebook.csv"), ",01\n007,,1,");
    expect_lacks(read_file("outbox/hw/gradebook.csv"), "\n7,");
}

TEST(forgetting_7_leaves_007_where_the_roster_lists_both)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/roster.csv", "student,name\n7,Student 7\n007,Student 007\n");
    hand_in("e/short", "plain 7 A ABCD\n");
    hand_in("e/long", "plain 007 A ABEE\n");
    run_once(0);
    forget("quiz/e", "--student", "7");
    expect_scores("e", "007=2");
    assert_true(exists("done/quiz/e/long"));
    assert_false(exists("done/quiz/e/short"));
}

TEST(another_students_scan_under_the_same_name_stays)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", "plain " LEAVER " A ABCD\n");
    run_once(0);
    tidy_away("e/scan");
    hand_in("e/scan", "plain 22 A ABEE\n");
    run_once(0);
    forget("quiz/e", "--student", LEAVER);
    expect_scores("e", "22=");
    assert_true(exists("done/quiz/e/scan"));
    expect_file("outbox/quiz/e/scan.out", "ABEE by guess\n");
}

static void hold_new_reading(const char *scan)
{
    daemon_start_with_config(formatted(QUIZ_QUEUE "%s", gate_option()));
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/first", "plain 22 A ABEE\n");
    hand_in("e/gated", scan);
    WAIT_UNTIL(count_in(scores_in("outbox/quiz/e"), LEAVER "=0") == 1);
    gate_close();
    hand_in("e/layout.json", "form plain\n");
    gate_await(1);
}

/* What was held has ended by the time that a later scan is graded and a whole run has passed. */
static void finish_reading(void)
{
    gate_open();
    gate_await(0);
    hand_in("f/later", "plain 33 A ABCD\n");
    await_scores("f", "33=");
    daemon_stop();
    run_once(0);
}

TEST(a_student_who_is_forgotten_while_their_scan_is_read_again_stays_forgotten)
{
    hold_new_reading("plain " LEAVER " A EEEE\n");
    forget("quiz/e", "--student", LEAVER);
    finish_reading();
    expect_scores("e", "22=2");
    expect_lacks(list_files(""), "gated");
    assert_string_equal(files_holding(LEAVER, "outbox state done failed"), "");
}

TEST(so_does_one_whose_scan_is_shared)
{
    hold_new_reading(SHARED_SCAN);
    forget("quiz/e", "--student", LEAVER);
    finish_reading();
    expect_scores("e", "11=4 22=2");
    assert_string_equal(files_holding(LEAVER, "outbox state done"), "done/quiz/e/gated\n");
}

/* Runs `forget` while the daemon is held at each rename of a new reading in turn. */
static void forget_at_every_rename(const char *const command[], void (*check)(bool had_layout))
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/pile", SHARED_SCAN);
    run_once(0);
    hand_in("e/layout.json", "form plain\n");
    shell("tar cf start.tar " FOLDERS);
    for (int step = 1;; step++) {
        shell("rm -r " FOLDERS "; tar xf start.tar; touch " FAULT_GATE);
        struct process daemon = scenario_start_faulty(FAULT_HOLD, step, true);
        WAIT_UNTIL(count_in(process_errors(&daemon), FAULT_FIRED) > 0 ||
                   process_has_exited(&daemon));
        bool had_layout = exists("done/quiz/e/layout.json");
        struct process eraser = process_start(command, "");
        /* It may finish meanwhile, or rightly wait for the daemon. */
        for (int i = 0; i < 50 && !process_has_exited(&eraser); i++) {
            let_time_pass(5);
        }
        assert_int_equal(unlink(FAULT_GATE), 0);
        assert_int_equal(process_end(&eraser).status, 0);
        struct outcome outcome = process_end(&daemon);
        assert_in_range(outcome.status, 0, 1);
        run_once(0);
        assert_string_equal(files_holding(LEAVER, "outbox state"), "");
        check(had_layout);
        if (count_in(outcome.err, FAULT_FIRED) == 0) {
            assert_true(step > FEWEST_RENAMES);
            return;
        }
    }
}

/* A layout that was still in the inbox begins a new exam. */
static void expect_no_exam(bool had_layout)
{
    const char *left = shell("find done failed outbox -type f");
    expect_lacks(left, had_layout ? "quiz/e/" : "pile");
}

static void expect_other_student(bool had_layout)
{
    (void)had_layout;
    expect_scores("e", "11=4");
}

TEST(an_exam_that_is_forgotten_while_it_is_read_again_leaves_no_file)
{
    forget_at_every_rename(GRADERD_COMMAND("forget", "-c", CONFIG, "quiz/e", "--yes"),
                           expect_no_exam);
}

TEST(a_student_who_is_forgotten_while_a_new_reading_is_committed_stays_forgotten)
{
    forget_at_every_rename(
        GRADERD_COMMAND("forget", "-c", CONFIG, "quiz/e", "--student", LEAVER, "--yes"),
        expect_other_student);
}

static void grade_and_fill_disk(void)
{
    make_folders_for("disk/");
    mount_tmpfs("disk");
    assert_int_equal(mount(NULL, "disk", NULL, MS_REMOUNT, "size=4m"), 0);
    shell("for name in outbox done failed state; do mkdir disk/$name; ln -s disk/$name .; done");
    grade_shared_scan();
    expect_contains(shell("LC_ALL=C cat /dev/zero 2>&1 >disk/filler || true"), "No space");
}

TEST(an_exam_can_be_forgotten_on_a_full_disk)
{
    grade_and_fill_disk();
    forget("quiz/e");
    assert_string_equal(list_files("done"), "");
    assert_string_equal(list_files("outbox"), "");
    assert_string_equal(files_holding(LEAVER, "disk"), "");
}

TEST(a_student_can_be_forgotten_on_a_full_disk)
{
    grade_and_fill_disk();
    forget("quiz/e", "--student", LEAVER);
    assert_string_equal(files_holding(LEAVER, "outbox/ state/"), "");
    shell("rm disk/filler");
    run_once(0);
    expect_leaver_gone();
}

/* SQLite turns to a temporary file only for more than its cache holds, up to 8 MB. */
TEST(erasing_writes_no_temporary_file_outside_state)
{
    grade_shared_scan();
    struct buffer roster = {0};
    buffer_append_text(&roster, "student,name\n");
    const char *padding = repeated("x", 1000);
    for (int i = 0; i < 12000; i++) {
        buffer_printf(&roster, "%d,Student %s\n", 100000 + i, padding);
    }
    hand_in("large/roster.csv", scratch_keep(buffer_take(&roster)));
    run_once(0);

    make_folders_for("temporary/");
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, "temporary", IN_CREATE | IN_MODIFY) >= 0);
    shell("export TMPDIR=$PWD/temporary SQLITE_TMPDIR=$PWD/temporary\n"
          "'" GRADERD_PROGRAM "' forget -c " CONFIG " quiz/e --student " LEAVER " --yes\n"
          "'" GRADERD_PROGRAM "' forget -c " CONFIG " quiz/e --yes");
    char events[4096];
    assert_int_equal(read(watch, events, sizeof events), -1);
    file_close(&watch);
}

TEST(no_picture_is_kept_in_state)
{
    write_config("timeout = 5m\n[queue omr]\nplugin = omr.so\n");
    make_folders_for("inbox/omr/");
    shell("'" SIMULATOR "' class 1 inbox/omr/e --students 1 --questions 10 --dpi 75");
    run_once(0);
    expect_contains(files_holding("JFIF", "outbox"), "scans.pdf.page-1.jpg");
    assert_string_equal(files_holding("JFIF", "state"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_erasure_survives_a_rebuild),
        system_test(an_erasure_survives_the_return_of_an_old_ledger),
        system_test(a_shared_scan_that_is_read_again_publishes_no_results),
        system_test(an_erasure_is_of_pages_so_a_later_sheet_with_that_number_counts),
        system_test(a_student_leaves_one_exam_though_the_roster_above_serves_another),
        system_test(forgetting_7_leaves_007_in_an_answer_queue),
        system_test(forgetting_7_leaves_007_where_the_roster_lists_both),
        system_test(another_students_scan_under_the_same_name_stays),
        system_test(a_student_who_is_forgotten_while_their_scan_is_read_again_stays_forgotten),
        system_test(so_does_one_whose_scan_is_shared),
        system_test(an_exam_that_is_forgotten_while_it_is_read_again_leaves_no_file),
        system_test(a_student_who_is_forgotten_while_a_new_reading_is_committed_stays_forgotten),
        mount_test(an_exam_can_be_forgotten_on_a_full_disk),
        mount_test(a_student_can_be_forgotten_on_a_full_disk),
        system_test(erasing_writes_no_temporary_file_outside_state),
        system_test(no_picture_is_kept_in_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
