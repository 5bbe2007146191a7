/*
 * Hands out the files that a survey found to be out of date, as intake does new ones. Nothing is
 * stored of it: after a crash, the next survey finds those that are left.
 */
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "exams/state.h"
#include "intake/route.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>

static void add(struct rereading *rereading, struct record_entry file)
{
    rereading->files = memory_extend(rereading->files, rereading->count, sizeof file);
    rereading->files[rereading->count++] = file;
}

void rereading_begin(struct exams *exams, struct buffer *news)
{
    struct rereading *rereading = &exams->rereading;
    rereading_free(rereading);
    rereading->news = *news;
    *news = (struct buffer){0};
    struct grader_message message;
    for (struct bytes rest = bytes_in(&rereading->news); orders_next(&rest, &message);) {
        struct record_entry file = orders_entry(message.bytes);
        const struct lane *lane =
            &exams->hot->lanes[route_file(exams->hot->config, file.folder, "")];
        const struct exam_lane *own = lane->state;
        if (message.kind == NEWS_FILE && own != NULL &&
            (own->takes_layouts || file.label.kind == DOCUMENT_PRINT ||
             config_queue_has_students(lane->queue))) {
            add(rereading, file);
        }
    }
}

void rereading_free(struct rereading *rereading)
{
    buffer_free(&rereading->news);
    free(rereading->files);
    *rereading = (struct rereading){0};
}

bool rereading_has_file(const void *self, const struct lane *lane)
{
    const struct exams *exams = self;
    const struct rereading *rereading = &exams->rereading;
    return rereading->count > 0 && exams->layouts.loading == NULL &&
           route_file(exams->hot->config, rereading->files[rereading->count - 1].folder, "") ==
               lane->index;
}

int rereading_open(char *const *folders, const struct record_entry *entry, struct arrival *arrival,
                   enum config_folder *home, struct error *error)
{
    struct stat status;
    char *folder = record_home(entry->folder, &entry->label);
    *arrival = (struct arrival){.path = path_join(folder, entry->label.name)};
    free(folder);
    *home = FOLDER_DONE;
    arrival->fd = tree_open_file(folders[*home], arrival->path, &status, error);
    if (arrival->fd < 0 && error->code == ENOENT) {
        *home = FOLDER_FAILED;
        arrival->fd = tree_open_file(folders[*home], arrival->path, &status, error);
    }
    if (arrival->fd >= 0) {
        arrival->identity = file_identify(&status);
    } else {
        text_replace(&arrival->path, NULL);
    }
    return arrival->fd;
}

enum intake_take rereading_take(void *self, struct job *job, struct error *error)
{
    struct exams *exams = self;
    struct rereading *rereading = &exams->rereading;
    struct record_entry file = rereading->files[rereading->count - 1];
    enum config_folder home = FOLDER_DONE;
    bool is_open = rereading_open(exams->folders, &file, &job->arrival, &home, error) >= 0;
    if (!is_open && error_is_shortage(error)) {
        return INTAKE_TROUBLE;
    }
    rereading->count--;
    if (!is_open && error->code != ENOENT) {
        rereading->has_failed = true;
        log_error("grading", "can't read %s/%s again: %s", file.folder, file.label.name,
                  error->message);
    }
    if (!is_open) {
        return INTAKE_PASSED;
    }
    rereading->out++;
    struct exam_job *exam = exam_job_new(exams, job);
    exam->earlier = file;
    exam->filed = (struct filed_input){home, file.label.results.data, file.label.results.length};
    job->earlier = &exam->filed;
    return INTAKE_TAKEN;
}

void rereading_return(struct exam_job *exam, bool is_done)
{
    struct rereading *rereading = &exam->exams->rereading;
    rereading->out--;
    if (!is_done) {
        add(rereading, exam->earlier);
    }
    file_close(&exam->job->arrival.fd);
    free(exam->job->arrival.path);
}

bool rereading_concerns(const struct rereading *rereading, const char *folder)
{
    bool concerns = rereading->count == 0 && rereading->out > 0;
    for (size_t i = 0; !concerns && i < rereading->count; i++) {
        concerns = exam_job_may_share(rereading->files[i].folder, folder);
    }
    return concerns;
}
