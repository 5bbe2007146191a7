/* One run of the grader: its orders, and what each of them is carried out by. */
#ifndef GRADING_RUN_H
#define GRADING_RUN_H

#include "grading/store/folders.h"

struct run {
    struct bytes orders;
    const char *folder; /* or whatever else its order names */
    const char *roots[FOLDER_COUNT];
    bool has_daemon; /* which hears the news; otherwise a person reads the output */
    int state_lock;
    struct ledger ledger;
    struct arena arena;
};

/* What the orders of this kind name, in their order and each once. */
struct names run_list(struct run *run, enum grader_message_kind kind);

/* Takes the next order of this kind off `rest`, which starts as the run's orders; or gives NULL. */
const char *run_next(struct bytes *rest, enum grader_message_kind kind);
const char *run_find(const struct run *run, enum grader_message_kind kind);

void run_tell(const struct run *run, enum grader_message_kind kind, const char *text);

/* Tells messages that were gathered, and frees them. */
void run_tell_all(const struct run *run, struct buffer *news);

/* Opens the ledger, with all that an earlier release left turned into records. */
bool run_open_ledger(struct run *run, bool is_thorough, struct error *error);

/* Each is in the file of its name. One that meets a damaged ledger is tried again on a new one. */
typedef bool run_order(struct run *run, struct error *error);
run_order forget_run;
run_order inspect_run;
run_order pinned_run;
run_order publish_run;
run_order rebuild_run;
run_order survey_run;

/* Deletes what is older than `keep` milliseconds from the folder of a queue that grades sheets. */
bool expire_queue(struct run *run, const char *queue, int64_t keep, struct error *error);

#endif
