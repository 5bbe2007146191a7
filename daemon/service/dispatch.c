#include "service/dispatch.h"

#include "base/clock.h"

enum {
    LOOKS_PER_TURN = 256
};

static bool has_new_file(const struct stages *stages, size_t index)
{
    /* The rest of a scan may bring the layout that a sheet should wait for. */
    return intake_count_in_line(stages->intake, index) > 0 &&
           !(stages->setup->lanes[index].grades &&
             intake_expects_companions(stages->intake, index));
}

static bool may_start(const struct stages *stages, size_t index, bool retry, int64_t now)
{
    /* A paused lane tries one job at a time. */
    const struct lane *lane = &stages->setup->lanes[index];
    if (lane->pause.reason != NULL &&
        (!retry || pause_holds(&lane->pause, now) || lane->running > 0)) {
        return false;
    }
    return (has_new_file(stages, index) || rereading_has_file(stages, index)) &&
           job_has_room(stages, index);
}

static void look_at_next_file(struct stages *stages, size_t index)
{
    struct arrival arrival;
    struct error error;
    struct reread reread = {0};
    struct lane *lane = &stages->setup->lanes[index];
    /* New files and those that are read again take turns. */
    lane->reread_last =
        rereading_has_file(stages, index) && (!lane->reread_last || !has_new_file(stages, index));
    enum intake_take take = lane->reread_last
                                ? rereading_take(stages, index, &arrival, &reread, &error)
                                : intake_take(stages->intake, index, &arrival, &error);
    if (take == INTAKE_TAKEN) {
        job_start(stages, index, &arrival, reread);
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
        } else if (lane->running == 0 && intake_count_in_line(stages->intake, i) == 0) {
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
