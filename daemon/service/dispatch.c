#include "service/dispatch.h"

#include "base/clock.h"

enum {
    LOOKS_PER_TURN = 256
};

static bool has_new_file(const struct stages *stages, const struct lane *lane)
{
    /* The rest of a scan may bring a file that the hooks want to go first. */
    return intake_count_in_line(stages->hot.intake, lane->index) > 0 &&
           !(lane->state != NULL && intake_expects_companions(stages->hot.intake, lane->index));
}

static bool hooks_have_file(const struct stages *stages, const struct lane *lane)
{
    return lane->state != NULL && stages->hooks->has_file(stages->hooks_self, lane);
}

static bool may_start(const struct stages *stages, size_t index, bool retry, int64_t now)
{
    /* A paused lane tries one job at a time. */
    const struct lane *lane = &stages->setup->lanes[index];
    if (lane->pause.reason != NULL &&
        (!retry || pause_holds(&lane->pause, now) || lane->running > 0)) {
        return false;
    }
    return (has_new_file(stages, lane) || hooks_have_file(stages, lane)) &&
           (lane->state == NULL || stages->hooks->may_start(stages->hooks_self)) &&
           job_has_room(stages, lane);
}

static void look_at_next_file(struct stages *stages, size_t index)
{
    struct lane *lane = &stages->setup->lanes[index];
    struct job job = {.lane = lane};
    struct error error;
    bool from_hooks = hooks_have_file(stages, lane);
    if (from_hooks && has_new_file(stages, lane)) {
        from_hooks = stages->took_from_hooks = !stages->took_from_hooks; /* they take turns */
    }
    enum intake_take take = from_hooks
                                ? stages->hooks->take(stages->hooks_self, &job, &error)
                                : intake_take(stages->hot.intake, index, &job.arrival, &error);
    if (take == INTAKE_TAKEN) {
        job_start(stages, &job);
    } else if (take == INTAKE_TROUBLE) {
        pause_begin(&lane->pause, lane->title, error.message);
    }
}

bool dispatch_jobs(struct stages *stages, bool retry)
{
    size_t count = stages->setup->lane_count;
    int64_t now = clock_now();
    size_t looks = 0;
    size_t index = stages->next_lane % count;
    for (size_t idle = 0; idle < count && looks < LOOKS_PER_TURN; index = (index + 1) % count) {
        if (may_start(stages, index, retry, now)) {
            look_at_next_file(stages, index);
            stages->next_lane = index + 1;
            looks++;
            idle = 0;
        } else {
            idle++;
        }
    }
    return looks == LOOKS_PER_TURN;
}

int64_t dispatch_review_pauses(struct stages *stages)
{
    int64_t now = clock_now();
    const struct pause *publishing = &stages->committer.pause;
    int64_t next = publishing->reason && !stages->committer.busy ? publishing->until : INT64_MAX;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        struct lane *lane = &stages->setup->lanes[i];
        if (lane->pause.reason == NULL) {
            continue;
        }
        if (pause_holds(&lane->pause, now) || may_start(stages, i, true, now)) {
            next = lane->pause.until < next ? lane->pause.until : next;
        } else if (lane->running == 0 && intake_count_in_line(stages->hot.intake, i) == 0) {
            pause_end(&lane->pause, lane->title);
        }
    }
    return next;
}

bool dispatch_is_paused(const struct stages *stages)
{
    bool paused = stages->committer.pause.reason != NULL;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        paused = paused || stages->setup->lanes[i].pause.reason != NULL;
    }
    return paused;
}
