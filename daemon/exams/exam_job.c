/* What a file in the folder of a queue that grades is, and what it must wait for. */
#include "base/path.h"
#include "exams/state.h"
#include "lib/tables/plaintext.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PEEK_SIZE = 1024, /* bytes: the first two lines of grey values, however they are saved */
    EARLIER_WAIT = 50 /* milliseconds; nothing wakes a file that waits for earlier ones */
};

struct exam_job *exam_job_new(struct exams *exams, struct job *job)
{
    struct exam_job *exam = memory_new(1, sizeof *exam);
    char *home = path_folder(job->arrival.path);
    exam->exams = exams;
    exam->folder = arena_format(&exam->arena, "%s%s", job->lane->name, strchrnul(home, '/'));
    exam->generation = exams->survey.generation;
    exam->attachments = bundle_in(exams->folders[FOLDER_STATE]);
    free(home);
    job->state = exam;
    return exam;
}

void exam_job_hold(struct exam_job *exam, const char *reason, int64_t wait)
{
    job_give_back(exam->job, (struct intake_return){.hold = reason, .wait = wait});
}

/* Whether the file's start, as text, passes the test. */
static bool starts_as(const struct job *job, bool (*test)(const char *text))
{
    char start[PEEK_SIZE];
    struct plaintext plain;
    struct error unused;
    ssize_t length = pread(job->arrival.fd, start, sizeof start, 0);
    struct arena arena = {0};
    bool passes = length > 0 && plaintext_decode(start, (size_t)length, &arena, &plain, &unused) &&
                  test(plain.text);
    arena_free(&arena);
    return passes;
}

/* What the file is if it turns out to be no scan, going by its name; or DOCUMENT_SHEETS. */
static enum document_kind meant_as(const struct exam_job *exam)
{
    const char *name = exam->label.dropped_name;
    enum document_kind hinted = document_hinted(name).kind;
    if (!document_may_be_typed(name) || exam->label.size > PLAINTEXT_SIZE_LIMIT) {
        return document_named(name).kind;
    }
    return hinted != DOCUMENT_SHEETS ? hinted : DOCUMENT_ANSWER_TABLE;
}

static enum document_kind classify(const struct exam_job *exam)
{
    const struct job *job = exam->job;
    enum document_kind kind = document_named(exam->label.dropped_name).kind;
    if (config_queue_has_students(job->lane->queue)) {
        bool judges = job->lane->queue->judge.is_on;
        kind = meant_as(exam);
        /* What is in a student's folder is that student's, whatever it is called. */
        bool is_at_top = text_equal(exam->folder, job->lane->name);
        return is_at_top && (kind == DOCUMENT_ROSTER || kind == DOCUMENT_CORRECTIONS ||
                             (judges && kind == DOCUMENT_SETTINGS))
                   ? kind
               : judges ? program_job_classify(exam)
                        : DOCUMENT_ANSWER;
    }
    if (kind == DOCUMENT_TYPED_KEY && starts_as(job, document_holds_grey_values)) {
        return DOCUMENT_SCANNED_KEY;
    }
    return kind == DOCUMENT_LAYOUT && starts_as(job, document_is_withdrawal) ? DOCUMENT_WITHDRAWAL
                                                                             : kind;
}

/* Why a file of this kind can't be dropped where the job's was, or NULL. */
static const char *objection_to(const struct exam_job *exam, enum document_kind kind)
{
    const struct config_queue *queue = exam->job->lane->queue;
    bool is_key = kind == DOCUMENT_TYPED_KEY || kind == DOCUMENT_SCANNED_KEY ||
                  kind == DOCUMENT_ANSWER_TABLE || kind == DOCUMENT_ARRANGEMENT;
    if (exam->label.top[0] != '\0') {
        if (kind == DOCUMENT_ANSWER) {
            return "this teacher's folder takes only corrections and a roster, at its top";
        }
        return (is_key && queue->key.path != NULL) ||
                       (kind == DOCUMENT_ROSTER && queue->roster.path != NULL)
                   ? "this queue's config pins that file, so no other can be dropped"
                   : NULL;
    }
    if (kind == DOCUMENT_SHEETS || kind == DOCUMENT_ANSWER || kind == DOCUMENT_PROGRAM ||
        kind == DOCUMENT_UNUSED || (kind == DOCUMENT_PROBLEMS && queue->teacher_folder == NULL)) {
        return NULL;
    }
    if (kind == DOCUMENT_PROBLEMS) {
        return "a student's ZIP file goes in that student's folder, and a problem or a download in "
               "the teacher's";
    }
    if (queue->teacher_folder != NULL) {
        return "this queue takes a key, roster, layout, settings or corrections only in its "
               "teacher's folder";
    }
    if (queue->key.path != NULL || queue->roster.path != NULL) {
        return "this queue's config pins its key or roster, and names no teacher_folder, so no "
               "key, roster, layout, settings or corrections can be dropped here";
    }
    if (queue->judge.is_on && kind == DOCUMENT_SETTINGS) {
        return "students write to this queue, so settings need a teacher_folder in its config";
    }
    return config_queue_has_students(queue) && kind == DOCUMENT_CORRECTIONS
               ? "students write to this queue, so corrections need a teacher_folder in its config"
               : NULL;
}

