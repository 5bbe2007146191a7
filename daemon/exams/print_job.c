/* A print.ini. The grader says what to print from, the plugin prints, and the record keeps the PDF.
 */
#include "base/sealed.h"
#include "exams/state.h"

#include <unistd.h>

enum {
    SUMMARY_LIMIT = 4096 /* bytes */
};

void print_job_start(struct exam_job *exam)
{
    struct job *job = exam->job;
    if (!job->lane->solver->prints) {
        job_refuse(job, "this queue's plugin prints no papers", "Drop it in a queue of omr's.");
        return;
    }
    job->solver = solver_derive(job->lane->solver, LAYOUT_OPTION);
    bool good = job->solver != NULL;
    const char *name = "";
    struct grader_message news;
    for (struct bytes rest = bytes_in(&exam->request.news); good && orders_next(&rest, &news);) {
        name = news.kind == NEWS_NAME ? news.bytes.data : name;
        if (news.kind == NEWS_BYTES) {
            int copy = sealed_copy_bytes(news.bytes.data, news.bytes.length);
            solver_add_setting(job->solver, GRADERD_PRINTING, name, name, copy);
            good = copy >= 0;
        }
    }
    if (good) {
        job_solve(job);
    } else {
        error_system(&exam->error, "can't hand over what is to be printed");
        job_postpone(job, &exam->error);
    }
}

void print_job_finish(struct exam_job *exam)
{
    struct result *result = &exam->job->result;
    struct buffer summary = {0};
    int copy = sealed_begin();
    if (copy >= 0 && bundle_write(&result->files, RESULT_ANSWER, copy) &&
        lseek(copy, 0, SEEK_SET) == 0) {
        file_read(copy, SUMMARY_LIMIT, &summary);
    }
    file_close(&copy);
    bundle_free(&exam->attachments);
    exam->attachments = result->files;
    result->files = bundle_in(exam->exams->folders[FOLDER_STATE]);
    job_answer(exam->job, buffer_text(&summary));
    buffer_free(&summary);
}
