#include "grading/remains.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/shelf.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/layout_store.h"
#include "spool/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LABEL_SIZE = 2 * PATH_MAX /* bytes at a parcel's start that are sure to hold its path */
};

struct search {
    struct remains *remains;
    struct erasure *erasure;
    const struct config *config;
    const char *root;
    const char *input; /* whose results are looked for */
};

static void add(const struct search *search, const char *path, bool is_folder)
{
    struct remains *remains = search->remains;
    remains->items = memory_extend(remains->items, remains->count, sizeof *remains->items);
    remains->items[remains->count++] = (struct remnant){search->root, path, is_folder};
}

static const char *path_of(const struct search *search, const struct tree_item *item)
{
    return arena_format(&search->erasure->arena, "%s/%s", item->folder, item->name);
}

static bool look(const char *root, const char *path, struct stat *status)
{
    struct error unused;
    struct tree tree = tree_at(root);
    char *folder = path_folder(path);
    bool is_there = tree_enter(&tree, folder, &unused) >= 0 &&
                    fstatat(tree.fd, path_name(path), status, AT_SYMLINK_NOFOLLOW) == 0;
    tree_close(&tree);
    free(folder);
    return is_there;
}

static bool add_any(const struct tree_item *item, void *context)
{
    /* What a running daemon has staged belongs to a file that is only now arriving. */
    if (!text_starts_with(item->name, SPOOL_STAGED_PREFIX) ||
        shelf_staged_for(item->name) != NULL) {
        add(context, path_of(context, item), S_ISDIR(item->status->st_mode));
    }
    return true;
}

static bool add_folder(struct search *search, const char *root, const char *folder,
                       struct error *error)
{
    struct stat status;
    search->root = root;
    if (!look(root, folder, &status)) {
        return errno == ENOENT || error_system(error, "can't use %s/%s", root, folder);
    }
    if (!S_ISDIR(status.st_mode)) {
        return error_set(error, "%s/%s isn't a folder", root, folder);
    }
    add(search, folder, true);
    return tree_walk(root, folder, add_any, search, error);
}

/* a.txt.jpg.out isn't a result of a.txt if there is an input a.txt.jpg. */
static bool is_anothers(const struct search *search, const char *path)
{
    bool found = false;
    for (const char *dot = strchr(path + strlen(search->input) + 1, '.'); !found && dot != NULL;
         dot = strchr(dot + 1, '.')) {
        struct stat status;
        char *input = text_copy_part(path, (size_t)(dot - path));
        found = look(search->config->folders[FOLDER_DONE], input, &status) ||
                look(search->config->folders[FOLDER_FAILED], input, &status);
        free(input);
    }
    return found || directory_find(&search->erasure->others_pictures, path) != NULL;
}

static bool add_result(const struct tree_item *item, void *context)
{
    const struct search *search = context;
    const char *input = path_name(search->input);
    if (text_starts_with(item->name, input) && item->name[strlen(input)] == '.' &&
        !S_ISDIR(item->status->st_mode) && !is_anothers(search, path_of(search, item))) {
        add(search, path_of(search, item), false);
    }
    return false;
}

static bool add_results(struct search *search, const char *input, struct error *error)
{
    search->root = search->config->folders[FOLDER_OUTBOX];
    search->input = input;
    char *folder = path_folder(input);
    bool good = tree_walk(search->root, folder, add_result, search, error);
    free(folder);
    return good;
}

static bool add_trace(struct search *search, const struct trace *trace, struct error *error)
{
    char *const *folders = search->config->folders;
    if (trace->kind == TRACE_FOLDER) {
        return add_folder(search, folders[FOLDER_OUTBOX], trace->path, error) &&
               add_folder(search, folders[FOLDER_DONE], trace->path, error) &&
               add_folder(search, folders[FOLDER_FAILED], trace->path, error) &&
               add_folder(
                   search, folders[FOLDER_STATE],
                   arena_format(&search->erasure->arena, LAYOUT_STORE_FOLDER "/%s", trace->path),
                   error);
    }
    for (size_t i = FOLDER_DONE; trace->kind == TRACE_FILE && i <= FOLDER_FAILED; i++) {
        struct stat status;
        search->root = folders[i];
        if (look(search->root, trace->path, &status) && !S_ISDIR(status.st_mode)) {
            add(search, trace->path, false);
        }
    }
    return (trace->kind != TRACE_FILE && trace->kind != TRACE_SHARED_SCAN) ||
           add_results(search, trace->path, error);
}

/* A damaged parcel goes with the folder whose path it still has. */
static bool add_damaged(const struct tree_item *item, void *context)
{
    const struct search *search = context;
    const char *wanted = arena_format(&search->erasure->arena, "%s/", search->erasure->folder);
    char label[LABEL_SIZE];
    struct stat status;
    int fd = file_open_regular(item->folder_fd, item->name, &status);
    ssize_t length = fd >= 0 ? read(fd, label, sizeof label) : 0;
    file_close(&fd);
    if (length > 0 && memmem(label, (size_t)length, wanted, strlen(wanted)) != NULL) {
        if (search->erasure->student == NULL) {
            add(search, path_of(search, item), false);
        } else {
            search->remains->unread_count++;
        }
    }
    return false;
}

static bool count_unread(const struct tree_item *item, void *context)
{
    const struct search *search = context;
    bool is_taken = false;
    for (const struct trace *trace = search->erasure->traces; trace != NULL; trace = trace->next) {
        is_taken |= (trace->kind == TRACE_FILE || trace->kind == TRACE_FOLDER) &&
                    path_below(trace->path, path_of(search, item)) != NULL;
    }
    search->remains->unread_count += !is_taken && S_ISREG(item->status->st_mode);
    return !is_taken;
}

bool remains_find(struct remains *remains, struct erasure *erasure, const struct config *config,
                  struct error *error)
{
    struct search search = {.remains = remains, .erasure = erasure, .config = config};
    bool good = true;
    for (const struct trace *trace = erasure->traces; good && trace != NULL; trace = trace->next) {
        good = add_trace(&search, trace, error);
    }
    search.root = config->folders[FOLDER_STATE];
    return good && tree_walk(search.root, LEDGER_DAMAGED_FOLDER, add_damaged, &search, error) &&
           (erasure->student == NULL || tree_walk(config->folders[FOLDER_FAILED], erasure->folder,
                                                  count_unread, &search, error));
}

static bool remove_one(struct tree *tree, const struct remnant *remnant, struct sync_set *changes,
                       struct error *error)
{
    char *folder = path_folder(remnant->path);
    int fd = tree_enter(tree, folder, error);
    free(folder);
    if (fd < 0) {
        return error->code == ENOENT;
    }
    if (unlinkat(fd, path_name(remnant->path), remnant->is_folder ? AT_REMOVEDIR : 0) == 0) {
        sync_add(changes, fd);
        return true;
    }
    return errno == ENOENT || (remnant->is_folder && (errno == ENOTEMPTY || errno == EBUSY)) ||
           error_system(error, "can't erase %s/%s", remnant->root, remnant->path);
}

bool remains_remove(const struct remains *remains, struct error *error)
{
    struct sync_set changes = {0};
    struct tree tree = tree_at(NULL);
    bool good = true;
    for (size_t i = remains->count; good && i > 0; i--) {
        const struct remnant *remnant = &remains->items[i - 1];
        if (tree.root != remnant->root) {
            tree_close(&tree);
            tree = tree_at(remnant->root);
        }
        good = remove_one(&tree, remnant, &changes, error);
    }
    tree_close(&tree);
    struct error later;
    return sync_flush(&changes, good ? error : &later) && good;
}
