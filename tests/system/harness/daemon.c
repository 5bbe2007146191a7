#include "harness/daemon.h"

#include "harness/scratch.h"

#include <signal.h>
#include <string.h>

static struct process running;

/* A word of its own, since "already" also holds it. */
static bool says_ready(const char *log)
{
    return strncmp(log, "ready", strlen("ready")) == 0 || strstr(log, "\nready") != NULL ||
           strstr(log, " ready") != NULL;
}

static void wait_on_daemon(int64_t deadline, const char *awaited)
{
    if (running.pid == 0 || process_has_exited(&running)) {
        fail_with("no daemon is running, so there is no use in waiting for %s", awaited);
    }
    wait_a_moment(deadline, awaited);
}

void write_config(const char *text)
{
    write_file(CONFIG, formatted("[daemon]\nroot = .\nplugin_path = %s\n%s", FIXTURE_DIR, text));
}

void daemon_start_command(const char *const command[])
{
    assert_int_equal(running.pid, 0);
    running = process_start(command, "");
    for (int64_t deadline = wait_deadline(); !says_ready(daemon_log());) {
        wait_on_daemon(deadline, "\"ready\" in the log");
    }
}

void daemon_start_with_config(const char *text)
{
    write_config(text);
    daemon_start("-c", CONFIG);
}

pid_t daemon_pid(void)
{
    return running.pid;
}

const char *daemon_log(void)
{
    return process_errors(&running);
}

bool daemon_has_open(const char *path)
{
    return process_has_open(running.pid, path);
}

void await_status(const char *part)
{
    for (int64_t deadline = wait_deadline();
         strstr(run_graderd(0, "status", "-c", CONFIG).out, part) == NULL;) {
        wait_a_moment(deadline, formatted("\"%s\" in the status", part));
    }
}

struct outcome daemon_end(int signal)
{
    assert_true(running.pid > 0);
    kill(running.pid, signal);
    return process_end(&running);
}

void daemon_stop(void)
{
    struct outcome outcome = daemon_end(SIGTERM);
    if (outcome.status != 0) {
        fail_with("the daemon exited with %d:\n%s", outcome.status, outcome.err);
    }
}

const char *wait_for_file(const char *path)
{
    for (int64_t deadline = wait_deadline(); !exists(path);) {
        wait_on_daemon(deadline, path);
    }
    return read_file(path);
}
