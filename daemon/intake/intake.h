/*
 * The first stage: notices files in the inbox, picks each one's queue, and hands it out once it
 * is complete. It never changes a file.
 *
 * A lane is a queue's index in the config or, after the last queue, the files that no path routes.
 */
#ifndef INTAKE_INTAKE_H
#define INTAKE_INTAKE_H

#include "base/file.h"
#include "config/config.h"

#include <uv.h>

struct intake;

/* A file that was handed out. It is handed out no more until it comes back with intake_return. */
struct arrival {
    char *path; /* relative to the inbox */
    int fd;     /* open for reading; the taker may close it early, with file_close */
    struct file_identity identity;
    uint32_t turn; /* counts arrivals since the start; the same for all files that one scan found */
    bool may_grow; /* if it turns out to end too soon, its writer still has time */
    uint32_t ticket;
};

/*
 * `config` is borrowed until the next intake_reconfigure, or intake_close. `leads` tells the few
 * files that intake_expects should find quickly.
 */
struct intake *intake_start(uv_loop_t *loop, const struct config *config, bool once,
                            bool (*leads)(const char *name), struct error *error);
void intake_reconfigure(struct intake *intake, const struct config *config);

/* Free it once the loop has run out. */
void intake_close(struct intake *intake);
void intake_free(struct intake *intake);

bool intake_is_scanning(const struct intake *intake);
size_t intake_count_in_line(const struct intake *intake, size_t lane);

bool intake_has_parked(const struct intake *intake);

/* Whether a parked file only needs its `settle` time to pass. */
bool intake_has_settling(const struct intake *intake);

/* Whether a parked file only waits for another to be handled. */
bool intake_has_held(const struct intake *intake);

/* Whether the first file in a lane that isn't empty was found by a scan that may yet find more. */
bool intake_expects_companions(const struct intake *intake, size_t lane);

typedef bool intake_test(const char *folder, const char *name, uint32_t turn, void *context);

/*
 * Whether a file that passes the test is about to be handled in this lane. None counts that is
 * stuck, has waited for its writer for longer than `grace`, or is left for the next run of --once.
 */
bool intake_expects(const struct intake *intake, size_t lane, bool only_leaders, intake_test *test,
                    void *context);

/* Has the held files looked at again now, and not only in a while. */
void intake_wake_held(struct intake *intake);

/* Tells of a file that the daemon itself has put there, for one that arrived at `turn`. */
void intake_notice(struct intake *intake, const char *path, uint32_t turn);

enum intake_take {
    INTAKE_TAKEN,
    INTAKE_PASSED, /* that file is gone or must wait; the next one may do */
    INTAKE_TROUBLE /* the machine is short of something; the file keeps its place */
};

/* Looks at the first file in a lane that isn't empty. */
enum intake_take intake_take(struct intake *intake, size_t lane, struct arrival *arrival,
                             struct error *error);

/* Whether the file was written to since it was handed out, which its times may not show. */
bool intake_saw_write(const struct intake *intake, const struct arrival *arrival);

/* What becomes of a file that was handed out. `{0}` is to look again at whatever has its path. */
struct intake_return {
    bool is_cut_off;    /* wait for the rest of it */
    bool is_recognised; /* it belongs in `lane` */
    size_t lane;
    const char *hold; /* a constant: why it isn't to be looked at for `wait` milliseconds */
    int64_t wait;
};

/* Frees the arrival. */
void intake_return(struct intake *intake, struct arrival *arrival, struct intake_return how);

/* A file in the inbox, or a folder that can't be read. The strings last for the call. */
struct intake_item {
    const char *folder;
    const char *name; /* "" for a folder */
    size_t lane;
    bool in_line;
    bool handed_out;
    bool stuck;      /* it needs a person */
    bool is_delayed; /* for more than a moment, and not for the daemon's own sake */
    const char *reason;
    int cause; /* the errno behind the reason, or 0 */
};

typedef void intake_visitor(const struct intake_item *item, void *context);
void intake_each(const struct intake *intake, intake_visitor *visit, void *context);

#endif
