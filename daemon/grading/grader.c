#include "grading/grader.h"

#include "base/clock.h"
#include "base/log.h"
#include "grading/errand.h"
#include "grading/ledger/ledger.h"
#include "grading/pinned.h"
#include "grading/setbacks.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

enum {
    REST = 200,          /* milliseconds between runs, so that a trickle of sheets shares them */
    BURST_PERIOD = 2000, /* milliseconds between runs while more is coming */
    BURST_SHARE = 4      /* or this many times the last run's length, to leave time for reading */
};

struct grader {
    uv_loop_t *loop;
    char *state;
    char *outbox;
    struct buffer pins; /* as orders */
    bool is_stopped;

    struct errand *regrade; /* or NULL */
    bool is_wanted;
    int64_t wanted_since;
    int64_t started;
    int64_t ended;
    struct setbacks setbacks;

    struct errand *inspector; /* at work on the first of the inspections; or NULL */
    struct inspection *inspections;
};

static int64_t later_of(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

void grader_note_parcel(struct grader *grader)
{
    if (!grader->is_wanted) {
        grader->is_wanted = true;
        grader->wanted_since = clock_now();
    }
}

/* Where nothing was ever graded, no child is started and no ledger is made. */
static void want_if_in_use(struct grader *grader)
{
    if (ledger_is_in_use(grader->state)) {
        grader_note_parcel(grader);
    }
}

struct grader *grader_open(uv_loop_t *loop, const struct config *config)
{
    struct grader *grader = memory_new(1, sizeof *grader);
    grader->loop = loop;
    grader->state = text_copy(config->folders[FOLDER_STATE]);
    grader->outbox = text_copy(config->folders[FOLDER_OUTBOX]);
    grader->started = grader->ended = clock_now() - REST;
    want_if_in_use(grader);
    return grader;
}

void grader_configure(struct grader *grader, const struct pinned *pinned, size_t count)
{
    buffer_free(&grader->pins);
    for (size_t i = 0; i < count; i++) {
        struct error error;
        if (!pinned_append_orders(&pinned[i], &grader->pins, &error)) {
            log_error("error", "%s; the earlier one stays in force", error.message);
        }
    }
    want_if_in_use(grader);
}

static struct buffer common_orders(const struct grader *grader)
{
    struct buffer orders = {0};
    record_append_text(&orders, ORDER_STATE, grader->state);
    record_append_text(&orders, ORDER_OUTBOX, grader->outbox);
    buffer_append(&orders, buffer_text(&grader->pins), grader->pins.length);
    return orders;
}

static void end_inspection(struct grader *grader, enum inspection_end end, const char *text)
{
    struct inspection *inspection = grader->inspections;
    grader->inspections = inspection->next;
    inspection->end = end;
    inspection->text = (struct buffer){0};
    buffer_append_text(&inspection->text, text);
    inspection->on_end(inspection);
}

static void on_inspected(void *context, const struct buffer *news, const struct death *death)
{
    struct grader *grader = context;
    grader->inspector = NULL;
    if (grader->is_stopped) {
        return;
    }
    /* A file that crashes it would otherwise hold up its queue for ever. */
    enum inspection_end end =
        death != NULL && death->is_crash ? INSPECTION_FAILED : INSPECTION_POSTPONED;
    const char *text = death != NULL ? death->cause.message : "the grader gave no verdict";
    struct record record;
    for (size_t offset = 0; record_next(news, &offset, &record);) {
        if (record.kind == NEWS_WARNING) {
            log_warning("grading", "%s", record.data);
        } else {
            text = record.data;
            end = record.kind == NEWS_PASSED    ? INSPECTION_PASSED
                  : record.kind == NEWS_REFUSED ? INSPECTION_FAILED
                                                : INSPECTION_POSTPONED;
        }
    }
    end_inspection(grader, end, text);
}

void grader_inspect(struct grader *grader, struct inspection *inspection)
{
    struct inspection **last = &grader->inspections;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    inspection->next = NULL;
    *last = inspection;
}

/* Returns false if the first inspection has ended instead. */
static bool start_inspector(struct grader *grader)
{
    if (grader->is_stopped) {
        end_inspection(grader, INSPECTION_CANCELLED, "");
        return false;
    }
    struct error error;
    struct buffer orders = common_orders(grader);
    record_append_text(&orders, ORDER_INSPECT, "");
    grader->inspector = errand_start(grader->loop, &orders, grader->inspections->parcel,
                                     on_inspected, grader, &error);
    buffer_free(&orders);
    if (grader->inspector == NULL) {
        end_inspection(grader, INSPECTION_POSTPONED, error.message);
    }
    return grader->inspector != NULL;
}

static void on_regraded(void *context, const struct buffer *news, const struct death *death)
{
    struct grader *grader = context;
    grader->regrade = NULL;
    grader->ended = clock_now();
    const char *exam = NULL;
    const char *trouble = death != NULL ? death->cause.message : NULL;
    struct record record;
    for (size_t offset = 0; record_next(news, &offset, &record);) {
        if (record.kind == NEWS_WARNING) {
            log_warning("grading", "%s", record.data);
        } else if (record.kind == NEWS_TROUBLE) {
            trouble = record.data;
        } else if (record.kind == NEWS_UNWRITTEN) {
            setbacks_add(&grader->setbacks, exam, record.data);
        } else if (record.kind == NEWS_WRITTEN) {
            setbacks_end(&grader->setbacks, exam);
        }
        if (record.kind != NEWS_WARNING) {
            exam = record.kind == NEWS_EXAM ? record.data : NULL;
        }
    }
    if (trouble == NULL) {
        setbacks_end(&grader->setbacks, NULL);
        setbacks_end_due(&grader->setbacks, grader->started);
    } else if (!grader->is_stopped) {
        setbacks_add(&grader->setbacks, exam, trouble);
    }
    if (trouble != NULL && (exam != NULL || grader->is_stopped)) {
        grader_note_parcel(grader); /* for the exams that it didn't reach */
    }
}

static void start_regrade(struct grader *grader, bool retry)
{
    grader->is_wanted = false;
    grader->started = grader->ended = clock_now();
    struct buffer orders = common_orders(grader);
    for (size_t i = 0; i < grader->setbacks.count; i++) {
        struct setback *setback = &grader->setbacks.items[i];
        /* One that is skipped stays in the future, so that the run's end doesn't end it. */
        setback->until = retry ? setback->until : later_of(setback->until, grader->started + 1);
        if (setback->exam != NULL && setback->until > grader->started) {
            record_append_text(&orders, ORDER_SKIP, setback->exam);
        }
    }
    struct error error;
    grader->regrade = errand_start(grader->loop, &orders, -1, on_regraded, grader, &error);
    buffer_free(&orders);
    if (grader->regrade == NULL) {
        setbacks_add(&grader->setbacks, NULL, error.message);
    }
}

static int64_t regrade_due(const struct grader *grader, bool more_is_coming, bool retry)
{
    if (grader->regrade != NULL || grader->is_stopped) {
        return INT64_MAX;
    }
    const struct setback *general = setbacks_find(&grader->setbacks, NULL);
    if (general != NULL && (retry || !grader->is_wanted)) {
        return retry ? general->until : INT64_MAX;
    }
    int64_t due = retry ? setbacks_next(&grader->setbacks) : INT64_MAX;
    if (grader->is_wanted) {
        int64_t period = later_of(BURST_PERIOD, BURST_SHARE * (grader->ended - grader->started));
        int64_t wanted = more_is_coming ? later_of(grader->wanted_since, grader->ended) + period
                                        : grader->ended + REST;
        due = clock_earlier(wanted, due);
    }
    return due;
}

int64_t grader_advance(struct grader *grader, bool more_is_coming, bool retry)
{
    if (grader->inspector == NULL && grader->inspections != NULL && !start_inspector(grader)) {
        return clock_now();
    }
    if (regrade_due(grader, more_is_coming, retry) <= clock_now()) {
        start_regrade(grader, retry);
    }
    return regrade_due(grader, more_is_coming, retry);
}

bool grader_is_busy(const struct grader *grader)
{
    return grader->regrade != NULL || grader->inspector != NULL;
}

bool grader_is_behind(const struct grader *grader)
{
    return grader->is_wanted || grader->regrade != NULL || grader->setbacks.count > 0;
}

const char *grader_trouble(const struct grader *grader)
{
    const struct setback *general = setbacks_find(&grader->setbacks, NULL);
    if (general != NULL) {
        return general->reason;
    }
    return grader->setbacks.count > 0 ? grader->setbacks.items[0].reason : NULL;
}

void grader_stop(struct grader *grader)
{
    grader->is_stopped = true;
    if (grader->regrade != NULL) {
        errand_kill(grader->regrade);
    }
    if (grader->inspector != NULL) {
        errand_kill(grader->inspector);
    }
    while (grader->inspections != NULL) {
        end_inspection(grader, INSPECTION_CANCELLED, "");
    }
}

void grader_close(struct grader *grader)
{
    setbacks_free(&grader->setbacks);
    buffer_free(&grader->pins);
    free(grader->outbox);
    free(grader->state);
    free(grader);
}
