#include "service/exams.h"

#include "base/clock.h"
#include "lib/memory.h"
#include "service/dispatch.h"

#include <stdlib.h>

void exams_configure(struct stages *stages)
{
    const struct setup *setup = stages->setup;
    struct pinned *pins = memory_new(setup->lane_count, sizeof *pins);
    size_t count = setup->config->queue_count;
    bool grades = false;
    for (size_t i = 0; i < count; i++) {
        pins[i] = setup->lanes[i].pinned;
        grades = grades || setup->lanes[i].grades;
    }
    if (stages->grader == NULL && grades) {
        stages->grader = grader_open(stages->loop, setup->config);
    }
    if (stages->grader != NULL) {
        grader_configure(stages->grader, pins, count);
        layouts_clear(&stages->layouts);
        rereading_resume(stages);
    }
    free(pins);
}

void exams_release(struct stages *stages)
{
    if (stages->layouts.has_news) {
        stages->layouts.has_news = false;
        intake_wake_for_layout(stages->intake);
        rereading_advance(stages, true);
    }
}

static bool more_is_coming(const struct stages *stages)
{
    bool coming = !LIST_EMPTY(&stages->rereading.passes);
    for (size_t i = 0; !coming && i < stages->setup->lane_count; i++) {
        const struct lane *lane = &stages->setup->lanes[i];
        coming = lane->grades && (lane->running > 0 || lane->backlog > 0 ||
                                  intake_count_in_line(stages->intake, i) > 0);
    }
    /* Whatever is paused isn't coming soon. */
    return coming && !dispatch_is_paused(stages);
}

int64_t exams_advance(struct stages *stages, bool retry)
{
    if (stages->grader == NULL) {
        return INT64_MAX;
    }
    int64_t due = clock_earlier(rereading_advance(stages, false), layouts_expire(&stages->layouts));
    stages->grader_due = grader_advance(stages->grader, more_is_coming(stages), retry);
    return clock_earlier(due, stages->grader_due);
}

bool exams_are_busy(const struct stages *stages)
{
    return stages->layouts.loading || stages->rereading.listing > 0 ||
           (stages->grader != NULL && grader_is_busy(stages->grader));
}

bool exams_have_work(const struct stages *stages)
{
    if (stages->grader == NULL) {
        return false;
    }
    bool has_files = !LIST_EMPTY(&stages->rereading.passes) || intake_has_held(stages->intake);
    return (has_files && !dispatch_is_paused(stages)) || stages->grader_due != INT64_MAX;
}

bool exams_fell_short(const struct stages *stages)
{
    return stages->rereading.has_failed ||
           (stages->grader != NULL && grader_is_behind(stages->grader));
}

void exams_stop(struct stages *stages)
{
    if (stages->grader != NULL) {
        grader_stop(stages->grader);
    }
}

void exams_close(struct stages *stages)
{
    rereading_close(&stages->rereading);
    layouts_clear(&stages->layouts);
    if (stages->grader != NULL) {
        grader_close(stages->grader);
    }
}
