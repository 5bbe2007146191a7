/* The host table that a plugin calls, and what stands behind it. */
#ifndef WORKERS_CHILD_HOST_H
#define WORKERS_CHILD_HOST_H

#include "workers/child/outlet.h"
#include "workers/child/sheets.h"

#include <graderd/plugin.h>

struct host_setting {
    char *option;
    char *text;                 /* as in struct solver_setting */
    struct graderd_bytes bytes; /* `data` is NULL for a value */
};

struct host {
    struct graderd_host table;
    const struct graderd_plugin *plugin;
    struct host_setting *settings;
    size_t setting_count;
    struct outlet outlet;

    /* The running task's. */
    struct graderd_bytes input;
    bool input_is_mapped;
    bool misused; /* the plugin broke the ABI's rules, and has been told so */
    struct sheets sheets;
};

/* A host that lasts as long as the process. */
struct host *host_new(void);

/* The host whose table this is. */
struct host *host_of(const struct graderd_host *table);

/* Adds a value or, unless `fd` is -1, a file. Fails with errno. */
bool host_add_setting(struct host *host, const char *option, const char *text, int fd);

/* Makes the file's bytes the input. Fails with errno. */
bool host_open_input(struct host *host, int fd);
void host_close_input(struct host *host);

/* Fails the running task, for a call that the ABI doesn't allow. */
void host_report_misuse(struct host *host, const char *what);

#endif
