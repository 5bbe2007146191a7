#include "workers/launch.h"

#include "base/units.h"
#include "lib/memory.h"
#include "workers/protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int launch_worker(uv_loop_t *loop, uv_process_t *process, const struct solver *solver, int channel,
                  int console, uv_exit_cb on_exited)
{
    /* A plugin has no business with the daemon's environment, beyond what starts the program. */
    static const char *const PASSED[] = {"LD_LIBRARY_PATH", "GLIBC_TUNABLES", "ASAN_OPTIONS",
                                         "UBSAN_OPTIONS"};
    struct arena arena = {0};
    char *environment[COUNT_OF(PASSED) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(PASSED); i++) {
        const char *value = getenv(PASSED[i]);
        if (value != NULL) {
            environment[count++] = arena_format(&arena, "%s=%s", PASSED[i], value);
        }
    }
    const struct config_limits *limits = &solver->limits;
    char *memory = arena_format(&arena, "%" PRIu64, limits->memory);
    char *max_input = arena_format(&arena, "%" PRIu64, limits->max_input);
    const char *arguments[] = {"graderd", PROTOCOL_ROLE, solver->name, memory, max_input, NULL};
    uv_stdio_container_t descriptors[] = {
        [STDIN_FILENO] = {.flags = UV_IGNORE},
        [STDOUT_FILENO] = {UV_INHERIT_FD, {.fd = console}},
        [STDERR_FILENO] = {UV_INHERIT_FD, {.fd = console}},
        [PROTOCOL_CHANNEL_FD] = {UV_INHERIT_FD, {.fd = channel}},
        [PROTOCOL_PLUGIN_FD] = {UV_INHERIT_FD, {.fd = solver->plugin_copy}},
    };
    uv_process_options_t options = {
        .exit_cb = on_exited,
        .file = "/proc/self/exe", /* this very build, even after an upgrade */
        .args = (char **)arguments,
        .env = environment,
        .cwd = "/",
        .flags = UV_PROCESS_DETACHED, /* Ctrl-C is for the daemon to handle */
        .stdio = descriptors,
        .stdio_count = COUNT_OF(descriptors),
    };
    int status = uv_spawn(loop, process, &options);
    arena_free(&arena);
    return status;
}

bool launch_was_killed(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
           signal == SIGQUIT;
}

void launch_explain_exit(const struct solver *solver, int64_t status, int signal,
                         struct error *error)
{
    if (launch_was_killed(signal)) {
        error_set(error, "its worker was killed (SIG%s)", sigabbrev_np(signal));
    } else if (signal != 0) {
        const char *name = sigabbrev_np(signal);
        error_set(error, "the plugin crashed: %s (SIG%s)", strsignal(signal),
                  name != NULL ? name : "RT");
    } else if (status == PROTOCOL_EXIT_NO_MEMORY) {
        error_set(error, "the plugin ran out of memory: the limit is %s (memory)",
                  units_size(solver->limits.memory).text);
    } else if (status == PROTOCOL_EXIT_NO_CHANNEL) {
        error_set(error, PROTOCOL_CLOSED);
    } else {
        error_set(error, "the plugin exited with status %" PRId64 " instead of returning", status);
    }
}
