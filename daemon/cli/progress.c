#include "cli/progress.h"

#include "base/clock.h"
#include "base/log.h"
#include "lib/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define CLEAR_LINE "\r\033[K"

enum {
    WIDTH = 40,
    REDRAW_INTERVAL = 50
};

/* Guarded by standard error's own lock, since the log is written from any thread. */
static char bar[WIDTH + 64];
static int64_t drawn_at;

static void log_above_bar(enum log_level level, const struct log_topic *topic, const char *line)
{
    bool only_done = text_equal(topic->event, "done") && text_ends_with(line, topic->file);
    if (!only_done) {
        flockfile(stderr);
        fputs(CLEAR_LINE, stderr);
        log_to_stderr(level, topic, line);
        fputs(bar, stderr);
        funlockfile(stderr);
    }
}

void progress_begin(void)
{
    log_set_sink(log_above_bar);
}

void progress_show(uint64_t finished, uint64_t left)
{
    uint64_t total = finished + left;
    int64_t now = clock_now();
    if (total == 0 || (left > 0 && now - drawn_at < REDRAW_INTERVAL)) {
        return;
    }
    drawn_at = now;
    char cells[WIDTH + 1] = "";
    memset(cells, '-', WIDTH);
    memset(cells, '#', (size_t)(finished * WIDTH / total));
    flockfile(stderr);
    snprintf(bar, sizeof bar, "[%s] %" PRIu64 "/%" PRIu64 " files", cells, finished, total);
    fprintf(stderr, CLEAR_LINE "%s", bar);
    funlockfile(stderr);
}

void progress_end(void)
{
    log_set_sink(log_to_stderr);
    if (bar[0] != '\0') {
        fputs("\n", stderr);
    }
}