/* No exam of sheets reaches beyond one folder directly below its queue's. */
bool exam_job_may_share(const char *one, const char *other)
{
    one = strchrnul(one, '/');
    other = strchrnul(other, '/');
    size_t length = one[0] != '\0' ? (size_t)(strchrnul(one + 1, '/') - one) : 0;
    return strncmp(one, other, length) == 0 &&
           (other[length] == '\0' || (length > 0 && other[length] == '/'));
}

/* Of files that are found together, an evaluation.json follows what it names. */
static int rank_of(const char *name)
{
    struct document_name named = document_hinted(name);
    bool is_last = named.kind == DOCUMENT_PRINT ||
                   (named.kind == DOCUMENT_CORRECTIONS && document_may_be_typed(name));
    return is_last ? 2 : named.is_evaluation;
}

static bool goes_before(const char *folder, const char *name, uint32_t turn, void *context)
{
    const struct exam_job *exam = context;
    uint32_t own = exam->job->arrival.turn;
    return (config_queue_has_students(exam->job->lane->queue) ||
            exam_job_may_share(folder, exam->folder)) &&
           (turn < own || (turn == own && rank_of(name) < rank_of(exam->label.dropped_name)));
}

static bool awaits_earlier_files(struct exam_job *exam)
{
    const struct exams *exams = exam->exams;
    return rank_of(exam->label.dropped_name) > 0 &&
           (intake_expects(exams->hot->intake, exam->job->lane->index, false, goes_before, exam) ||
            rereading_concerns(&exams->rereading, exam->folder));
}

static void solve(struct exam_job *exam)
{
    struct job *job = exam->job;
    const struct lane *lane = job->lane;
    if (lane->method != NULL) {
        struct method_case test = lane->method->case_of(lane->method_state, job->arrival.path);
        exam->label.test = test.name != NULL ? test.name : "";
        exam->label.basis = test.digest;
    }
    if (lane->queue->judge.is_on) {
        program_job_start(exam);
    } else if (((const struct exam_lane *)lane->state)->takes_layouts) {
        layouts_solve(exam);
    } else {
        job_solve(job);
    }
}

static void start_new(struct exam_job *exam)
{
    struct job *job = exam->job;
    enum document_kind kind = exam->label.kind = classify(exam);
    const char *objection = objection_to(exam, kind);
    /* A student's own folder is no exam. */
    const char *folder =
        config_queue_has_students(job->lane->queue) ? job->lane->name : exam->folder;
    if (!survey_has_folder(exam->exams, folder)) {
        exam_job_hold(exam, "its exam is being looked up", WOKEN_WAIT);
    } else if (objection != NULL) {
        job_refuse(job, objection, "Ask whoever runs graderd where it should go.");
    } else if (kind == DOCUMENT_UNUSED) {
        job_answer(job, "This is taken for OMRChecker's config.json, and ignored: graderd needs "
                        "none of its settings.\n");
    } else if (kind != DOCUMENT_ANSWER && kind != DOCUMENT_PROGRAM && awaits_earlier_files(exam)) {
        exam_job_hold(exam, "it may name sheets that are still being read", EARLIER_WAIT);
    } else if (document_is_typed(kind)) {
        document_job_start(exam);
    } else if (kind == DOCUMENT_LAYOUT || kind == DOCUMENT_WITHDRAWAL) {
        layout_job_start(exam);
    } else {
        solve(exam);
    }
}

void exam_job_start(void *self, struct job *job)
{
    struct exams *exams = self;
    const struct arrival *arrival = &job->arrival;
    const char *teachers = job->lane->queue->teacher_folder;
    struct exam_job *exam = job->state;
    if (exam != NULL) {
        exam->job = job;
        exam->label = exam->earlier.label;
        exam->label.basis = 0;
        exam->label.reason = NULL;
        (exam->label.kind == DOCUMENT_PRINT ? document_job_start : solve)(exam);
        return;
    }
    size_t top_length = strcspn(arrival->path, "/");
    if (arrival->path[top_length] == '\0' ||
        config_find_queue(exams->hot->config, arrival->path, top_length) != job->lane->queue) {
        /* It was routed here from elsewhere, and belongs to no exam. */
        if (job->lane->queue->judge.is_on) {
            job_refuse(job, "this queue judges only what is in its own folder",
                       "Drop it in its student's folder there.");
        } else {
            job_solve(job);
        }
        return;
    }
    exam = exam_job_new(exams, job);
    exam->job = job;
    exam->label = (struct record_label){
        .name = path_name(arrival->path),
        .top = path_below(job->lane->name, arrival->path) == NULL ? teachers : "",
        .dropped_name = path_name(arrival->path),
        .arrival = exams->run << RECORD_COUNT_BITS | arrival->turn,
        .modified = arrival->identity.modified,
        .size = (int64_t)arrival->identity.size,
        .changed = arrival->identity.changed,
    };
    start_new(exam);
}

