/* A plugin that misbehaves fails that one job, with the cause in its .err. */
#include "rogue.h"

#define SHORT_TIMEOUT "timeout = 1s\n"
#define LITTLE_MEMORY "memory = 32M\n"
#define LITTLE_OUTPUT "max_output = 512K\n"

#define SEGFAULT "the plugin crashed: Segmentation fault (SIGSEGV)"
#define TIMED_OUT "the plugin timed out: it ran longer than 1s (timeout)"
#define OUT_OF_MEMORY "the plugin ran out of memory: the limit is 32M (memory)"
#define TOO_MUCH_OUTPUT "the plugin wrote more than the output limit of 512K (max_output)"
#define NONSENSE "the plugin wrote nonsense on the worker's channel"
#define CLOSED "the plugin closed the worker's channel"

static void expect_failure(const char *settings, const char *order, const char *cause)
{
    rogue_start(settings);
    expect_contains(rogue_refusal("bad", order), cause);
    assert_string_equal(rogue_answer("good", "behave"), "done\n");
    assert_string_equal(list_files("outbox"), "rogue/bad.err, rogue/good.out");
    assert_string_equal(read_file("failed/rogue/bad"), order);
}

TEST(a_segfault_fails_its_job)
{
    expect_failure("", "segfault", SEGFAULT);
}

TEST(an_abort_fails_its_job_and_its_message_is_kept)
{
    expect_failure("", "abort the moon is wrong",
                   "(SIGABRT); the last that it printed: the moon is wrong");
}

TEST(a_stack_overflow_fails_its_job)
{
    expect_failure("", "overflow-stack", SEGFAULT);
}

TEST(exiting_with_0_is_no_success)
{
    expect_failure("", "exit", "the plugin exited with status 0 instead of returning");
}

TEST(a_file_that_keeps_killing_workers_fails)
{
    expect_failure("", "kill-self", "tried 5 times: its worker was killed (SIGKILL)");
}

TEST(a_busy_hang_times_out)
{
    expect_failure(SHORT_TIMEOUT, "spin", TIMED_OUT);
}

TEST(a_sleeping_hang_times_out)
{
    expect_failure(SHORT_TIMEOUT, "sleep", TIMED_OUT);
}

TEST(a_hog_that_checks_malloc_runs_out_of_memory)
{
    expect_failure(LITTLE_MEMORY, "hog-with-check", OUT_OF_MEMORY);
}

TEST(a_hog_that_trusts_malloc_runs_out_of_memory)
{
    expect_failure(LITTLE_MEMORY, "hog-without-check", OUT_OF_MEMORY);
}

TEST(a_hog_that_uses_mmap_runs_out_of_memory)
{
    expect_failure(LITTLE_MEMORY, "hog-mappings", OUT_OF_MEMORY);
}

TEST(an_endless_answer_meets_the_output_limit)
{
    expect_failure(LITTLE_OUTPUT, "answer-forever", TOO_MUCH_OUTPUT);
}

TEST(endless_printing_meets_the_output_limit)
{
    expect_failure(LITTLE_OUTPUT, "print-forever", TOO_MUCH_OUTPUT);
}

TEST(printing_too_much_just_before_returning_meets_the_output_limit)
{
    expect_failure("max_output = 1K\n", "print 2000", "the output limit of 1K");
}

TEST(endless_warnings_meet_the_output_limit)
{
    expect_failure(LITTLE_OUTPUT, "warn-forever", TOO_MUCH_OUTPUT);
}

TEST(endless_empty_attachments_meet_the_limit_on_pieces)
{
    expect_failure("", "attach-forever", "its output in more than 100000 pieces");
}

TEST(an_attachment_cannot_take_a_suffix_of_the_daemon)
{
    expect_failure("", "attach err", "a suffix that isn't allowed");
}

TEST(an_attachment_cannot_leave_its_folder_behind_the_back_of_the_host)
{
    expect_failure("", "forge-attachment /../escaped", NONSENSE);
}

TEST(a_status_of_0_is_no_success)
{
    expect_failure("", "forget-status", "the plugin returned 0, which is no graderd_status");
}

TEST(a_scrap_on_the_channel_is_nonsense)
{
    expect_failure("", "babble hello", NONSENSE);
}

TEST(text_as_long_as_a_message_is_nonsense)
{
    expect_failure("", "babble a line that is longer than the header of a message", NONSENSE);
}

TEST(an_oversized_message_is_nonsense)
{
    expect_failure("", "send-oversized", NONSENSE);
}

TEST(a_forged_end_of_another_task_is_nonsense)
{
    expect_failure("", "end-next-task", NONSENSE);
}

TEST(a_plugin_cannot_pause_its_queue_by_blaming_the_disk)
{
    expect_failure("", "blame-disk", NONSENSE);
}

TEST(closing_the_channel_fails_the_job)
{
    expect_failure("", "close-channel", CLOSED);
}

TEST(closing_the_channel_and_lingering_fails_the_job)
{
    expect_failure(SHORT_TIMEOUT, "close-channel-and-sleep", CLOSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_segfault_fails_its_job),
        system_test(an_abort_fails_its_job_and_its_message_is_kept),
        system_test(a_stack_overflow_fails_its_job),
        system_test(exiting_with_0_is_no_success),
        system_test(a_file_that_keeps_killing_workers_fails),
        system_test(a_busy_hang_times_out),
        system_test(a_sleeping_hang_times_out),
        system_test(a_hog_that_checks_malloc_runs_out_of_memory),
        system_test(a_hog_that_trusts_malloc_runs_out_of_memory),
        system_test(a_hog_that_uses_mmap_runs_out_of_memory),
        system_test(an_endless_answer_meets_the_output_limit),
        system_test(endless_printing_meets_the_output_limit),
        system_test(printing_too_much_just_before_returning_meets_the_output_limit),
        system_test(endless_warnings_meet_the_output_limit),
        system_test(endless_empty_attachments_meet_the_limit_on_pieces),
        system_test(an_attachment_cannot_take_a_suffix_of_the_daemon),
        system_test(an_attachment_cannot_leave_its_folder_behind_the_back_of_the_host),
        system_test(a_status_of_0_is_no_success),
        system_test(a_scrap_on_the_channel_is_nonsense),
        system_test(text_as_long_as_a_message_is_nonsense),
        system_test(an_oversized_message_is_nonsense),
        system_test(a_forged_end_of_another_task_is_nonsense),
        system_test(a_plugin_cannot_pause_its_queue_by_blaming_the_disk),
        system_test(closing_the_channel_fails_the_job),
        system_test(closing_the_channel_and_lingering_fails_the_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
