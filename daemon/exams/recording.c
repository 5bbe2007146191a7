/* The record that a graded file's commit keeps of it. */
#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "exams/state.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

bool recording_begin(struct job *job)
{
    struct exam_job *exam = job->state;
    struct record_label *label = &exam->label;
    const struct note *cause = result_cause(&job->result);
    struct buffer reason = {0};
    text_append_printable(&reason, cause != NULL ? cause->message : "it failed");
    label->reason =
        job->result.answered ? NULL : arena_copy(&exam->arena, reason.data, reason.length);
    buffer_free(&reason);
    bool is_students = label->kind == DOCUMENT_ANSWER || label->kind == DOCUMENT_PROGRAM;
    if (is_students && job->earlier != NULL && exam->earlier.label.reason == NULL &&
        label->reason != NULL) {
        /* Its verdict stays, and the gradebook says that it is out of date. */
        log_warning("grading", "can't judge %s again: %s", job->arrival.path, label->reason);
        exam->is_dropped = exam->exams->rereading.has_failed = true;
        job_give_back(job, (struct intake_return){0});
        return true;
    }
    /* A scan that failed has a row, and may do better with a layout; a print.ini may with a key. */
    if (label->reason != NULL && label->kind != DOCUMENT_SHEETS &&
        (label->kind != DOCUMENT_PRINT || label->basis == 0) &&
        label->kind != DOCUMENT_SCANNED_KEY && label->kind != DOCUMENT_UNUSED && !is_students) {
        label->basis = label->kind;
        label->kind = DOCUMENT_REFUSED;
        bundle_free(&exam->attachments);
    }
    label->id = exam->exams->run << RECORD_COUNT_BITS | ++exam->exams->count;
    label->file = job->earlier != NULL ? label->file : label->id;
    label->filed = clock_calendar();
    job->is_awaited = label->kind != DOCUMENT_SHEETS;
    return false;
}

/* An input's stem counts, whatever side files it has now: it may have others when read again. */
bool recording_reserves_name(const char *name, bool is_input)
{
    return is_input ? document_is_output_stem(name) : document_is_output(name);
}

/*
 * The desk's files come by the thousand, and nobody reads their answers. A scan that a student was
 * erased from would bring their pictures and their number back.
 */
bool recording_withholds_results(void *context)
{
    const struct exam_job *exam = context;
    if (exam->job->earlier == NULL) {
        return exam->label.reason == NULL && document_named(exam->label.dropped_name).is_from_desk;
    }
    char *path = text_format("%s/" RECORD_FOLDER "/%s", exam->earlier.folder,
                             record_name(exam->earlier.label.id).text);
    struct stat status;
    struct error error;
    struct record record = {0};
    int fd = tree_open_file(exam->exams->folders[FOLDER_DONE], path, &status, &error);
    bool has_erasure = exam->earlier.label.has_erasure ||
                       (fd >= 0 && record_open(fd, &record, &error) && record.label.has_erasure);
    record_close(&record);
    file_close(&fd);
    free(path);
    return has_erasure;
}

static bool has_record(const struct exam_job *exam)
{
    const struct record_label *label = &exam->label;
    /* What students get wrong is for them to see. But a program may be held up by its problem. */
    bool is_shown = !config_queue_has_students(exam->job->lane->queue) ||
                    label->kind == DOCUMENT_PROGRAM ||
                    (label->kind == DOCUMENT_REFUSED && label->top[0] != '\0');
    return label->kind != DOCUMENT_UNUSED && (label->reason == NULL || is_shown);
}

char *recording_place(void *context, const char *final_path, char *const *suffixes, size_t count)
{
    struct exam_job *exam = context;
    struct record_label *label = &exam->label;
    if (!has_record(exam)) {
        return NULL;
    }
    struct buffer results = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_append(&results, suffixes[i], strlen(suffixes[i]) + 1);
    }
    label->results =
        (struct bytes){arena_copy(&exam->arena, results.data, results.length), results.length};
    buffer_free(&results);
    label->name = arena_copy_text(&exam->arena, path_name(final_path));
    /* The spool may have had to give its folder another name. */
    char *home = path_folder(final_path);
    exam->record_folder =
        arena_format(&exam->arena, "%s%s", exam->job->lane->name, strchrnul(home, '/'));
    free(home);
    return text_format("%s/" RECORD_FOLDER "/%s", exam->record_folder, record_name(label->id).text);
}

static bool write_attachments(int fd, struct buffer *text, const struct bundle *files,
                              enum document_kind kind)
{
    bool written = true;
    for (const char *suffix = bundle_next(files, ""); written && suffix != NULL;
         suffix = bundle_next(files, suffix)) {
        if (text_equal(suffix, RESULT_ANSWER) == (kind == DOCUMENT_ANSWER)) {
            record_append_heading(text, suffix, (size_t)bundle_length(files, suffix));
            written = file_write(fd, text->data, text->length) && bundle_write(files, suffix, fd);
            buffer_resize(text, 0);
            buffer_append(text, "", 1);
        }
    }
    return written;
}

bool recording_write(void *context, int fd)
{
    const struct exam_job *exam = context;
    struct buffer text = {0};
    record_append_head(&text, &exam->label, exam->body);
    bool written = write_attachments(fd, &text, &exam->job->result.files, exam->label.kind) &&
                   write_attachments(fd, &text, &exam->attachments, exam->label.kind);
    buffer_append(&text, "", 1);
    written = written && file_write(fd, text.data, text.length);
    buffer_free(&text);
    return written;
}