void exam_job_take_as_archive(struct exam_job *exam)
{
    const struct result *result = &exam->job->result;
    exam->label.kind = DOCUMENT_ARCHIVE;
    for (size_t i = 0; i < result->note_count; i++) {
        struct buffer line = {0};
        buffer_append_text(&line, i > 0 ? "\n" : "");
        text_append_printable(&line, result->notes[i].message);
        bundle_add(&exam->attachments, RECORD_DOCUMENT, 0, line.data, line.length);
        buffer_free(&line);
    }
    bundle_seal(&exam->attachments, &exam->error);
}

/* A picture or a PDF is the key only under the key's own name, since it may be a student's. */
static void advise_on_name(struct exam_job *exam)
{
    struct result *result = &exam->job->result;
    enum document_kind hinted = document_hinted(exam->label.dropped_name).kind;
    if (hinted == DOCUMENT_TYPED_KEY && result->answered) {
        result_note(result, (struct note){.kind = NOTE_WARNING},
                    "this is graded as a student's sheet; if it is the key, set it aside in the "
                    "report, and drop it again with just \"key\" before the dot");
    } else if (hinted != DOCUMENT_SHEETS && !result->answered) {
        result->advice = "If it is a typed key, roster or corrections, save it as key.csv, "
                         "roster.csv or corrections.csv, or as a workbook, and drop that.";
    }
}

/* What the plugin refused may be something else than a scan. Returns whether it took the job. */
static bool reconsider(struct exam_job *exam)
{
    struct job *job = exam->job;
    enum document_kind kind = meant_as(exam);
    if (document_is_side_file(exam->label.dropped_name)) {
        exam->label.kind = DOCUMENT_UNUSED;
        result_free(&job->result);
        job_answer(job, "This is taken for what a phone keeps beside a photo, and ignored.\n");
        return true;
    }
    if (kind == DOCUMENT_SHEETS || exam->was_tried_as_table || objection_to(exam, kind) != NULL ||
        starts_as(job, document_holds_grey_values)) {
        return false;
    }
    exam->was_tried_as_table = true;
    exam->label.kind = kind;
    result_free(&job->result);
    document_job_start(exam);
    return true;
}

bool exam_job_solved(struct job *job, enum solving_end end)
{
    struct exam_job *exam = job->state;
    if (job->result.member_count > 0) {
        exam_job_take_as_archive(exam);
    } else if (exam->label.kind == DOCUMENT_PRINT && end == SOLVING_ANSWERED) {
        print_job_finish(exam);
        return true;
    } else if (exam->label.kind == DOCUMENT_SCANNED_KEY && end == SOLVING_ANSWERED) {
        document_job_start(exam);
        return true;
    } else if (exam->label.kind == DOCUMENT_SHEETS || exam->label.kind == DOCUMENT_SCANNED_KEY) {
        if (exam->label.kind == DOCUMENT_SHEETS && end != SOLVING_ANSWERED &&
            job->earlier == NULL && reconsider(exam)) {
            return true;
        }
        advise_on_name(exam);
    }
    return false;
}

void exam_job_end(struct job *job, bool is_committed)
{
    struct exam_job *exam = job->state;
    struct exams *exams = exam->exams;
    bool is_layout = exam->label.kind == DOCUMENT_LAYOUT || exam->label.kind == DOCUMENT_WITHDRAWAL;
    bool sets_basis = is_layout || exam->label.kind == DOCUMENT_PROBLEMS;
    if (is_committed && exam->record_folder != NULL) {
        regrade_want(&exams->regrade, exam->record_folder);
        /* A file that a change overtook may have been read by what is no longer in force. */
        exams->survey.generation += sets_basis;
        if (exam->generation != exams->survey.generation) {
            exams->survey.state = SURVEY_WANTED;
        }
    }
    if (is_committed &&
        (is_layout || (job->lane->queue->judge.is_on && exam->label.kind != DOCUMENT_PROGRAM))) {
        intake_wake_held(exams->hot->intake);
    }
    if (job->earlier != NULL) {
        rereading_return(exam, is_committed || exam->is_dropped);
    }
    layout_job_free(exam->layout);
    request_free(&exam->request);
    bundle_free(&exam->attachments);
    arena_free(&exam->arena);
    free(exam);
}
