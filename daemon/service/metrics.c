#include "service/metrics.h"

#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    INTERVAL = 1000 /* between looks; the file is rewritten only if a figure has changed */
};

static void add_heading(struct buffer *text, const char *name, const char *type, const char *help)
{
    buffer_printf(text, "# HELP graderd_%s %s\n# TYPE graderd_%s %s\n", name, help, name, type);
}

/* Ends just before the value. `more` is further labels, each after a comma. */
static void add_series(struct buffer *text, const char *name, const char *subject, const char *more)
{
    struct buffer label = {0};
    text_append_printable(&label, subject);
    buffer_printf(text, "graderd_%s{%s=\"", name,
                  text_starts_with(name, "machine") ? "machine" : "queue");
    text_append_escaped(text, buffer_text(&label), "\"\\");
    buffer_printf(text, "\"%s} ", more);
    buffer_free(&label);
}

static void add_count(struct buffer *text, const char *name, const char *queue, const char *more,
                      uint64_t count)
{
    add_series(text, name, queue, more);
    buffer_printf(text, "%" PRIu64 "\n", count);
}

static void count_waiting(const struct intake_item *item, void *context)
{
    uint64_t *depths = context;
    depths[item->lane] += !item->handed_out && item->name[0] != '\0';
}

static void add_gauges(struct buffer *text, const struct stages *stages)
{
    const struct lane *lanes = stages->setup->lanes;
    size_t count = stages->setup->lane_count;
    uint64_t *depths = memory_new(count, sizeof *depths);
    intake_each(stages->hot.intake, count_waiting, depths);
    add_heading(text, "queue_depth", "gauge", "Files that wait in the inbox.");
    for (size_t i = 0; i < count; i++) {
        add_count(text, "queue_depth", lanes[i].name, "", depths[i]);
    }
    free(depths);
    add_heading(text, "jobs_running", "gauge", "Files that are being solved.");
    for (size_t i = 0; i < count; i++) {
        add_count(text, "jobs_running", lanes[i].name, "", lanes[i].running);
    }
    add_heading(text, "paused", "gauge", "1 while the queue, or publishing, is paused.");
    for (size_t i = 0; i < count; i++) {
        add_count(text, "paused", lanes[i].name, "",
                  lanes[i].pause.reason != NULL || stages->committer.pause.reason != NULL);
    }
}

static void add_latency(struct buffer *text, const struct tally *tally)
{
    uint64_t total = tally->answered + tally->refused;
    for (size_t i = 0; i < TALLY_BUCKETS; i++) {
        char bound[32];
        snprintf(bound, sizeof bound, ",le=\"%g\"", (double)TALLY_BOUNDS[i] / 1000);
        add_count(text, "latency_seconds_bucket", tally->queue, bound, tally->within[i]);
    }
    add_count(text, "latency_seconds_bucket", tally->queue, ",le=\"+Inf\"", total);
    add_series(text, "latency_seconds_sum", tally->queue, "");
    buffer_printf(text, "%.3f\n", (double)tally->latency_sum / 1000);
    add_count(text, "latency_seconds_count", tally->queue, "", total);
}

static void add_totals(struct buffer *text, const struct tallies *tallies)
{
    add_heading(text, "jobs_total", "counter", "Files finished since the daemon started.");
    for (size_t i = 0; i < tallies->count; i++) {
        const struct tally *tally = &tallies->items[i];
        add_count(text, "jobs_total", tally->queue, ",outcome=\"done\"", tally->answered);
        add_count(text, "jobs_total", tally->queue, ",outcome=\"failed\"", tally->refused);
    }
    add_heading(text, "latency_seconds", "histogram", "From a file's last change to its result.");
    for (size_t i = 0; i < tallies->count; i++) {
        add_latency(text, &tallies->items[i]);
    }
}

static void add_machines(struct buffer *text, const json_t *report)
{
    static const char *const SERIES[][4] = {
        {"machine_slots", "gauge", "Tasks that another machine can run at once.", "slots"},
        {"machine_busy", "gauge", "Tasks that it is running.", "busy"},
        {"machine_tasks_total", "counter", "Tasks that it has finished since it started.", "done"}};
    const json_t *machines = json_object_get(report, "machines");
    add_heading(text, "machines", "gauge", "Other machines that take tasks.");
    buffer_printf(text, "graderd_machines %zu\n", json_array_size(machines));
    add_heading(text, "remote_paused", "gauge",
                "1 while the broker, or a machine that is waited for, is away.");
    buffer_printf(text, "graderd_remote_paused %d\n", json_object_get(report, "trouble") != NULL);
    for (size_t i = 0; i < COUNT_OF(SERIES); i++) {
        add_heading(text, SERIES[i][0], SERIES[i][1], SERIES[i][2]);
        for (size_t j = 0; j < json_array_size(machines); j++) {
            const json_t *machine = json_array_get(machines, j);
            add_count(text, SERIES[i][0], json_member_text(machine, "name"), "",
                      (uint64_t)json_integer_value(json_object_get(machine, SERIES[i][3])));
        }
    }
}

/* Whole, by rename, but not synced: the next start writes it again. */
static bool replace_file(const char *path, const struct buffer *text, struct error *error)
{
    char *draft = text_format("%.*s.%s.tmp", (int)(path_name(path) - path), path, path_name(path));
    unlink(draft);
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    bool written = fd >= 0 && fchmod(fd, 0644) == 0 && file_write(fd, text->data, text->length) &&
                   rename(draft, path) == 0;
    if (!written) {
        error_system(error, "can't write %s", path);
    }
    file_close(&fd);
    free(draft);
    return written;
}

static void update(uv_timer_t *timer)
{
    struct metrics *metrics = CONTAINER_OF(timer, struct metrics, timer);
    struct buffer text = {0};
    add_gauges(&text, metrics->stages);
    add_totals(&text, &metrics->stages->tallies);
    if (relay_is_on(metrics->stages->hot.relay)) {
        add_machines(&text, relay_report(metrics->stages->hot.relay));
    }
    if (metrics->written == NULL || !text_equal(metrics->written, text.data)) {
        struct error error;
        bool written = replace_file(metrics->stages->setup->config->metrics, &text, &error);
        if (!written && !metrics->failing) {
            log_warning("metrics", "%s", error.message);
        }
        metrics->failing = !written;
        text_replace(&metrics->written, written ? text.data : NULL);
    }
    buffer_free(&text);
}

void metrics_configure(struct metrics *metrics)
{
    struct stages *stages = metrics->stages;
    uv_timer_stop(&metrics->timer);
    text_replace(&metrics->written, NULL);
    if (stages->setup->config->metrics != NULL) {
        /* A counter that first appears at 1 has no rate. */
        for (size_t i = 0; i < stages->setup->lane_count; i++) {
            tallies_of(&stages->tallies, stages->setup->lanes[i].name);
        }
        uv_timer_start(&metrics->timer, update, 0, INTERVAL);
    }
}

void metrics_finish(struct metrics *metrics)
{
    if (uv_is_active((uv_handle_t *)&metrics->timer)) {
        update(&metrics->timer);
    }
    text_replace(&metrics->written, NULL);
}
