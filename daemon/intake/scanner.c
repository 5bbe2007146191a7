#include "intake/scanner.h"

#include "base/litter.h"
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>

enum {
    NAMES_PER_TURN = 1024,
    COST_OF_A_FOLDER = 16, /* opening one, counted in names */
    DEPTH_LIMIT = 64,
    FOLDER_PATH_LIMIT = 3000, /* leaves room, below PATH_MAX, for a root and a name */
    EVENTS = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVED_TO | IN_MOVED_FROM |
             IN_DELETE | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK
};

static int compare_watches(const void *one, const void *other)
{
    return *(const int *)one - *(const int *)other;
}

struct folder *scanner_find_watch(const struct scanner *scanner, int watch)
{
    int *const *found = tfind(&watch, &scanner->watches, compare_watches);
    return found != NULL ? CONTAINER_OF(*found, struct folder, watch) : NULL;
}

static void release_watch(struct scanner *scanner, struct folder *folder)
{
    tdelete(&folder->watch, &scanner->watches, compare_watches);
    folder->watch = -1;
}

static void remove_watch(struct scanner *scanner, struct folder *folder)
{
    if (folder->watch >= 0) {
        inotify_rm_watch(scanner->inotify, folder->watch);
        release_watch(scanner, folder);
    }
}

/* The kernel gives the same descriptor for the same folder, so a new one means a new folder. */
static void renew_watch(struct scanner *scanner, struct folder *folder, int fd)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int watch = inotify_add_watch(scanner->inotify, path, EVENTS);
    if (watch < 0 && errno == ENOSPC && !scanner->short_of_watches) {
        scanner->short_of_watches = true;
        log_warning("watch", "there are more folders than fs.inotify.max_user_watches allows, so "
                             "some are only rescanned");
    }
    if (watch == folder->watch) {
        return;
    }
    remove_watch(scanner, folder);
    if (watch >= 0) {
        struct folder *before_a_move = scanner_find_watch(scanner, watch);
        if (before_a_move != NULL) {
            release_watch(scanner, before_a_move);
        }
        folder->watch = watch;
        memory_check(tsearch(&folder->watch, &scanner->watches, compare_watches));
    }
}

static void end_listing(struct scanner *scanner)
{
    closedir(scanner->listing);
    scanner->listing = NULL;
    scanner->current = NULL;
}

void scanner_forget(struct scanner *scanner, struct folder *folder)
{
    while (!LIST_EMPTY(&folder->children)) {
        scanner_forget(scanner, LIST_FIRST(&folder->children));
    }
    if (scanner->current == folder) {
        end_listing(scanner);
    }
    if (folder->awaits_scan) {
        TAILQ_REMOVE(&scanner->pending, folder, scan_link);
        folder->awaits_scan = false;
    }
    remove_watch(scanner, folder);
    if (folder->parent != NULL) {
        index_remove_folder(scanner->index, folder);
    } else {
        index_empty_folder(scanner->index, folder);
    }
}

static void note_problem(struct scanner *scanner, struct folder *folder, const struct error *error)
{
    bool shortage = error_is_shortage(error);
    if (folder->problem == NULL && !(shortage && scanner->short_of_descriptors)) {
        log_warning("waiting", "%s; files there wait", error->message);
    }
    scanner->short_of_descriptors = shortage;
    text_replace(&folder->problem, error->message);
}

static bool check_depth(const struct folder *folder, struct error *error)
{
    size_t depth = 0;
    for (const struct folder *above = folder->parent; above != NULL; above = above->parent) {
        depth++;
    }
    return (depth <= DEPTH_LIMIT && strlen(folder->path) <= FOLDER_PATH_LIMIT) ||
           error_set(error, "the folder %.500s lies deeper than the limit of %d levels or %d bytes",
                     folder->path, DEPTH_LIMIT, FOLDER_PATH_LIMIT);
}

