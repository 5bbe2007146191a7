/* An exam as the desk sees it: what the ledger has, and what has been saved since. */
#ifndef DESK_EXAMS_LIVE_EXAM_H
#define DESK_EXAMS_LIVE_EXAM_H

#include "desk/exams/batches.h"
#include "desk/exams/snapshot.h"
#include "desk/http/request.h"

struct live_exam {
    struct desk *desk;
    char *folder;
    struct live_exam *next;

    pthread_mutex_t editing; /* held from reading the rubric to replacing it */

    pthread_mutex_t building; /* for these, and held while a snapshot is made */
    uint64_t ledger_stamp;    /* of its file, when `digest` was taken */
    uint64_t digest;
    int64_t rest_until; /* so that making snapshots leaves time for all else */

    pthread_mutex_t lock;      /* for the rest, and held while something is saved */
    struct snapshot *snapshot; /* or NULL */
    json_t *summary;           /* of the last one, which may have gone */
    int64_t summary_serial;
    bool is_written; /* its outputs have all that the ledger does */
    int64_t used_at;
    struct batches batches;
    int64_t serial; /* counts what is saved */
    struct hand_outs *hand_outs;
};

enum freshness {
    FRESH,       /* with all that has been saved */
    RECENT,      /* perhaps some tenths of a second old, so that nobody waits for another's */
    SUMMARY_ONLY /* fresh, but there need be no snapshot */
};

/* Makes one if need be, which lasts as long as the desk. */
struct live_exam *live_exam_find(struct desk *desk, const char *folder);

bool live_exam_refresh(struct live_exam *exam, enum freshness freshness, struct error *error);

/* The exam of the request's folder, and a snapshot to release; or NULL, after a refusal. */
struct snapshot *live_exam_open(struct request *request, enum freshness freshness,
                                struct live_exam **exam);

/*
 * With the lock held, saves lines of corrections, or a rubric. Returns false after a refusal.
 * live_exam_row makes such a line, in the name of the request's account.
 */
bool live_exam_save(struct live_exam *exam, struct request *request, const char *text,
                    bool is_rubric);
const char *live_exam_row(struct request *request, const char *source, const char *question,
                          const char *answer, const char *comment);

/* Text as a table's reader would give it back: trimmed, and on one line. */
const char *live_exam_cell(const char *text, struct arena *arena);

/* Frees the snapshots that nobody has used lately. */
void live_exams_rest(struct desk *desk);
void live_exams_free(struct desk *desk);

#endif
