/*
 * A dropped layout. The plugin must take it, and it must fit some page of those that it would
 * cover. Its record holds its files, and the survey that follows its commit puts it in force.
 */
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "exams/state.h"
#include "lib/text.h"
#include "spool/retry.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * Beside a folder's layout in force: one that failed for lack of a picture. It is a line, and then
 * an empty text, the layout's dropped path and the picture's name, each followed by a NUL.
 */
#define WANT_FILE ".want"
#define WANT_HEADING "graderd want 1\n"

enum {
    PICTURE_WAIT = 500, /* milliseconds; each look starts a worker */
    WANT_SIZE_LIMIT = 4 * PATH_MAX
};

static const char FIX_THE_LAYOUT[] = "Nothing has changed. Fix the layout and drop it again.";

struct layout_job {
    struct exam_job *exam;
    struct layout_trial trial;

    /* The files that it is tried on, one at a time: those that were filed, then those that wait. */
    struct bytes filed;
    const char **waiting;
    size_t waiting_count;
    struct arrival sample;
    bool sample_is_read; /* by the layout that is in force */
    struct solving solving;
    struct result result;
    char *misfit; /* why the first that has a page doesn't fit; or NULL */
};

void layout_job_free(struct layout_job *layout)
{
    if (layout != NULL) {
        solver_release(layout->trial.solver);
    }
}

static void accept_layout(struct exam_job *exam)
{
    const struct layout_trial *trial = &exam->layout->trial;
    bool good = true;
    for (size_t i = 0; good && i < trial->file_count; i++) {
        const struct solver_setting *file = layout_trial_file(trial, i);
        bundle_add(&exam->attachments, arena_format(&exam->arena, RECORD_LAYOUT_NAME, i), 0,
                   file->path, strlen(file->path));
        good = bundle_add_file(&exam->attachments,
                               arena_format(&exam->arena, RECORD_LAYOUT_FILE, i), file->copy) ||
               error_system(&exam->error, "can't read %s", file->path);
    }
    if (good && bundle_seal(&exam->attachments, &exam->error)) {
        job_answer(exam->job, exam->request.text);
    } else {
        job_postpone(exam->job, &exam->error);
    }
}

static bool open_sample(struct layout_job *layout)
{
    char *const *folders = layout->exam->exams->folders;
    struct error passed_over;
    struct grader_message news;
    while (orders_next(&layout->filed, &news)) {
        struct record_entry file = orders_entry(news.bytes);
        enum config_folder home = FOLDER_DONE;
        if (news.kind == NEWS_FILE && !layout_trial_has_picture(&layout->trial, file.label.name) &&
            rereading_open(folders, &file, &layout->sample, &home, &passed_over) >= 0) {
            layout->sample_is_read = file.label.reason == NULL;
            return true;
        }
    }
    while (layout->waiting_count > 0) {
        const char *path = layout->waiting[--layout->waiting_count];
        struct stat status;
        int fd = tree_open_file(folders[FOLDER_INBOX], path, &status, &passed_over);
        if (fd >= 0) {
            layout->sample_is_read = false;
            layout->sample =
                (struct arrival){text_copy(path), fd, .identity = file_identify(&status)};
            return true;
        }
    }
    return false;
}

/* Returns whether the search goes on. If not, it has taken the job over. */
static bool judge_sample(struct layout_job *layout)
{
    struct job *job = layout->exam->job;
    const struct note *cause = result_cause(&layout->result);
    if (layout->misfit == NULL && cause != NULL &&
        (layout->sample_is_read || result_find(&layout->result, NOTE_REJECTED_PAGE) != NULL)) {
        layout->misfit = arena_format(
            &layout->exam->arena, "it fits none of the pages that it would cover, such as %s: %s",
            layout->sample.path, cause->message);
    }
    file_close(&layout->sample.fd);
    free(layout->sample.path);
    result_free(&layout->result);
    enum solving_end end = layout->solving.end;
    if (end == SOLVING_ANSWERED) {
        accept_layout(layout->exam);
    } else if (end == SOLVING_POSTPONED) {
        job_postpone(job, &layout->solving.error);
    } else if (end == SOLVING_CANCELLED) {
        job_give_back(job, (struct intake_return){0});
    }
    return end != SOLVING_ANSWERED && end < SOLVING_POSTPONED;
}

static void on_sample_solved(struct solving *solving);

static void try_samples(struct layout_job *layout)
{
    struct exam_job *exam = layout->exam;
    while (open_sample(layout)) {
        layout->result = result_in(exam->exams->folders[FOLDER_STATE]);
        layout->solving = (struct solving){.pool = exam->exams->hot->pool,
                                           .solver = layout->trial.solver,
                                           .input = layout->sample.fd,
                                           .input_size = layout->sample.identity.size,
                                           .name = path_name(layout->sample.path),
                                           .with_sheets = true,
                                           .result = &layout->result,
                                           .on_end = on_sample_solved};
        if (solving_start(&layout->solving) || !judge_sample(layout)) {
            return;
        }
    }
    if (layout->misfit != NULL) {
        job_refuse(exam->job, layout->misfit,
                   "Nothing has changed. If it is for another exam, drop it in that one's folder.");
    } else {
        accept_layout(exam);
    }
}

static void on_sample_solved(struct solving *solving)
{
    struct layout_job *layout = CONTAINER_OF(solving, struct layout_job, solving);
    if (judge_sample(layout)) {
        try_samples(layout);
    }
}

