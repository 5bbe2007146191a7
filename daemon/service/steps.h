/* A job from the inside: what job.c shares with the files that take it through an exam's steps. */
#ifndef SERVICE_STEPS_H
#define SERVICE_STEPS_H

#include "service/job.h"
#include "workers/solving.h"

struct job {
    struct stages *stages;
    struct setup *setup;
    struct lane *lane;
    struct arrival arrival;
    struct reread reread;
    bool is_dropped;
    struct result result;
    size_t weight;
    struct commit commit;

    /* Only in the folder of a queue that grades. */
    struct parcel_label label;
    bool was_tried_as_table;
    bool follows_layout; /* its result is void once another layout than `stamp` applies */
    uint64_t stamp;
    struct solver *derived; /* its layout's solver, which it holds; or NULL */
    struct buffer reason;

    /* Work off the loop, and how it went. */
    uv_work_t errand;
    bool succeeded;
    struct error error;

    /* It does one of these at a time. */
    union {
        struct {
            struct task task;
            size_t next; /* the queue to ask */
            size_t best; /* the first that said maybe, or SIZE_MAX */
        } probing;
        struct solving solving;
        struct inspection inspection;
        struct {
            struct layout_trial trial;
            char *folder;
            bool adopted;
            char *revived; /* the path of a failed layout that is to be tried again */
        } layout;
    };
};

/* Forgets what it has found so far. */
void job_clear_result(struct job *job);

/* Each of these takes the job over. First those of job.c. */

/* Solves it with its derived solver, or else its lane's. */
void job_solve(struct job *job);

void job_commit(struct job *job);
void job_refuse(struct job *job, const char *reason, const char *advice);
void job_answer(struct job *job, const char *text);

/* The file stays where it is. `lane` is for INTAKE_RECOGNISED. */
void job_give_back(struct job *job, enum intake_return how, size_t lane);

/* Gives it back, and pauses its lane. */
void job_postpone(struct job *job, const struct error *error);

/* Ends a job that was to read a file again, and no longer needs to. */
void job_drop(struct job *job);

/* probe_job.c: finds the queue of a file that no path routes. */
void probe_job_start(struct job *job);

/* exam_job.c: decides what a file in an exam's folder is, and what it must wait for. */
void exam_job_start(struct job *job);

/* exam_job.c: takes the job over, and returns true, only if its result mustn't be committed. */
bool exam_job_retract(struct job *job);

/* exam_job.c: takes over a file that the plugin refused, if it may be an evaluation's answers. */
bool exam_job_try_as_table(struct job *job);

/* exam_job.c: completes the label. It leaves the job with the caller. */
void exam_job_label(struct job *job);

/* document_job.c: has the grader inspect a typed document, or a scanned key that was read. */
void document_job_start(struct job *job);

/* layout_job.c: tries a dropped layout, and puts it in force. */
void layout_job_start(struct job *job);

/* layout_job.c: returns false, leaving the job, unless a layout failed for lack of its file. */
bool layout_job_revive(struct job *job);

#endif
