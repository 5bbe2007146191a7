/* Finds out whether a queue's plugin takes a layout, and makes the solver that reads with it. */
#ifndef EXAMS_LAYOUT_TRIAL_H
#define EXAMS_LAYOUT_TRIAL_H

#include "base/result.h"
#include "workers/pool.h"

/* The plugin's option that a dropped layout stands in for. */
#define LAYOUT_OPTION "layout"

/* The caller owns it and all that it points to, and keeps them until `on_end`. */
struct layout_trial {
    struct pool *pool;
    char *const *folders; /* the config's */
    const struct solver *base;
    const char *folder;
    int input;        /* a file that was dropped in the folder; or -1 for its stored layout */
    const char *name; /* that file's, or the stored one's */
    void (*on_end)(struct layout_trial *trial);

    enum layout_verdict {
        LAYOUT_GOOD,
        LAYOUT_BAD,           /* from here on, `error` says why */
        LAYOUT_CUT_OFF,       /* it ends too soon */
        LAYOUT_LACKS_PICTURE, /* which `task.wanted.name` names */
        LAYOUT_BROKE,         /* the plugin crashed, or broke a limit */
        LAYOUT_POSTPONED,     /* the layout isn't to blame */
        LAYOUT_CANCELLED
    } verdict;
    int64_t id;            /* of a stored layout's record */
    struct solver *solver; /* which the caller releases, whatever the verdict */
    size_t file_count;     /* the layout itself, and then the pictures beside it */
    struct error error;

    /* Private. */
    uv_work_t fetching;
    struct task task;
    struct result result;
};

/* `on_end` is called from the loop. */
void layout_trial_start(struct layout_trial *trial);

/* One of its files, with the name for a `path`. */
const struct solver_setting *layout_trial_file(const struct layout_trial *trial, size_t index);

/* Whether a file in the layout's folder is one of its pictures, or a namesake such as a~2.png. */
bool layout_trial_has_picture(const struct layout_trial *trial, const char *name);

/*
 * The path, relative to done or failed, of the last file that was dropped as `path`: the file
 * itself, or its highest numbered namesake. For the caller to free; NULL if there is none.
 */
char *layout_trial_find_filed(char *const *folders, const char *path, enum config_folder *home);

#endif
