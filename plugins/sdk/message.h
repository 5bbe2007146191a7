/* graderd_diagnose, for callers that have a variable argument list of their own. */
#ifndef SDK_MESSAGE_H
#define SDK_MESSAGE_H

#include <graderd/output.h>

#include <stdarg.h>

GRADERD_PRINTF(4, 0)
void graderd_diagnose_list(const struct graderd_host *host, graderd_severity severity,
                           struct graderd_place place, const char *format, va_list arguments);

#endif
