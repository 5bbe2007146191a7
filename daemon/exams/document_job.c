/* A key, roster, corrections or settings are inspected before a commit, so a wrong one fails. */
#include "base/units.h"
#include "exams/state.h"
#include "lib/tables/plaintext.h"

#include <unistd.h>

static const char FIX_THE_DOCUMENT[] = "Nothing has changed. Fix the file and drop it again.";

/* Text that stops in the middle of a line is the only sign that a typed file may be unfinished. */
static bool may_be_cut_off(const struct exam_job *exam)
{
    const struct arrival *arrival = &exam->job->arrival;
    unsigned char last = 0;
    return arrival->may_grow && document_is_typed(exam->label.kind) &&
           exam->label.kind != DOCUMENT_PAPER &&
           pread(arrival->fd, &last, 1, (off_t)arrival->identity.size - 1) == 1 && last >= ' ';
}

static void on_inspected(struct request *request)
{
    struct exam_job *exam = CONTAINER_OF(request, struct exam_job, request);
    struct job *job = exam->job;
    struct bytes entry = request_find(request, NEWS_ENTRY);
    exam->label.kind = entry.data != NULL ? orders_entry(entry).label.kind : exam->label.kind;
    job->lane->aside--;
    if (request->end == REQUEST_CANCELLED) {
        job_give_back(job, (struct intake_return){0});
    } else if (request->end == REQUEST_POSTPONED) {
        error_set(&exam->error, "%s", request->text);
        job_postpone(job, &exam->error);
    } else if (request->end == REQUEST_PASSED) {
        exam->on_passed(exam);
    } else if (request->text[0] == '\0' && exam->label.kind == DOCUMENT_ANSWER_TABLE) {
        /* It was a bad sheet after all, and the plugin is to say why. */
        exam->label.kind = DOCUMENT_SHEETS;
        bundle_free(&exam->attachments);
        job_solve(job);
    } else if (may_be_cut_off(exam)) {
        job_give_back(job, (struct intake_return){.is_cut_off = true});
    } else {
        job_refuse(job, request->text, FIX_THE_DOCUMENT);
    }
}

static void write_record(uv_work_t *work)
{
    struct exam_job *exam = CONTAINER_OF(work, struct exam_job, work);
    const struct arrival *arrival = &exam->job->arrival;
    const char *state = exam->exams->folders[FOLDER_STATE];
    exam->worked = (!document_is_typed(exam->label.kind) ||
                    bundle_add_file(&exam->attachments, RECORD_DOCUMENT, arrival->fd) ||
                    error_system(&exam->error, "can't read %s", arrival->path)) &&
                   bundle_seal(&exam->attachments, &exam->error);
    if (exam->worked) {
        exam->request.record = file_open_scratch(state);
        exam->worked = (exam->request.record >= 0 && recording_write(exam, exam->request.record)) ||
                       error_system(&exam->error, "can't write in %s", state);
    }
}

static void on_written(uv_work_t *work, int status)
{
    (void)status;
    struct exam_job *exam = CONTAINER_OF(work, struct exam_job, work);
    struct request *request = &exam->request;
    request->on_end = on_inspected;
    if (exam->worked && !exam->exams->is_stopped) {
        orders_add_text(&request->orders, ORDER_INSPECT, exam->folder);
        exams_ask(exam->exams, &exam->exams->requests, request);
        return;
    }
    request->failure = exam->error;
    request->text = request->failure.message;
    request->end = exam->worked ? REQUEST_CANCELLED : REQUEST_POSTPONED;
    on_inspected(request);
}

void document_job_inspect(struct exam_job *exam, void (*on_passed)(struct exam_job *exam))
{
    exam->job->lane->aside++;
    exam->on_passed = on_passed;
    uv_queue_work(exam->exams->hot->loop, &exam->work, write_record, on_written);
}

static void accept_document(struct exam_job *exam)
{
    struct record_entry parsed = orders_entry(request_find(&exam->request, NEWS_ENTRY));
    exam->body = parsed.body;
    exam->label.basis = parsed.label.basis;
    if (exam->label.kind == DOCUMENT_PRINT) {
        print_job_start(exam);
    } else {
        job_answer(exam->job, exam->request.text);
    }
}

void document_job_start(struct exam_job *exam)
{
    if (document_is_typed(exam->label.kind) && exam->label.size > PLAINTEXT_SIZE_LIMIT) {
        error_set(&exam->error, "the file is too large: a table or settings can have at most %s",
                  units_size(PLAINTEXT_SIZE_LIMIT).text);
        job_refuse(exam->job, exam->error.message, FIX_THE_DOCUMENT);
    } else {
        document_job_inspect(exam, accept_document);
    }
}
