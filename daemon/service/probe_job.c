#include "service/steps.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <graderd/probe.h>

#include <stdlib.h>

static void refuse_unclaimed(struct job *job)
{
    const struct config *config = job->setup->config;
    struct buffer names = {0};
    uint64_t largest = 0;
    for (size_t i = 0; i < config->queue_count; i++) {
        buffer_append_item(&names, config->queues[i].name);
        uint64_t limit = config->queues[i].limits.max_input;
        largest = limit > largest ? limit : largest;
    }
    if (!solving_refuse_oversized(&job->result, job->arrival.identity.size, largest)) {
        char *reason = text_format("%sno queue recognises this file; the queues are %s",
                                   job->arrival.identity.size == 0 ? "the file is empty, so " : "",
                                   buffer_text(&names));
        result_refuse(&job->result, reason,
                      "Put it in the inbox's folder for the queue that it is meant for.");
        free(reason);
    }
    buffer_free(&names);
    job_commit(job);
}

static void on_probed(struct task *task);

static void ask_next_queue(struct job *job)
{
    result_free(&job->result);
    for (; job->probing.next < job->setup->config->queue_count; job->probing.next++) {
        struct solver *solver = job->setup->lanes[job->probing.next].solver;
        uint64_t size = job->arrival.identity.size;
        bool solves = job->setup->config->queues[job->probing.next].tests.path == NULL;
        if (solves && solver->probes && size > 0 && size <= solver->limits.max_input) {
            job->probing.task = (struct task){
                .kind = TASK_PROBE,
                .solver = solver,
                .input = job->arrival.fd,
                .name = path_name(job->arrival.path),
                .parts = 1,
                .result = &job->result,
                .on_end = on_probed,
            };
            pool_submit(job->stages->pool, &job->probing.task);
            return;
        }
    }
    pause_end(&job->lane->pause, job->lane->title);
    if (job->probing.best != SIZE_MAX) {
        job_give_back(job, INTAKE_RECOGNISED, job->probing.best);
    } else {
        refuse_unclaimed(job);
    }
}

static void on_probed(struct task *task)
{
    struct job *job = CONTAINER_OF(task, struct job, probing.task);
    if (task->end == TASK_POSTPONED) {
        job_postpone(job, &task->error);
        return;
    }
    if (task->end == TASK_CANCELLED) {
        job_give_back(job, INTAKE_AGAIN, 0);
        return;
    }
    uint64_t likeness = task->end == TASK_RETURNED ? task->value : GRADERD_NOT_MINE;
    size_t asked = job->probing.next++;
    if (likeness == GRADERD_MINE) {
        job->probing.best = asked;
        job->probing.next = SIZE_MAX;
    } else if (likeness == GRADERD_MAYBE_MINE && job->probing.best == SIZE_MAX) {
        job->probing.best = asked;
    }
    ask_next_queue(job);
}

void probe_job_start(struct job *job)
{
    job->probing.best = SIZE_MAX;
    ask_next_queue(job);
}
