/* Jobs that are committed together, and what the steps of a commit share. */
#ifndef SPOOL_BATCH_H
#define SPOOL_BATCH_H

#include "base/tree.h"
#include "lib/arena.h"
#include "spool/spool.h"

enum step {
    STEP_UNKNOWN, /* read from the journal: only the disk knows how far it got */
    STEP_PLANNED,
    STEP_STAGED,
    STEP_CLAIMED,
    STEP_COPIED,      /* its folder is on another filesystem, and holds a staged copy */
    STEP_COPY_PLACED, /* the copy has its final name, and the claim still exists */
    STEP_FILED,
    STEP_DROPPED /* it stays in the inbox, and what was staged must go */
};

struct item {
    /* What the journal holds. */
    char *path;
    char *final_path;
    bool answered;
    uint64_t size;
    int64_t modified;
    char **suffixes; /* of the result's files, in the order of publishing */
    size_t suffix_count;
    char *record; /* its path, or NULL */
    enum config_folder record_tree;
    bool is_reread;
    char **members; /* an archive's: their paths in the inbox */
    size_t member_count;

    struct arena *arena;    /* the batch's, which holds all of the item's strings */
    const char *claim_name; /* made of the batch's id and the item's place in it */
    const char *copy_name;  /* of the input's staged copy */
    struct spool_job *job;  /* NULL after a restart */
    enum step step;
    size_t claim_level; /* which of the places in claims.h has the claim */
    size_t published;   /* how many of the result's files are */
};

struct batch {
    uint64_t id;
    struct item *items;
    size_t count;
    struct arena arena;
};

/* The open folders, and the changes that have yet to be synced. */
struct site {
    struct tree trees[FOLDER_COUNT];
    struct tree inbox_claims;
    struct sync_set changes;
};

/* A staged file's name. Returned by value, so that its `text` can be an argument. */
struct batch_name {
    char text[80];
};

/* The batch must have its id, and stay where it is. */
struct item *batch_add(struct batch *batch);
void batch_add_suffix(struct item *item, const char *suffix);
void batch_add_member(struct item *item, const char *path);
bool batch_has_suffix(const struct item *item, const char *suffix);
void batch_free(struct batch *batch);

/* Leaves a job out of its batch, to be tried again later. */
void batch_hold(struct spool_job *job, const struct error *error);

/* done or failed. */
enum config_folder batch_home(const struct item *item);

/* `folders` are a config's, and are borrowed. End with site_close. */
struct site site_at(char *const folders[FOLDER_COUNT]);

/* Enters the folder that `path` lies in, making it if `make`. See tree_enter. */
int site_enter(struct site *site, enum config_folder tree, const char *path, bool make,
               struct error *error);

/* Has a change synced: to the folder that was last entered in a tree, or to a file made in that. */
void site_note(struct site *site, enum config_folder tree, int fd);

/* Deletes a staged file from the item's folder in `tree`, if it is there. */
bool site_unstage(struct site *site, enum config_folder tree, const struct item *item,
                  const char *name, struct error *error);

void site_close(struct site *site);

#endif
