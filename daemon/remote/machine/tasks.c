/* A plugin's task, run in a worker as the daemon would. */
#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "remote/machine/machine.h"
#include "workers/travel.h"

#include <string.h>
#include <unistd.h>

struct recording {
    struct task task;
    int fd;
    bool has_failed;
    struct error error;
};

static void record(struct recording *recording, const struct message_header *header,
                   struct payload payload)
{
    struct buffer frame = {0};
    travel_add_message(&frame, header, payload);
    recording->has_failed |= !file_write(recording->fd, frame.data, frame.length) &&
                             !error_system(&recording->error, "can't keep its answer");
    buffer_free(&frame);
}

static void on_message(struct task *task, const struct message_header *header,
                       struct payload payload)
{
    struct recording *recording = CONTAINER_OF(task, struct recording, task);
    if (header == NULL) {
        recording->has_failed =
            (ftruncate(recording->fd, 0) != 0 || lseek(recording->fd, 0, SEEK_SET) != 0) &&
            !error_system(&recording->error, "can't keep its answer");
    } else if (header->type != MESSAGE_BEGUN) {
        record(recording, header, payload);
    }
}

static struct wire_digest key_of(const struct slot *slot, struct bytes settings)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s\n", slot->offer->kind);
    for (size_t i = 0; i < settings.length; i++) {
        buffer_printf(&text, "%02x", (unsigned char)settings.data[i]);
    }
    for (size_t i = 1; i < slot->claim.file_count; i++) {
        buffer_printf(&text, " %s", slot->claim.files[i].digest);
    }
    struct wire_digest key = wire_digest_of(text.data);
    buffer_free(&text);
    return key;
}

static struct solver *find_solver(struct slot *slot, struct bytes settings, struct error *error)
{
    struct wire_digest key = key_of(slot, settings);
    size_t place = 0;
    while (place < SLOT_SOLVERS - 1 && !text_equal(slot->solvers[place].key.text, key.text)) {
        place++;
    }
    struct solver *solver = slot->solvers[place].solver;
    if (!text_equal(slot->solvers[place].key.text, key.text)) {
        struct solver *made = solver_derive(slot->offer->plugin, "");
        if (made == NULL ||
            !travel_read_solver(settings, slot->files + 1, slot->claim.file_count - 1, made)) {
            error_system(error, "can't take its settings");
            solver_release(made);
            return NULL;
        }
        solver_release(solver);
        solver = made;
    }
    memmove(slot->solvers + 1, slot->solvers, place * sizeof *slot->solvers);
    slot->solvers->key = key;
    return slot->solvers->solver = solver;
}

bool tasks_do(struct slot *slot, struct error *error)
{
    struct result result = local_pool_result();
    struct recording recording = {
        {.input = slot->files[0], .result = &result, .on_message = on_message}, .fd = slot->reply};
    struct task *task = &recording.task;
    struct bytes settings;
    if (!travel_read_order(slot->claim.bytes, task, &settings)) {
        return error_set(error, "its order makes no sense");
    }
    task->solver = find_solver(slot, settings, error);
    if (task->solver == NULL) {
        return false;
    }
    local_pool_run(&slot->pool, task);
    result_free(&result);
    if (task->end == TASK_BROKE) {
        record(&recording, NULL,
               (struct payload){task->error.message, strlen(task->error.message)});
    }
    *error = recording.has_failed ? recording.error : task->error;
    return task->end <= TASK_BROKE && !recording.has_failed;
}
