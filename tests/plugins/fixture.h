/* What the plugins in this folder have in common. */
#ifndef TESTS_PLUGINS_FIXTURE_H
#define TESTS_PLUGINS_FIXTURE_H

#include <graderd/output.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The members of graderd_plugin_v1 that no test varies. */
#define FIXTURE(plugin_name)                                                                       \
    .size = sizeof graderd_plugin_v1, .name = (plugin_name), .version = "1",                       \
    .description = "A plugin for graderd's tests"

/* Appends a short piece to the answer. */
GRADERD_PRINTF(2, 3)
static inline void say(const struct graderd_host *host, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    host->write(host, text, strlen(text));
}

#endif
