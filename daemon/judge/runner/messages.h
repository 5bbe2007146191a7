/*
 * What is said to the runner, and what it answers. Its standard input is a SOCK_SEQPACKET
 * connection, and it serves one box there: first a box_order, then any number of run_orders. Each
 * gets a run_report. The box ends, with all that is in it, when the connection does.
 */
#ifndef JUDGE_RUNNER_MESSAGES_H
#define JUDGE_RUNNER_MESSAGES_H

#include "base/passing.h"
#include "lib/records/codec.h"

#define RUNNER_PROGRAM "graderd-runner"

/* In a box. A program starts in the scratch folder, and a compiler in the program's. */
#define BOX_PROGRAM "/program"
#define BOX_SCRATCH "/tmp"

enum {
    RUNNER_PROTOCOL = 1
};

/* A list that ends with NULL, unless it is empty. */
struct words {
    const char **items;
    size_t count;
};

/* Borrows the word. */
void words_add(struct words *words, const char *word, struct arena *arena);
void words_append(struct words *words, struct words more, struct arena *arena);

struct box_order {
    size_t protocol;
    struct words folders; /* to be readable, beside the system's programs and libraries */
    struct words hidden;  /* to be empty, even if they lie in those */
    int64_t memory;       /* the most that any of its runs will be allowed */
};

/* What comes with a run_order. The last three are packs, and may be -1. */
enum run_file {
    RUN_INPUT,
    RUN_OUTPUT,
    RUN_ERRORS,
    RUN_PROGRAM, /* takes the place of the one that the box has */
    RUN_SCRATCH, /* for this run alone */
    RUN_KEPT,    /* gets the folder that `keeps` names */
    RUN_FILE_COUNT
};

/* Times are in microseconds, and sizes in bytes. */
struct run_limits {
    int64_t cpu;
    int64_t idle; /* spent waiting for anything but a processor, so that no load can use it up */
    int64_t memory;
    int64_t output; /* for each stream, and for all the files that it writes */
};

struct run_order {
    struct words command;
    struct words environment;
    struct run_limits limits;
    bool may_fork;
    bool builds; /* it may write in the program's folder */
    const char *keeps;
};

/* These may be sent during a run, as one byte. At any other time they mean nothing. */
enum run_signal {
    RUN_CANCEL = 1,
    RUN_TELL_WHEN_IDLE
};

enum run_end {
    RUN_EXITED,
    RUN_OVER_CPU,
    RUN_OVER_IDLE,
    RUN_OVER_MEMORY,
    RUN_OVER_OUTPUT,
    RUN_CANCELLED,
    RUN_IS_IDLE,   /* it goes on, and another report will follow */
    RUN_UNSTARTED, /* its command couldn't be executed */
    RUN_TROUBLE    /* with the box or the machine */
};

struct run_report {
    enum run_end end;
    const char *trouble; /* for the last two; or "" */
    int64_t status;      /* as wait gives it */
    int64_t cpu;
    int64_t wall;
    int64_t idle;
    int64_t memory;
};

void messages_code_box(struct codec *codec, struct box_order *order);
void messages_code_run(struct codec *codec, struct run_order *order);
void messages_code_report(struct codec *codec, struct run_report *report);

#endif
