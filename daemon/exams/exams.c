#include "exams/exams.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "exams/state.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LAYOUT_IDLE_LIFE = 5 * 60 * 1000 /* milliseconds; as long as an idle worker's */
};

static void *open_exams(const struct hot_folder *hot)
{
    struct exams *exams = memory_new(1, sizeof *exams);
    exams->hot = hot;
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        exams->folders[i] = text_copy(hot->config->folders[i]);
    }
    /* A run's number is given twice if state is lost while done is away. Its ids still differ. */
    exams->count = arc4random_uniform(INT32_MAX);
    return exams;
}

/* Whoever may write to the inbox gets no way into it, until the administrator gives one. */
static void make_teacher_folder(const struct exams *exams, const char *name)
{
    char *path = path_join(exams->folders[FOLDER_INBOX], name);
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
        log_warning("watch", "can't make %s: %s", path, strerror(errno));
    }
    free(path);
}

static void configure(void *self)
{
    struct exams *exams = self;
    for (size_t i = 0; i < exams->hot->config->queue_count; i++) {
        if (exams->hot->config->queues[i].teacher_folder != NULL) {
            make_teacher_folder(exams, exams->hot->config->queues[i].teacher_folder);
        }
    }
    exams->judging.width = pool_limit(exams->hot->pool);
    layouts_expire(&exams->layouts, INT64_MAX);
    survey_configure(exams);
}

void exams_ask(const struct exams *exams, struct request_line *line, struct request *request)
{
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        orders_add_text(&request->orders, ORDER_ROOT, exams->folders[i]);
    }
    for (size_t i = 0; i < exams->hot->lane_count; i++) {
        if (exams->hot->lanes[i].state != NULL) {
            orders_add_text(&request->orders, ORDER_QUEUE, exams->hot->lanes[i].name);
        }
    }
    request_join(line, request);
}

static int64_t advance(void *self, bool retry)
{
    struct exams *exams = self;
    int64_t now = clock_now();
    int64_t due = clock_earlier(survey_advance(exams, retry), regrade_advance(exams, retry));
    int64_t oldest = layouts_expire(&exams->layouts, now - LAYOUT_IDLE_LIFE);
    due = oldest != INT64_MAX ? clock_earlier(due, oldest + LAYOUT_IDLE_LIFE) : due;
    request_advance(exams->hot->loop, &exams->requests);
    request_advance(exams->hot->loop, &exams->judging);
    request_advance(exams->hot->loop, &exams->regrade.line);
    return due;
}

static struct hooks_status status(const void *self)
{
    const struct exams *exams = self;
    const struct survey *survey = &exams->survey;
    const struct regrade *regrade = &exams->regrade;
    const struct backoffs *backoffs =
        survey->backoffs.count > 0 ? &survey->backoffs : &regrade->backoffs;
    const struct backoff *general = backoffs_find(backoffs, NULL);
    bool has_files = survey->state == SURVEY_WANTED || exams->rereading.count > 0 ||
                     intake_has_held(exams->hot->intake);
    return (struct hooks_status){
        .is_busy = exams->requests.first != NULL || exams->judging.first != NULL ||
                   regrade->line.first != NULL || exams->layouts.loading != NULL,
        .has_work = regrade->due != INT64_MAX ||
                    (has_files && !exams->hot->is_paused && survey->backoffs.count == 0),
        .fell_short = backoffs->count > 0 || regrade->is_wanted || exams->rereading.has_failed,
        .title = "grading",
        .trouble = backoffs->count == 0 ? NULL : (general ? general : backoffs->items)->reason,
    };
}

/* The next start does what is left. */
static void stop(void *self)
{
    struct exams *exams = self;
    exams->is_stopped = true;
    request_cancel(&exams->requests);
    request_cancel(&exams->judging);
    request_cancel(&exams->regrade.line);
}

static void close_exams(void *self)
{
    struct exams *exams = self;
    layouts_expire(&exams->layouts, INT64_MAX);
    rereading_free(&exams->rereading);
    buffer_free(&exams->regrade.changed);
    buffer_free(&exams->delays.orders);
    buffer_free(&exams->survey.to_open);
    backoffs_free(&exams->regrade.backoffs);
    backoffs_free(&exams->survey.backoffs);
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        free(exams->folders[i]);
    }
    free(exams);
}

static bool leads(const char *name)
{
    return document_named(name).kind == DOCUMENT_LAYOUT || document_is_archive(name);
}

static void expire(void *self)
{
    struct exams *exams = self;
    if (exams->survey.state != SURVEY_UNNEEDED) {
        exams->regrade.expires = true;
        regrade_want(&exams->regrade, NULL);
    }
}

/* A survey may change what a file is to be read by. */
static bool may_start(const void *self)
{
    const struct exams *exams = self;
    return exams->survey.state == SURVEY_UNNEEDED || exams->survey.state == SURVEY_DONE;
}

const struct queue_hooks EXAM_HOOKS = {
    .load = pins_load,
    .unload = pins_free,
    .open = open_exams,
    .configure = configure,
    .advance = advance,
    .status = status,
    .stop = stop,
    .close = close_exams,
    .leads = leads,
    .expire = expire,
    .may_expire = retention_may_expire,
    .may_start = may_start,
    .has_file = rereading_has_file,
    .take = rereading_take,
    .start = exam_job_start,
    .solved = exam_job_solved,
    .before_commit = recording_begin,
    .end = exam_job_end,
    .spool = {recording_reserves_name, recording_withholds_results, recording_place,
              recording_write},
};
