/* The log: one line per event, whatever the names in it hold. Any thread may write to it. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

/* The values are syslog's. */
enum log_level {
    LOG_LEVEL_ERROR = 3,
    LOG_LEVEL_WARNING = 4,
    LOG_LEVEL_NOTICE = 5,
    LOG_LEVEL_INFO = 6
};

/* What a line is about, for logs that can be searched by field. */
struct log_topic {
    const char *event; /* one word, such as "done" */
    const char *queue; /* or NULL */
    const char *file;  /* or NULL */
};

typedef void log_sink(enum log_level level, const struct log_topic *topic, const char *line);

/* The sink to begin with: standard error. */
log_sink log_to_stderr;

/* Call it only while no other thread runs. */
void log_set_sink(log_sink *sink);

void log_about(enum log_level level, const struct log_topic *topic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define log_info(name, ...)                                                                        \
    log_about(LOG_LEVEL_INFO, &(struct log_topic){.event = (name)}, __VA_ARGS__)
#define log_warning(name, ...)                                                                     \
    log_about(LOG_LEVEL_WARNING, &(struct log_topic){.event = (name)}, __VA_ARGS__)
#define log_error(name, ...)                                                                       \
    log_about(LOG_LEVEL_ERROR, &(struct log_topic){.event = (name)}, __VA_ARGS__)

#endif
