/* graderd-runner: makes one box, tests it, and runs in it what it is sent. See messages.h. */
#include "base/file.h"
#include "base/resource_limits.h"
#include "judge/runner/box.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a program's process leaves in a pipe if it doesn't get as far as its command. */
struct failure {
    enum run_end end;
    struct error error;
};

static _Noreturn void execute(const struct box *box, const struct run_order *order,
                              const int *files, int failures)
{
    struct failure failure = {.end = RUN_TROUBLE};
    const char *const *environment = order->environment.items;
    bool good = true;
    for (int stream = RUN_INPUT; good && stream <= RUN_ERRORS; stream++) {
        good = dup2(files[stream], stream) == stream ||
               error_system(&failure.error, "can't give a program its streams");
    }
    if (good && confinement_enter(box, order, BOX_TASK_LIMIT, &failure.error)) {
        execvpe(order->command.items[0], (char **)order->command.items,
                environment != NULL ? (char **)environment : (char *[]){NULL});
        error_system(&failure.error, "can't start %s", order->command.items[0]);
        failure.end = error_is_shortage(&failure.error) ? RUN_TROUBLE : RUN_UNSTARTED;
    }
    _exit(file_write(failures, &failure, sizeof failure));
}

static void run(struct box *box, const struct run_order *order, const int *files)
{
    struct run_report report = {.trouble = ""};
    struct failure failure = {.end = RUN_TROUBLE};
    struct error *error = &failure.error;
    int failures[2] = {-1, -1};
    pid_t program = -1;
    bool good = mounts_prepare(box, order, files, error) &&
                cgroup_limit(box, &order->limits, error) &&
                ((pipe2(failures, O_CLOEXEC) == 0 && (program = fork()) >= 0) ||
                 error_system(error, "can't start a program"));
    if (program == 0) {
        execute(box, order, files, failures[1]);
    }
    file_close(&failures[1]);
    if (good) {
        watch_program(box, order, files, program, &report);
        good = read(failures[0], &failure, sizeof failure) == 0;
    }
    file_close(&failures[0]);
    if (good && order->keeps != NULL && report.end == RUN_EXITED &&
        !mounts_keep(order->keeps, 2 * order->limits.output, files[RUN_KEPT], error)) {
        good = error->code == EFBIG;
        report.end = RUN_OVER_OUTPUT;
    }
    watch_tell(good ? report : (struct run_report){failure.end, .trouble = error->message});
}

static _Noreturn void serve(struct box *box)
{
    struct buffer message = {0};
    int files[RUN_FILE_COUNT];
    while (passing_receive(BOX_CONNECTION, &message, files, RUN_FILE_COUNT)) {
        struct arena arena = {0};
        struct run_order order = {0};
        struct codec codec = {.rest = bytes_in(&message), .arena = &arena};
        messages_code_run(&codec, &order);
        if (codec_is_whole(&codec) && order.command.count > 0) {
            run(box, &order, files);
        } else if (message.length > 1) {
            watch_tell((struct run_report){RUN_TROUBLE, .trouble = "it was sent nonsense"});
        }
        for (size_t i = 0; i < RUN_FILE_COUNT; i++) {
            file_close(&files[i]);
        }
        arena_free(&arena);
    }
    _exit(EXIT_SUCCESS);
}

static bool read_order(struct box *box, struct error *error)
{
    static struct buffer message;
    static struct arena arena;
    if (!passing_receive(BOX_CONNECTION, &message, NULL, 0)) {
        fputs(RUNNER_PROGRAM ": only graderd starts this; try graderd judge\n", stderr);
        _exit(EXIT_FAILURE);
    }
    struct codec codec = {.rest = bytes_in(&message), .arena = &arena};
    messages_code_box(&codec, &box->order);
    return (box->order.protocol == RUNNER_PROTOCOL && codec_is_whole(&codec)) ||
           error_set(error, "it is of another release than the daemon; restart that");
}

/* Programs get neither what it was started with, nor signals that were ignored. */
static void start_afresh(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int each = 1; each < NSIG; each++) {
        signal(each, SIG_DFL);
    }
    close_range(STDERR_FILENO + 1, ~0U, 0);
    resource_limits_volunteer_for_oom_killer();
}

int main(int argc, char **argv)
{
    start_afresh();
    struct box box = {.host_proc = open("/proc", O_PATH | O_CLOEXEC), .cgroup = -1};
    struct error error;
    bool has_cgroup = argc > 1 && text_equal(argv[1], "--cgroup");
    bool good = read_order(&box, &error) &&
                (faccessat(box.host_proc, "thread-self/children", R_OK, 0) == 0 ||
                 error_system(&error, "can't watch programs through /proc")) &&
                filters_make(&box, &error) && (!has_cgroup || cgroup_open(&box, &error));
    pid_t first = good ? namespaces_enter(&error) : -1;
    if (first > 0) {
        close(BOX_CONNECTION);
        _exit(waitpid(first, NULL, 0) == first ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (first == 0 && mounts_make_root(&box, &error) && confinement_test(&box, &error)) {
        prctl(PR_SET_DUMPABLE, 0);
        watch_tell((struct run_report){.trouble = ""});
        serve(&box);
    }
    error_prefix(&error, "the sandbox doesn't work, so nothing is judged");
    watch_tell((struct run_report){RUN_TROUBLE, .trouble = error.message});
    _exit(EXIT_FAILURE);
}

#ifdef __SANITIZE_ADDRESS__
/* A program's peak of memory starts from what this process has when it forks. */
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "quarantine_size_mb=0";
}
#endif
