/*
 * The graderd plugin ABI: all that a plugin needs to turn a file's bytes into an answer.
 *
 * A plugin is a shared library that exports one constant, graderd_plugin_v1. These rules hold
 * here and in every extension:
 *
 *   - A struct begins with its own size and only ever grows at the end. GRADERD_HAS tells
 *     whether the other side knows a member.
 *   - A pointer is borrowed for the call that it is passed to, unless its comment says otherwise.
 *   - The host calls a plugin from one thread, one call at a time. The plugin calls the host from
 *     that thread only. No exception or longjmp crosses the boundary.
 */
#ifndef GRADERD_PLUGIN_H
#define GRADERD_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the struct at `pointer`, of type `type`, is long enough to have `member`. */
#define GRADERD_HAS(pointer, type, member) ((pointer)->size > offsetof(type, member))

/* How a call ended. Zero is none of these, so a forgotten status never passes for success. */
typedef int32_t graderd_status;
enum {
    GRADERD_OK = 1,
    GRADERD_BAD_INPUT = 2,   /* the input is wrong, and more bytes wouldn't mend it */
    GRADERD_CUT_OFF = 3,     /* the input ends too soon: its writer may still add the rest */
    GRADERD_BAD_OPTIONS = 4, /* an option, or the file that it names, is wrong */
    GRADERD_FAILED = 5       /* the plugin's own failure, such as running out of memory */
};

typedef int32_t graderd_severity;
enum {
    GRADERD_ERROR = 1,  /* why there is no answer; goes to NAME.err */
    GRADERD_WARNING = 2 /* a remark beside an answer; goes to NAME.warn */
};

/* A run of read-only bytes. It isn't terminated. */
struct graderd_bytes {
    const unsigned char *data;
    size_t length;
};

/* One piece of work. */
struct graderd_job {
    size_t size;
    struct graderd_bytes input; /* the whole file; `data` is never NULL */
    const char *name;           /* the file's name, without its folder; not always UTF-8 */
    size_t part;                /* which of `parts` to solve, from 0 (split.h) */
    size_t parts;               /* 1, unless the plugin split the file */
    void *prepared;             /* what `prepare` made (prepare.h), or NULL */
};

/*
 * What the host does for a plugin. Writing can't fail: where the host can't take the bytes, it
 * ends the job itself.
 */
struct graderd_host {
    size_t size;

    /* Appends to the answer. The answer is published only if the job ends with GRADERD_OK. */
    void (*write)(const struct graderd_host *host, const void *data, size_t length);

    /* Reports one line of UTF-8. `line` and `column` count from 1, and are 0 where unknown. */
    void (*diagnose)(const struct graderd_host *host, graderd_severity severity, size_t line,
                     size_t column, const char *message);

    /* A declared option's value, else its fallback, else NULL. It lives as long as the plugin. */
    const char *(*option)(const struct graderd_host *host, const char *name);

    /*
     * Appends to the side file NAME.SUFFIX. A suffix is up to 32 of a-z, 0-9, '.', '-' and '_',
     * such as "page-3.png". Its last piece can't be out, err, warn or json, which are the host's.
     */
    void (*attach)(const struct graderd_host *host, const char *suffix, const void *data,
                   size_t length);

    /*
     * The bytes of the file that `option` names or, with `beside`, of the file of that plain name
     * in the same folder. They live as long as the plugin. `data` is NULL if there is no such
     * file. A file beside an option is found only if `prepare` asks for it (prepare.h).
     */
    struct graderd_bytes (*file)(const struct graderd_host *host, const char *option,
                                 const char *beside);

    /*
     * Says that this stretch of the input has been read, so that it stops taking up memory. It
     * is only a hint: the bytes stay readable.
     */
    void (*release)(const struct graderd_host *host, const void *data, size_t length);

    /* The host's side of an extension, or NULL if it doesn't offer that to this job. */
    const void *(*extension)(const struct graderd_host *host, const char *id);
};

typedef int32_t graderd_option_kind;
enum {
    GRADERD_OPTION_TEXT = 1,
    GRADERD_OPTION_FILE = 2,        /* a path: the host reads it, and `file` gives the bytes */
    GRADERD_OPTION_FILE_OR_NAME = 3 /* a file if one has that path, otherwise plain text */
};

/* A config key that the plugin takes. Any key that isn't declared is reported as a typo. */
struct graderd_option {
    size_t size;
    const char *name; /* a-z, 0-9 and '_' */
    graderd_option_kind kind;
    const char *fallback; /* the value when the config gives none, or NULL */
    const char *help;     /* one line */
};

/* How every extension's struct begins. A host skips the ids that it doesn't know. */
struct graderd_extension {
    size_t size;
    const char *id; /* "name/revision" */
};

/* A plugin. Everything that it points to lives as long as the library. */
struct graderd_plugin {
    size_t size;
    const char *name; /* a-z, 0-9, '-' and '_' */
    const char *version;
    const char *description; /* one line */

    /* Answers one job. With any status but GRADERD_OK, diagnose an error first. */
    graderd_status (*solve)(const struct graderd_host *host, const struct graderd_job *job);

    const struct graderd_option *options; /* ends with an entry whose size is 0; or NULL */
    const void *const *extensions;        /* ends with NULL; or NULL */
};

/* The one symbol to define. This declaration exports it, from C and from C++. */
__attribute__((visibility("default"))) extern const struct graderd_plugin graderd_plugin_v1;

#ifdef __cplusplus
}
#endif

#endif
