#include "workers/worker.h"

#include "base/file.h"
#include "base/units.h"
#include "lib/memory.h"
#include "workers/launch.h"
#include "workers/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    IDLE_LIFE = 5 * 60 * 1000,    /* milliseconds */
    LEAST_START_TIME = 10 * 1000, /* a short `timeout` is meant for inputs, not for loading */
    READS_PER_TURN = 16,          /* so that one talkative worker can't hold up the loop */
    READS_AFTER_EXIT = 1024,      /* more than the kernel can have buffered */
    LAST_WORDS_LIMIT = 300
};

/* One of the descriptors that a worker writes to. */
struct line {
    uv_poll_t poll;
    int fd;
    bool polled;
};

struct worker {
    struct worker_owner *owner;
    struct solver *solver;
    uv_process_t process;
    uv_timer_t timer;
    struct line channel;
    struct line console; /* its standard output and error */
    int open_handles;

    struct task *task;
    uint32_t tasks_given;
    size_t settings_sent;
    bool begun;
    bool usable;
    bool exited;
    enum worker_fault verdict; /* why we killed it, if we did */
    struct buffer last_words;
    TAILQ_ENTRY(worker) link;
};

static void on_handle_closed(uv_handle_t *handle)
{
    struct worker *worker = handle->data;
    if (--worker->open_handles == 0) {
        solver_release(worker->solver);
        buffer_free(&worker->last_words);
        free(worker);
    }
}

static void adopt(struct worker *worker, uv_handle_t *handle)
{
    handle->data = worker;
    worker->open_handles++;
}

static void close_line(struct line *line)
{
    if (line->polled) {
        uv_close((uv_handle_t *)&line->poll, on_handle_closed);
        line->polled = false;
    }
    file_close(&line->fd);
}

static void close_all(struct worker *worker)
{
    close_line(&worker->channel);
    close_line(&worker->console);
    uv_close((uv_handle_t *)&worker->timer, on_handle_closed);
    uv_close((uv_handle_t *)&worker->process, on_handle_closed);
}

static void kill_worker(struct worker *worker, enum worker_fault verdict)
{
    if (worker->verdict == WORKER_FAULT_NONE) {
        worker->verdict = verdict;
    }
    worker->usable = false;
    close_line(&worker->channel);
    close_line(&worker->console);
    uv_timer_stop(&worker->timer);
    if (!worker->exited) {
        uv_process_kill(&worker->process, SIGKILL);
    }
}

/* A worker that has yet to read its task is still busy with an earlier one, whatever it said. */
static void kill_for_limit(struct worker *worker)
{
    int unread = 0;
    bool behind = ioctl(worker->channel.fd, SIOCOUTQ, &unread) == 0 && unread > 0;
    kill_worker(worker, behind ? WORKER_FAULT_CRASH : WORKER_FAULT_LIMIT);
}

static uint64_t time_allowed(const struct worker *worker)
{
    uint64_t timeout = worker->solver->limits.timeout;
    return worker->begun || timeout > LEAST_START_TIME ? timeout : LEAST_START_TIME;
}

static void on_timer(uv_timer_t *timer)
{
    struct worker *worker = timer->data;
    if (worker->task != NULL && worker->channel.fd < 0) {
        error_set(&worker->task->error, PROTOCOL_CLOSED);
        kill_worker(worker, WORKER_FAULT_CRASH);
        return;
    }
    if (worker->task != NULL) {
        error_set(&worker->task->error, "the plugin timed out: it ran longer than %s (timeout)",
                  units_duration(time_allowed(worker)).text);
    }
    kill_for_limit(worker);
}

static void start_timer(struct worker *worker)
{
    uv_update_time(worker->owner->loop);
    uv_timer_start(&worker->timer, on_timer,
                   worker->task != NULL ? time_allowed(worker) : IDLE_LIFE, 0);
}

static void end_task(struct worker *worker, enum worker_fault fault)
{
    struct task *task = worker->task;
    worker->task = NULL;
    if (worker->usable) {
        TAILQ_REMOVE(&worker->owner->workers, worker, link);
        TAILQ_INSERT_TAIL(&worker->owner->workers, worker, link);
        start_timer(worker);
    }
    worker->owner->on_task_end(worker->owner, task, fault, worker->tasks_given == 1);
}

