/*
 * Before any file is graded, the grader compares the ledger with done, and gives this run its
 * number. It does so again whenever a layout or the config changes, and says what is to be read
 * again.
 */
#include "base/clock.h"
#include "base/path.h"
#include "exams/state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool may_exist(const char *root, const char *path)
{
    char *whole = path_join(root, path);
    struct stat status;
    bool is_absent = lstat(whole, &status) != 0 && errno == ENOENT;
    free(whole);
    return !is_absent;
}

void survey_configure(struct exams *exams)
{
    const char *state = exams->folders[FOLDER_STATE];
    bool has_ledger = may_exist(state, GRADER_LEDGER) || may_exist(state, GRADER_PARCELS);
    exams->survey.generation++;
    for (size_t i = 0; i < exams->hot->lane_count; i++) {
        const struct lane *lane = &exams->hot->lanes[i];
        if (lane->state != NULL && (has_ledger || exams->survey.state != SURVEY_UNNEEDED ||
                                    may_exist(exams->folders[FOLDER_DONE], lane->name))) {
            exams->survey.state = SURVEY_WANTED;
        }
        /* So that the desk has its scoreboard, where a teacher sets the first problem. */
        if (lane->state != NULL && lane->queue->judge.is_on) {
            survey_has_folder(exams, lane->name);
        }
    }
}

bool survey_has_folder(struct exams *exams, const char *folder)
{
    struct survey *survey = &exams->survey;
    bool is_there = false;
    for (size_t i = FOLDER_OUTBOX; !is_there && i <= FOLDER_FAILED; i++) {
        is_there = may_exist(exams->folders[i], folder);
    }
    /* Held files are looked at again when the grader has ended, and ask then if they must. */
    if (!is_there && !survey->is_asking) {
        orders_add_text(&survey->to_open, ORDER_OPEN, folder);
    }
    if (survey->state == SURVEY_UNNEEDED) {
        survey->state = SURVEY_WANTED;
    }
    return is_there && survey->state == SURVEY_DONE;
}

static void on_end(struct request *request)
{
    struct exams *exams = CONTAINER_OF(request, struct exams, survey.request);
    struct survey *survey = &exams->survey;
    const char *run = request_find(request, NEWS_RUN).data;
    buffer_free(&survey->to_open);
    if (request->end == REQUEST_PASSED) {
        backoffs_end(&survey->backoffs, NULL);
    } else if (request->end != REQUEST_CANCELLED) {
        backoffs_add(&survey->backoffs, NULL, request->text);
    }
    if (run != NULL && exams->run == 0) {
        exams->run = strtoll(run, NULL, 10);
    }
    if (run != NULL) {
        regrade_want(&exams->regrade, NULL);
        rereading_begin(exams, &request->news);
    }
    if (survey->state == SURVEY_RUNNING) {
        survey->state = run != NULL ? SURVEY_DONE : SURVEY_WANTED;
    }
    survey->is_asking = false;
    request_free(request);
    intake_wake_held(exams->hot->intake);
}

int64_t survey_advance(struct exams *exams, bool retry)
{
    struct survey *survey = &exams->survey;
    bool surveys = survey->state == SURVEY_WANTED;
    /* Either would leave a record for the survey to miss. */
    bool must_wait = exams->hot->is_stalled || (surveys && exams->rereading.out > 0);
    if (survey->is_asking || must_wait || (!surveys && survey->to_open.length == 0)) {
        return INT64_MAX;
    }
    int64_t due = backoffs_next(&survey->backoffs);
    if (due != INT64_MAX && (!retry || due > clock_now())) {
        return retry ? due : INT64_MAX;
    }
    struct buffer *orders = &survey->request.orders;
    if (surveys) {
        orders_add_text(orders, ORDER_SURVEY, "");
        survey->state = SURVEY_RUNNING;
    }
    buffer_append(orders, buffer_text(&survey->to_open), survey->to_open.length);
    for (size_t i = 0; i < exams->hot->lane_count; i++) {
        const struct exam_lane *own = exams->hot->lanes[i].state;
        if (own != NULL) {
            buffer_append(orders, buffer_text(&own->pins), own->pins.length);
        }
    }
    survey->is_asking = true;
    survey->request.on_end = on_end;
    exams_ask(exams, &exams->requests, &survey->request);
    return INT64_MAX;
}
