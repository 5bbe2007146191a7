#include "service/steps.h"

#include "base/units.h"
#include "lib/memory.h"
#include "lib/tables/plaintext.h"

#include <unistd.h>

static const char FIX_THE_DOCUMENT[] = "Nothing has changed. Fix the file and drop it again.";

/* Text that stops in the middle of a line is the only sign that a typed file may be unfinished. */
static bool may_be_cut_off(const struct job *job)
{
    unsigned char last = 0;
    return job->arrival.may_grow && document_is_typed(job->label.kind) &&
           pread(job->arrival.fd, &last, 1, (off_t)job->arrival.identity.size - 1) == 1 &&
           last >= ' ';
}

static void on_inspected(struct inspection *inspection)
{
    struct job *job = CONTAINER_OF(inspection, struct job, inspection);
    struct buffer text = inspection->text;
    job->lane->inspecting--;
    file_close(&inspection->parcel);
    if (inspection->end == INSPECTION_CANCELLED) {
        job_give_back(job, INTAKE_AGAIN, 0);
    } else if (inspection->end == INSPECTION_POSTPONED) {
        error_set(&job->error, "%s", buffer_text(&text));
        job_postpone(job, &job->error);
    } else if (inspection->end == INSPECTION_PASSED) {
        job_answer(job, buffer_text(&text));
    } else if (text.length == 0 && job->label.kind == DOCUMENT_ANSWER_TABLE) {
        /* It was a bad sheet after all, and the plugin is to say why. */
        job->label.kind = DOCUMENT_SHEETS;
        job_clear_result(job);
        job_solve(job);
    } else if (may_be_cut_off(job)) {
        job_give_back(job, INTAKE_CUT_OFF, 0);
    } else {
        job_refuse(job, buffer_text(&text), FIX_THE_DOCUMENT);
    }
    buffer_free(&text);
}

static bool read_document(struct job *job, struct error *error)
{
    struct bundle *files = &job->result.files;
    return (bundle_add_file(files, PARCEL_DOCUMENT, job->arrival.fd) ||
            error_system(error, "can't read %s", job->arrival.path)) &&
           bundle_seal(files, error);
}

static void wrap(uv_work_t *errand)
{
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    const char *state = job->setup->config->folders[FOLDER_STATE];
    job->succeeded = !document_is_typed(job->label.kind) || read_document(job, &job->error);
    if (job->succeeded) {
        struct parcel_label label = job->label;
        label.path = job->arrival.path;
        label.answered = true;
        int parcel = file_open_scratch(state);
        job->succeeded = (parcel >= 0 && parcel_write(parcel, &label, &job->result)) ||
                         error_system(&job->error, "can't write in %s", state);
        job->inspection.parcel = parcel;
    }
}

static void on_wrapped(uv_work_t *errand, int status)
{
    (void)status;
    struct job *job = CONTAINER_OF(errand, struct job, errand);
    struct inspection *inspection = &job->inspection;
    if (job->stages->stopping) {
        inspection->end = INSPECTION_CANCELLED;
        on_inspected(inspection);
    } else if (!job->succeeded) {
        inspection->end = INSPECTION_POSTPONED;
        buffer_append_text(&inspection->text, job->error.message);
        on_inspected(inspection);
    } else {
        grader_inspect(job->stages->grader, inspection);
    }
}

void document_job_start(struct job *job)
{
    if (document_is_typed(job->label.kind) && job->arrival.identity.size > PLAINTEXT_SIZE_LIMIT) {
        error_set(&job->error, "the file is too large: a table or settings can have at most %s",
                  units_size(PLAINTEXT_SIZE_LIMIT).text);
        job_refuse(job, job->error.message, FIX_THE_DOCUMENT);
        return;
    }
    job->lane->inspecting++;
    job->inspection = (struct inspection){.parcel = -1, .on_end = on_inspected};
    uv_queue_work(job->stages->loop, &job->errand, wrap, on_wrapped);
}
