#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "cli/command.h"
#include "lib/text.h"
#include "workers/loading.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A worker needs a file that it can map. Reading stops once there is more than `limit`. */
static int copy_stream(int stream, uint64_t limit)
{
    int copy = memfd_create("input", MFD_CLOEXEC);
    char block[64 * 1024];
    for (uint64_t size = 0; copy >= 0 && size <= limit;) {
        ssize_t length = read(stream, block, sizeof block);
        if (length == 0) {
            break;
        }
        if (length < 0 || !file_write(copy, block, (size_t)length)) {
            file_close(&copy);
        }
        size += (uint64_t)length;
    }
    return copy;
}

static bool open_input(struct solving *solving, const char *path, struct error *error)
{
    int fd = path != NULL ? open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;
    bool whole_file = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
                      lseek(fd, 0, SEEK_CUR) == 0 && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
    solving->input = fd;
    if (fd >= 0 && !whole_file) {
        solving->input = copy_stream(fd, solving->solver->limits.max_input);
        file_close(&fd);
    }
    if (solving->input < 0 || fstat(solving->input, &status) != 0) {
        return error_system(error, "can't read %s", path != NULL ? path : "standard input");
    }
    solving->input_size = (uint64_t)status.st_size;
    return true;
}

static bool print_answer(const struct solving *solving)
{
    static const char NO_SHEETS[] = "{\"sheets\": [], \"rejected\": []}\n";
    const struct bundle *files = &solving->result->files;
    if (!solving->with_sheets) {
        return bundle_write(files, RESULT_ANSWER, STDOUT_FILENO);
    }
    if (bundle_length(files, RESULT_SHEETS) > 0) {
        return bundle_write(files, RESULT_SHEETS, STDOUT_FILENO);
    }
    return file_write(STDOUT_FILENO, NO_SHEETS, strlen(NO_SHEETS));
}

static int report(const struct solving *solving, const char *shown_name)
{
    if (solving->end >= SOLVING_POSTPONED) {
        return command_fail(&solving->error, EXIT_REFUSED);
    }
    struct result *result = solving->result;
    result->advice = NULL; /* it speaks of the inbox */
    struct buffer notes = {0};
    result_describe(result, shown_name, &notes);
    fputs(buffer_text(&notes), stderr);
    buffer_free(&notes);
    if (result->answered && !print_answer(solving)) {
        log_error("error", "can't write the answer: %s", strerror(errno));
        return EXIT_REFUSED;
    }
    return result->answered ? EXIT_OK : EXIT_REFUSED;
}

static int solve_with(struct local_pool *local_pool, struct solver *solver,
                      const struct arguments *arguments)
{
    const char *path = arguments->operands[1];
    if (path != NULL && text_equal(path, "-")) {
        path = NULL;
    }
    struct result result = local_pool_result();
    struct solving solving = {
        .solver = solver,
        .name = path != NULL ? path_name(path) : "stdin",
        .with_sheets = arguments->json,
        .result = &result,
    };
    struct error error;
    int status = EXIT_USAGE;
    if (open_input(&solving, path, &error)) {
        local_pool_solve(local_pool, &solving);
        status = report(&solving, path != NULL ? path : solving.name);
    } else {
        command_fail(&error, status);
    }
    file_close(&solving.input);
    result_free(&result);
    return status;
}

static int run(const struct arguments *arguments)
{
    struct config_queue queue;
    struct local_pool local_pool;
    struct error error;
    if (!command_queue(arguments, &queue, &error) || !local_pool_open(&local_pool, true, &error)) {
        return command_fail(&error, EXIT_USAGE);
    }
    struct solver *solver = loading_run(&local_pool, &queue, LOADING_PREPARE, &error);
    int status = solver != NULL ? solve_with(&local_pool, solver, arguments)
                                : command_fail(&error, EXIT_USAGE);
    solver_release(solver);
    local_pool_close(&local_pool);
    return status;
}

const struct command SOLVE_COMMAND = {
    .name = "solve",
    .synopsis = "PLUGIN [FILE] [-o KEY=VALUE]... [--json]",
    .summary = "Answer one file, or standard input, in the same sandbox as the daemon",
    .details = "PLUGIN is a name such as vote, or the path of a .so file.\n"
               "\n"
               "  -o, --option KEY=VALUE  set a plugin's option, or a limit such as timeout=2min\n"
               "      --json              print the sheets that were read instead of the answer\n",
    .flags = FLAG_OPTION | FLAG_JSON,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
