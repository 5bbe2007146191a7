#include "workers/child/child.h"

#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/child/host.h"
#include "workers/child/loader.h"
#include "workers/child/sandbox.h"
#include "workers/child/unpack.h"

#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/split.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* The queue's name is there for whoever reads `ps`. */
enum argument {
    ARGUMENT_ROLE = 1,
    ARGUMENT_QUEUE,
    ARGUMENT_MEMORY,
    ARGUMENT_MAX_INPUT,
    ARGUMENT_COUNT
};

struct child {
    struct host *host;
    child_task *custom;
    bool fit; /* or else `error` says why no task can run */
    struct error error;
    bool begun;
    bool checks_inputs;
    void *prepared;
    struct message message;
};

/* A plugin that doesn't check malloc crashes right after it, with the cause still in errno. */
static void on_crash(int signal)
{
    if (errno == ENOMEM) {
        _exit(PROTOCOL_EXIT_NO_MEMORY);
    }
    raise(signal);
}

/* The handlers that would run next know nothing of the sandbox, and can change the status. */
static void on_plugin_exit(int status, void *unused)
{
    (void)unused;
    fflush(stdout);
    _exit(status);
}

static void catch_crashes(void)
{
    on_exit(on_plugin_exit, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    signal(SIGBUS, SIG_DFL);
    signal(SIGFPE, SIG_DFL);
}

/* The daemon then names the limit. The heap may be spent, so the next job needs a new worker. */
static void exit_if_out_of_memory(graderd_status status)
{
    if (status == GRADERD_FAILED && errno == ENOMEM) {
        _exit(PROTOCOL_EXIT_NO_MEMORY);
    }
}

static graderd_status begin(struct child *child)
{
    struct host *host = child->host;
    const struct graderd_prepare *prepare = loader_extension(host->plugin, GRADERD_PREPARE);
    errno = 0;
    graderd_status status = prepare ? prepare->prepare(&host->table, &child->prepared) : GRADERD_OK;
    exit_if_out_of_memory(status);
    if (status == GRADERD_OK) {
        child->begun = true;
        outlet_begin(&host->outlet, host->outlet.serial);
        outlet_send(&host->outlet, (struct message_header){.type = MESSAGE_BEGUN}, NULL,
                    (struct payload){0});
    }
    return status;
}

static graderd_status describe(struct host *host)
{
    struct buffer json = {0};
    loader_describe(host->plugin, &json);
    outlet_write(&host->outlet, &host->outlet.answer, json.data, json.length);
    buffer_free(&json);
    return GRADERD_OK;
}

static graderd_status call_plugin(const struct child *child, enum task_kind kind,
                                  const struct graderd_job *job, uint64_t *value)
{
    struct host *host = child->host;
    if (kind == TASK_PROBE) {
        const struct graderd_probe *probe = loader_extension(host->plugin, GRADERD_PROBE);
        *value = (uint64_t)probe->probe(&host->table, job);
        return GRADERD_OK;
    }
    if (kind == TASK_SPLIT) {
        const struct graderd_split *split = loader_extension(host->plugin, GRADERD_SPLIT);
        size_t parts = 1;
        graderd_status status = split->split(&host->table, job, &parts);
        *value = parts;
        return status;
    }
    if (kind == TASK_UNPACK) {
        bool is_archive = false;
        graderd_status status = unpack(&host->outlet, job->input, &is_archive);
        *value = is_archive;
        return status;
    }
    if (kind == TASK_CUSTOM) {
        return child->custom(host, job, value);
    }
    sheets_begin(host, kind == TASK_SOLVE_WITH_SHEETS);
    graderd_status status = host->plugin->solve(&host->table, job);
    *value = sheets_end(host);
    return status;
}

static void run_on_input(struct child *child, const char *name)
{
    struct host *host = child->host;
    const struct message_header *header = &child->message.header;
    struct graderd_job job = {
        .size = sizeof job,
        .input = host->input,
        .name = name,
        .part = (size_t)header->first,
        .parts = (size_t)header->second,
        .prepared = child->prepared,
    };
    uint64_t value = 0;
    host->misused = false;
    errno = 0;
    graderd_status status = call_plugin(child, (enum task_kind)header->code, &job, &value);
    exit_if_out_of_memory(status);
    outlet_end(&host->outlet, host->misused ? GRADERD_FAILED : status, value);
}

/* Fails with errno where a mapping would raise SIGBUS. */
static bool read_through(int input)
{
    char block[64 * 1024];
    ssize_t length = 0;
    for (off_t offset = 0; (length = pread(input, block, sizeof block, offset)) > 0;) {
        offset += length;
    }
    return length == 0;
}

static void run_task(struct child *child, const char *name, int input)
{
    struct host *host = child->host;
    enum task_kind kind = (enum task_kind)child->message.header.code;
    outlet_begin(&host->outlet, child->message.header.serial);
    if (input >= 0 &&
        ((child->checks_inputs && !read_through(input)) || !host_open_input(host, input))) {
        outlet_send(&host->outlet,
                    (struct message_header){.type = MESSAGE_UNREADABLE, .code = errno}, NULL,
                    (struct payload){0});
        return;
    }
    graderd_status status = GRADERD_OK;
    if (!child->fit) {
        outlet_note(&host->outlet, NOTE_ERROR, 0, 0, child->error.message);
        status = GRADERD_FAILED;
    } else if (kind == TASK_DESCRIBE) {
        status = describe(host);
    } else if (!child->begun) {
        status = begin(child);
    }
    if (status == GRADERD_OK && kind != TASK_DESCRIBE && kind != TASK_PREPARE) {
        run_on_input(child, name);
    } else {
        outlet_end(&host->outlet, status, 0);
    }
    host_close_input(host);
}

static bool serve_one(struct child *child)
{
    int fd = -1;
    ssize_t length = protocol_receive(PROTOCOL_CHANNEL_FD, &child->message, &fd);
    struct payload payload;
    if (length <= 0 || !protocol_open(&child->message, (size_t)length, &payload)) {
        return false;
    }
    uint32_t type = child->message.header.type;
    bool has_input = type == MESSAGE_TASK && child->message.header.code >= TASK_PROBE;
    if (has_input && fd < 0) {
        return false; /* the plugin has used up the descriptors, so a new worker must take over */
    }
    const char *name = protocol_take_string(&payload);
    if (type == MESSAGE_TASK) {
        run_task(child, name, fd);
    } else if (type == MESSAGE_CHECK_INPUTS) {
        child->checks_inputs = true;
    } else if (!host_add_setting(child->host, name, protocol_take_string(&payload), fd)) {
        child->fit = error_system(&child->error, "can't read the file of the option %s", name);
    }
    file_close(&fd);
    return true;
}

bool child_is_called(int argc, char **argv)
{
    return argc == ARGUMENT_COUNT && text_equal(argv[ARGUMENT_ROLE], PROTOCOL_ROLE);
}

_Noreturn void child_main(char **argv, child_task *custom)
{
    prctl(PR_SET_NAME, "graderd-worker");
    setvbuf(stdout, NULL, _IOLBF, 0);
    catch_crashes();

    struct child *child = memory_new(1, sizeof *child);
    child->host = host_new();
    child->custom = custom;
    child->fit = sandbox_enter(strtoull(argv[ARGUMENT_MEMORY], NULL, 10),
                               strtoull(argv[ARGUMENT_MAX_INPUT], NULL, 10), &child->error);
    if (child->fit) {
        /* Only now, since a library's constructors run as it loads. */
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", PROTOCOL_PLUGIN_FD);
        child->host->plugin = loader_open(path, &child->error);
        child->fit = child->host->plugin != NULL;
    }
    while (serve_one(child)) {
    }
    _exit(PROTOCOL_EXIT_NO_CHANNEL);
}

#ifdef __SANITIZE_ADDRESS__
/* ASan would end the process at the memory limit, where malloc is meant to return NULL. */
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1";
}
#endif
