/* The things that the rogue plugin can be ordered to do. */
#ifndef TESTS_PLUGINS_ROGUE_DEED_H
#define TESTS_PLUGINS_ROGUE_DEED_H

#include <graderd/plugin.h>

#include <stdbool.h>

struct scene {
    const struct graderd_host *host; /* NULL at load, and in the tool */
    struct graderd_bytes input;
    const char *argument;
    graderd_status status; /* what the plugin is to return */
};

struct deed {
    const char *name;
    bool (*run)(struct scene *scene); /* fails with errno */
};

#define DEED(name) static bool name(struct scene *scene __attribute__((unused)))

/* Each ends with an entry that has no name. */
extern const struct deed TRESPASSES[];
extern const struct deed BREAKDOWNS[];
extern const struct deed FORGERIES[];

#endif