static void read_console(struct worker *worker, int reads)
{
    while (reads-- > 0 && worker->console.fd >= 0) {
        char bytes[16 * 1024];
        ssize_t length = read(worker->console.fd, bytes, sizeof bytes);
        if (length <= 0) {
            if (length == 0 || errno != EAGAIN) {
                close_line(&worker->console);
            }
            return;
        }
        if (worker->owner->echo) {
            file_write(STDERR_FILENO, bytes, (size_t)length);
        }
        struct buffer *words = &worker->last_words;
        buffer_append(words, bytes, (size_t)length);
        if (words->length > LAST_WORDS_LIMIT) {
            memmove(words->data, words->data + words->length - LAST_WORDS_LIMIT, LAST_WORDS_LIMIT);
            buffer_resize(words, LAST_WORDS_LIMIT);
        }
        if (worker->task == NULL || !reply_count(worker->task, (uint64_t)length)) {
            kill_for_limit(worker);
        }
    }
}

static void take_end(struct worker *worker)
{
    const struct task *task = worker->task;
    read_console(worker, READS_PER_TURN); /* or what it printed would count for the next task */
    if (worker->verdict != WORKER_FAULT_NONE) {
        return;
    }
    if (!task->begun && (task->kind != TASK_DESCRIBE || task->status != GRADERD_OK)) {
        kill_worker(worker, WORKER_FAULT_NONE); /* it failed to load, to prepare or to read */
    }
    end_task(worker, WORKER_FAULT_NONE);
}

/* Returns whether there may be more to read for the same task. */
static bool take_message(struct worker *worker, const struct message *message, size_t length)
{
    struct task *task = worker->task;
    enum reply reply = task != NULL ? reply_apply(task, message, length) : REPLY_NONSENSE;
    if (reply == REPLY_NONSENSE) {
        kill_worker(worker, WORKER_FAULT_CRASH);
    } else if (reply == REPLY_EXCESS) {
        kill_for_limit(worker);
    } else if (reply == REPLY_END) {
        take_end(worker);
    } else if (task->begun && !worker->begun) {
        worker->begun = true;
        start_timer(worker);
    }
    return reply == REPLY_MORE;
}

static void read_channel(struct worker *worker, int reads)
{
    struct message message;
    while (reads-- > 0 && worker->channel.fd >= 0) {
        ssize_t length = protocol_receive(worker->channel.fd, &message, NULL);
        if (length < 0 && errno == EAGAIN) {
            return;
        }
        if (length <= 0) {
            /* Killing it now would hide how it is dying. If it lingers, the timer ends it. */
            worker->usable = false;
            close_line(&worker->channel);
        } else if (!take_message(worker, &message, (size_t)length)) {
            return;
        }
    }
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    struct worker *worker = poll->data;
    int reads = status == 0 ? READS_PER_TURN : READS_AFTER_EXIT;
    if (poll == &worker->channel.poll) {
        worker->usable = worker->usable && status == 0;
        read_channel(worker, reads);
    } else {
        read_console(worker, reads);
    }
}

static enum worker_fault explain_exit(struct worker *worker, int64_t status, int signal)
{
    struct error *error = &worker->task->error;
    launch_explain_exit(worker->solver, status, signal, error);
    if (launch_was_killed(signal)) {
        return WORKER_FAULT_OUTSIDE;
    }
    if (worker->last_words.length > 0 && !worker->owner->echo) {
        struct error cause = *error;
        error_set(error, "%s; the last that it printed: %s", cause.message,
                  buffer_text(&worker->last_words));
    }
    return signal == SIGBUS ? WORKER_FAULT_BUS : WORKER_FAULT_CRASH;
}

static void on_exited(uv_process_t *process, int64_t status, int signal)
{
    struct worker *worker = process->data;
    worker->exited = true;
    worker->usable = false;
    TAILQ_REMOVE(&worker->owner->workers, worker, link);
    read_console(worker, READS_AFTER_EXIT);
    read_channel(worker, READS_AFTER_EXIT);
    if (worker->task != NULL) {
        bool judged = worker->verdict != WORKER_FAULT_NONE;
        end_task(worker, judged ? worker->verdict : explain_exit(worker, status, signal));
    }
    close_all(worker);
}

