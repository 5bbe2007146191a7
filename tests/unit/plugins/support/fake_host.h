/*
 * A host that keeps in memory whatever a plugin gives it. It
 * aborts if memory runs out, if the plugin releases bytes that aren't its input, or if a side
 * file's suffix is too long or has a wrong character.
 */
#ifndef TESTS_FAKE_HOST_H
#define TESTS_FAKE_HOST_H

#include <graderd/sheets.h>

#include <stdbool.h>
#include <stdio.h>

/* Text that grows. It is terminated, and up to date after each call to the host. */
struct fake_log {
    FILE *stream;
    char *text;
    size_t length;
};

struct fake_option {
    const char *name; /* NULL for none */
    const char *value;
    struct graderd_bytes file; /* `data` is NULL unless the value names a file */
};

/* A side file. */
struct fake_attachment {
    struct fake_attachment *next;
    char suffix[33];
    struct fake_log content;
};

struct fake_host {
    struct graderd_host table;
    struct graderd_sheets sheets_table; /* a test may put its own functions in it */
    struct graderd_job job;
    bool wants_sheets;
    struct fake_option option;           /* borrowed */
    void *context;                       /* the test's own */
    struct fake_attachment *attachments; /* the latest first */
    struct fake_log answer;
    struct fake_log errors;   /* "LINE:COLUMN: message\n" for each */
    struct fake_log warnings; /* the same */
    struct fake_log sheets;   /* "page 1\n", and "q1 [AC] 0 255 9 255 255\n" for each question */
    size_t released;          /* how far into the input the releases have got */
    size_t largest_release;
};

/*
 * Makes a job of a copy of the input, in a block of just that size, so that a sanitizer sees any
 * read past its end. The caller frees the host.
 */
struct fake_host *fake_host_create(const void *input, size_t length);

/* Prepares, splits and solves, as far as the plugin can and until a step fails. */
graderd_status fake_host_run(struct fake_host *host, const struct graderd_plugin *plugin);

/* What was attached with this suffix. `data` is NULL if nothing was. */
struct graderd_bytes fake_host_attachment(const struct fake_host *host, const char *suffix);

void fake_host_free(struct fake_host *host);

#endif
