/*
 * SDK: what a plugin says. An answer of many small pieces goes through a buffer, and a diagnostic
 * is formatted as by printf. Nothing here allocates or fails.
 */
#ifndef GRADERD_OUTPUT_H
#define GRADERD_OUTPUT_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Has the compiler check a function's format string against its arguments. */
#define GRADERD_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Bytes on their way to the host. The members are private. */
struct graderd_answer {
    const struct graderd_host *host;
    size_t length;
    char buffer[65536];
};

/* Starts an empty answer, which borrows `host`. */
void graderd_answer_open(struct graderd_answer *answer, const struct graderd_host *host);

/* Appends a copy of `data`. */
void graderd_answer_write(struct graderd_answer *answer, const void *data, size_t length);

/* Hands what is still in the buffer to the host. Call it before returning GRADERD_OK. */
void graderd_answer_flush(struct graderd_answer *answer);

/* A place in the input. Both count from 1, in characters, and are 0 where unknown. */
struct graderd_place {
    size_t line;
    size_t column;
};

/* Reports one line of UTF-8, of which about 1,000 bytes are kept. */
GRADERD_PRINTF(4, 5)
void graderd_diagnose(const struct graderd_host *host, graderd_severity severity,
                      struct graderd_place place, const char *format, ...);

/* Reports that memory ran out, and returns GRADERD_FAILED. */
graderd_status graderd_out_of_memory(const struct graderd_host *host);

#ifdef __cplusplus
}
#endif

#endif
