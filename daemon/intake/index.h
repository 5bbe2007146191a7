/*
 * What is known to be in the inbox. Each file is in line for its queue, parked until some time,
 * or out as a job. Nothing here touches the disk, and all of it can be rebuilt by a scan.
 */
#ifndef INTAKE_INDEX_H
#define INTAKE_INDEX_H

#include "intake/settle.h"

#include <sys/queue.h>
#include <uv.h>

struct folder {
    struct folder *parent;
    LIST_HEAD(, folder) children;
    LIST_ENTRY(folder) sibling;
    void *entries; /* a tsearch tree of their names */

    /* The watcher's. */
    int watch; /* an inotify descriptor, or -1 */
    bool remote;
    bool awaits_scan;
    TAILQ_ENTRY(folder) scan_link;
    char *problem; /* why it can't be read, or NULL */

    char path[]; /* relative to the inbox */
};

enum entry_state {
    ENTRY_IN_LINE,
    ENTRY_PARKED,
    ENTRY_OUT
};

/* Kept small: there may be a million. */
struct file_entry {
    TAILQ_ENTRY(file_entry) link;
    struct folder *folder;
    uint64_t fingerprint; /* of its identity at the last look; 0 if it was closed since */
    const char *hold;     /* why it is held, if it is */
    int64_t arrived_at;
    int64_t changed_at;
    int64_t due;
    uint32_t turn;   /* its place in the order of arrival */
    uint32_t ticket; /* tells the job that has it from one that had an earlier file of its name */
    uint16_t lane;
    uint8_t state;    /* an entry_state */
    uint8_t evidence; /* an evidence */
    uint8_t reason;   /* a wait_reason */
    uint8_t cause;    /* the errno behind the reason, or 0 */
    bool cut_off : 1;
    bool written_while_out : 1;
    bool left_while_out : 1;
    char name[];
};

struct entry_list {
    TAILQ_HEAD(, file_entry) entries;
    size_t count;
};

/* There is a lane for each queue, and a last one for the files that no path routes. */
struct index {
    const struct config *config;
    struct folder *root;
    void *folders; /* a tsearch tree of their paths */
    struct entry_list *lanes;
    struct entry_list parked;
    struct entry_list out;
    uv_timer_t alarm;
    int64_t alarm_due;
    uint32_t last_ticket;
    uint32_t last_turn;
    uint32_t scan_turn; /* that of all the files that the running scan finds */

    /* The few files that others may have to wait for, so that each needn't search for them. */
    bool (*leads)(const char *name);
    struct file_entry **leaders;
    size_t leader_count;
};

/*
 * `config` is borrowed until the next index_reroute, or index_close. The index must last until
 * the loop has run out.
 */
void index_open(struct index *index, uv_loop_t *loop, const struct config *config);
void index_close(struct index *index);

/* Routes every file anew, and puts the parked ones back in line. */
void index_reroute(struct index *index, const struct config *config);

const struct config_limits *index_limits(const struct index *index, const struct file_entry *entry);

struct folder *index_find_folder(const struct index *index, const char *path);
struct folder *index_add_folder(struct index *index, struct folder *parent, const char *path);

/* Forgets the files directly in a folder. */
void index_empty_folder(struct index *index, struct folder *folder);

/* Forgets a folder that has no children, and its files. */
void index_remove_folder(struct index *index, struct folder *folder);

/* The folder after this one, parents before children, or NULL. */
struct folder *index_next_folder(struct folder *folder);

struct file_entry *index_find(const struct folder *folder, const char *name);

/* The entry of this name. A new one arrives at `turn`, and joins the line of its queue. */
struct file_entry *index_add(struct index *index, struct folder *folder, const char *name,
                             uint32_t turn);
void index_remove(struct index *index, struct file_entry *entry);

/*
 * Its file has left the inbox. One that is out keeps its entry until its job ends, since its result
 * is published only later, and other files may be waiting for that.
 */
void index_note_departure(struct index *index, struct file_entry *entry);

/* Both put it in line. */
void index_put_in_line(struct index *index, struct file_entry *entry);
void index_change_lane(struct index *index, struct file_entry *entry, size_t lane);

void index_park(struct index *index, struct file_entry *entry, enum wait_reason reason,
                int64_t wait);
void index_hand_out(struct index *index, struct file_entry *entry);

/* Puts the files that are parked for this reason back in line. */
void index_wake(struct index *index, enum wait_reason reason);

typedef void index_visitor(struct file_entry *entry, void *context);

/* Visits the files out as jobs, then those parked, then those in line. None may be moved. */
void index_each(const struct index *index, index_visitor *visit, void *context);

#endif
