#include "service/job.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <graderd/probe.h>

#include <stdlib.h>

static void refuse_unclaimed(struct whole_job *whole)
{
    const struct config *config = whole->setup->config;
    struct buffer names = {0};
    uint64_t largest = 0;
    for (size_t i = 0; i < config->queue_count; i++) {
        buffer_append_item(&names, config->queues[i].name);
        uint64_t limit = config->queues[i].limits.max_input;
        largest = limit > largest ? limit : largest;
    }
    if (!solving_refuse_oversized(&whole->job.result, whole->job.arrival.identity.size, largest)) {
        char *reason =
            text_format("%sno queue recognises this file; the queues are %s",
                        whole->job.arrival.identity.size == 0 ? "the file is empty, so " : "",
                        buffer_text(&names));
        result_refuse(&whole->job.result, reason,
                      "Put it in the inbox's folder for the queue that it is meant for.");
        free(reason);
    }
    buffer_free(&names);
    job_commit(&whole->job);
}

static void on_probed(struct task *task);

static void ask_next_queue(struct whole_job *whole)
{
    result_free(&whole->job.result);
    for (; whole->probing.next < whole->setup->config->queue_count; whole->probing.next++) {
        const struct lane *lane = &whole->setup->lanes[whole->probing.next];
        struct solver *solver = lane->solver;
        uint64_t size = whole->job.arrival.identity.size;
        bool solves = !config_queue_has_students(lane->queue);
        if (solves && solver->probes && size > 0 && size <= solver->limits.max_input) {
            whole->probing.task = (struct task){
                .kind = TASK_PROBE,
                .solver = solver,
                .input = whole->job.arrival.fd,
                .name = path_name(whole->job.arrival.path),
                .parts = 1,
                .result = &whole->job.result,
                .on_end = on_probed,
            };
            pool_submit(whole->stages->hot.pool, &whole->probing.task);
            return;
        }
    }
    pause_end(&whole->job.lane->pause, whole->job.lane->title);
    if (whole->probing.best != SIZE_MAX) {
        job_give_back(&whole->job,
                      (struct intake_return){.is_recognised = true, .lane = whole->probing.best});
    } else {
        refuse_unclaimed(whole);
    }
}

static void on_probed(struct task *task)
{
    struct whole_job *whole = CONTAINER_OF(task, struct whole_job, probing.task);
    if (task->end == TASK_POSTPONED) {
        job_postpone(&whole->job, &task->error);
        return;
    }
    if (task->end == TASK_CANCELLED) {
        job_give_back(&whole->job, (struct intake_return){0});
        return;
    }
    uint64_t likeness = task->end == TASK_RETURNED ? task->value : GRADERD_NOT_MINE;
    size_t asked = whole->probing.next++;
    if (likeness == GRADERD_MINE) {
        whole->probing.best = asked;
        whole->probing.next = SIZE_MAX;
    } else if (likeness == GRADERD_MAYBE_MINE && whole->probing.best == SIZE_MAX) {
        whole->probing.best = asked;
    }
    ask_next_queue(whole);
}

void probe_job_start(struct whole_job *whole)
{
    whole->probing.best = SIZE_MAX;
    ask_next_queue(whole);
}
