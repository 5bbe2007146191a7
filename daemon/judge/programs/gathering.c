#include "judge/programs/gathering.h"

#include "base/file.h"
#include "base/litter.h"
#include "base/path.h"
#include "base/units.h"
#include "lib/directory.h"
#include "lib/text.h"
#include "lib/zip.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT = 50000,
    DEPTH_LIMIT = 16,     /* of folders, and of links to links */
    MAPPED_SIZE = 1 << 20 /* bytes, from which a file isn't copied */
};

struct gathering {
    struct arena *arena;
    struct pack *files;
    uint64_t limit;
    uint64_t size;
    struct directory inodes; /* the bytes of each */
};

static bool is_left_out(const char *name)
{
    return litter_matches(name) && !text_equal(name, ".timelimit");
}

static bool count(struct gathering *gathering, uint64_t size, struct error *error)
{
    gathering->size += size;
    if (gathering->files->count >= FILE_LIMIT) {
        return error_set(error, "it has more than the limit of %d files", FILE_LIMIT);
    }
    return gathering->size <= gathering->limit ||
           error_set(error, "its files are larger than the limit of %s",
                     units_size(gathering->limit).text);
}

static bool load(struct gathering *gathering, const char *path, const struct stat *status,
                 struct bytes *bytes, struct error *error)
{
    struct arena *arena = gathering->arena;
    const char *inode =
        arena_format(arena, "%ju %ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
    const struct listing *known = directory_find_exactly(&gathering->inodes, inode);
    if (!count(gathering, known == NULL ? (uint64_t)status->st_size : 0, error)) {
        return false;
    }
    if (known != NULL) {
        *bytes = *(struct bytes *)known->item;
        return true;
    }
    struct buffer text = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool is_mapped = status->st_size >= MAPPED_SIZE;
    bool good =
        (fd >= 0 && (is_mapped ? pack_map(fd, bytes) : file_read(fd, MAPPED_SIZE, &text))) ||
        error_system(error, "can't read %s", path);
    if (!is_mapped) {
        *bytes = (struct bytes){arena_copy(arena, text.data, text.length), text.length};
    }
    directory_add(&gathering->inodes, inode, arena_copy(arena, bytes, sizeof *bytes));
    buffer_free(&text);
    file_close(&fd);
    return good;
}

static bool walk(struct gathering *gathering, const char *path, const char *below, int depth,
                 struct error *error)
{
    struct arena *arena = gathering->arena;
    struct stat status;
    struct bytes bytes = {0};
    if (stat(path, &status) != 0) {
        return error_system(error, "can't read %s", path);
    }
    if (S_ISREG(status.st_mode)) {
        bool good = load(gathering, path, &status, &bytes, error);
        pack_add(gathering->files, *below != '\0' ? below : path_name(path), bytes, arena);
        return good;
    }
    if (depth > DEPTH_LIMIT) {
        return error_set(error, "%s is over %d folders deep, or its links go round", path,
                         DEPTH_LIMIT);
    }
    struct dirent **entries = NULL;
    int found = scandir(path, &entries, NULL, alphasort);
    bool good = found >= 0 || error_system(error, "can't read %s", path);
    for (int i = 0; i < found; i++) {
        const char *name = entries[i]->d_name;
        good = good && (is_left_out(name) ||
                        walk(gathering, arena_take_text(arena, path_join(path, name)),
                             arena_take_text(arena, path_join(below, name)), depth + 1, error));
        free(entries[i]);
    }
    free(entries);
    return good;
}

bool gather_folder(const char *path, uint64_t limit, struct arena *arena, struct pack *files,
                   struct error *error)
{
    struct gathering gathering = {arena, files, limit, .inodes.arena = arena};
    *files = (struct pack){0};
    bool good = walk(&gathering, path, "", 0, error);
    directory_close(&gathering.inodes);
    return good;
}

/* Gives a plain path; or NULL for one that leads out or, unless `is_target`, that is left out. */
static const char *tidy(const char *path, bool is_target, struct arena *arena)
{
    char *plain = arena_copy_text(arena, path);
    size_t length = 0;
    for (char *rest = arena_copy_text(arena, path); rest != NULL;) {
        const char *name = strsep(&rest, "/\\");
        if (text_equal(name, "..") && is_target && length > 0) {
            const char *slash = memrchr(plain, '/', length);
            length = slash != NULL ? (size_t)(slash - plain) : 0;
        } else if (*name != '\0' && !text_equal(name, ".")) {
            if (is_left_out(name)) {
                return NULL;
            }
            length = (size_t)(stpcpy(stpcpy(plain + length, length > 0 ? "/" : ""), name) - plain);
        }
    }
    plain[length] = '\0';
    return length > 0 ? plain : NULL;
}

static bool read_member(struct gathering *gathering, struct zip *zip, const char *path,
                        struct error *error)
{
    struct buffer whole = {0};
    bool good = true;
    for (size_t length = 1; good && length > 0;) {
        const void *bytes = NULL;
        good = zip_read(zip, &bytes, &length, error) && count(gathering, length, error);
        buffer_append(&whole, bytes, length);
    }
    pack_add(gathering->files, path,
             (struct bytes){arena_copy(gathering->arena, whole.data, whole.length), whole.length},
             gathering->arena);
    buffer_free(&whole);
    return good;
}

/* A link's bytes are its target. One to a link, or to a folder that has some, waits for those. */
static bool follow_links(struct gathering *gathering, struct pack links, struct error *error)
{
    struct arena *arena = gathering->arena;
    for (int round = 0; links.count > 0 && round < DEPTH_LIMIT; round++) {
        struct pack waiting = {0};
        for (const struct packed *link = links.items; link < links.items + links.count; link++) {
            const char *target = link->bytes.data;
            struct pack found = pack_below(*gathering->files, target, arena);
            struct bytes file = pack_find(*gathering->files, target);
            if (file.data != NULL) {
                pack_add(gathering->files, link->path, file, arena);
            } else if (found.count == 0 || pack_below(links, target, arena).count > 0) {
                pack_add(&waiting, link->path, link->bytes, arena);
                found.count = 0;
            }
            for (size_t i = 0; i < found.count; i++) {
                pack_add(gathering->files,
                         arena_format(arena, "%s/%s", link->path, found.items[i].path),
                         found.items[i].bytes, arena);
            }
            if (!count(gathering, 0, error)) {
                return false;
            }
        }
        links = waiting;
    }
    return links.count == 0 ||
           error_set(error, "%s is a link to nothing in the ZIP file", links.items->path);
}

bool gather_zip(struct bytes zip, uint64_t limit, struct arena *arena, struct pack *files,
                struct error *error)
{
    struct gathering gathering = {arena, files, .limit = limit};
    struct pack links = {0};
    struct zip_entry entry;
    struct zip *reader = zip_open(zip.data, zip.length, NULL, error);
    bool good = reader != NULL;
    *files = (struct pack){0};
    while (good && (good = zip_next(reader, &entry, error)) && entry.name != NULL) {
        const char *path = tidy(entry.name, false, arena);
        if (path != NULL && entry.is_locked) {
            good = error_set(error, "%s is locked with a password", path);
        } else if (path != NULL && entry.target != NULL) {
            const char *target =
                tidy(arena_format(arena, "%s/../%s", path, entry.target), true, arena);
            target = target != NULL && *entry.target != '/' ? target : "/";
            pack_add(&links, path, (struct bytes){target, strlen(target)}, arena);
        } else if (path != NULL && entry.is_file) {
            good = read_member(&gathering, reader, path, error);
        }
    }
    zip_close(reader);
    return good && follow_links(&gathering, links, error);
}

struct pack gather_top(struct pack files, struct arena *arena)
{
    struct pack top = {ARENA_NEW(arena, struct packed, files.count), 0};
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path;
        size_t length = strcspn(path, "/");
        top.items[i] =
            (struct packed){arena_copy(arena, path, length),
                            path[length] == '\0' ? files.items[i].bytes : (struct bytes){0}};
    }
    pack_sort((struct pack){top.items, files.count});
    for (size_t i = 0; i < files.count; i++) {
        top.items[top.count] = top.items[i];
        top.count +=
            top.count == 0 || !text_equal(top.items[top.count - 1].path, top.items[i].path);
    }
    return top;
}

const char *gather_strip_top(struct pack *files, struct arena *arena)
{
    struct pack top = gather_top(*files, arena);
    if (top.count != 1 || top.items->bytes.data != NULL) {
        return NULL;
    }
    *files = pack_below(*files, top.items->path, arena);
    return top.items->path;
}