static bool list_waiting(const char *folder, const char *name, uint32_t turn, void *context)
{
    (void)turn;
    struct layout_job *layout = context;
    struct arena *arena = &layout->exam->arena;
    const char *own =
        arena_format(arena, "%s%s", layout->exam->job->lane->name, strchrnul(folder, '/'));
    if (path_below(layout->exam->folder, own) != NULL &&
        document_named(name).kind == DOCUMENT_SHEETS &&
        !layout_trial_has_picture(&layout->trial, name)) {
        layout->waiting =
            arena_extend(arena, layout->waiting, layout->waiting_count, sizeof(char *));
        layout->waiting[layout->waiting_count++] = arena_format(arena, "%s/%s", folder, name);
    }
    return false;
}

static void on_listed(struct exam_job *exam)
{
    exam->layout->filed = bytes_in(&exam->request.news);
    intake_expects(exam->exams->hot->intake, exam->job->lane->index, false, list_waiting,
                   exam->layout);
    try_samples(exam->layout);
}

static const char *want_path(struct exam_job *exam)
{
    return arena_format(&exam->arena, "%s/" RECORD_LAYOUTS "/%s/" WANT_FILE,
                        exam->exams->folders[FOLDER_STATE], exam->folder);
}

/* If this is lost, the layout's .err still says what to do. */
static void note_want(struct exam_job *exam, const char *picture)
{
    struct sync_set changes = {0};
    char *folder = path_folder(want_path(exam));
    int fd = tree_make_root(folder, 0777, &changes, &exam->error)
                 ? open(want_path(exam), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                 : -1;
    dprintf(fd, WANT_HEADING "%c%s%c%s%c", '\0', exam->job->arrival.path, '\0', picture, '\0');
    file_close(&fd);
    sync_flush(&changes, &exam->error);
    free(folder);
}

static void on_tried(struct layout_trial *trial)
{
    struct exam_job *exam = CONTAINER_OF(trial, struct layout_job, trial)->exam;
    struct job *job = exam->job;
    bool may_wait = job->arrival.may_grow;
    if (trial->verdict == LAYOUT_GOOD) {
        unlink(want_path(exam));
        document_job_inspect(exam, on_listed);
    } else if (trial->verdict == LAYOUT_POSTPONED) {
        job_postpone(job, &trial->error);
    } else if (trial->verdict == LAYOUT_CANCELLED) {
        job_give_back(job, (struct intake_return){0});
    } else if (trial->verdict == LAYOUT_LACKS_PICTURE && may_wait) {
        exam_job_hold(exam, "it names a picture that has yet to arrive (grace)", PICTURE_WAIT);
    } else if (trial->verdict == LAYOUT_LACKS_PICTURE) {
        note_want(exam, trial->task.wanted.name);
        job_refuse(job, trial->error.message,
                   "Drop the picture here, and the layout will be tried again.");
    } else if (trial->verdict == LAYOUT_CUT_OFF && may_wait) {
        job_give_back(job, (struct intake_return){.is_cut_off = true});
    } else {
        job_refuse(job, trial->error.message, FIX_THE_LAYOUT);
    }
}

static bool came_earlier(const char *folder, const char *name, uint32_t turn, void *context)
{
    (void)name;
    const struct exam_job *exam = context;
    return turn < exam->job->arrival.turn &&
           text_equal(strchrnul(folder, '/'), strchrnul(exam->folder, '/'));
}

void layout_job_start(struct exam_job *exam)
{
    struct job *job = exam->job;
    const struct hot_folder *hot = exam->exams->hot;
    if (!((const struct exam_lane *)job->lane->state)->takes_layouts) {
        job_refuse(job, "this queue's plugin takes no layout", "If it is a sheet, rename it.");
    } else if (solving_refuse_oversized(&job->result, job->arrival.identity.size,
                                        job->lane->solver->limits.max_input)) {
        job_commit(job);
    } else if (exam->label.kind == DOCUMENT_LAYOUT) {
        const char *path = job->arrival.path;
        exam->layout = ARENA_NEW(&exam->arena, struct layout_job, 1);
        exam->layout->exam = exam;
        exam->layout->trial = (struct layout_trial){
            .pool = hot->pool,
            .folders = exam->exams->folders,
            .base = job->lane->solver,
            .folder = arena_copy(&exam->arena, path, (size_t)(path_name(path) - 1 - path)),
            .input = job->arrival.fd,
            .name = path_name(path),
            .on_end = on_tried,
        };
        layout_trial_start(&exam->layout->trial);
    } else if (intake_expects(hot->intake, job->lane->index, true, came_earlier, exam)) {
        exam_job_hold(exam, "the layout that it withdraws is being tried first", WOKEN_WAIT);
    } else {
        document_job_start(exam);
    }
}

static void send_back(struct exam_job *exam, const char *path)
{
    const struct hot_folder *hot = exam->exams->hot;
    enum config_folder home = FOLDER_DONE;
    char *failed = layout_trial_find_filed(exam->exams->folders, path, &home);
    char *moved = home == FOLDER_FAILED ? retry_file(hot->config, failed, &exam->error) : NULL;
    if (moved != NULL) {
        intake_notice(hot->intake, moved, exam->job->arrival.turn);
    } else if (home == FOLDER_FAILED) {
        log_error("layout", "can't try %s again: %s", failed, exam->error.message);
    }
    free(moved);
    free(failed);
}

bool layout_job_revive(struct exam_job *exam)
{
    struct buffer want = {0};
    const char *texts[3] = {""};
    file_load(want_path(exam), WANT_SIZE_LIMIT, &want, &exam->error);
    struct codec codec = {.rest = bytes_in(&want)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        codec_text(&codec, &texts[i]);
    }
    /* An empty picture would be refused again, and so for ever. */
    bool is_wanted = exam->label.size > 0 && text_equal(texts[2], exam->label.dropped_name) &&
                     path_is_plain(texts[1]) && unlink(want_path(exam)) == 0;
    if (is_wanted) {
        send_back(exam, texts[1]);
    }
    buffer_free(&want);
    return is_wanted;
}
