#include "service/manager.h"

#include "base/log.h"
#include "lib/lazy.h"
#include "lib/text.h"

#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-daemon.h>
#include <systemd/sd-journal.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SYSTEMD_FUNCTIONS(X) X(sd_journal_send) X(sd_notify) X(sd_watchdog_enabled)

static struct {
    SYSTEMD_FUNCTIONS(LAZY_MEMBER)
} systemd;
static bool is_managed; /* and so `systemd` is filled in */

static void log_to_journal(enum log_level level, const struct log_topic *topic, const char *line)
{
    /* The list ends at the first NULL, and a topic with a queue has a file. */
    bool has_queue = topic->queue != NULL && topic->queue[0] != '\0';
    int status = systemd.sd_journal_send(
        "MESSAGE=%s", line, "PRIORITY=%d", level, "SYSLOG_IDENTIFIER=graderd", "GRADERD_EVENT=%s",
        topic->event, topic->file != NULL ? "GRADERD_FILE=%s" : NULL, topic->file,
        has_queue ? "GRADERD_QUEUE=%s" : NULL, topic->queue, NULL);
    if (status < 0) {
        log_to_stderr(level, topic, line);
    }
}

static void adopt_log(void)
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

void manager_connect(void)
{
    if (getenv("NOTIFY_SOCKET") == NULL && getenv("JOURNAL_STREAM") == NULL) {
        return;
    }
    is_managed = lazy_load(SYSTEMD_LIBRARY, SYSTEMD_FUNCTIONS(LAZY_NAME), &systemd);
    if (is_managed) {
        adopt_log();
    } else {
        log_warning("systemd", "can't talk to systemd: %s", dlerror());
    }
}

static void notify(const char *state)
{
    if (is_managed) {
        systemd.sd_notify(0, state);
    }
}

static void feed_watchdog(uv_timer_t *timer)
{
    (void)timer;
    notify("WATCHDOG=1");
}

void manager_start_watchdog(uv_loop_t *loop, uv_timer_t *timer)
{
    uv_timer_init(loop, timer);
    uint64_t microseconds = 0;
    if (is_managed && systemd.sd_watchdog_enabled(0, &microseconds) > 0) {
        uint64_t a_third = 1 + microseconds / 3000;
        uv_timer_start(timer, feed_watchdog, a_third, a_third);
    }
}

void manager_say_ready(const char *status)
{
    struct buffer line = {0};
    buffer_append_text(&line, "READY=1\nSTATUS=");
    text_append_printable(&line, status);
    notify(buffer_text(&line));
    buffer_free(&line);
}

void manager_say_reloading(void)
{
    notify("RELOADING=1");
}

void manager_say_stopping(void)
{
    notify("STOPPING=1");
}
