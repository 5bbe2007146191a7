/* Files that the build compiles into the program, with graderd_embed (daemon/embed.cmake). */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

/* A list of them ends with an entry whose path is NULL. */
struct embedded_file {
    const char *path; /* below the folder that was embedded */
    const char *data; /* followed by a NUL that `length` doesn't count */
    size_t length;
};

#endif
