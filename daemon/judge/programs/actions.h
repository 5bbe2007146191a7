/* What the judge can be ordered to do: see judge/calling.h. */
#ifndef JUDGE_PROGRAMS_ACTIONS_H
#define JUDGE_PROGRAMS_ACTIONS_H

#include "judge/programs/problem_set.h"
#include "lib/records/orders.h"

/* What the daemon is to hear. All but its description lives in the judge's arena. */
struct answer {
    const char *text;
    struct record_label label; /* its kind, test and basis */
    json_t *description;       /* for the record; or NULL */
    struct pack members;
    struct words warnings;
    bool falls_short; /* for a person: a program isn't accepted, or an example differs */
};

typedef bool judge_action(struct judge *judge, struct answer *answer, struct error *error);

/* From setting.c. */
judge_action setting_pack;
judge_action setting_unpack;

/* Those in force in the queue. */
bool setting_load(struct judge *judge, struct problem_set *problems, struct error *error);

/* From submitting.c. */
judge_action submitting_judge;
judge_action submitting_file;
judge_action submitting_verify;

#endif
