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
    int64_t seen;  /* nanoseconds since 1970; the same for all files that one scan found */
    bool may_grow; /* if it turns out to end too soon, its writer still has time */
    uint32_t ticket;
};

/* `config` is borrowed until the next intake_reconfigure, or intake_close. */
struct intake *intake_start(uv_loop_t *loop, const struct config *config, bool once,
                            struct error *error);
void intake_reconfigure(struct intake *intake, const struct config *config);

/* It is freed as the loop runs out. */
void intake_close(struct intake *intake);

bool intake_is_scanning(const struct intake *intake);
size_t intake_count_in_line(const struct intake *intake, size_t lane);

/* Whether a parked file only needs its `settle` time to pass. */
bool intake_has_settling(const struct intake *intake);

/* Whether a parked file only waits for another to be handled. */
bool intake_has_held(const struct intake *intake);

/* Whether the first file in a lane that isn't empty was found by a scan that may yet find more. */
bool intake_expects_companions(const struct intake *intake, size_t lane);

/* Whether a layout that could apply to the file `path` is about to be handled. */
bool intake_expects_layout(const struct intake *intake, const char *path);

/* Whether a file that these corrections or this evaluation could name is about to be handled. */
bool intake_expects_earlier(const struct intake *intake, const struct arrival *waiting);

/* Has the files that await a layout looked at again now, and not only in a while. */
void intake_wake_for_layout(struct intake *intake);

/* Tells of a file that the daemon itself has put in a folder that is known. */
void intake_notice(struct intake *intake, const char *path);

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

enum intake_return {
    INTAKE_AGAIN,         /* look again at whatever has that path, if anything has */
    INTAKE_CUT_OFF,       /* wait for the rest of it */
    INTAKE_RECOGNISED,    /* it belongs in the lane that is given */
    INTAKE_AWAITS_LAYOUT, /* these three: look again in a while */
    INTAKE_AWAITS_PICTURE,
    INTAKE_AWAITS_EARLIER
};

/* Frees the arrival. */
void intake_return(struct intake *intake, struct arrival *arrival, enum intake_return how,
                   size_t lane);

/* A file in the inbox, or a folder that can't be read. The strings last for the call. */
struct intake_item {
    const char *folder;
    const char *name; /* "" for a folder */
    size_t lane;
    bool in_line;
    bool handed_out;
    bool stuck; /* it needs a person */
    const char *reason;
    int cause; /* the errno behind the reason, or 0 */
};

typedef void intake_visitor(const struct intake_item *item, void *context);
void intake_each(const struct intake *intake, intake_visitor *visit, void *context);

#endif
