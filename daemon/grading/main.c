/* graderd-grader: reads its orders, confines itself, takes its locks, and carries them out. */
#include "base/file.h"
#include "base/log.h"
#include "grading/confine.h"
#include "grading/run.h"
#include "lib/text.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define OUTPUTS_LOCK "grades.lock"

static const struct {
    run_order *carry_out;
    bool writes_outputs;
} ORDERS[] = {
    [ORDER_PIN_KEY] = {pinned_run, false},  [ORDER_PIN_ROSTER] = {pinned_run, false},
    [ORDER_SURVEY] = {survey_run, false},   [ORDER_OPEN] = {survey_run, false},
    [ORDER_INSPECT] = {inspect_run, false}, [ORDER_REGRADE] = {publish_run, true},
    [ORDER_FORGET] = {forget_run, true},    [ORDER_REBUILD] = {rebuild_run, true},
};

static struct run run;

static void tell_log(enum log_level level, const struct log_topic *topic, const char *line)
{
    (void)topic;
    run_tell(&run, level == LOG_LEVEL_INFO ? NEWS_INFO : NEWS_WARNING, line);
}

/* Only one process writes outputs at a time, and nobody changes a record while `forget` erases. */
static bool take_locks(enum grader_message_kind order, struct error *error)
{
    const char *state = run.roots[FOLDER_STATE];
    bool erases = order == ORDER_FORGET && run_find(&run, ORDER_YES) != NULL;
    return state == NULL ||
           ((!ORDERS[order].writes_outputs ||
             file_lock(arena_format(&run.arena, "%s/" OUTPUTS_LOCK, state), LOCK_EX, error) >= 0) &&
            (run.state_lock = file_lock(state, erases ? LOCK_EX : LOCK_SH, error)) >= 0);
}

static bool carry_out(enum grader_message_kind order, struct error *error)
{
    bool good = ORDERS[order].carry_out(&run, error);
    if (!good && run.ledger.is_damaged) {
        struct error damage = *error;
        ledger_close(&run.ledger);
        good = (ledger_set_aside(run.roots[FOLDER_STATE], GRADER_LEDGER, damage.message, error) ||
                error->code == ENOENT) &&
               ORDERS[order].carry_out(&run, error);
    }
    struct error unscrubbed;
    if (good && run.ledger.has_remains && !ledger_scrub(&run.ledger, &unscrubbed)) {
        log_warning("grading", "%s", unscrubbed.message);
    }
    ledger_close(&run.ledger);
    return good;
}

static bool obey(pid_t parent, struct error *error)
{
    static struct buffer orders;
    struct grader_message first;
    if (lseek(GRADER_ORDERS_FD, 0, SEEK_SET) != 0 ||
        !file_read(GRADER_ORDERS_FD, PTRDIFF_MAX, &orders)) {
        return error_system(error, "the grader can't read its orders");
    }
    struct bytes rest = run.orders = bytes_in(&orders);
    if (!orders_next(&rest, &first) || first.kind >= COUNT_OF(ORDERS)) {
        return error_set(error, "the grader has no orders");
    }
    run.folder = first.bytes.data;
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        run.roots[i] = run_next(&rest, ORDER_ROOT);
    }
    return confine_grader(parent, error) && take_locks(first.kind, error) &&
           carry_out(first.kind, error);
}

int main(int argc, char **argv)
{
    if (argc < 2 || !text_equal(argv[1], GRADER_PROTOCOL)) {
        fputs(GRADER_PROGRAM ": only graderd starts this; after an upgrade, restart that\n",
              stderr);
        return EXIT_FAILURE;
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on files' size is an error like a full disk */
    run.has_daemon = argc > 2;
    if (run.has_daemon) {
        log_set_sink(tell_log);
    }
    struct error error;
    bool good = obey(run.has_daemon ? (pid_t)strtol(argv[2], NULL, 10) : 0, &error) &&
                (fflush(stdout) == 0 || error_system(&error, "can't write to standard output"));
    if (!good && run.has_daemon) {
        run_tell(&run, NEWS_TROUBLE, error.message);
    } else if (!good) {
        struct buffer line = {0};
        text_append_printable(&line, error.message);
        fflush(stdout);
        fprintf(stderr, "graderd: %s\n", buffer_text(&line));
    }
    /* A sanitizer's look for leaks would need the ptrace that was given up. */
    _exit(good || run.has_daemon ? EXIT_SUCCESS : EXIT_FAILURE);
}
