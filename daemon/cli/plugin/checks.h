/* What `graderd plugin check` asks of a plugin. */
#ifndef CLI_PLUGIN_CHECKS_H
#define CLI_PLUGIN_CHECKS_H

#include "cli/plugin/symbols.h"
#include "cli/plugin/trial.h"

#define CHECKS_NOT_LOADED "it doesn't load"

/* The plugin under test. The checks fill it in as they go, and the caller frees it. */
struct candidate {
    const struct config_queue *queue;
    struct buffer file;
    struct symbols symbols;
    struct trial trial;          /* its solver is NULL until the plugin has loaded */
    const char *examples_folder; /* or NULL */
    struct samples examples;
};

enum verdict {
    VERDICT_PASSED,
    VERDICT_WARNED,
    VERDICT_SKIPPED,
    VERDICT_FAILED,
    VERDICT_WRONG_CALL /* the command line is at fault, not the plugin */
};

/* Whatever its verdict, a check appends one line to `remark` that says what it found. */
typedef enum verdict check_function(struct candidate *candidate, struct buffer *remark);

/* These only read the file. The first finds the symbols. */
check_function check_abi;
check_function check_symbols;

/* This gives the trial its solver. */
check_function check_loading;

/* These need the solver. The first reads the examples, which the others use too. */
check_function check_examples;
check_function check_empty;
check_function check_garbage;
check_function check_repeat;

/* Without a solver, it only points out what the sandbox would refuse. */
check_function check_sandbox;

/* Lists the functions that the plugin imports and the sandbox refuses. */
void checks_list_refused_calls(const struct symbols *symbols, struct buffer *list);

#endif
