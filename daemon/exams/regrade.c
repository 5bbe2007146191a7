/* When the grader is run to write the grades, and which exams it is to leave for later. */
#include "base/clock.h"
#include "exams/state.h"
#include "lib/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    REST = 50,           /* milliseconds between runs, so that a trickle of sheets shares them */
    BURST_PERIOD = 2000, /* milliseconds between runs while more is coming */
    BURST_SHARE = 4      /* or this many times the last run's length, to leave time for reading */
};

void regrade_want(struct regrade *regrade, const char *folder)
{
    if (folder != NULL) {
        orders_add_text(&regrade->changed, ORDER_CHANGED, folder);
    }
    if (!regrade->is_wanted) {
        regrade->is_wanted = true;
        regrade->wanted_since = clock_now();
    }
}

/* Returns the exam that the grader was at when it ended, or NULL. */
static const char *note_exams(struct regrade *regrade)
{
    const char *exam = NULL;
    struct grader_message news;
    for (struct bytes rest = bytes_in(&regrade->request.news); orders_next(&rest, &news);) {
        if (news.kind == NEWS_UNWRITTEN) {
            backoffs_add(&regrade->backoffs, exam, news.bytes.data);
        } else if (news.kind == NEWS_WRITTEN) {
            backoffs_end(&regrade->backoffs, exam);
        }
        if (news.kind >= NEWS_EXAM) {
            exam = news.kind == NEWS_EXAM ? news.bytes.data : NULL;
        }
    }
    return exam;
}

static void on_end(struct request *request)
{
    struct regrade *regrade = CONTAINER_OF(request, struct regrade, request);
    struct buffer *changed = &regrade->changed;
    const char *exam = note_exams(regrade);
    regrade->ended = clock_now();
    if (request_find(request, NEWS_LEARNED).data != NULL) {
        CONTAINER_OF(regrade, struct exams, regrade)->survey.state = SURVEY_WANTED;
    }
    if (request->end == REQUEST_PASSED) {
        backoffs_end(&regrade->backoffs, NULL);
        backoffs_end_due(&regrade->backoffs, regrade->started);
    } else if (request->end != REQUEST_CANCELLED) {
        backoffs_add(&regrade->backoffs, exam, request->text);
    }
    if (request->end != REQUEST_PASSED && exam != NULL) {
        regrade_want(regrade, NULL); /* for the exams that it didn't reach */
    }
    if (request->end == REQUEST_PASSED && regrade->sent > 0) {
        memmove(changed->data, changed->data + regrade->sent, changed->length - regrade->sent);
        buffer_resize(changed, changed->length - regrade->sent);
    }
    request_free(request);
}

static void start(struct exams *exams, bool retry)
{
    struct regrade *regrade = &exams->regrade;
    struct buffer *orders = &regrade->request.orders;
    delays_advance(exams, true);
    regrade->started = regrade->ended = clock_now();
    orders_add_text(orders, ORDER_REGRADE, "");
    buffer_append(orders, buffer_text(&regrade->changed), regrade->changed.length);
    regrade->sent = regrade->changed.length;
    buffer_append(orders, buffer_text(&exams->delays.orders), exams->delays.orders.length);
    if (regrade->expires) {
        char *keep = text_format("%" PRIu64, exams->hot->config->keep);
        orders_add_text(orders, ORDER_KEEP, keep);
        free(keep);
    }
    regrade->is_wanted = regrade->expires = false;
    for (size_t i = 0; i < regrade->backoffs.count; i++) {
        struct backoff *backoff = &regrade->backoffs.items[i];
        /* One that is skipped stays in the future, so that the run's end doesn't end it. */
        backoff->until = retry ? backoff->until : MAX(backoff->until, regrade->started + 1);
        if (backoff->exam != NULL && backoff->until > regrade->started) {
            orders_add_text(orders, ORDER_SKIP, backoff->exam);
        }
    }
    regrade->request.on_end = on_end;
    exams_ask(exams, &regrade->line, &regrade->request);
}

static bool more_is_coming(const struct exams *exams)
{
    const struct hot_folder *hot = exams->hot;
    bool coming = exams->rereading.count > 0;
    for (size_t i = 0; !coming && i < hot->lane_count; i++) {
        const struct lane *lane = &hot->lanes[i];
        coming = lane->state != NULL && (lane->running > lane->aside || lane->backlog > 0 ||
                                         intake_count_in_line(hot->intake, i) > 0);
    }
    /* Whatever is paused isn't coming soon. */
    return coming && !hot->is_paused;
}

static int64_t next_due(const struct exams *exams, bool retry)
{
    const struct regrade *regrade = &exams->regrade;
    if (regrade->line.first != NULL || exams->survey.state != SURVEY_DONE) {
        return INT64_MAX;
    }
    const struct backoff *general = backoffs_find(&regrade->backoffs, NULL);
    if (general != NULL && (retry || !regrade->is_wanted)) {
        return retry ? general->until : INT64_MAX;
    }
    int64_t due = retry ? backoffs_next(&regrade->backoffs) : INT64_MAX;
    if (regrade->is_wanted) {
        int64_t period = MAX(BURST_PERIOD, BURST_SHARE * (regrade->ended - regrade->started));
        int64_t wanted = more_is_coming(exams) ? MAX(regrade->wanted_since, regrade->ended) + period
                                               : regrade->ended + REST;
        due = clock_earlier(wanted, due);
    }
    return due;
}

int64_t regrade_advance(struct exams *exams, bool retry)
{
    /* A run that retries nothing ends as soon as it is idle. */
    int64_t next_look = delays_advance(exams, !retry && !more_is_coming(exams));
    if (next_due(exams, retry) <= clock_now()) {
        start(exams, retry);
    }
    exams->regrade.due = next_due(exams, retry);
    return clock_earlier(exams->regrade.due, next_look);
}