static void begin_listing(struct scanner *scanner, struct folder *folder)
{
    struct error error;
    struct tree inbox = tree_at(scanner->index->config->folders[FOLDER_INBOX]);
    int fd = tree_enter(&inbox, folder->path, &error);
    if (fd < 0 || !check_depth(folder, &error)) {
        tree_close(&inbox);
        bool gone = error_is_absence(&error);
        if (!gone || folder->parent == NULL) {
            note_problem(scanner, folder, &error);
        }
        if (gone) {
            scanner_forget(scanner, folder);
        }
        return;
    }
    /* Watching first leaves no moment in which a new file is neither listed nor announced. */
    if (scanner->inotify >= 0) {
        renew_watch(scanner, folder, fd);
    }
    folder->remote = file_is_remote(fd);
    scanner->listing = fdopendir(fd);
    if (scanner->listing != NULL) {
        inbox.fd = -1; /* the listing owns it now */
        scanner->current = folder;
        text_replace(&folder->problem, NULL);
    } else {
        error_system(&error, "can't read %s/%s", inbox.root, folder->path);
        note_problem(scanner, folder, &error);
    }
    tree_close(&inbox);
}

static bool is_folder(DIR *listing, const struct dirent *item)
{
    struct stat status;
    if (item->d_type != DT_UNKNOWN) {
        return item->d_type == DT_DIR;
    }
    return fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

static void add_child(struct scanner *scanner, struct folder *parent, const char *name,
                      bool even_if_known)
{
    char *path = path_join(parent->path, name);
    struct folder *folder = index_find_folder(scanner->index, path);
    if (folder == NULL || even_if_known) {
        scanner_request(scanner, folder ? folder : index_add_folder(scanner->index, parent, path));
    }
    free(path);
}

static void read_name(struct scanner *scanner)
{
    struct folder *folder = scanner->current;
    errno = 0;
    const struct dirent *item = readdir(scanner->listing);
    if (item == NULL) {
        if (errno != 0) {
            struct error error;
            error_system(&error, "can't read the inbox's folder \"%s\"", folder->path);
            note_problem(scanner, folder, &error);
        }
        end_listing(scanner);
    } else if (litter_matches(item->d_name)) {
        return;
    } else if (is_folder(scanner->listing, item)) {
        add_child(scanner, folder, item->d_name, false);
    } else {
        index_add(scanner->index, folder, item->d_name, scanner->index->scan_turn);
    }
}

static void scan_a_little(uv_idle_t *idle)
{
    struct scanner *scanner = CONTAINER_OF(idle, struct scanner, idle);
    for (int spent = 0; spent < NAMES_PER_TURN && scanner_is_busy(scanner); spent++) {
        if (scanner->current != NULL) {
            read_name(scanner);
        } else {
            struct folder *folder = TAILQ_FIRST(&scanner->pending);
            TAILQ_REMOVE(&scanner->pending, folder, scan_link);
            folder->awaits_scan = false;
            begin_listing(scanner, folder);
            spent += COST_OF_A_FOLDER;
        }
    }
    if (!scanner_is_busy(scanner)) {
        uv_idle_stop(idle);
    }
}

void scanner_open(struct scanner *scanner, uv_loop_t *loop, struct index *index, int inotify)
{
    *scanner = (struct scanner){.index = index, .inotify = inotify};
    TAILQ_INIT(&scanner->pending);
    uv_idle_init(loop, &scanner->idle);
}

bool scanner_is_busy(const struct scanner *scanner)
{
    return scanner->current != NULL || !TAILQ_EMPTY(&scanner->pending);
}

void scanner_request(struct scanner *scanner, struct folder *folder)
{
    if (!scanner_is_busy(scanner)) {
        scanner->index->scan_turn = ++scanner->index->last_turn;
    }
    if (!folder->awaits_scan) {
        folder->awaits_scan = true;
        TAILQ_INSERT_TAIL(&scanner->pending, folder, scan_link);
        uv_idle_start(&scanner->idle, scan_a_little);
    }
}

void scanner_request_many(struct scanner *scanner, bool all)
{
    /* Even if the last round isn't over, or rounds that always overlap would be one scan. */
    scanner->index->scan_turn = ++scanner->index->last_turn;
    for (struct folder *next = scanner->index->root; next != NULL; next = index_next_folder(next)) {
        if (all || next->remote || next->watch < 0 || next->problem != NULL) {
            scanner_request(scanner, next);
        }
    }
}

void scanner_discover(struct scanner *scanner, struct folder *parent, const char *name)
{
    add_child(scanner, parent, name, true);
}
