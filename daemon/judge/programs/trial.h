/* One program against one problem. */
#ifndef JUDGE_PROGRAMS_TRIAL_H
#define JUDGE_PROGRAMS_TRIAL_H

#include "judge/programs/checking.h"

/* Set the first three members, and end with trial_close. */
struct trial {
    struct judge *judge;
    struct problem *problem;
    bool runs_all; /* tests, whatever the rules need */

    struct program program;
    struct credit credit;
    struct outcome *outcomes; /* per test */
    int64_t slowest;
};

/* `files` are as sources_gather gives them. The problem must have its time limit. */
bool trial_run(struct trial *trial, struct pack files, struct error *error);
void trial_close(struct trial *trial);

#endif
