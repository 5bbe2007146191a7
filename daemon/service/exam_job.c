#include "service/steps.h"

#include "base/path.h"
#include "lib/tables/plaintext.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PEEK_SIZE = 256 /* bytes: the first two lines of grey values, however they are spaced */
};

static enum document_kind classify(const struct job *job)
{
    enum document_kind kind = document_named(path_name(job->arrival.path)).kind;
    if (job->lane->tests != NULL) {
        /* What is in a student's folder is that student's, whatever it is called. */
        bool is_at_top = strchr(path_below(job->lane->name, job->arrival.path), '/') == NULL;
        return is_at_top && kind == DOCUMENT_ROSTER ? kind : DOCUMENT_SUBMISSION;
    }
    char start[PEEK_SIZE + 1] = "";
    bool is_filled = kind == DOCUMENT_TYPED_KEY &&
                     pread(job->arrival.fd, start, PEEK_SIZE, 0) > 0 &&
                     document_holds_grey_values(start);
    return is_filled ? DOCUMENT_SCANNED_KEY : kind;
}

static void refuse_as_pinned(struct job *job)
{
    if (job->reread.pass != NULL) {
        job_drop(job);
        return;
    }
    job_refuse(job,
               "this queue's config pins its key or roster, so no key, roster, layout, settings or "
               "corrections can be dropped here",
               "Ask whoever runs graderd to change the queue's config.");
}

static void answer_as_picture(struct job *job, const char *layout)
{
    char *text = text_format("This is a picture that %s names, and not a sheet.\n"
                             "To put a changed picture to use, drop the layout again.\n",
                             layout);
    job->label.kind = DOCUMENT_LAYOUT;
    job_answer(job, text);
    free(text);
}

static void read_with(struct job *job, const struct layout_place *place)
{
    const char *path = job->arrival.path;
    const struct ready_layout *ready = layouts_get(job->stages, job->lane, path, place);
    if (ready == NULL || ready->verdict == LAYOUT_CANCELLED) {
        job_give_back(job, INTAKE_AWAITS_LAYOUT, 0);
    } else if (ready->verdict >= LAYOUT_BROKE) {
        job_postpone(job, &ready->error);
    } else if (ready->verdict != LAYOUT_GOOD) {
        job->error = ready->error;
        error_prefix(&job->error, "this folder's layout can no longer be used");
        job_refuse(job, job->error.message, "Drop a layout, and this file will be read again.");
    } else if (stored_layout_has_picture(&ready->layout, path + place->folder_length + 1)) {
        answer_as_picture(job, ready->layout.files[0].name);
    } else {
        job->derived = solver_hold(ready->solver);
        job_solve(job);
    }
}

static void read_sheets(struct job *job)
{
    struct stages *stages = job->stages;
    const char *path = job->arrival.path;
    struct layout_place place;
    job->follows_layout = true;
    if (intake_expects_layout(stages->intake, path) ||
        rereading_is_listing(&stages->rereading, path)) {
        job_give_back(job, INTAKE_AWAITS_LAYOUT, 0);
    } else if (!layout_store_find(job->setup->config, path, &place, &job->error)) {
        job_postpone(job, &job->error);
    } else if (job->reread.pass != NULL &&
               !rereading_is_wanted(&job->reread, place.folder_length)) {
        job_drop(job);
    } else if (job->reread.pass != NULL || !layout_job_revive(job)) {
        job->stamp = place.stamp;
        if (place.stamp != 0) {
            read_with(job, &place);
        } else {
            job_solve(job);
        }
    }
}

static bool awaits_earlier_files(const struct job *job)
{
    return intake_expects_earlier(job->stages->intake, &job->arrival) ||
           rereading_concerns(&job->stages->rereading, job->arrival.path);
}

void exam_job_start(struct job *job)
{
    const struct lane *lane = job->lane;
    enum document_kind kind = classify(job);
    job->label = (struct parcel_label){
        .queue = lane->name,
        .dropped_name = path_name(job->arrival.path),
        .kind = kind,
        .arrival = {job->arrival.seen, job->arrival.identity.modified},
        .is_reread = job->reread.pass != NULL,
    };
    job->commit.job.label = &job->label;
    bool is_teachers = kind != DOCUMENT_SHEETS && kind != DOCUMENT_SUBMISSION;
    bool follows_others =
        kind == DOCUMENT_CORRECTIONS ||
        (kind == DOCUMENT_TYPED_KEY && document_named(job->label.dropped_name).is_evaluation);
    if (kind == DOCUMENT_UNUSED) {
        job_answer(job, "This is taken for OMRChecker's config.json, and ignored: graderd needs "
                        "none of its settings.\n");
    } else if (is_teachers && (lane->pinned.key >= 0 || lane->pinned.roster >= 0)) {
        refuse_as_pinned(job);
    } else if (follows_others && awaits_earlier_files(job)) {
        job_give_back(job, INTAKE_AWAITS_EARLIER, 0);
    } else if (document_is_typed(kind)) {
        document_job_start(job);
    } else if (kind == DOCUMENT_LAYOUT) {
        layout_job_start(job);
    } else if (lane->takes_layouts) {
        read_sheets(job);
    } else {
        job_solve(job);
    }
}

bool exam_job_try_as_table(struct job *job)
{
    const struct pinned *pinned = &job->lane->pinned;
    if (job->commit.job.label == NULL || job->label.kind != DOCUMENT_SHEETS ||
        job->was_tried_as_table || pinned->key >= 0 || pinned->roster >= 0 ||
        job->arrival.identity.size > PLAINTEXT_SIZE_LIMIT ||
        !document_has_extension(job->label.dropped_name, "csv")) {
        return false;
    }
    job->was_tried_as_table = true;
    job->label.kind = DOCUMENT_ANSWER_TABLE;
    job_clear_result(job);
    document_job_start(job);
    return true;
}

bool exam_job_retract(struct job *job)
{
    struct layout_place place;
    if (!job->follows_layout) {
        return false;
    }
    if (!layout_store_find(job->setup->config, job->arrival.path, &place, &job->error)) {
        job_postpone(job, &job->error);
    } else if (job->reread.pass != NULL &&
               !rereading_is_wanted(&job->reread, place.folder_length)) {
        job_drop(job);
    } else if (place.stamp != job->stamp) {
        job_give_back(job, INTAKE_AGAIN, 0);
    } else {
        return false;
    }
    return true;
}

static bool concerns_the_ledger(const struct parcel_label *label)
{
    if (label->is_reread || label->kind == DOCUMENT_SHEETS) {
        return true;
    }
    return label->answered && label->kind != DOCUMENT_LAYOUT && label->kind != DOCUMENT_UNUSED;
}

void exam_job_label(struct job *job)
{
    const struct note *cause = result_cause(&job->result);
    job->label.answered = job->result.answered;
    if (!job->label.answered && cause != NULL) {
        text_append_printable(&job->reason, cause->message);
        job->label.reason = buffer_text(&job->reason);
    }
    job->commit.job.has_parcel = concerns_the_ledger(&job->label);
}
