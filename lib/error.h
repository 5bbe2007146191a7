/*
 * The one way to report an error. A function that can fail takes a `struct error *` last, fills
 * it in, and returns false, NULL or -1.
 */
#ifndef LIB_ERROR_H
#define LIB_ERROR_H

#include <stdbool.h>

struct error {
    int code;   /* errno, if the system refused; otherwise 0 */
    int status; /* a plugin's graderd_status; otherwise 0, which the host takes for a failure */
    char message[1024];
};

/* Each of these returns false, so that a caller can `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Like error_set, with the status that a plugin's call should end with. */
bool error_status(struct error *error, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Like error_set, followed by ": " and what errno means. */
bool error_system(struct error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Puts text, and ": ", before the message that is there. The code and the status stay. */
bool error_prefix(struct error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* How many bytes of UTF-8 `text` a message should quote, for "%.*s". */
int error_excerpt(const char *text);

/* Whether a path led nowhere: something on it is missing, isn't a folder, or is a link. */
bool error_is_absence(const struct error *error);

/* Whether the machine ran short of something, so that no file is to blame. */
bool error_is_shortage(const struct error *error);

#endif
