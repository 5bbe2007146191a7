/* What the parts of the exams' hooks share. A function is in the file of its prefix. */
#ifndef EXAMS_STATE_H
#define EXAMS_STATE_H

#include "exams/backoff.h"
#include "exams/layout_trial.h"
#include "exams/request.h"
#include "judge/calling.h"
#include "service/hooks.h"

enum {
    WOKEN_WAIT = 1000 /* milliseconds for a file to be held, in case nothing wakes it */
};

/* A lane's state. */
struct exam_lane {
    bool takes_layouts;
    struct buffer pins; /* as orders */
    char *kind;         /* of machine that can judge for it; or NULL */
    json_t *judging;    /* the judge's settings; NULL unless the queue judges programs */
    int problems;       /* the pack of those that its config sets */
};

/* Keeps the ledger in line with done. */
struct survey {
    enum {
        SURVEY_UNNEEDED, /* nothing was ever graded here, so no ledger is made until something is */
        SURVEY_WANTED,
        SURVEY_RUNNING,
        SURVEY_DONE
    } state;
    struct request request;
    bool is_asking;        /* for a survey, or for folders to be opened */
    struct buffer to_open; /* as orders */
    struct backoffs backoffs;
    uint64_t generation; /* counts the changes of what files are read by */
};

struct regrade {
    struct request request;
    struct request_line line; /* which has the request while it runs */
    bool is_wanted;
    bool expires;
    struct buffer changed; /* as orders; a run that comes to its end takes the first `sent` bytes */
    size_t sent;
    int64_t wanted_since;
    int64_t started;
    int64_t ended;
    int64_t due;
    struct backoffs backoffs;
};

/* The files that wait in the inbox, as of the last look. */
struct delays {
    struct buffer orders;
    uint64_t digest;
    int64_t due; /* the next look */
};

/* The files that were read by another layout or test than the one in force. */
struct rereading {
    struct buffer news; /* the survey's, which the files point into */
    struct record_entry *files;
    size_t count; /* of those that have yet to be handed out, the next one last */
    size_t out;
    bool has_failed;
};

struct ready_layout {
    struct exams *exams;
    uint64_t stamp;      /* of its file in the store; 0 for none */
    struct solver *base; /* the queue's own solver, which a reload replaces */
    int64_t used_at;
    char *folder;
    struct layout_trial trial;
};

enum {
    /* More exams than are ever scanned at once. Each holds a few descriptors, and idle workers. */
    LAYOUTS_KEPT = 16
};

/* The solvers of the layouts that were used lately. */
struct layouts {
    struct ready_layout ready[LAYOUTS_KEPT]; /* a vacant one has no base */
    struct ready_layout *loading;            /* or NULL */
};

struct exams {
    const struct hot_folder *hot;
    char *folders[FOLDER_COUNT];
    bool is_stopped;
    int64_t run;   /* the upper bits of ids and arrivals; 0 until the first survey */
    int64_t count; /* the lower bits of the last id */

    /* All but regrades take turns, so that a long regrade holds up no key or corrections. */
    struct request_line requests;
    struct request_line judging; /* as many at once as there are workers */

    struct survey survey;
    struct regrade regrade;
    struct delays delays;
    struct rereading rereading;
    struct layouts layouts;
};

/* A job's state. */
struct exam_job {
    struct exams *exams;
    struct job *job;
    const char *folder; /* in the queue's own, even for a file in the teacher's */
    uint64_t generation;
    bool was_tried_as_table;

    /* Its record. */
    const char *record_folder; /* NULL until the spool has asked, and if it gets none */
    struct record_label label;
    struct bytes body;
    struct bundle attachments; /* beside its results */
    struct arena arena;

    struct record_entry earlier; /* if it is being read again */
    struct filed_input filed;
    bool is_dropped; /* it isn't to be read again after all */

    struct request request;
    void (*on_passed)(struct exam_job *exam);
    uv_work_t work;
    bool worked;
    struct error error;
    struct layout_job *layout; /* or NULL */
    int judge_files[JUDGE_FILE_COUNT];
};

/* Adds what the grader must always be told to a request's orders, and puts it in line. */
void exams_ask(const struct exams *exams, struct request_line *line, struct request *request);

