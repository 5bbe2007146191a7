/* A submission or a validator, compiled, in a box of its own. */
#ifndef JUDGE_PROGRAMS_PROGRAM_H
#define JUDGE_PROGRAMS_PROGRAM_H

#include "judge/programs/connection.h"
#include "judge/programs/sources.h"

struct program {
    struct sources sources;
    bool is_compiled;
    const char *message; /* the compiler's; or "" */
    struct pack files;   /* that it left */
    struct words command;
    struct words environment;
    int64_t overhead; /* the memory that its language takes beyond the limit */
    struct connection connection;
    bool is_in_box;
};

/*
 * Compiles it, or finds it in the cache. With no language, its sources have the scripts "build" or
 * "run". A compile error is no failure. `memory` is what it will run with. End with program_close.
 */
bool program_build(struct judge *judge, const struct problem *problem, int64_t memory,
                   struct program *program, struct error *error);
void program_close(struct program *program);

/* One run of a program. Start with `{0}`, set the first members, and end with execution_close. */
struct execution {
    struct words arguments;
    struct run_limits limits;
    struct pack files; /* in the folder where it runs */
    bool is_trusted;   /* to start other processes */
    const char *keeps; /* a folder to bring back; or NULL */

    struct run_report report;
    struct bytes output; /* empty if it had a pipe */
    struct bytes errors;
    struct pack kept;

    int streams[RUN_FILE_COUNT];
    struct bytes kept_bytes;
    struct arena arena;
};

/* `output` may be -1. Both stay the caller's. */
bool program_start(struct program *program, struct execution *execution, int input, int output,
                   struct error *error);

/* Takes its next report, and with the last one all that it wrote. */
bool program_await(struct program *program, struct execution *execution, struct error *error);

/* Both, with these bytes as its input. */
bool program_run(struct program *program, struct execution *execution, struct bytes input,
                 struct error *error);

void execution_close(struct execution *execution);

/* How it ended, such as "it was killed by SIGSEGV"; or "" if it did so with status 0. */
const char *execution_describe(const struct execution *execution, struct arena *arena);

#endif
