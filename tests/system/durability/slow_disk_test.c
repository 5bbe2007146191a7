/* On a slow disk, a file has left the inbox long before its result is published. */
#include "scenario.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    THIRD_RENAME = 3 /* the first opens the exam, and the second takes the file out of the inbox */
};

TEST(corrections_wait_for_a_sheet_that_is_still_being_filed)
{
    write_config("[queue omr]\nplugin = " BUILD_DIR "/plugins/omr.so\n");
    write_file("inbox/omr/quiz/scan", OMR_B_THEN_A);
    write_file(FAULT_GATE, "");
    struct process faulty = scenario_start_faulty(FAULT_HOLD, THIRD_RENAME, false);
    WAIT_UNTIL(strstr(process_errors(&faulty), FAULT_FIRED) != NULL);
    assert_false(exists("inbox/omr/quiz/scan"));
    drop("inbox/omr/quiz/corrections.csv", "source,question,answer\nscan,1,C\n");
    await_status("corrections.csv: it may name sheets");
    assert_int_equal(unlink(FAULT_GATE), 0);
    WAIT_UNTIL(exists("done/omr/quiz/corrections.csv") || exists("failed/omr/quiz"));
    kill(faulty.pid, SIGTERM);
    assert_int_equal(process_end(&faulty).status, 0);
    assert_string_equal(list_visible_files("done/omr/quiz"), "corrections.csv, scan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(corrections_wait_for_a_sheet_that_is_still_being_filed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
