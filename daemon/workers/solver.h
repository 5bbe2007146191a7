/*
 * A plugin with one queue's options and limits. The library, and each file that an option names,
 * is copied into sealed memory, so that nothing on disk can change it under a running worker.
 */
#ifndef WORKERS_SOLVER_H
#define WORKERS_SOLVER_H

#include "base/json.h"
#include "config/config.h"
#include <graderd/printing.h>

enum {
    SOLVER_BESIDE_LIMIT = 32 /* files that a plugin may ask for beside those of its options */
};

/* An option's value, or a file's contents. */
struct solver_setting {
    char *option;
    char *text; /* the value; for a file, its name beside the option's file, or "" for that file */
    char *path; /* that the file came from; NULL for a value */
    int copy;   /* of the file; -1 for a value */
};

struct solver {
    size_t references;
    char *name; /* the queue's */
    struct config_limits limits;
    enum remote_use remote;
    char *plugin_path;
    int plugin_copy;
    struct solver_setting *settings; /* only ever added to */
    size_t setting_count;
    struct arena arena;

    /* Known once the plugin is loaded. docs/plugins.md has the description's members. */
    json_t *description;
    const char *kind; /* its name and version, which another machine's plugin must have */
    bool checks;
    bool probes;
    bool prepares;
    bool splits;
    bool reports_sheets;
    bool takes_archives;
    bool prints;

    /* The pool's: how many tasks were submitted and haven't ended, and how many of them run. */
    struct solver_load {
        size_t submitted;
        size_t running;
    } jobs, probing;
};

/* A solver that has yet to be loaded (loading.h), with one reference. */
struct solver *solver_new(const struct config_queue *queue);

struct solver *solver_hold(struct solver *solver);
void solver_release(struct solver *solver);

/* Adds a value or, with a `path` and a sealed `copy` to take over, a file. Strings are copied. */
void solver_add_setting(struct solver *solver, const char *option, const char *text,
                        const char *path, int copy);

/* A loaded solver like `base` but without one option, with one reference. Fails with errno. */
struct solver *solver_derive(const struct solver *base, const char *option);

/* The file setting with this option and name beside it, or NULL. */
const struct solver_setting *solver_find_file(const struct solver *solver, const char *option,
                                              const char *beside);

/* Takes the description that a worker gave, after checking its shape. */
bool solver_describe(struct solver *solver, const char *json, size_t length, struct error *error);

/* The description of one of the plugin's options, or NULL. */
const json_t *solver_find_option(const struct solver *solver, const char *name);

#endif
