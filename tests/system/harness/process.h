/* Programs that a test runs. None of them outlives the test program. */
#ifndef HARNESS_PROCESS_H
#define HARNESS_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* The real program and its arguments, as a list that ends with NULL. */
#define GRADERD_COMMAND(...) ((const char *const[]){GRADERD_PROGRAM, __VA_ARGS__, NULL})

/* The strings last until the test ends. */
struct outcome {
    int status; /* 128 plus the signal, if one ended it */
    const char *out;
    const char *err;
};

/* Runs graderd to its end, and fails the test unless it exits with `status`. */
#define run_graderd(status, ...) process_run(status, GRADERD_COMMAND(__VA_ARGS__), "")

/* The same for any command, with `input` on a pipe. The input must fit in the pipe. */
struct outcome process_run(int status, const char *const command[], const char *input);

/* A command in the background. End with process_end. */
struct process {
    pid_t pid;
    int out;
    int err;
};

struct process process_start(const char *const command[], const char *input);
bool process_has_exited(const struct process *process);
bool process_has_open(pid_t pid, const char *path);

/* What it has written to standard error so far. */
const char *process_errors(const struct process *process);

/* Waits for it to exit, and kills it if the deadline comes first. */
struct outcome process_end(struct process *process);

#endif
