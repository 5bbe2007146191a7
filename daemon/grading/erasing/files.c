#include "grading/erasing/files.h"

#include "base/path.h"
#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct search {
    struct doomed_files *files;
    enum config_folder root;
};

static void add(struct doomed_files *files, enum config_folder root, const char *path,
                bool is_folder)
{
    files->items = arena_extend(files->arena, files->items, files->count, sizeof *files->items);
    files->items[files->count++] =
        (struct doomed_file){root, arena_copy_text(files->arena, path), is_folder};
}

void doomed_add_file(struct doomed_files *files, enum config_folder root, const char *path)
{
    struct stat status;
    if (tree_look(files->roots[root], path, &status) ? !S_ISDIR(status.st_mode) : errno == EACCES) {
        add(files, root, path, false);
    }
}

static bool add_any(const struct tree_item *item, void *context)
{
    const struct search *search = context;
    char *path = path_join(item->folder, item->name);
    add(search->files, search->root, path, S_ISDIR(item->status->st_mode));
    free(path);
    return true;
}

bool doomed_add_folder(struct doomed_files *files, const char *folder, struct error *error)
{
    bool good = true;
    for (enum config_folder root = FOLDER_OUTBOX; good && root <= FOLDER_STATE; root++) {
        const char *path = root == FOLDER_STATE
                               ? arena_format(files->arena, RECORD_LAYOUTS "/%s", folder)
                               : folder;
        struct stat status;
        if (!tree_look(files->roots[root], path, &status)) {
            good =
                errno == ENOENT || error_system(error, "can't use %s/%s", files->roots[root], path);
        } else if (!S_ISDIR(status.st_mode)) {
            good = error_set(error, "%s/%s isn't a folder", files->roots[root], path);
        } else {
            add(files, root, path, true);
            good =
                tree_walk(files->roots[root], path, add_any, &(struct search){files, root}, error);
        }
    }
    return good;
}

void doomed_add_input(struct doomed_files *files, const struct record_entry *entry,
                      const struct directory *spared)
{
    if (entry->former > 0 || entry->label.name[0] == '\0') {
        return;
    }
    const char *path = entries_path(entry, files->arena);
    if (spared == NULL) {
        doomed_add_file(files, entries_home(entry), path);
    }
    for (struct codec results = {.rest = entry->label.results};
         results.rest.length > 0 && !results.has_failed;) {
        const char *suffix = NULL;
        codec_text(&results, &suffix);
        if (spared == NULL || directory_find_exactly(spared, suffix) == NULL) {
            doomed_add_file(files, FOLDER_OUTBOX,
                            arena_format(files->arena, "%s.%s", path, suffix));
        }
    }
}

bool doomed_includes(const struct doomed_files *files, enum config_folder root, const char *path)
{
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].root == root && path_below(files->items[i].path, path) != NULL) {
            return true;
        }
    }
    return false;
}

static bool remove_one(struct tree *tree, const struct doomed_file *file, struct sync_set *changes,
                       struct error *error)
{
    char *folder = path_folder(file->path);
    int fd = tree_enter(tree, folder, error);
    free(folder);
    if (fd < 0) {
        return error->code == ENOENT;
    }
    if (unlinkat(fd, path_name(file->path), file->is_folder ? AT_REMOVEDIR : 0) == 0) {
        sync_add(changes, fd);
        return true;
    }
    return errno == ENOENT || (file->is_folder && (errno == ENOTEMPTY || errno == EBUSY)) ||
           error_system(error, "can't erase %s/%s", tree->root, file->path);
}

bool doomed_remove(const struct doomed_files *files, struct error *error)
{
    struct sync_set changes = {0};
    struct tree tree = tree_at(NULL);
    bool good = true;
    for (size_t i = files->count; good && i > 0; i--) {
        const struct doomed_file *file = &files->items[i - 1];
        if (tree.root != files->roots[file->root]) {
            tree_close(&tree);
            tree = tree_at(files->roots[file->root]);
        }
        good = remove_one(&tree, file, &changes, error);
    }
    tree_close(&tree);
    struct error later;
    return sync_flush(&changes, good ? error : &later) && good;
}
