#include "exams/request.h"

#include "base/file.h"
#include "base/log.h"
#include "base/sealed.h"
#include "config/install.h"
#include "judge/calling.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NEWS_SIZE_LIMIT = 1 << 30 /* bytes: enough for millions of files to read again */
};

static void fail(struct request *request, enum request_end end)
{
    request->end = end;
    request->text = request->failure.message;
}

static const char *title_of(const struct request *request)
{
    return request->judge_files != NULL ? "judge" : "grader";
}

static void leave(struct request *request)
{
    struct request **link = &request->line->first;
    while (*link != request) {
        link = &(*link)->next;
    }
    *link = request->next;
}

static void on_closed(uv_handle_t *process)
{
    struct request *request = CONTAINER_OF(process, struct request, process);
    file_close(&request->news_file);
    leave(request);
    request->is_started = false;
    if (request->on_end != NULL) {
        request->on_end(request);
    }
}

static void hear(struct request *request)
{
    struct grader_message news;
    for (struct bytes rest = bytes_in(&request->news); orders_next(&rest, &news);) {
        if (news.kind == NEWS_INFO) {
            log_info("grading", "%s", news.bytes.data);
        } else if (news.kind == NEWS_WARNING) {
            log_warning("grading", "%s", news.bytes.data);
        } else if (news.kind >= NEWS_TROUBLE && news.kind <= NEWS_REFUSED) {
            request->text = news.bytes.data;
            request->end = news.kind == NEWS_PASSED    ? REQUEST_PASSED
                           : news.kind == NEWS_REFUSED ? REQUEST_REFUSED
                                                       : REQUEST_POSTPONED;
        }
    }
}

static void on_exited(uv_process_t *process, int64_t status, int signal)
{
    struct request *request = CONTAINER_OF(process, struct request, process);
    bool is_cancelled = request->end == REQUEST_CANCELLED;
    bool is_heard = lseek(request->news_file, 0, SEEK_SET) == 0 &&
                    file_read(request->news_file, NEWS_SIZE_LIMIT, &request->news);
    error_system(&request->failure, "can't hear from the %s", title_of(request));
    hear(request);
    if (is_cancelled || !is_heard) {
        fail(request, is_cancelled ? REQUEST_CANCELLED : REQUEST_POSTPONED);
    } else if (signal == SIGALRM) {
        error_set(&request->failure, "the %s took too long", title_of(request));
        fail(request, REQUEST_REFUSED);
    } else if (signal != 0) {
        /* A file that crashes it would otherwise hold up its queue for ever. */
        error_set(&request->failure, "the %s died: %s", title_of(request), strsignal(signal));
        fail(request, signal == SIGSEGV || signal == SIGABRT ? REQUEST_REFUSED : REQUEST_POSTPONED);
    } else if (status != 0) {
        error_set(&request->failure, "the %s exited with status %d", title_of(request),
                  (int)status);
        fail(request, REQUEST_POSTPONED);
    }
    uv_close((uv_handle_t *)process, on_closed);
}

static bool spawn(uv_loop_t *loop, struct request *request, int orders)
{
    struct arena arena = {0};
    const char *name = request->judge_files != NULL ? JUDGE_PROGRAM : GRADER_PROGRAM;
    const char *program = install_program(&arena, name);
    const char *parent = arena_format(&arena, "%d", (int)getpid());
    const char *arguments[] = {name, GRADER_PROTOCOL, parent, NULL};
    uv_stdio_container_t descriptors[JUDGE_INPUT_FD + JUDGE_FILE_COUNT] = {
        [STDIN_FILENO] = {.flags = UV_IGNORE},
        [STDOUT_FILENO] = {.flags = UV_IGNORE},
        [STDERR_FILENO] = {UV_INHERIT_FD, {.fd = STDERR_FILENO}},
        [GRADER_ORDERS_FD] = {UV_INHERIT_FD, {.fd = orders}},
        [GRADER_NEWS_FD] = {UV_INHERIT_FD, {.fd = request->news_file}},
        [GRADER_RECORD_FD] = {request->record > 0 ? UV_INHERIT_FD : UV_IGNORE,
                              {.fd = request->record}},
    };
    for (size_t i = 0; request->judge_files != NULL && i < JUDGE_FILE_COUNT; i++) {
        int fd = request->judge_files[i];
        descriptors[JUDGE_INPUT_FD + i] =
            (uv_stdio_container_t){fd >= 0 ? UV_INHERIT_FD : UV_IGNORE, {.fd = fd}};
    }
    uv_process_options_t options = {
        .exit_cb = on_exited,
        .file = program,
        .args = (char **)arguments,
        .cwd = "/",
        .flags = UV_PROCESS_DETACHED, /* Ctrl-C is for the daemon to handle */
        .stdio = descriptors,
        .stdio_count = COUNT_OF(descriptors),
    };
    errno = -uv_spawn(loop, &request->process, &options);
    bool started = errno == 0 || error_system(&request->failure, "can't start %s", program);
    arena_free(&arena);
    return started;
}

void request_join(struct request_line *line, struct request *request)
{
    struct request **last = &line->first;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = request;
    request->line = line;
    request->next = NULL;
}

static void start(uv_loop_t *loop, struct request *request)
{
    request->is_started = true;
    request->end = REQUEST_PASSED;
    request->text = "";
    int orders = sealed_copy_bytes(request->orders.data, request->orders.length);
    request->news_file = orders >= 0 ? memfd_create("news", MFD_CLOEXEC) : -1;
    struct error shortage;
    error_system(&shortage, "can't start the %s", title_of(request));
    /* Without its files this fails too, which leaves a handle whose closing ends the request. */
    if (!spawn(loop, request, orders)) {
        request->failure = request->news_file < 0 ? shortage : request->failure;
        fail(request, REQUEST_POSTPONED);
        uv_close((uv_handle_t *)&request->process, on_closed);
    }
    file_close(&orders);
}

void request_advance(uv_loop_t *loop, struct request_line *line)
{
    size_t place = 0;
    for (struct request *each = line->first;
         each != NULL && (place++ < line->width || each == line->first); each = each->next) {
        if (!each->is_started) {
            start(loop, each);
        }
    }
}

size_t request_count(const struct request_line *line)
{
    size_t count = 0;
    for (const struct request *each = line->first; each != NULL; each = each->next) {
        count++;
    }
    return count;
}

void request_run(uv_loop_t *own_loop, struct request *request)
{
    struct request_line line = {0};
    request_join(&line, request);
    request_advance(own_loop, &line);
    while (line.first != NULL) {
        uv_run(own_loop, UV_RUN_ONCE);
    }
    request->line = NULL;
}

void request_cancel(struct request_line *line)
{
    for (struct request *each = line->first, *next = NULL; each != NULL; each = next) {
        next = each->next;
        fail(each, REQUEST_CANCELLED);
        if (!each->is_started) {
            leave(each);
            each->on_end(each);
        } else if (uv_is_active((uv_handle_t *)&each->process)) {
            uv_process_kill(&each->process, SIGKILL);
        }
    }
}

struct bytes request_find(const struct request *request, enum grader_message_kind kind)
{
    struct grader_message news;
    for (struct bytes rest = bytes_in(&request->news); orders_next(&rest, &news);) {
        if (news.kind == kind) {
            return news.bytes;
        }
    }
    return (struct bytes){0};
}

void request_free(struct request *request)
{
    buffer_free(&request->orders);
    buffer_free(&request->news);
    if (request->record > 0) {
        close(request->record);
    }
    request->record = 0;
}
