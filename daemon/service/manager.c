#include "service/manager.h"

#include "base/log.h"
#include "base/text.h"

#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-daemon.h>
#include <systemd/sd-journal.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void log_to_journal(enum log_level level, const struct log_topic *topic, const char *line)
{
    /* The list ends at the first NULL, and a topic with a queue has a file. */
    bool has_queue = topic->queue != NULL && topic->queue[0] != '\0';
    int status = sd_journal_send("MESSAGE=%s", line, "PRIORITY=%d", level,
                                 "SYSLOG_IDENTIFIER=graderd", "GRADERD_EVENT=%s", topic->event,
                                 topic->file != NULL ? "GRADERD_FILE=%s" : NULL, topic->file,
                                 has_queue ? "GRADERD_QUEUE=%s" : NULL, topic->queue, NULL);
    if (status < 0) {
        log_to_stderr(level, topic, line);
    }
}

void manager_adopt_log(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (stream == NULL || fstat(STDERR_FILENO, &status) != 0) {
        return;
    }
    char *ours = text_format("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (text_equal(stream, ours)) {
        log_set_sink(log_to_journal);
    }
    free(ours);
}

static void feed_watchdog(uv_timer_t *timer)
{
    (void)timer;
    sd_notify(0, "WATCHDOG=1");
}

void manager_start_watchdog(uv_loop_t *loop, uv_timer_t *timer)
{
    uv_timer_init(loop, timer);
    uint64_t microseconds = 0;
    if (sd_watchdog_enabled(0, &microseconds) > 0) {
        uint64_t a_third = 1 + microseconds / 3000;
        uv_timer_start(timer, feed_watchdog, a_third, a_third);
    }
}

void manager_say_ready(const char *status)
{
    struct buffer line = {0};
    text_append_printable(&line, status);
    sd_notifyf(0, "READY=1\nSTATUS=%s", buffer_text(&line));
    buffer_free(&line);
}

void manager_say_reloading(void)
{
    sd_notify(0, "RELOADING=1");
}

void manager_say_stopping(void)
{
    sd_notify(0, "STOPPING=1");
}