/* These take a job over, as the hooks of their names do. */
struct exam_job *exam_job_new(struct exams *exams, struct job *job);
void exam_job_start(void *self, struct job *job);
bool exam_job_solved(struct job *job, enum solving_end end);
void exam_job_end(struct job *job, bool is_committed);

/* Gives the job back, to be looked at after `wait` milliseconds or when intake is woken. */
void exam_job_hold(struct exam_job *exam, const char *reason, int64_t wait);

/* For a job whose result has members. Those that were left out are for the report to show. */
void exam_job_take_as_archive(struct exam_job *exam);

/* Whether two folders may be parts of one exam. */
bool exam_job_may_share(const char *one, const char *other);

/* Looks again if that is due or urgent, and asks for a regrade if the list has changed. */
int64_t delays_advance(struct exams *exams, bool is_urgent);

/* Has the grader inspect the job's record. `on_passed` takes the job over, unless it is refused. */
void document_job_inspect(struct exam_job *exam, void (*on_passed)(struct exam_job *exam));

/* Inspects a typed file, a withdrawal or a scanned key, and answers with what it holds. */
void document_job_start(struct exam_job *exam);

/* Tries a dropped layout, which takes effect once it is committed. */
void layout_job_start(struct exam_job *exam);

/* Whether a layout failed for lack of the job's file, and has now been sent back to the inbox. */
bool layout_job_revive(struct exam_job *exam);
void layout_job_free(struct layout_job *layout);

/* Solves a job with the layout in force, if there is one. */
void layouts_solve(struct exam_job *exam);

/* Frees those that were last used before `time`. Returns when the next was, or INT64_MAX. */
int64_t layouts_expire(struct layouts *layouts, int64_t time);

/* Each takes the job over: once the grader has passed it, and once the plugin has answered it. */
void print_job_start(struct exam_job *exam);
void print_job_finish(struct exam_job *exam);

/* The hooks `load` and `unload`. */
bool pins_load(uv_loop_t *own_loop, struct lane *lane, struct error *error);
void pins_free(void *state);

/* Has the judge pack the problems of a queue's config, and pins them. */
bool problems_load(uv_loop_t *own_loop, struct lane *lane, struct error *error);

/* Gives a request the judge's order, with a lane's settings. It takes `order` over. */
void problems_order(struct request *request, const struct lane *lane, json_t *order);

/* What a file is in a queue that judges, unless it is a roster, corrections or settings. */
enum document_kind program_job_classify(const struct exam_job *exam);

/* Has the judge take a program, a package or a learning system's download. */
void program_job_start(struct exam_job *exam);

/* Takes the job over once its request has ended. */
void program_job_finish(struct request *request);

/* Sends the job's request to another machine, with these records of packages, or returns false. */
bool program_trip_start(struct exam_job *exam, const json_t *packages);

/* The hook `before_commit`, and the spool's. */
bool recording_begin(struct job *job);
bool recording_reserves_name(const char *name, bool is_input);
bool recording_withholds_results(void *context);
char *recording_place(void *context, const char *final_path, char *const *suffixes, size_t count);
bool recording_write(void *context, int fd);

/* Says that grades may be out of date. `folder` has a new record, unless it is NULL. */
void regrade_want(struct regrade *regrade, const char *folder);
int64_t regrade_advance(struct exams *exams, bool retry);

/* Takes over a survey's news. No file may be out. */
void rereading_begin(struct exams *exams, struct buffer *news);
bool rereading_has_file(const void *self, const struct lane *lane);
enum intake_take rereading_take(void *self, struct job *job, struct error *error);
void rereading_return(struct exam_job *exam, bool is_done);
bool rereading_concerns(const struct rereading *rereading, const char *folder);
void rereading_free(struct rereading *rereading);

/* Opens the file of an entry, in done or failed, and says which. */
int rereading_open(char *const *folders, const struct record_entry *entry, struct arrival *arrival,
                   enum config_folder *home, struct error *error);

/* The hook `may_expire`. */
bool retention_may_expire(const struct config *config, const char *folder);

/* At the start or a reload: asks for a survey, if something was ever graded. */
void survey_configure(struct exams *exams);

/* Whether a file can be graded in this folder now. If not, that is being seen to. */
bool survey_has_folder(struct exams *exams, const char *folder);
int64_t survey_advance(struct exams *exams, bool retry);

#endif
