#include "harness/scratch.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPEN_FOLDER_LIMIT = 16
};

struct strings {
    char **items;
    size_t count;
};

static char *scratch_folder;
static struct strings kept;

static void strings_add(struct strings *strings, char *text)
{
    strings->items = memory_extend(strings->items, strings->count, sizeof *strings->items);
    strings->items[strings->count++] = text;
}

static void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++) {
        free(strings->items[i]);
    }
    free(strings->items);
    *strings = (struct strings){0};
}

int scratch_enter(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    scratch_folder = path_resolve(parent != NULL ? parent : P_tmpdir, "graderd-test-XXXXXX");
    return mkdtemp(scratch_folder) != NULL ? chdir(scratch_folder) : -1;
}

static int remove_item(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    bool removed = chdir("/") == 0 &&
                   nftw(scratch_folder, remove_item, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS) == 0;
    text_replace(&scratch_folder, NULL);
    strings_free(&kept);
    return removed ? 0 : -1;
}

const char *scratch_keep(char *text)
{
    strings_add(&kept, text);
    return text;
}

const char *formatted(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return scratch_keep(buffer_take(&text));
}

const char *repeated(const char *text, size_t count)
{
    struct buffer all = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_append_text(&all, text);
    }
    return scratch_keep(buffer_take(&all));
}

const char *scratch_path(const char *path)
{
    return scratch_keep(path_join(scratch_folder, path));
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *read_file(const char *path)
{
    struct buffer contents = {0};
    struct error error;
    if (!file_load(path, SIZE_MAX, &contents, &error)) {
        fail_with("%s", error.message);
    }
    /* A copy of the exact size, since a polling loop keeps thousands of these. */
    char *text = text_copy(buffer_text(&contents));
    bool whole = strlen(text) == contents.length;
    buffer_free(&contents);
    scratch_keep(text);
    if (!whole) {
        fail_with("%s holds a NUL", path);
    }
    return text;
}

void make_folders_for(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        /* If this fails and it matters, so will the use of `path`. */
        mkdir(formatted("%.*s", (int)(slash - path), path), 0777);
    }
}

void write_file(const char *path, const char *text)
{
    make_folders_for(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0 || !file_write(fd, text, strlen(text))) {
        fail_with("can't write %s", path);
    }
    file_close(&fd);
}

static bool collect_file(const struct tree_item *item, void *paths)
{
    if (!S_ISDIR(item->status->st_mode)) {
        strings_add(paths, path_join(item->folder, item->name));
    }
    return true;
}

static int compare_paths(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

const char *list_files(const char *folder)
{
    struct strings paths = {0};
    struct error error;
    if (!tree_walk(scratch_path(folder), "", collect_file, &paths, &error)) {
        fail_with("%s", error.message);
    }
    if (paths.count > 0) {
        qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    }
    struct buffer list = {0};
    for (size_t i = 0; i < paths.count; i++) {
        buffer_append_item(&list, paths.items[i]);
    }
    strings_free(&paths);
    return scratch_keep(buffer_take(&list));
}

const char *list_visible_files(const char *folder)
{
    struct buffer visible = {0};
    char *rest = (char *)formatted("%s", list_files(folder));
    for (const char *path = strsep(&rest, ","); path != NULL; path = strsep(&rest, ",")) {
        if (strstr(path, ".records/") == NULL || strstr(path, ".records/.") != NULL) {
            buffer_append_item(&visible, path + (*path == ' '));
        }
    }
    return scratch_keep(buffer_take(&visible));
}
