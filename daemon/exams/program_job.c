/* A file in a queue that judges programs: a submission, a package of problems, or a download. */
#include "base/path.h"
#include "base/sealed.h"
#include "exams/state.h"
#include "lib/text.h"

#include <string.h>

static const char NO_ATTEMPT[] = "It doesn't count as an attempt. If the fault is the problem's, "
                                 "it is judged again once that is mended.";

enum document_kind program_job_classify(const struct exam_job *exam)
{
    bool is_at_top = text_equal(exam->folder, exam->job->lane->name);
    return is_at_top && document_is_archive(exam->label.dropped_name) ? DOCUMENT_PROBLEMS
                                                                      : DOCUMENT_PROGRAM;
}

static int *packed_file(struct exam_job *exam)
{
    return &exam->judge_files[JUDGE_PACKED_FD - JUDGE_INPUT_FD];
}

static void take_members(struct exam_job *exam)
{
    struct result *result = &exam->job->result;
    const char *path = "";
    struct grader_message news;
    for (struct bytes rest = bytes_in(&exam->request.news); orders_next(&rest, &news);) {
        path = news.kind == NEWS_NAME ? news.bytes.data : path;
        if (news.kind == NEWS_LEFT_OUT) {
            result_note(result, (struct note){.kind = NOTE_WARNING}, news.bytes.data);
        } else if (news.kind == NEWS_BYTES && !path_is_visible(path)) {
            result_note(
                result, (struct note){.kind = NOTE_WARNING},
                arena_format(&exam->arena, "%s was left out: its name is no plain one", path));
        } else if (news.kind == NEWS_BYTES) {
            const char *suffix = arena_format(&exam->arena, "member-%zu", result->member_count);
            bundle_add(&result->files, suffix, 0, news.bytes.data, news.bytes.length);
            result_add_member(result, path, suffix, time(NULL));
        }
    }
    exam_job_take_as_archive(exam);
}

static bool keep_findings(struct exam_job *exam)
{
    struct record_entry found = orders_entry(request_find(&exam->request, NEWS_ENTRY));
    exam->label.test = found.label.test;
    exam->label.basis = found.label.basis;
    exam->label.kind = found.label.kind != DOCUMENT_SHEETS ? found.label.kind : exam->label.kind;
    if (exam->label.kind == DOCUMENT_ARCHIVE) {
        take_members(exam);
        return true;
    }
    bundle_add(&exam->attachments, RECORD_DESCRIPTION, 0, found.body.data, found.body.length);
    return (*packed_file(exam) < 0 ||
            bundle_add_file(&exam->attachments, RECORD_PACK, *packed_file(exam)) ||
            error_system(&exam->error, "can't read the problems")) &&
           bundle_seal(&exam->attachments, &exam->error);
}

void program_job_finish(struct request *request)
{
    struct exam_job *exam = CONTAINER_OF(request, struct exam_job, request);
    struct job *job = exam->job;
    error_set(&exam->error, "%s", request->text);
    bool is_settled = request->end <= REQUEST_REFUSED && keep_findings(exam);
    file_close(packed_file(exam));
    if (request->end == REQUEST_CANCELLED) {
        job_give_back(job, (struct intake_return){0});
    } else if (!is_settled) {
        job_postpone(job, &exam->error);
    } else if (request->end == REQUEST_PASSED) {
        job_answer(job, request->text);
    } else if (job->arrival.may_grow && request_find(request, NEWS_CUT_OFF).data != NULL) {
        job_give_back(job, (struct intake_return){.is_cut_off = true});
    } else {
        job_refuse(job, request->text,
                   exam->label.kind == DOCUMENT_PROGRAM
                       ? NO_ATTEMPT
                       : "Nothing has changed. Fix the file and drop it again.");
    }
}

/* The last survey has found them. */
static json_t *list_packages(struct exam_job *exam)
{
    json_t *paths = json_array();
    struct grader_message news;
    for (struct bytes rest = bytes_in(&exam->exams->rereading.news); orders_next(&rest, &news);) {
        struct record_entry package = news.kind == NEWS_PACKAGE
                                          ? orders_entry(news.bytes)
                                          : (struct record_entry){.folder = ""};
        if (text_equal(package.folder, exam->job->lane->name)) {
            json_array_append_new(
                paths, json_text(arena_format(&exam->arena, "%s/%s/" RECORD_FOLDER "/%s",
                                              exam->exams->folders[FOLDER_DONE], package.folder,
                                              record_name(package.label.id).text)));
        }
    }
    return paths;
}

static bool may_set_problems(const char *folder, const char *name, uint32_t turn, void *context)
{
    const struct exam_job *exam = context;
    return strchr(folder, '/') == NULL && document_is_archive(name) &&
           turn < exam->job->arrival.turn + (exam->label.kind == DOCUMENT_PROGRAM);
}

void program_job_start(struct exam_job *exam)
{
    struct job *job = exam->job;
    const struct lane *lane = job->lane;
    bool is_program = exam->label.kind == DOCUMENT_PROGRAM;
    if (job->earlier == NULL &&
        intake_expects(exam->exams->hot->intake, lane->index, true, may_set_problems, exam)) {
        exam_job_hold(exam, "a problem may be being set", WOKEN_WAIT);
        return;
    }
    if (solving_refuse_oversized(&job->result, job->arrival.identity.size,
                                 lane->queue->limits.max_input)) {
        job_commit(job);
        return;
    }
    const int files[JUDGE_FILE_COUNT] = {
        job->arrival.fd, ((const struct exam_lane *)lane->state)->problems,
        is_program ? -1 : sealed_begin(), lane->solver != NULL ? lane->solver->plugin_copy : -1};
    memcpy(exam->judge_files, files, sizeof files);
    if (!is_program && *packed_file(exam) < 0) {
        error_system(&exam->error, "can't make room for problems");
        job_postpone(job, &exam->error);
        return;
    }
    const char *below = path_below(lane->name, exam->folder);
    const char *path = arena_take_text(&exam->arena, path_join(below, exam->label.dropped_name));
    json_t *packages = list_packages(exam);
    exam->request =
        (struct request){.judge_files = exam->judge_files, .on_end = program_job_finish};
    problems_order(&exam->request, lane,
                   json_pack("{s:s, s:o, s:o, s:O, s:b}", "action",
                             is_program ? JUDGE_SUBMISSION : JUDGE_UNPACK, "path", json_text(path),
                             "problem", json_text(exam->label.test != NULL ? exam->label.test : ""),
                             "packages", packages, "isTeachers", exam->label.top[0] != '\0'));
    if (!is_program || !program_trip_start(exam, packages)) {
        request_join(&exam->exams->judging, &exam->request);
    }
    json_decref(packages);
}
