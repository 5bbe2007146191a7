#include "desk/exams/live_exam.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "desk/exams/hand_outs.h"
#include "desk/folders/inbox.h"
#include "grading/outputs/csv.h"
#include "grading/store/folders.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

/* In milliseconds. */
enum {
    IDLE_LIFE = 60000,
    STALE_LIMIT = 1000, /* since the last refresh, for a snapshot to be a recent one */
    CLOCK_GRAIN = 50,   /* within which a file may change again, and keep its times */
    REST_SHARE = 2      /* times as long as the last snapshot took */
};

struct live_exam *live_exam_find(struct desk *desk, const char *folder)
{
    pthread_mutex_lock(&desk->exams_lock);
    struct live_exam *exam = desk->exams;
    while (exam != NULL && !text_equal(exam->folder, folder)) {
        exam = exam->next;
    }
    if (exam == NULL) {
        struct arena arena = {0};
        exam = memory_new(1, sizeof *exam);
        *exam = (struct live_exam){desk,
                                   text_copy(folder),
                                   desk->exams,
                                   .editing = PTHREAD_MUTEX_INITIALIZER,
                                   .building = PTHREAD_MUTEX_INITIALIZER,
                                   .lock = PTHREAD_MUTEX_INITIALIZER,
                                   .hand_outs = memory_new(1, sizeof *exam->hand_outs)};
        batches_find(&exam->batches, desk, inbox_of_teacher(desk->config, folder, &arena));
        desk->exams = exam;
        arena_free(&arena);
    }
    pthread_mutex_unlock(&desk->exams_lock);
    return exam;
}

/* It changes whenever the ledger may have. */
static uint64_t stamp_of_ledger(const struct desk *desk)
{
    struct stat status = {0};
    char *path = path_join(desk->roots[FOLDER_STATE], GRADER_LEDGER);
    bool is_young = stat(path, &status) == 0 && clock_age(status.st_ctim) < CLOCK_GRAIN;
    free(path);
    return is_young ? (uint64_t)clock_calendar() : file_fingerprint(&status);
}

static bool lacks_something(struct live_exam *exam, enum freshness freshness)
{
    pthread_mutex_lock(&exam->lock);
    bool lacks = exam->summary == NULL || exam->summary_serial != exam->serial ||
                 (exam->snapshot == NULL && freshness != SUMMARY_ONLY);
    pthread_mutex_unlock(&exam->lock);
    return lacks;
}

static void install(struct live_exam *exam, struct snapshot *snapshot, enum freshness freshness)
{
    pthread_mutex_lock(&exam->lock);
    struct batches batches = batches_copy(&exam->batches, &snapshot->loading.arena);
    snapshot->serial = exam->serial;
    pthread_mutex_unlock(&exam->lock);

    batches_apply(&batches, &snapshot->loading);
    snapshot_grade(snapshot);

    pthread_mutex_lock(&exam->lock);
    json_decref(exam->summary);
    exam->summary = snapshot_summary(snapshot);
    exam->summary_serial = snapshot->serial;
    bool is_wanted = exam->snapshot != NULL || freshness != SUMMARY_ONLY;
    struct snapshot *spare = is_wanted ? exam->snapshot : snapshot;
    exam->snapshot = is_wanted ? snapshot : NULL;
    pthread_mutex_unlock(&exam->lock);
    snapshot_release(spare);
}

static bool build(struct live_exam *exam, enum freshness freshness, struct error *error)
{
    int64_t started = clock_now();
    uint64_t stamp = stamp_of_ledger(exam->desk);
    bool lacks = lacks_something(exam, freshness);
    if (!lacks && stamp == exam->ledger_stamp) {
        return true;
    }
    struct ledger ledger;
    if (!ledger_open_to_read(&ledger, exam->desk->roots, error)) {
        ledger_close(&ledger);
        return false;
    }
    database_begin_reading(&ledger);
    uint64_t digest = folders_digest(&ledger, exam->folder);
    bool is_written = !folders_has_changed(&ledger, exam->folder);
    struct snapshot *snapshot =
        lacks || digest != exam->digest ? snapshot_load(&ledger, exam->folder, digest) : NULL;
    bool good = database_end(&ledger, error);
    ledger_close(&ledger);
    if (!good) {
        snapshot_release(snapshot);
        return false;
    }
    pthread_mutex_lock(&exam->lock);
    exam->is_written = is_written;
    if (snapshot != NULL) {
        batches_settle(&exam->batches, exam->desk, &snapshot->loading);
    }
    pthread_mutex_unlock(&exam->lock);
    if (snapshot != NULL) {
        install(exam, snapshot, freshness);
    }
    exam->ledger_stamp = stamp;
    exam->digest = digest;
    exam->rest_until = clock_now() + REST_SHARE * (clock_now() - started);
    return true;
}

