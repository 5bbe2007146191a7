/*
 * An input that opens but can't be read. No file that a test can drop does that, so this program
 * runs the pool itself, and is also its workers.
 */
#include "rogue.h"

#include "base/file.h"
#include "workers/child/child.h"
#include "workers/loading.h"

#include <fcntl.h>

static struct solving solve_with_access(struct local_pool *local_pool, struct solver *solver,
                                        int access)
{
    struct result result = local_pool_result();
    struct solving solving = {
        .solver = solver,
        .input = open("input", access | O_CLOEXEC),
        .name = "input",
        .result = &result,
    };
    local_pool_solve(local_pool, &solving);
    file_close(&solving.input);
    result_free(&result);
    solving.result = NULL;
    return solving;
}

TEST(an_input_that_cannot_be_read_is_postponed_and_not_failed)
{
    write_file("input", "behave");
    struct config_queue queue = config_queue_for("rogue", ROGUE_PLUGIN);
    struct local_pool local_pool;
    struct error error;
    assert_true(local_pool_open(&local_pool, false, &error));
    struct solver *solver = loading_run(&local_pool, &queue, LOADING_PREPARE, &error);
    assert_non_null(solver);

    struct solving unreadable = solve_with_access(&local_pool, solver, O_WRONLY);
    assert_int_equal(unreadable.end, SOLVING_POSTPONED);
    assert_string_equal(unreadable.error.message, "can't read input: Bad file descriptor");
    assert_int_equal(solve_with_access(&local_pool, solver, O_RDONLY).end, SOLVING_ANSWERED);

    solver_release(solver);
    local_pool_close(&local_pool);
}

int main(int argc, char **argv)
{
    if (child_is_called(argc, argv)) {
        child_main(argv, NULL);
    }
    const struct CMUnitTest tests[] = {
        scratch_test(an_input_that_cannot_be_read_is_postponed_and_not_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
