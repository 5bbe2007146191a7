/*
 * Reads a scan with the layout in force: the nearest that the grader has put in state/layouts. With
 * none, there may be one that was learned from the exam's other sheets.
 */
#include "base/clock.h"
#include "base/path.h"
#include "exams/state.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char LAYOUT_FIRST[] = "a layout is being tried first";

static void vacate(struct ready_layout *ready)
{
    solver_release(ready->base);
    solver_release(ready->trial.solver);
    free(ready->folder);
    *ready = (struct ready_layout){0};
}

int64_t layouts_expire(struct layouts *layouts, int64_t time)
{
    int64_t oldest = INT64_MAX;
    for (struct ready_layout *ready = layouts->ready; ready < layouts->ready + LAYOUTS_KEPT;
         ready++) {
        if (ready->base == NULL || ready == layouts->loading) {
            continue;
        }
        if (ready->used_at < time) {
            vacate(ready);
        } else {
            oldest = clock_earlier(oldest, ready->used_at);
        }
    }
    return oldest;
}

static void on_loaded(struct layout_trial *trial)
{
    struct exams *exams = CONTAINER_OF(trial, struct ready_layout, trial)->exams;
    exams->layouts.loading = NULL;
    intake_wake_held(exams->hot->intake);
}

static void start_loading(struct exam_job *exam, const char *folder, const char *name,
                          uint64_t stamp)
{
    struct exams *exams = exam->exams;
    struct ready_layout *oldest = exams->layouts.ready;
    for (struct ready_layout *each = oldest; each < exams->layouts.ready + LAYOUTS_KEPT; each++) {
        oldest = each->used_at < oldest->used_at ? each : oldest;
    }
    vacate(oldest);
    *oldest = (struct ready_layout){exams, stamp, solver_hold(exam->job->lane->solver), clock_now(),
                                    .folder = text_copy(folder)};
    oldest->trial = (struct layout_trial){.pool = exams->hot->pool,
                                          .folders = exams->folders,
                                          .base = oldest->base,
                                          .folder = oldest->folder,
                                          .input = -1,
                                          .name = name,
                                          .on_end = on_loaded};
    exams->layouts.loading = oldest;
    layout_trial_start(&oldest->trial);
}

static void answer_as_picture(struct exam_job *exam, const char *layout)
{
    exam->label.kind = DOCUMENT_LAYOUT_PICTURE;
    job_answer(exam->job, arena_format(&exam->arena,
                                       "This is a picture that %s names, and not a sheet.\n"
                                       "To put a changed picture to use, drop the layout again.\n",
                                       layout));
}

static bool has_own_layout(const struct solver *solver)
{
    bool has = false;
    for (size_t i = 0; i < solver->setting_count; i++) {
        has |= text_equal(solver->settings[i].option, LAYOUT_OPTION) &&
               solver->settings[i].text[0] != '\0';
    }
    return has;
}

static void solve_with(struct exam_job *exam, struct ready_layout *ready)
{
    struct job *job = exam->job;
    const struct layout_trial *trial = &ready->trial;
    ready->used_at = clock_now();
    exam->label.basis = trial->id;
    exam->error = trial->error;
    if (text_equal(trial->name, RECORD_LAYOUT_LEARNED) && trial->verdict < LAYOUT_POSTPONED &&
        (trial->verdict != LAYOUT_GOOD || has_own_layout(ready->base))) {
        job_solve(job);
    } else if (trial->verdict >= LAYOUT_BROKE) {
        /* Trouble that may pass is reported only once. */
        vacate(ready);
        job_postpone(job, &exam->error);
    } else if (trial->verdict != LAYOUT_GOOD) {
        exam->label.basis = RECORD_UNKNOWN_BASIS;
        error_prefix(&exam->error, "this folder's layout can no longer be used");
        job_refuse(job, exam->error.message, "Drop a layout, and this file will be read again.");
    } else if (text_equal(exam->folder, ready->folder) &&
               layout_trial_has_picture(trial, path_name(job->arrival.path))) {
        answer_as_picture(exam, layout_trial_file(trial, 0)->path);
    } else {
        job->solver = solver_hold(trial->solver);
        job_solve(job);
    }
}

static void solve_by(struct exam_job *exam, const char *folder, const char *name, uint64_t stamp)
{
    struct layouts *layouts = &exam->exams->layouts;
    for (struct ready_layout *ready = layouts->ready; ready < layouts->ready + LAYOUTS_KEPT;
         ready++) {
        if (ready->stamp == stamp && ready->base == exam->job->lane->solver &&
            ready != layouts->loading && ready->trial.verdict != LAYOUT_CANCELLED) {
            solve_with(exam, ready);
            return;
        }
    }
    if (layouts->loading == NULL) {
        start_loading(exam, folder, name, stamp);
    }
    exam_job_hold(exam, LAYOUT_FIRST, WOKEN_WAIT);
}

static bool covers(const char *folder, const char *name, uint32_t turn, void *context)
{
    (void)turn;
    const struct exam_job *exam = context;
    const char *below = strchrnul(folder, '/');
    return document_named(name).kind == DOCUMENT_LAYOUT &&
           (below[0] == '\0' || path_below(below, strchrnul(exam->folder, '/')) != NULL);
}

/* Returns whether it has taken the job over. */
static bool try_stored(struct exam_job *exam, const char *folder, const char *name)
{
    const char *file = arena_format(&exam->arena, "%s/" RECORD_LAYOUTS "/%s/%s",
                                    exam->exams->folders[FOLDER_STATE], folder, name);
    struct stat status;
    if (stat(file, &status) == 0) {
        solve_by(exam, folder, name, file_fingerprint(&status) | 1U);
    } else if (errno != ENOENT) {
        error_system(&exam->error, "can't look at %s", file);
        job_postpone(exam->job, &exam->error);
    } else {
        return false;
    }
    return true;
}

void layouts_solve(struct exam_job *exam)
{
    struct job *job = exam->job;
    bool is_new = job->earlier == NULL;
    if (is_new && (intake_expects(exam->exams->hot->intake, job->lane->index, true, covers, exam) ||
                   layout_job_revive(exam))) {
        exam_job_hold(exam, LAYOUT_FIRST, WOKEN_WAIT);
        return;
    }
    char *folder = arena_format(&exam->arena, "%s/", exam->folder);
    for (char *slash = NULL; (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        if (try_stored(exam, folder, RECORD_LAYOUT_IN_FORCE)) {
            return;
        }
    }
    if (!try_stored(exam, exam->folder, RECORD_LAYOUT_LEARNED)) {
        job_solve(job);
    }
}
