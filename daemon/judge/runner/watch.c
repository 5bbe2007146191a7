/* Looks at a running program a hundred times a second, and ends it at the first limit it breaks. */
#include "base/clock.h"
#include "base/file.h"
#include "judge/runner/box.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/pidfd.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_PERIOD = 10, /* milliseconds */
    SECOND = 1000000,
    /* A machine that gives it less than this share of a processor is too busy to judge. */
    LEAST_SHARE = 200,

    /* The fields of /proc/PID/stat, from the one after the name. */
    STAT_FIRST_TIME = 11,
    STAT_LAST_TIME = 14,
    STAT_RESIDENT = 21
};

/* Of all the processes in the box. */
struct use {
    int64_t cpu;
    int64_t memory;
    bool is_runnable;
};

static char *read_entry(int folder, const char *process, const char *name, char text[BUFSIZ])
{
    snprintf(text, BUFSIZ, "%s/%s", process, name);
    int fd = openat(folder, text, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd >= 0 ? read(fd, text, BUFSIZ - 1) : 0;
    file_close(&fd);
    text[length > 0 ? length : 0] = '\0';
    return text;
}

static char *read_fields(int folder, const char *process, char text[BUFSIZ])
{
    char *name_end = strrchr(read_entry(folder, process, "stat", text), ')');
    return name_end != NULL ? name_end + strlen(") ") : NULL;
}

static void add_children(int proc, int folder, const char *thread, struct use *use);

static void add_process(int proc, const char *process, struct use *use)
{
    char text[BUFSIZ];
    int64_t pages = 0;
    snprintf(text, sizeof text, "%s/task", process);
    int fd = openat(proc, text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *threads = fd >= 0 ? fdopendir(fd) : NULL;
    /* Once its first thread has ended, only the others show the process's memory. */
    for (const struct dirent *each; threads != NULL && (each = readdir(threads)) != NULL;) {
        char *rest = each->d_name[0] != '.' ? read_fields(fd, each->d_name, text) : NULL;
        use->is_runnable |= rest != NULL && (*rest == 'R' || *rest == 'D');
        for (int i = 0; rest != NULL && i < STAT_RESIDENT; i++) {
            strsep(&rest, " ");
        }
        if (rest != NULL) {
            pages = MAX(pages, strtoll(rest, NULL, 10));
            add_children(proc, fd, each->d_name, use);
        }
    }
    if (threads != NULL) {
        closedir(threads);
    }
    use->memory += pages * sysconf(_SC_PAGESIZE);
    char *rest = read_fields(proc, process, text);
    for (int i = 0; rest != NULL && i <= STAT_LAST_TIME; i++) {
        int64_t ticks = strtoll(strsep(&rest, " "), NULL, 10);
        use->cpu += i >= STAT_FIRST_TIME ? ticks * SECOND / sysconf(_SC_CLK_TCK) : 0;
    }
}

static void add_children(int proc, int folder, const char *thread, struct use *use)
{
    char text[BUFSIZ];
    char *rest = read_entry(folder, thread, "children", text);
    while (rest != NULL && *rest != '\0') {
        add_process(proc, strsep(&rest, " "), use);
    }
}

static bool is_over_output(const struct run_order *order, const int *files)
{
    int64_t size = 0;
    for (enum run_file file = RUN_OUTPUT; file <= RUN_ERRORS; file++) {
        struct stat status;
        size += fstat(files[file], &status) == 0 ? status.st_size : 0;
    }
    return size > order->limits.output || mounts_are_full(order);
}

static enum run_end find_excess(const struct run_order *order, const int *files,
                                const struct run_report *report)
{
    const struct run_limits *limits = &order->limits;
    return report->memory > limits->memory ? RUN_OVER_MEMORY
           : is_over_output(order, files)  ? RUN_OVER_OUTPUT
           : report->cpu > limits->cpu     ? RUN_OVER_CPU
           : report->idle > limits->idle   ? RUN_OVER_IDLE
                                           : RUN_EXITED;
}

void watch_tell(struct run_report report)
{
    struct buffer message = {0};
    messages_code_report(&(struct codec){.output = &message}, &report);
    if (!passing_send(BOX_CONNECTION, bytes_in(&message), NULL, 0)) {
        _exit(EXIT_SUCCESS);
    }
    buffer_free(&message);
}

static enum run_signal hear(void)
{
    struct buffer message = {0};
    if (!passing_receive(BOX_CONNECTION, &message, NULL, 0)) {
        _exit(EXIT_SUCCESS);
    }
    enum run_signal heard = message.data[0] == RUN_CANCEL ? RUN_CANCEL : RUN_TELL_WHEN_IDLE;
    buffer_free(&message);
    return heard;
}

static void follow(const struct box *box, const struct run_order *order, const int *files,
                   int program, struct run_report *report)
{
    struct pollfd waits[] = {{program, POLLIN, 0}, {BOX_CONNECTION, POLLIN, 0}};
    bool tells_when_idle = false;
    for (int64_t start = clock_now(); report->end == RUN_EXITED;) {
        poll(waits, 2, LOOK_PERIOD);
        int64_t step = (clock_now() - start) * 1000 - report->wall;
        report->wall += step;
        if (waits[0].revents != 0) {
            return;
        }
        if (waits[1].revents != 0 && hear() == RUN_CANCEL) {
            report->end = RUN_CANCELLED;
            return;
        }
        tells_when_idle |= waits[1].revents != 0;
        struct use use = {0};
        add_children(box->host_proc, box->host_proc, "thread-self", &use);
        report->cpu = use.cpu;
        report->memory = MAX(report->memory, use.memory);
        /* A long step means that this process was held up, which isn't the program's doing. */
        report->idle += use.is_runnable ? 0 : MIN(step, INT64_C(2000) * LOOK_PERIOD);
        report->end = find_excess(order, files, report);
        if (tells_when_idle && !use.is_runnable) {
            watch_tell((struct run_report){RUN_IS_IDLE, .trouble = ""});
            tells_when_idle = false;
        }
        if (report->wall > LEAST_SHARE * (order->limits.cpu + SECOND) + order->limits.idle) {
            report->end = RUN_TROUBLE;
            report->trouble = "the machine is too busy to run a program";
        }
    }
}

static int64_t microseconds(struct timeval time)
{
    return time.tv_sec * SECOND + time.tv_usec;
}

void watch_program(const struct box *box, const struct run_order *order, const int *files,
                   pid_t program, struct run_report *report)
{
    int64_t kills = cgroup_count_kills(box);
    int handle = pidfd_open(program, 0);
    if (handle >= 0) {
        follow(box, order, files, handle, report);
    } else {
        *report = (struct run_report){RUN_TROUBLE, .trouble = "can't watch a program"};
    }
    file_close(&handle);
    kill(-1, SIGKILL); /* all others in the box, and none outside it */
    int status = 0;
    struct rusage usage;
    report->cpu = 0;
    for (pid_t ended; (ended = wait4(-1, &status, __WALL, &usage)) > 0;) {
        report->status = ended == program ? status : report->status;
        report->cpu += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        report->memory = MAX(report->memory, usage.ru_maxrss * 1024);
    }
    int signal = WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0;
    if (report->end == RUN_EXITED) {
        report->end = signal == SIGSYS || cgroup_count_kills(box) > kills ? RUN_OVER_MEMORY
                      : signal == SIGXFSZ                                 ? RUN_OVER_OUTPUT
                                          : find_excess(order, files, report);
    }
}
