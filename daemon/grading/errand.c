#include "grading/errand.h"

#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NEWS_SIZE_LIMIT = 256 << 20 /* bytes: enough for a million exams */
};

struct record_header {
    uint64_t kind;
    uint64_t length;
};

struct errand {
    uv_process_t process;
    int news;
    errand_end *on_end;
    void *context;
};

void record_append(struct buffer *records, enum record_kind kind, const void *data, size_t length)
{
    buffer_append(records, &(struct record_header){kind, length}, sizeof(struct record_header));
    buffer_append(records, data, length);
    buffer_append(records, "", 1);
}

void record_append_text(struct buffer *records, enum record_kind kind, const char *text)
{
    record_append(records, kind, text, strlen(text));
}

bool record_next(const struct buffer *records, size_t *offset, struct record *record)
{
    struct record_header header;
    if (records->length - *offset < sizeof header) {
        return false;
    }
    memcpy(&header, records->data + *offset, sizeof header);
    size_t start = *offset + sizeof header;
    if (header.length >= records->length - start || records->data[start + header.length] != '\0') {
        return false;
    }
    *record = (struct record){(enum record_kind)header.kind, records->data + start, header.length};
    *offset = start + header.length + 1;
    return true;
}

static void on_closed(uv_handle_t *handle)
{
    struct errand *errand = handle->data;
    file_close(&errand->news);
    free(errand);
}

static void on_exited(uv_process_t *process, int64_t status, int signal)
{
    struct errand *errand = process->data;
    struct buffer news = {0};
    struct death death = {.is_crash = signal == SIGSEGV || signal == SIGABRT};
    bool is_whole = false;
    if (lseek(errand->news, 0, SEEK_SET) != 0 || !file_read(errand->news, NEWS_SIZE_LIMIT, &news)) {
        error_system(&death.cause, "can't hear from the grader");
    } else if (signal == SIGALRM) {
        error_set(&death.cause, "the grader took too long");
    } else if (signal != 0) {
        error_set(&death.cause, "the grader died: %s", strsignal(signal));
    } else {
        is_whole =
            status == 0 || error_set(&death.cause, "the grader exited with status %d", (int)status);
    }
    errand->on_end(errand->context, &news, is_whole ? NULL : &death);
    buffer_free(&news);
    uv_close((uv_handle_t *)process, on_closed);
}

static int spawn(struct errand *errand, uv_loop_t *loop, int orders, int parcel)
{
    char *parent = text_format("%d", (int)getpid());
    const char *arguments[] = {"graderd", ERRAND_ROLE, parent, NULL};
    uv_stdio_container_t descriptors[] = {
        [STDIN_FILENO] = {.flags = UV_IGNORE},
        [STDOUT_FILENO] = {.flags = UV_IGNORE},
        [STDERR_FILENO] = {UV_INHERIT_FD, {.fd = STDERR_FILENO}},
        [ERRAND_ORDERS_FD] = {UV_INHERIT_FD, {.fd = orders}},
        [ERRAND_NEWS_FD] = {UV_INHERIT_FD, {.fd = errand->news}},
        [ERRAND_PARCEL_FD] = {parcel >= 0 ? UV_INHERIT_FD : UV_IGNORE, {.fd = parcel}},
    };
    uv_process_options_t options = {
        .exit_cb = on_exited,
        .file = "/proc/self/exe", /* this very build, even after an upgrade */
        .args = (char **)arguments,
        .cwd = "/",
        .flags = UV_PROCESS_DETACHED, /* Ctrl-C is for the daemon to handle */
        .stdio = descriptors,
        .stdio_count = COUNT_OF(descriptors),
    };
    int status = uv_spawn(loop, &errand->process, &options);
    errand->process.data = errand;
    free(parent);
    return status;
}

struct errand *errand_start(uv_loop_t *loop, const struct buffer *orders, int parcel,
                            errand_end *on_end, void *context, struct error *error)
{
    int written = memfd_create("orders", MFD_CLOEXEC);
    int news = written >= 0 ? memfd_create("news", MFD_CLOEXEC) : -1;
    if (news < 0 || !file_write(written, orders->data, orders->length) ||
        lseek(written, 0, SEEK_SET) != 0) {
        error_system(error, "can't start the grader");
        file_close(&written);
        file_close(&news);
        return NULL;
    }
    struct errand *errand = memory_new(1, sizeof *errand);
    *errand = (struct errand){.news = news, .on_end = on_end, .context = context};
    int status = spawn(errand, loop, written, parcel);
    file_close(&written);
    if (status != 0) {
        uv_close((uv_handle_t *)&errand->process, on_closed);
        errno = -status;
        error_system(error, "can't start the grader");
        return NULL;
    }
    return errand;
}

void errand_kill(struct errand *errand)
{
    uv_process_kill(&errand->process, SIGKILL);
}
