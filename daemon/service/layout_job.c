/*
 * A layout is put in force before its file is committed. A crash in between leaves the file in the
 * inbox, and it is only tried again.
 */
#include "service/steps.h"

#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/retry.h"

#include <stdlib.h>

static const char FIX_THE_LAYOUT[] = "Nothing has changed. Fix the layout and drop it again.";
static const char DROP_THE_PICTURE[] = "Drop the picture here, and the layout will be tried again.";

static void end_change(struct job *job)
{
    job->stages->layouts.changing = false;
    job->stages->layouts.has_news = true;
    stored_layout_free(&job->layout.trial.layout);
    solver_release(job->layout.trial.solver);
    text_replace(&job->layout.folder, NULL);
}

static void record(uv_work_t *errand)
{
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    struct layout_trial *trial = &job->layout.trial;
    const struct config *config = job->setup->config;
    trial->layout.arrival = job->label.arrival;
    job->succeeded = trial->verdict == LAYOUT_GOOD
                         ? layout_store_adopt(config, trial->folder, &trial->layout,
                                              &job->layout.adopted, &job->error)
                         : layout_store_note_want(config, job->arrival.path,
                                                  trial->task.wanted.name, &job->error);
}

static void take_effect(struct job *job)
{
    struct layout_place place;
    struct error ignored; /* then it is loaded when it is needed */
    if (job->succeeded &&
        layout_store_find(job->setup->config, job->arrival.path, &place, &ignored)) {
        layouts_keep(&job->stages->layouts, place.stamp, job->lane->solver, &job->layout.trial);
    }
    /* Even after a failure, which may have come when the layout was already in place. */
    rereading_begin(job->stages, job->layout.folder);
}

static void on_recorded(uv_work_t *errand, int status)
{
    (void)status;
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    if (job->layout.adopted) {
        take_effect(job);
    }
    end_change(job);
    if (!job->succeeded) {
        job_postpone(job, &job->error);
    } else if (job->layout.trial.verdict == LAYOUT_LACKS_PICTURE) {
        job_refuse(job, job->layout.trial.error.message, DROP_THE_PICTURE);
    } else if (job->layout.adopted) {
        job_answer(job, "Sheets in this folder are now read with this layout, the earlier ones "
                        "too.\n");
    } else {
        job_answer(job, "This layout is sound, but one that arrived later is in force.\n");
    }
}

static void on_tried(struct layout_trial *trial)
{
    struct job *job = CONTAINER_OF(trial, struct job, layout.trial);
    enum layout_verdict verdict = trial->verdict;
    bool may_wait = job->arrival.may_grow;
    if (verdict == LAYOUT_GOOD || (verdict == LAYOUT_LACKS_PICTURE && !may_wait)) {
        uv_queue_work(job->stages->loop, &job->errand, record, on_recorded);
        return;
    }
    end_change(job);
    if (verdict == LAYOUT_POSTPONED) {
        job_postpone(job, &trial->error);
    } else if (verdict == LAYOUT_CANCELLED) {
        job_give_back(job, INTAKE_AGAIN, 0);
    } else if (verdict == LAYOUT_LACKS_PICTURE) {
        job_give_back(job, INTAKE_AWAITS_PICTURE, 0);
    } else if (verdict == LAYOUT_CUT_OFF && may_wait) {
        job_give_back(job, INTAKE_CUT_OFF, 0);
    } else {
        job_refuse(job, trial->error.message, FIX_THE_LAYOUT);
    }
}

void layout_job_start(struct job *job)
{
    struct stages *stages = job->stages;
    if (!job->lane->takes_layouts) {
        job_refuse(job, "this queue's plugin takes no layout", "If it is a sheet, rename it.");
        return;
    }
    if (solving_refuse_oversized(&job->result, job->arrival.identity.size,
                                 job->lane->solver->limits.max_input)) {
        job_commit(job);
        return;
    }
    if (stages->layouts.changing) {
        job_give_back(job, INTAKE_AWAITS_LAYOUT, 0);
        return;
    }
    stages->layouts.changing = true;
    job->layout.folder = path_folder(job->arrival.path);
    job->layout.trial = (struct layout_trial){
        .loop = stages->loop,
        .pool = stages->pool,
        .config = job->setup->config,
        .base = job->lane->solver,
        .folder = job->layout.folder,
        .input = job->arrival.fd,
        .name = path_name(job->arrival.path),
        .on_end = on_tried,
    };
    layout_trial_start(&job->layout.trial);
}

static void send_back(uv_work_t *errand)
{
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    const struct config *config = job->setup->config;
    enum config_folder home = FOLDER_DONE;
    char *failed = inventory_find_latest(config, job->layout.revived, &home);
    text_replace(&job->layout.revived, NULL);
    if (failed != NULL && home == FOLDER_FAILED) {
        job->layout.revived = retry_file(config, failed, &job->error);
        if (job->layout.revived == NULL) {
            log_error("layout", "can't try %s again: %s", failed, job->error.message);
        }
    }
    layout_store_forget_want(config, job->layout.folder);
    free(failed);
}

static void on_sent_back(uv_work_t *errand, int status)
{
    (void)status;
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    if (job->layout.revived != NULL) {
        intake_notice(job->stages->intake, job->layout.revived);
        free(job->layout.revived);
    }
    end_change(job);
    job_give_back(job, INTAKE_AWAITS_LAYOUT, 0);
}

bool layout_job_revive(struct job *job)
{
    /* An empty picture would be refused again, and so for ever. */
    char *layout = job->arrival.identity.size > 0
                       ? layout_store_find_want(job->setup->config, job->arrival.path)
                       : NULL;
    if (layout == NULL) {
        return false;
    }
    if (job->stages->layouts.changing) {
        free(layout);
        job_give_back(job, INTAKE_AWAITS_LAYOUT, 0);
        return true;
    }
    job->stages->layouts.changing = true;
    job->layout.revived = layout;
    job->layout.folder = path_folder(job->arrival.path);
    uv_queue_work(job->stages->loop, &job->errand, send_back, on_sent_back);
    return true;
}
