/*
 * A box: new namespaces with a root of their own, in which programs run one at a time. The runner
 * is its first process, so nothing in it can signal the runner, and all of it dies with the runner.
 * A function is in the file of its prefix.
 */
#ifndef JUDGE_RUNNER_BOX_H
#define JUDGE_RUNNER_BOX_H

#include "judge/runner/messages.h"
#include "lib/error.h"

#include <sys/stat.h>
#include <sys/types.h>

enum {
    BOX_CONNECTION = 0,
    BOX_USER = 1000,     /* and group, as programs see themselves */
    BOX_TASK_LIMIT = 128 /* processes and threads; Java starts about 20 */
};

struct box {
    struct box_order order;
    int host_proc; /* the machine's /proc, which programs can't reach */
    int cgroup;    /* of the programs; or -1 */
    bool has_proc;
    struct buffer filters[2]; /* for programs that may not fork, and for those that may */
    int64_t scratch_size;     /* of the scratch folder, while that is as it was made; or 0 */
    struct stat scratch;
};

/* Like fork, with the child as the first process of new namespaces. Returns -1 on failure. */
pid_t namespaces_enter(struct error *error);

/* Leaves the machine's files behind. */
bool mounts_make_root(struct box *box, struct error *error);

/* Sets up the two folders of a run. */
bool mounts_prepare(struct box *box, const struct run_order *order, const int *files,
                    struct error *error);

/* Whether a run has used up the room in one. */
bool mounts_are_full(const struct run_order *order);

/* Packs a folder's regular files. It fails with EFBIG if they are over `limit` bytes. */
bool mounts_keep(const char *folder, int64_t limit, int fd, struct error *error);

/* Opens a group for the programs below the one that systemd has delegated, if it has the
 * controllers.
 */
bool cgroup_open(struct box *box, struct error *error);
bool cgroup_limit(const struct box *box, const struct run_limits *limits, struct error *error);
bool cgroup_join(const struct box *box);
int64_t cgroup_count_kills(const struct box *box);

bool filters_make(struct box *box, struct error *error);

/* Gives up, in a program's process, all that it mustn't have. */
bool confinement_enter(const struct box *box, const struct run_order *order, int task_limit,
                       struct error *error);

/* Tries what a program mustn't be able to do. */
bool confinement_test(const struct box *box, struct error *error);

/* Waits for the program, ends all that it started, and fills in the report. */
void watch_program(const struct box *box, const struct run_order *order, const int *files,
                   pid_t program, struct run_report *report);

/* Sends a report. If nobody is there for it, the box ends. */
void watch_tell(struct run_report report);

#endif
