/* What only shows when jobs share a batch, which a system test can't arrange. */
#include "harness/scratch.h"

#include "lib/memory.h"
#include "spool/spool.h"

#include <stdlib.h>
#include <string.h>

/* Commits two inputs together. Each one's answer is its own path. */
static void commit_together(const char *one, const char *other)
{
    struct error error;
    struct config config = {0};
    static const char *const NAMES[FOLDER_COUNT] = {"inbox", "outbox", "done", "failed", "state"};
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        config.folders[i] = (char *)scratch_path(NAMES[i]);
    }
    struct spool_job jobs[] = {{.path = one}, {.path = other}};
    struct result results[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        struct stat status;
        write_file(formatted("inbox/%s", jobs[i].path), "input");
        assert_int_equal(stat(formatted("inbox/%s", jobs[i].path), &status), 0);
        results[i] = result_in(".");
        results[i].answered = true;
        bundle_add(&results[i].files, RESULT_ANSWER, 1, jobs[i].path, strlen(jobs[i].path));
        jobs[i].identity = file_identify(&status);
        jobs[i].result = &results[i];
    }
    struct spool *spool = spool_open(&config, &error);
    assert_true(spool_commit(spool, (struct spool_job *[]){&jobs[0], &jobs[1]}, 2, &error));
    spool_close(spool);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_int_equal(jobs[i].verdict, SPOOL_COMMITTED);
        assert_string_equal(read_file(formatted("outbox/%s.out", jobs[i].final_path)),
                            jobs[i].path);
        free(jobs[i].final_path);
        result_free(&results[i]);
    }
}

TEST(a_folder_gives_way_to_an_earlier_jobs_result)
{
    commit_together("a", "a.out/poll");
    assert_string_equal(list_files("done"), "a, a~2.out/poll");
}

TEST(a_result_gives_way_to_an_earlier_jobs_folder)
{
    commit_together("a.out/poll", "a");
    assert_string_equal(list_files("done"), "a.out/poll, a~2");
}

TEST(a_name_gives_way_to_one_that_an_earlier_job_was_renamed_to)
{
    write_file("done/scan.pdf", "earlier");
    commit_together("scan.pdf", "scan~2.pdf");
    assert_string_equal(list_files("done"), "scan.pdf, scan~2.pdf, scan~2~2.pdf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_folder_gives_way_to_an_earlier_jobs_result),
        scratch_test(a_result_gives_way_to_an_earlier_jobs_folder),
        scratch_test(a_name_gives_way_to_one_that_an_earlier_job_was_renamed_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
