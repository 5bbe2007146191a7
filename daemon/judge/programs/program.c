#include "judge/programs/program.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "base/units.h"
#include "judge/programs/cache.h"
#include "lib/text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

/* Beside a program's own files, in the cache. */
#define MESSAGE_FILE ".message"
#define FAILURE_FILE ".failed"

enum {
    MESSAGE_LIMIT = 16 << 10 /* bytes */
};

static bool start(struct program *program, struct execution *execution, struct run_order order,
                  struct pack own, int input, int output, struct error *error)
{
    int *streams = execution->streams;
    streams[RUN_INPUT] = streams[RUN_PROGRAM] = streams[RUN_SCRATCH] = -1;
    streams[RUN_OUTPUT] = output < 0 ? memfd_create("output", MFD_CLOEXEC) : -1;
    streams[RUN_ERRORS] = memfd_create("errors", MFD_CLOEXEC);
    streams[RUN_KEPT] = order.keeps != NULL ? memfd_create("kept", MFD_CLOEXEC) : -1;
    int files[RUN_FILE_COUNT] = {
        input,
        output < 0 ? streams[RUN_OUTPUT] : output,
        streams[RUN_ERRORS],
        own.count > 0 ? pack_seal(own) : -1,
        execution->files.count > 0 ? pack_seal(execution->files) : -1,
        streams[RUN_KEPT],
    };
    bool good = ((files[RUN_INPUT] >= 0 && files[RUN_OUTPUT] >= 0 && files[RUN_ERRORS] >= 0 &&
                  (files[RUN_PROGRAM] >= 0) == (own.count > 0) &&
                  (files[RUN_SCRATCH] >= 0) == (execution->files.count > 0) &&
                  (files[RUN_KEPT] >= 0) == (order.keeps != NULL)) ||
                 error_system(error, "can't make a program's files")) &&
                connection_start(&program->connection, order, files, error);
    file_close(&files[RUN_PROGRAM]);
    file_close(&files[RUN_SCRATCH]);
    return good;
}

bool program_start(struct program *program, struct execution *execution, int input, int output,
                   struct error *error)
{
    struct run_order order = {.environment = program->environment,
                              .limits = execution->limits,
                              .may_fork = execution->is_trusted,
                              .keeps = execution->keeps};
    order.limits.memory += program->overhead;
    words_append(&order.command, program->command, &execution->arena);
    words_append(&order.command, execution->arguments, &execution->arena);
    struct pack own = program->is_in_box ? (struct pack){0} : program->files;
    program->is_in_box = true;
    return start(program, execution, order, own, input, output, error);
}

bool program_await(struct program *program, struct execution *execution, struct error *error)
{
    const int *streams = execution->streams;
    if (!connection_await(&program->connection, &execution->report, error)) {
        return false;
    }
    if (execution->report.end == RUN_IS_IDLE) {
        return true;
    }
    return (((streams[RUN_OUTPUT] < 0 || pack_map(streams[RUN_OUTPUT], &execution->output)) &&
             pack_map(streams[RUN_ERRORS], &execution->errors) &&
             (streams[RUN_KEPT] < 0 || pack_map(streams[RUN_KEPT], &execution->kept_bytes))) ||
            error_system(error, "can't read what a program wrote")) &&
           (execution->kept_bytes.length == 0 ||
            pack_read(execution->kept_bytes, &execution->arena, &execution->kept, error));
}

bool program_run(struct program *program, struct execution *execution, struct bytes input,
                 struct error *error)
{
    int fd = sealed_copy_bytes(input.data, input.length);
    lseek(fd, 0, SEEK_SET);
    bool good = program_start(program, execution, fd, -1, error) &&
                program_await(program, execution, error);
    file_close(&fd);
    return good;
}

void execution_close(struct execution *execution)
{
    for (size_t i = 0; execution->streams[RUN_INPUT] != 0 && i < RUN_FILE_COUNT; i++) {
        file_close(&execution->streams[i]);
    }
    pack_unmap(&execution->output);
    pack_unmap(&execution->errors);
    pack_unmap(&execution->kept_bytes);
    arena_free(&execution->arena);
}

const char *execution_describe(const struct execution *execution, struct arena *arena)
{
    const struct run_limits *limits = &execution->limits;
    int status = (int)execution->report.status;
    switch (execution->report.end) {
    case RUN_OVER_CPU:
        return arena_format(arena, "it ran for over %s",
                            units_duration((uint64_t)limits->cpu / 1000).text);
    case RUN_OVER_IDLE:
        return arena_format(arena, "it slept or waited for over %s",
                            units_duration((uint64_t)limits->idle / 1000).text);
    case RUN_OVER_MEMORY:
        return arena_format(arena, "it took over %s of memory",
                            units_size((uint64_t)limits->memory).text);
    case RUN_OVER_OUTPUT:
        return arena_format(arena, "it wrote over %s", units_size((uint64_t)limits->output).text);
    default:
        if (WIFSIGNALED(status)) {
            const char *name = sigabbrev_np(WTERMSIG(status));
            return arena_format(arena, "it was killed by SIG%s (%s)", name != NULL ? name : "RT",
                                strsignal(WTERMSIG(status)));
        }
        return status != 0 ? arena_format(arena, "it exited with status %d", WEXITSTATUS(status))
                           : "";
    }
}

