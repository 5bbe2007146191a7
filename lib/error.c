#include "lib/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    /* A long path in the context must not push the cause, which comes last, off the end. */
    CONTEXT_LIMIT = 640,
    EXCERPT_LIMIT = 60 /* bytes: two of them leave room for the rest of any message */
};

__attribute__((format(printf, 3, 0))) static void compose(struct error *error, const char *cause,
                                                          const char *format, va_list arguments)
{
    char message[sizeof error->message];
    vsnprintf(message, CONTEXT_LIMIT, format, arguments);
    size_t used = strlen(message);
    snprintf(message + used, sizeof message - used, ": %.*s", (int)(sizeof message - used - 3),
             cause);
    memcpy(error->message, message, sizeof message);
}

bool error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = 0;
    error->status = 0;
    return false;
}

bool error_status(struct error *error, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = 0;
    error->status = status;
    return false;
}

bool error_system(struct error *error, const char *format, ...)
{
    error->code = errno;
    error->status = 0;
    va_list arguments;
    va_start(arguments, format);
    compose(error, strerror(error->code), format, arguments);
    va_end(arguments);
    return false;
}

bool error_prefix(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, error->message, format, arguments);
    va_end(arguments);
    return false;
}

int error_excerpt(const char *text)
{
    size_t length = strnlen(text, EXCERPT_LIMIT);
    while (length > 0 && (text[length] & 0xC0) == 0x80) {
        length--;
    }
    return (int)length;
}

bool error_is_absence(const struct error *error)
{
    return error->code == ENOENT || error->code == ENOTDIR || error->code == ELOOP;
}

bool error_is_shortage(const struct error *error)
{
    return error->code == EMFILE || error->code == ENFILE || error->code == ENOMEM ||
           error->code == ENOSPC || error->code == EDQUOT;
}
