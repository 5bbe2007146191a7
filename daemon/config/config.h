/* The settings, checked and from then on read-only. */
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include "base/suggestion.h"
#include "lib/arena.h"
#include "lib/buffer.h"
#include "lib/error.h"

#include <stdint.h>

/* In the state folder. Its "programs" may be deleted at any time. */
#define CONFIG_JUDGE_CACHE "judge"

enum {
    CONFIG_QUEUE_LIMIT = 1000,
    CONFIG_OPTION_LIMIT = 64 /* per queue */
};

enum config_folder {
    FOLDER_INBOX,
    FOLDER_OUTBOX,
    FOLDER_DONE,
    FOLDER_FAILED,
    FOLDER_STATE,
    FOLDER_COUNT
};

/* What a queue allows. Times are in milliseconds and sizes in bytes. */
struct config_limits {
    uint64_t timeout;
    uint64_t memory;
    uint64_t max_input;
    uint64_t max_output;
    uint64_t settle;
    uint64_t grace;
    uint64_t min_age;
};

/* A key that is left to the plugin. Only loading the plugin tells whether it is known. */
struct config_option {
    const char *name;
    const char *value;
    const char *origin; /* "FILE:LINE", to put before an error; or NULL */
};

/* A file or folder that a key names. */
struct config_path {
    char *path;         /* absolute; or NULL if the key isn't set */
    const char *origin; /* "FILE:LINE" */
};

/* A queue's judge.* keys. A limit of 0 is left to each problem. */
struct config_judge {
    bool is_on;
    struct config_path problem;
    uint64_t time; /* milliseconds */
    uint64_t memory;
    uint64_t output;
};

/* Whether a queue's tasks go to other machines. */
enum remote_use {
    REMOTE_NO,
    REMOTE_YES,
    REMOTE_ONLY
};

/* It borrows its strings. */
struct config_queue {
    const char *name;
    const char *plugin; /* the library's absolute path; NULL in a queue that judges without one */
    const char *origin; /* of the `plugin` key, or NULL */
    const char *base;   /* the folder that relative paths in options start from, or NULL for "." */
    char **patterns;
    size_t pattern_count;
    struct config_limits limits;
    struct config_option options[CONFIG_OPTION_LIMIT];
    size_t option_count;

    struct config_path key;
    struct config_path roster;
    struct config_path tests;
    struct config_judge judge;
    enum remote_use remote;
    const char *counts_in;      /* the folder of a course, below the inbox; or NULL */
    const char *teacher_folder; /* a second folder of the inbox, beside its own; or NULL */
    bool full_feedback;
    bool has_float_tolerance;
    double float_tolerance;
};

struct config_desk {
    const char *host; /* to listen on */
    const char *port;
    const char *url;   /* by which people reach it, with no final slash; or NULL */
    char *certificate; /* these two are paths, or both NULL */
    char *private_key;
    const char *proxy; /* the address of one that has done the TLS; or NULL */
    uint64_t max_upload;
};

enum remote_file {
    REMOTE_PASSWORD_FILE,
    REMOTE_CREDENTIALS,
    REMOTE_CA,
    REMOTE_CERTIFICATE,
    REMOTE_PRIVATE_KEY,
    REMOTE_FILE_COUNT
};

/* How to reach the broker. Each may be NULL. */
struct config_remote {
    const char *url; /* with no credentials in it */
    const char *user;
    const char *password;
    const char *token;
    char *files[REMOTE_FILE_COUNT];
};

struct config {
    char *folders[FOLDER_COUNT]; /* absolute, and none inside another */
    char *plugin_path;           /* absolute folders, joined by ':'; or NULL */
    char *metrics;               /* the file to write them to, or NULL */
    size_t workers;
    uint64_t rescan;             /* how often to look where no events come from */
    uint64_t keep;               /* how long finished files stay; 0 for ever */
    struct config_limits limits; /* each queue's defaults, and those of a file in no queue */
    struct config_queue *queues; /* in the file's order */
    size_t queue_count;
    struct config_desk desk;
    struct config_remote remote;
    const struct section *languages; /* the file's own */
    size_t language_count;
    struct arena arena;
};

/*
 * Reads `file`, with `root` in place of its own if that isn't NULL. With no file, makes a queue
 * for each installed plugin under `root`. With neither, reads the installed config.
 */
struct config *config_load(const char *file, const char *root, struct error *error);

/* Like config_load, for the contents of `file`, which it changes. */
struct config *config_parse(struct buffer *text, const char *file, const char *root,
                            struct error *error);

/* A queue for each installed plugin, of which there may be none. It has no folders. */
struct config *config_of_installed(void);

/*
 * For `graderd work`: `file` needs no queue, and `url` replaces its own. Either may be NULL. Every
 * plugin that is installed or on plugin_path gets a queue.
 */
struct config *config_load_for_work(const char *file, const char *url, struct error *error);

/* Fails, naming the folder, if a running daemon with `old` would have to move to another. */
bool config_has_same_folders(const struct config *config, const struct config *old,
                             struct error *error);

/* Where the desk listens, as HOST:PORT. */
bool config_set_listen(struct config *config, const char *value, struct error *error);

void config_free(struct config *config);

/* The queue that has this folder of the inbox, or NULL. `name` is `length` bytes long. */
const struct config_queue *config_find_queue(const struct config *config, const char *name,
                                             size_t length);

/* A queue outside any config, with the default limits. */
struct config_queue config_queue_for(const char *name, const char *plugin);

/* Sets a limit or, for any other key, adds an option. */
bool config_queue_set(struct config_queue *queue, struct config_option option, struct error *error);

/* Whether its folders are students, who send answers or programs. */
static inline bool config_queue_has_students(const struct config_queue *queue)
{
    return queue->tests.path != NULL || queue->judge.is_on;
}

/* The keys that a queue has whatever its plugin. */
bool config_is_queue_key(const char *key);
void config_suggest_queue_key(struct suggestion *suggestion);

#endif