/* Of all that the compiler is given, and of the compiler itself. */
static struct cache_key key_of(const struct run_order *order, struct pack sources,
                               struct arena *arena)
{
    struct pack all = pack_below(sources, "", arena);
    struct words words = {0};
    struct stat status = {0};
    stat(order->command.items[0], &status);
    words_append(&words, order->command, arena);
    words_append(&words, order->environment, arena);
    words_add(&words, arena_format(arena, "%" PRIu64, file_fingerprint(&status)), arena);
    for (size_t i = 0; i < words.count; i++) {
        pack_add(&all, "/word", (struct bytes){words.items[i], strlen(words.items[i])}, arena);
    }
    return cache_key_of(all);
}

static void take_compilation(struct program *program, struct execution *execution,
                             struct arena *arena)
{
    struct buffer message = {0};
    bool has_failed = execution->report.end != RUN_EXITED || execution->report.status != 0;
    buffer_append(&message, execution->output.data, MIN(execution->output.length, MESSAGE_LIMIT));
    buffer_append(&message, execution->errors.data, MIN(execution->errors.length, MESSAGE_LIMIT));
    if (has_failed && (message.length == 0 || execution->report.end != RUN_EXITED)) {
        buffer_printf(&message, "The compiler failed: %s.\n", execution_describe(execution, arena));
    }
    program->files = has_failed ? (struct pack){0} : execution->kept;
    pack_add(&program->files, has_failed ? FAILURE_FILE : MESSAGE_FILE,
             (struct bytes){arena_copy(arena, message.data, message.length), message.length},
             arena);
    buffer_free(&message);
    arena_adopt(arena, &execution->arena);
    execution->kept_bytes = (struct bytes){0}; /* which the files point into */
}

static bool compile(struct judge *judge, struct run_order order, struct program *program,
                    struct error *error)
{
    struct cache_key key = key_of(&order, program->sources.files, &judge->arena);
    if (cache_find(judge, CACHE_PROGRAMS, key, &program->files)) {
        return true;
    }
    struct execution execution = {.limits = order.limits};
    int nothing = sealed_copy_bytes("", 0);
    bool good = start(program, &execution, order, program->sources.files, nothing, -1, error) &&
                program_await(program, &execution, error);
    file_close(&nothing);
    if (good && execution.report.end == RUN_EXITED && WIFSIGNALED(execution.report.status) &&
        WTERMSIG(execution.report.status) == SIGKILL) {
        good = error_status(error, FAULT_MACHINE, "the compiler was killed");
    }
    if (good) {
        take_compilation(program, &execution, &judge->arena);
    }
    if (good && execution.report.end == RUN_EXITED) {
        cache_keep(judge, CACHE_PROGRAMS, key, program->files);
    }
    execution_close(&execution);
    return good;
}

/* A compiler may be content with a unit or a class that can't be started. */
static void check_start(struct program *program)
{
    const struct sources *sources = &program->sources;
    const char *own = path_below(BOX_PROGRAM, program->command.items[0]);
    bool lacks_class = sources->language != NULL && sources->values.main_class == NULL &&
                       languages_needs(sources->language, "{class}");
    if (program->is_compiled &&
        (lacks_class || (own != NULL && pack_find(program->files, own).data == NULL))) {
        program->is_compiled = false;
        program->message = lacks_class ? "No class has a main method.\n"
                                       : "It compiled, but gave no program to run.\n";
    }
}

bool program_build(struct judge *judge, const struct problem *problem, int64_t memory,
                   struct program *program, struct error *error)
{
    struct arena *arena = &judge->arena;
    struct language *language = program->sources.language;
    struct placeholders values = program->sources.values;
    struct run_order order = {
        .limits = problem->compiling, .may_fork = true, .builds = true, .keeps = BOX_PROGRAM};
    values.memory = order.limits.memory;
    order.environment = languages_environment(judge, language, &values);
    if (language != NULL) {
        order.command = languages_command(judge, language, "compile", &values);
        program->overhead = json_integer_value(json_object_get(language->keys, "overhead"));
    } else if (pack_find(program->sources.files, "build").data != NULL) {
        words_add(&order.command, BOX_PROGRAM "/build", arena);
    }
    values.memory = memory;
    program->environment = languages_environment(judge, language, &values);
    if (language != NULL) {
        program->command = languages_command(judge, language, "run", &values);
    } else {
        words_add(&program->command, BOX_PROGRAM "/run", arena);
    }
    program->files = program->sources.files;
    if (!connection_open(judge, language != NULL ? language->folders : (struct words){0},
                         memory + program->overhead, &program->connection, error) ||
        (order.command.count > 0 && !compile(judge, order, program, error))) {
        return false;
    }
    struct bytes failure = pack_find(program->files, FAILURE_FILE);
    struct bytes message = failure.data != NULL ? failure : pack_find(program->files, MESSAGE_FILE);
    program->is_compiled = failure.data == NULL;
    program->message = arena_copy(arena, message.data, message.length);
    check_start(program);
    return true;
}

void program_close(struct program *program)
{
    if (program->command.count > 0) {
        connection_close(&program->connection);
    }
}