static int listen_to(struct worker *worker, struct line *line)
{
    int status = uv_poll_init(worker->owner->loop, &line->poll, line->fd);
    if (status == 0) {
        line->polled = true;
        adopt(worker, (uv_handle_t *)&line->poll);
        status = uv_poll_start(&line->poll, UV_READABLE, on_readable);
    }
    return status;
}

struct worker *worker_start(struct worker_owner *owner, struct solver *solver, struct error *error)
{
    int channel[2] = {-1, -1};
    int console[2] = {-1, -1};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0 ||
        pipe2(console, O_CLOEXEC) != 0) {
        error_system(error, "can't start a worker");
        file_close(&channel[0]);
        file_close(&channel[1]);
        return NULL;
    }
    struct worker *worker = memory_new(1, sizeof *worker);
    worker->owner = owner;
    worker->solver = solver_hold(solver);
    worker->channel.fd = channel[0];
    worker->console.fd = console[0];
    worker->usable = true;
    uv_timer_init(owner->loop, &worker->timer);
    adopt(worker, (uv_handle_t *)&worker->timer);

    int status =
        launch_worker(owner->loop, &worker->process, solver, channel[1], console[1], on_exited);
    adopt(worker, (uv_handle_t *)&worker->process);
    file_close(&channel[1]);
    file_close(&console[1]);
    if (status == 0) {
        TAILQ_INSERT_TAIL(&owner->workers, worker, link);
        status = listen_to(worker, &worker->channel);
        status = status != 0 ? status : listen_to(worker, &worker->console);
        if (status != 0) {
            kill_worker(worker, WORKER_FAULT_NONE);
        }
    } else {
        close_all(worker);
    }
    if (status != 0) {
        errno = -status;
        error_system(error, "can't start a worker");
        return NULL;
    }
    return worker;
}

static bool is_idle(const struct worker *worker)
{
    return worker->usable && worker->task == NULL;
}

struct worker *worker_find_idle(struct worker_owner *owner, const struct solver *solver)
{
    struct worker *worker = TAILQ_LAST(&owner->workers, worker_list);
    while (worker != NULL && !(is_idle(worker) && worker->solver == solver)) {
        worker = TAILQ_PREV(worker, worker_list, link);
    }
    return worker;
}

static bool send_settings(struct worker *worker)
{
    for (; worker->settings_sent < worker->solver->setting_count; worker->settings_sent++) {
        const struct solver_setting *setting = &worker->solver->settings[worker->settings_sent];
        struct message_header header = {.type = setting->path ? MESSAGE_FILE : MESSAGE_OPTION};
        struct payload text = {setting->text, strlen(setting->text) + 1};
        if (!protocol_send(worker->channel.fd, &header, setting->option, text, setting->copy)) {
            return false;
        }
    }
    struct message_header check = {.type = MESSAGE_CHECK_INPUTS};
    return !worker->task->suspects_disk ||
           protocol_send(worker->channel.fd, &check, NULL, (struct payload){0}, -1);
}

void worker_run(struct worker *worker, struct task *task)
{
    worker->task = task;
    buffer_resize(&worker->last_words, 0);
    task->serial = ++worker->tasks_given;
    task->begun = worker->begun;
    task->bytes_received = 0;
    struct message_header header = {task->serial, MESSAGE_TASK, task->kind, task->part,
                                    task->parts};
    start_timer(worker);
    bool sent = send_settings(worker) && protocol_send(worker->channel.fd, &header, task->name,
                                                       (struct payload){0}, task->input);
    if (!sent) {
        task->begun = false;
        /* A broken pipe means that it is dying, and its exit will say of what. */
        if (errno != EPIPE && errno != ECONNRESET) {
            error_system(&task->error, "can't reach a worker");
            kill_worker(worker, WORKER_FAULT_OUTSIDE);
        }
    }
}

void worker_dismiss_idle(struct worker_owner *owner, size_t spared)
{
    struct worker *worker = TAILQ_LAST(&owner->workers, worker_list);
    for (size_t idle = 0; worker != NULL; worker = TAILQ_PREV(worker, worker_list, link)) {
        if (is_idle(worker) && ++idle > spared) {
            kill_worker(worker, WORKER_FAULT_NONE);
        }
    }
}

void worker_kill_all(struct worker_owner *owner)
{
    struct worker *worker = NULL;
    TAILQ_FOREACH (worker, &owner->workers, link) {
        kill_worker(worker, WORKER_FAULT_OUTSIDE);
    }
}