bool live_exam_refresh(struct live_exam *exam, enum freshness freshness, struct error *error)
{
    pthread_mutex_lock(&exam->lock);
    bool may_pass = freshness == RECENT && exam->snapshot != NULL;
    exam->used_at = freshness != SUMMARY_ONLY ? clock_now() : exam->used_at;
    pthread_mutex_unlock(&exam->lock);
    if ((may_pass ? pthread_mutex_trylock : pthread_mutex_lock)(&exam->building) != 0) {
        return true;
    }
    bool good = (may_pass && clock_now() < exam->rest_until) || build(exam, freshness, error);
    pthread_mutex_unlock(&exam->building);
    return good;
}

static bool is_known(const struct request *request)
{
    struct stat status;
    const char *folder = request->folder;
    const char *const *roots = request->desk->roots;
    return config_find_queue(request->config, folder, strcspn(folder, "/")) != NULL &&
           (strchr(folder, '/') == NULL || tree_look(roots[FOLDER_DONE], folder, &status) ||
            tree_look(roots[FOLDER_INBOX], folder, &status));
}

struct snapshot *live_exam_open(struct request *request, enum freshness freshness,
                                struct live_exam **exam)
{
    struct error error;
    if (!is_known(request)) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "there is no exam %s", request->folder);
        return NULL;
    }
    *exam = live_exam_find(request->desk, request->folder);
    struct snapshot *snapshot = NULL;
    if (freshness == RECENT) {
        /* An event stream keeps it up to date, where the wait holds nobody up. */
        pthread_mutex_lock(&(*exam)->lock);
        snapshot =
            clock_now() - (*exam)->used_at < STALE_LIMIT ? snapshot_hold((*exam)->snapshot) : NULL;
        pthread_mutex_unlock(&(*exam)->lock);
    }
    while (snapshot == NULL) {
        if (!live_exam_refresh(*exam, FRESH, &error)) {
            reply_failure(request, &error);
            return NULL;
        }
        pthread_mutex_lock(&(*exam)->lock);
        snapshot = snapshot_hold((*exam)->snapshot);
        pthread_mutex_unlock(&(*exam)->lock);
    }
    /* Rights in a part of an exam are none to the whole. */
    if (!text_equal(snapshot->loading.folder, request->folder)) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "%s is a part of the exam %s", request->folder,
                      snapshot->loading.folder);
        snapshot_release(snapshot);
        return NULL;
    }
    return snapshot;
}

bool live_exam_save(struct live_exam *exam, struct request *request, const char *text,
                    bool is_rubric)
{
    const struct config_queue *queue =
        config_find_queue(request->config, exam->folder, strcspn(exam->folder, "/"));
    if (queue->teacher_folder == NULL && (queue->key.path != NULL || queue->roster.path != NULL ||
                                          config_queue_has_students(queue))) {
        return reply_refusal(request, MHD_HTTP_CONFLICT,
                             "students write to this queue, so decisions need a teacher_folder in "
                             "its config; ask whoever runs graderd");
    }
    struct error error;
    const char *folder = inbox_of_teacher(request->config, exam->folder, &request->arena);
    bool good = (is_rubric ? batches_add_rubric : batches_add_rows)(&exam->batches, exam->desk,
                                                                    folder, text, &error);
    exam->serial += good;
    return good || reply_failure(request, &error);
}

const char *live_exam_cell(const char *text, struct arena *arena)
{
    char *copy = arena_copy_text(arena, text);
    for (char *next = copy; *next != '\0'; next++) {
        if ((unsigned char)*next < ' ' || *next == '\x7f') {
            *next = ' ';
        }
    }
    return plaintext_trim(copy, " ", " ");
}

const char *live_exam_row(struct request *request, const char *source, const char *question,
                          const char *answer, const char *comment)
{
    const char *cells[] = {source, question, answer, comment, request->who.name};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = live_exam_cell(cells[i], &request->arena);
    }
    struct csv csv = {.fd = -1};
    csv_row(&csv, cells, COUNT_OF(cells));
    return arena_take_text(&request->arena, buffer_take(&csv.pending));
}

void live_exams_rest(struct desk *desk)
{
    pthread_mutex_lock(&desk->exams_lock);
    struct live_exam *exam = desk->exams;
    pthread_mutex_unlock(&desk->exams_lock);
    for (; exam != NULL; exam = exam->next) {
        pthread_mutex_lock(&exam->lock);
        if (clock_now() - exam->used_at > IDLE_LIFE) {
            snapshot_release(exam->snapshot);
            exam->snapshot = NULL;
        }
        pthread_mutex_unlock(&exam->lock);
    }
}

void live_exams_free(struct desk *desk)
{
    for (struct live_exam *exam = desk->exams, *next = NULL; exam != NULL; exam = next) {
        next = exam->next;
        snapshot_release(exam->snapshot);
        json_decref(exam->summary);
        batches_free(&exam->batches);
        hand_outs_free(exam->hand_outs);
        free(exam->folder);
        free(exam);
    }
}
