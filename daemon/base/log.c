#include "base/log.h"

#include "lib/text.h"

#include <stdio.h>

static log_sink *current_sink = log_to_stderr;

void log_to_stderr(enum log_level level, const struct log_topic *topic, const char *line)
{
    (void)topic;
    fprintf(stderr, "graderd: %s%s\n", level == LOG_LEVEL_WARNING ? "warning: " : "", line);
}

void log_set_sink(log_sink *sink)
{
    current_sink = sink;
}

void log_about(enum log_level level, const struct log_topic *topic, const char *format, ...)
{
    struct buffer raw = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);

    struct buffer line = {0};
    text_append_printable(&line, buffer_text(&raw));
    current_sink(level, topic, buffer_text(&line));
    buffer_free(&line);
    buffer_free(&raw);
}
