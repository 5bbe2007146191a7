#include "base/file.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/plugin/checks.h"
#include "lib/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LIBRARY_SIZE_LIMIT = 512 * 1024 * 1024
};

static const struct check {
    const char *name;
    check_function *run;
    bool needs_solver;
    bool ends_all; /* if it fails, the file is no plugin and there is no more to say */
} CHECKS[] = {
    {"abi", check_abi, .ends_all = true},
    {"symbols", check_symbols, .needs_solver = false},
    {"loading", check_loading, .needs_solver = false},
    {"examples", check_examples, .needs_solver = true},
    {"empty", check_empty, .needs_solver = true},
    {"garbage", check_garbage, .needs_solver = true},
    {"repeat", check_repeat, .needs_solver = true},
    {"sandbox", check_sandbox, .needs_solver = false},
};

static const char *const VERDICTS[] = {
    [VERDICT_PASSED] = "ok",
    [VERDICT_WARNED] = "warn",
    [VERDICT_SKIPPED] = "skip",
    [VERDICT_FAILED] = "FAIL",
};

static enum verdict run_check(const struct check *check, struct candidate *candidate)
{
    struct buffer remark = {0};
    enum verdict verdict = VERDICT_SKIPPED;
    if (check->needs_solver && candidate->trial.solver == NULL) {
        buffer_append_text(&remark, CHECKS_NOT_LOADED);
    } else {
        trial_renew_worker(&candidate->trial);
        verdict = check->run(candidate, &remark);
    }
    if (verdict == VERDICT_WRONG_CALL) {
        log_error("error", "%s", buffer_text(&remark));
    } else {
        command_print_line("%-4s  %-8s  %s", VERDICTS[verdict], check->name, buffer_text(&remark));
        fflush(stdout); /* the next check may have to wait for a timeout */
    }
    buffer_free(&remark);
    return verdict;
}

static int run_checks(struct candidate *candidate)
{
    int status = EXIT_OK;
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        enum verdict verdict = run_check(&CHECKS[i], candidate);
        if (verdict == VERDICT_WRONG_CALL) {
            return EXIT_USAGE;
        }
        if (verdict == VERDICT_FAILED) {
            status = EXIT_REFUSED;
            if (CHECKS[i].ends_all) {
                break;
            }
        }
    }
    return status;
}

static bool find_examples(struct candidate *candidate, const struct arguments *arguments,
                          struct error *error)
{
    const char *named = arguments->examples;
    if (named == NULL) {
        candidate->examples_folder =
            samples_find_examples(arguments->arena, candidate->queue->plugin);
        return true;
    }
    candidate->examples_folder = named;
    return access(named, R_OK | X_OK) == 0 || error_system(error, "can't look in %s", named);
}

static int run(const struct arguments *arguments)
{
    struct config_queue queue;
    struct local_pool local_pool;
    struct candidate candidate = {.queue = &queue, .trial.local_pool = &local_pool};
    struct error error;
    int status = EXIT_USAGE;
    if (command_queue(arguments, &queue, &error) &&
        file_load(queue.plugin, LIBRARY_SIZE_LIMIT, &candidate.file, &error) &&
        find_examples(&candidate, arguments, &error) &&
        local_pool_open(&local_pool, false, &error)) {
        status = run_checks(&candidate);
        solver_release(candidate.trial.solver);
        local_pool_close(&local_pool);
    } else {
        command_fail(&error, status);
    }
    samples_free(&candidate.examples);
    free(candidate.symbols.items);
    buffer_free(&candidate.file);
    return status;
}

const struct command PLUGIN_CHECK_COMMAND = {
    .name = "plugin check",
    .synopsis = "FILE.so [--examples DIR] [-o KEY=VALUE]...",
    .summary = "Test a plugin, check by check",
    .details =
        "It checks the ABI version, the exported symbols, loading, the examples, empty and\n"
        "garbage input, the same result twice, and the sandbox.\n"
        "The exit status is 1 if any fails.\n"
        "\n"
        "      --examples DIR      pairs of NAME.in and NAME.ans; without it, those in the folder\n"
        "                          \"examples\" beside the file or one level up\n"
        "  -o, --option KEY=VALUE  set a plugin's option, or a limit such as timeout=2min\n",
    .flags = FLAG_OPTION | FLAG_EXAMPLES,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
