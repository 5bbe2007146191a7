/*
 * The judge holds both ends of both pipes, so neither side learns that the other has gone until the
 * judge knows it too. So the verdict doesn't depend on which of them the scheduler favours.
 */
#include "judge/programs/interaction.h"

#include "base/file.h"
#include "lib/memory.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

struct side {
    struct program *program;
    struct execution *execution;
    int input[2]; /* a pipe */
    bool has_ended;
};

struct interaction {
    struct side program;
    struct side validator;
    bool has_decided;
};

static bool hear_program(struct interaction *interaction, struct error *error)
{
    struct side *side = &interaction->program;
    side->has_ended = true;
    /* It may yet reject what was written before, which it must do before it hears of the end. */
    connection_signal(&interaction->validator.program->connection, RUN_TELL_WHEN_IDLE);
    return program_await(side->program, side->execution, error);
}

static bool hear_validator(struct interaction *interaction, struct error *error)
{
    struct side *side = &interaction->validator;
    if (!program_await(side->program, side->execution, error)) {
        return false;
    }
    const struct run_report *report = &side->execution->report;
    side->has_ended = report->end != RUN_IS_IDLE;
    interaction->has_decided = side->has_ended && side->input[1] >= 0;
    file_close(side->has_ended ? &interaction->program.input[1] : &side->input[1]);
    if (side->has_ended && report->status != W_EXITCODE(EXIT_ACCEPTED, 0)) {
        connection_signal(&interaction->program.program->connection, RUN_CANCEL);
    }
    return true;
}

/* What is written to one that has ended is thrown away, so that the writer isn't held up. */
static struct pollfd wait_for(const struct side *side)
{
    return (struct pollfd){side->has_ended ? side->input[0] : side->program->connection.socket,
                           POLLIN, 0};
}

static bool drain(struct side *side)
{
    char thrown[BUFSIZ];
    if (read(side->input[0], thrown, sizeof thrown) == 0) {
        file_close(&side->input[0]);
    }
    return true;
}

bool interaction_run(struct program *program, struct execution *running, struct program *validator,
                     struct execution *validating, bool *has_decided, struct error *error)
{
    struct interaction both = {{program, running, .input = {-1, -1}},
                               .validator = {validator, validating, .input = {-1, -1}}};
    bool good =
        ((pipe2(both.program.input, O_CLOEXEC) == 0 &&
          pipe2(both.validator.input, O_CLOEXEC) == 0) ||
         error_system(error, "can't make a pipe")) &&
        program_start(validator, validating, both.validator.input[0], both.program.input[1],
                      error) &&
        program_start(program, running, both.program.input[0], both.validator.input[1], error);
    while (good && !(both.program.has_ended && both.validator.has_ended)) {
        struct pollfd waits[] = {wait_for(&both.validator), wait_for(&both.program)};
        poll(waits, COUNT_OF(waits), -1);
        if (waits[0].revents != 0) {
            good = both.validator.has_ended ? drain(&both.validator) : hear_validator(&both, error);
        }
        if (good && waits[1].revents != 0) {
            good = both.program.has_ended ? drain(&both.program) : hear_program(&both, error);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        file_close(&both.program.input[i]);
        file_close(&both.validator.input[i]);
    }
    *has_decided = both.has_decided;
    return good;
}
