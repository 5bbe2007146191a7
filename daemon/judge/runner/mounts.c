/* What a box sees: the system's programs read-only, its own program, and a scratch folder. */
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "judge/runner/box.h"
#include "judge/runner/pack.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Every system has it, and nothing in it is wanted. The new root is put together over it. */
#define STAGE "/sys"

/* Of /etc, only what loaders and compilers read. */
static const char SYSTEM[] =
    "/{usr,bin,sbin,lib,lib32,lib64,dev/{null,random,urandom},"
    "etc/{alternatives,ld.so.cache,java-*,fpc*.cfg,python3*,pypy3*,mono,ruby,php}}";

enum {
    FILE_COUNT_LIMIT = 20000,
    PAGE = 4096 /* bytes that the least file takes */
};

static bool make_folders_above(const char *path)
{
    bool good = true;
    for (const char *slash = path; good && (slash = strchr(slash + 1, '/')) != NULL;) {
        char *folder = text_copy_part(path, (size_t)(slash - path));
        good = mkdir(folder, ACCESSPERMS) == 0 || errno == EEXIST;
        free(folder);
    }
    return good;
}

static bool show(const char *path, struct arena *arena)
{
    const char *place = arena_format(arena, STAGE "%s", path);
    char target[PATH_MAX] = "";
    struct stat status;
    if (lstat(place, &status) == 0 && !S_ISDIR(status.st_mode)) {
        return true;
    }
    if (lstat(path, &status) != 0 || !make_folders_above(place)) {
        return false;
    }
    if (S_ISLNK(status.st_mode)) {
        return readlink(path, target, sizeof target - 1) > 0 && symlink(target, place) == 0;
    }
    return ((S_ISDIR(status.st_mode) ? mkdir(place, ACCESSPERMS) : mknod(place, S_IFREG, 0)) == 0 ||
            errno == EEXIST) &&
           mount(path, place, NULL, MS_BIND | MS_REC, NULL) == 0;
}

/* Only those paths stay in `hidden` that would have been seen. Their list lives in `arena`. */
static bool show_all(struct box_order *order, struct arena *arena, struct error *error)
{
    glob_t found = {0};
    glob(SYSTEM, GLOB_BRACE, NULL, &found);
    struct words seen = {0};
    bool good = true;
    for (size_t i = 0; good && i < found.gl_pathc + order->folders.count; i++) {
        const char *path =
            i < found.gl_pathc ? found.gl_pathv[i] : order->folders.items[i - found.gl_pathc];
        good = show(path, arena) || error_system(error, "can't show %s", path);
        for (size_t j = 0; j < order->hidden.count; j++) {
            const char *below = path_below(path, order->hidden.items[j]);
            if (below != NULL && *below != '\0') {
                words_add(&seen, order->hidden.items[j], arena);
            }
        }
    }
    globfree(&found);
    order->hidden = seen;
    for (size_t i = 0; good && i < order->hidden.count; i++) {
        const char *path = order->hidden.items[i];
        const char *place = arena_format(arena, STAGE "%s", path);
        good = mount("none", place, "tmpfs", 0, "mode=755") == 0 ||
               (errno == ENOTDIR && mount("/dev/null", place, NULL, MS_BIND, NULL) == 0) ||
               errno == ENOENT || errno == EACCES || error_system(error, "can't hide %s", path);
    }
    return good;
}

static bool make_read_only(const char *path)
{
    struct mount_attr change = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID};
    return mount_setattr(AT_FDCWD, path, AT_RECURSIVE, &change, sizeof change) == 0;
}

static bool make_own_files(void)
{
    static const char *const LINKS[][2] = {{"/proc/self/fd", "dev/fd"},
                                           {"fd/0", "dev/stdin"},
                                           {"fd/1", "dev/stdout"},
                                           {"fd/2", "dev/stderr"}};
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(LINKS); i++) {
        good = symlink(LINKS[i][0], LINKS[i][1]) == 0;
    }
    return good && make_folders_above("." BOX_PROGRAM "/") &&
           make_folders_above("." BOX_SCRATCH "/") && make_folders_above("./proc/");
}

bool mounts_make_root(struct box *box, struct error *error)
{
    static struct arena arena;
    umask(0);
    bool good = ((mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
                  mount("none", STAGE, "tmpfs", 0, "mode=755") == 0 && chdir(STAGE) == 0) ||
                 error_system(error, "can't make its root")) &&
                show_all(&box->order, &arena, error) &&
                ((make_own_files() && make_read_only(".")) ||
                 error_system(error, "can't make its root read-only"));
    /* The kernel refuses this in a container that masks parts of its own /proc. */
    box->has_proc =
        good && mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY,
                      "subset=pid,hidepid=ptraceable") == 0;
    return good && (((box->has_proc || mount("none", "proc", "tmpfs", 0, "mode=755") == 0) &&
                     syscall(SYS_pivot_root, ".", ".") == 0 && umount2(".", MNT_DETACH) == 0 &&
                     chdir("/") == 0 && sethostname("box", strlen("box")) == 0) ||
                    error_system(error, "can't enter its root"));
}

/* Without a /proc, Java and rustc still have to learn where they lie. */
static bool name_executable(const char *command)
{
    char *real = realpath(command, NULL);
    mkdir("/proc/self", S_IRWXU | S_IXGRP | S_IXOTH);
    unlink("/proc/self/exe");
    bool good = real == NULL || symlink(real, "/proc/self/exe") == 0;
    free(real);
    return good;
}

