#include "harness/process.h"

#include "base/clock.h"
#include "base/file.h"
#include "harness/scratch.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A sanitizer exits with 1 by default, which would pass for a refused input. */
#define SANITIZER_OPTIONS "exitcode=99"

#ifdef __SANITIZE_ADDRESS__
/*
 * For the test's own process, not for graderd. Polling would fill ASan's usual 256 MB of freed
 * memory, and each fork would then copy the page tables of all that.
 */
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "quarantine_size_mb=2";
}
#endif

static int open_capture(void)
{
    int fd = file_open_scratch(".");
    assert_true(fd >= 0);
    return fd;
}

static const char *read_capture(int fd)
{
    return read_file(formatted("/proc/self/fd/%d", fd));
}

static int open_input(const char *input)
{
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    assert_int_equal(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
    assert_true(file_write(ends[1], input, strlen(input)));
    file_close(&ends[1]);
    return ends[0];
}

static _Noreturn void become(const char *const command[], int input, const struct process *process)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(process->out, STDOUT_FILENO);
    dup2(process->err, STDERR_FILENO);
    setenv("ASAN_OPTIONS", SANITIZER_OPTIONS, false);
    setenv("UBSAN_OPTIONS", SANITIZER_OPTIONS, false);
    /* Where the tests run as a service, graderd mustn't report to that service's manager. */
    unsetenv("NOTIFY_SOCKET");
    execvp(command[0], (char *const *)command);
    perror(command[0]);
    _exit(127);
}

struct process process_start(const char *const command[], const char *input)
{
    int input_fd = open_input(input);
    struct process process = {.out = open_capture(), .err = open_capture()};
    process.pid = fork();
    if (process.pid < 0) {
        fail_with("can't start %s", command[0]);
    }
    if (process.pid == 0) {
        become(command, input_fd, &process);
    }
    file_close(&input_fd);
    return process;
}

bool process_has_exited(const struct process *process)
{
    siginfo_t child = {0};
    return waitid(P_PID, (id_t)process->pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           child.si_pid != 0;
}

bool process_has_open(pid_t pid, const char *path)
{
    struct stat wanted;
    glob_t open_files;
    if (stat(path, &wanted) != 0 ||
        glob(formatted("/proc/%d/fd/*", pid), 0, NULL, &open_files) != 0) {
        return false;
    }
    bool found = false;
    for (char **link = open_files.gl_pathv; !found && *link != NULL; link++) {
        struct stat file;
        found =
            stat(*link, &file) == 0 && file.st_dev == wanted.st_dev && file.st_ino == wanted.st_ino;
    }
    globfree(&open_files);
    return found;
}

const char *process_errors(const struct process *process)
{
    return read_capture(process->err);
}

struct outcome process_end(struct process *process)
{
    for (int64_t deadline = wait_deadline(); !process_has_exited(process); let_time_pass(1)) {
        if (clock_now() > deadline) {
            kill(process->pid, SIGKILL);
        }
    }
    int status = 0;
    assert_int_equal(waitpid(process->pid, &status, 0), process->pid);
    struct outcome outcome = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = read_capture(process->out),
        .err = read_capture(process->err),
    };
    file_close(&process->out);
    file_close(&process->err);
    process->pid = 0;
    return outcome;
}

struct outcome process_run(int status, const char *const command[], const char *input)
{
    struct process process = process_start(command, input);
    struct outcome outcome = process_end(&process);
    if (outcome.status != status) {
        for (const char *const *word = command; *word != NULL; word++) {
            fprintf(stderr, "%s ", *word);
        }
        fail_with("exited with %d, not %d:\n%s%s", outcome.status, status, outcome.out,
                  outcome.err);
    }
    return outcome;
}