static bool write_file(const char *folder, const struct packed *file)
{
    char *path = path_join(folder, file->path);
    int fd = make_folders_above(path)
                 ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, ACCESSPERMS)
                 : -1;
    bool good = fd >= 0 && file_write(fd, file->bytes.data, file->bytes.length);
    file_close(&fd);
    free(path);
    return good;
}

/* A new filesystem, with the files of a pack that may be -1, and `room` bytes more. */
static bool renew(const char *folder, int fd, int64_t room, struct error *error)
{
    struct arena arena = {0};
    struct bytes mapping = {0};
    struct pack pack = {0};
    bool good = fd < 0 || ((pack_map(fd, &mapping) || error_system(error, "can't read files")) &&
                           pack_read(mapping, &arena, &pack, error));
    for (size_t i = 0; i < pack.count; i++) {
        room += (int64_t)pack.items[i].bytes.length + PAGE;
    }
    const char *options = arena_format(&arena, "size=%" PRId64 ",nr_inodes=%zu,mode=777",
                                       room + PAGE, FILE_COUNT_LIMIT + 2 * pack.count);
    umount2(folder, MNT_DETACH);
    good = good && (mount("none", folder, "tmpfs", MS_NOSUID | MS_NODEV, options) == 0 ||
                    error_system(error, "can't make %s", folder));
    for (size_t i = 0; good && i < pack.count; i++) {
        good = write_file(folder, &pack.items[i]) ||
               error_system(error, "can't write %s", pack.items[i].path);
    }
    pack_unmap(&mapping);
    arena_free(&arena);
    return good;
}

/*
 * A new filesystem costs as much as a trivial run, so one that is untouched is used again. Its
 * times were set to 1970, and no change can leave them all as they were.
 */
static bool scratch_is_untouched(const struct box *box)
{
    struct stat now;
    struct statfs use;
    return stat(BOX_SCRATCH, &now) == 0 && statfs(BOX_SCRATCH, &use) == 0 &&
           use.f_files - use.f_ffree == 1 && now.st_mode == box->scratch.st_mode &&
           file_fingerprint(&now) == file_fingerprint(&box->scratch) &&
           (now.st_atim.tv_sec | now.st_atim.tv_nsec) == 0;
}

bool mounts_prepare(struct box *box, const struct run_order *order, const int *files,
                    struct error *error)
{
    int64_t room = order->limits.output;
    if (files[RUN_PROGRAM] >= 0 &&
        !(renew(BOX_PROGRAM, files[RUN_PROGRAM], order->builds ? room : 0, error) &&
          (order->builds || make_read_only(BOX_PROGRAM) ||
           error_system(error, "can't make the program read-only")))) {
        return false;
    }
    if (files[RUN_SCRATCH] >= 0 || box->scratch_size != room || !scratch_is_untouched(box)) {
        box->scratch_size = 0;
        if (!renew(BOX_SCRATCH, files[RUN_SCRATCH], room, error)) {
            return false;
        }
        if (files[RUN_SCRATCH] < 0 &&
            utimensat(AT_FDCWD, BOX_SCRATCH, (struct timespec[2]){{0}}, 0) == 0 &&
            stat(BOX_SCRATCH, &box->scratch) == 0) {
            box->scratch_size = room;
        }
    }
    return ((order->keeps == NULL || mkdir(order->keeps, ACCESSPERMS) == 0 || errno == EEXIST) &&
            (box->has_proc || name_executable(order->command.items[0]))) ||
           error_system(error, "can't prepare its folders");
}

static bool is_full(const char *folder)
{
    struct statfs use;
    return statfs(folder, &use) == 0 && (use.f_bavail == 0 || use.f_ffree == 0);
}

bool mounts_are_full(const struct run_order *order)
{
    return is_full(BOX_SCRATCH) || (order->builds && is_full(BOX_PROGRAM));
}

struct keeping {
    struct pack pack;
    struct arena arena;
    int64_t room;
    int failure; /* an errno */
};

static bool keep_file(const struct tree_item *item, void *context)
{
    struct keeping *keeping = context;
    if (S_ISREG(item->status->st_mode) && keeping->failure == 0) {
        struct bytes mapping = {0};
        keeping->room -= item->status->st_size;
        errno = EFBIG;
        int fd = keeping->room >= 0
                     ? file_open_regular(item->folder_fd, item->name, &(struct stat){0})
                     : -1;
        keeping->failure = fd >= 0 && pack_map(fd, &mapping) ? 0 : errno;
        pack_add(&keeping->pack,
                 arena_take_text(&keeping->arena, path_join(item->folder, item->name)), mapping,
                 &keeping->arena);
        file_close(&fd);
    }
    return true;
}

bool mounts_keep(const char *folder, int64_t limit, int fd, struct error *error)
{
    struct keeping keeping = {.room = limit};
    struct stat status;
    /* The program may have put a link in the folder's place. */
    bool good = lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) ||
                tree_walk(folder, "", keep_file, &keeping, error);
    errno = keeping.failure;
    good = good && ((keeping.failure == 0 && pack_write(keeping.pack, fd)) ||
                    error_system(error, "can't keep what was written"));
    for (size_t i = 0; i < keeping.pack.count; i++) {
        pack_unmap(&keeping.pack.items[i].bytes);
    }
    arena_free(&keeping.arena);
    return good;
}
