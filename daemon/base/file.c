#include "base/file.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/units.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 64 * 1024
};

struct file_identity file_identify(const struct stat *status)
{
    return (struct file_identity){
        .inode = status->st_ino,
        .size = (uint64_t)status->st_size,
        .modified = clock_nanoseconds(status->st_mtim),
        .changed = clock_nanoseconds(status->st_ctim),
    };
}

bool file_is_unchanged(const struct file_identity *was, const struct stat *status)
{
    struct file_identity is = file_identify(status);
    return was->inode == is.inode && was->size == is.size && was->modified == is.modified &&
           was->changed == is.changed;
}

uint64_t file_fingerprint(const struct stat *status)
{
    struct file_identity identity = file_identify(status);
    return text_hash(&identity, sizeof identity);
}

void file_close(int *fd)
{
    if (*fd >= 0) {
        int saved = errno;
        close(*fd);
        *fd = -1;
        errno = saved;
    }
}

int file_open_regular(int folder, const char *name, struct stat *status)
{
    int fd = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0) {
        return -1;
    }
    if (fstat(fd, status) != 0) {
        file_close(&fd);
    } else if (!S_ISREG(status->st_mode)) {
        file_close(&fd);
        errno = EINVAL;
    }
    return fd;
}

int file_open_scratch(const char *folder)
{
    int fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0 && (errno == EOPNOTSUPP || errno == EISDIR)) {
        /* FUSE and NFS have no O_TMPFILE. */
        char *path = path_join(folder, ".graderd-scratch-XXXXXX");
        fd = mkostemp(path, O_CLOEXEC);
        if (fd >= 0) {
            unlink(path);
        }
        free(path);
    }
    return fd;
}

int file_lock(const char *path, int operation, struct error *error)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    fd = fd >= 0 ? fd : open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0660);
    if (fd < 0 || TEMP_FAILURE_RETRY(flock(fd, operation)) != 0) {
        error_system(error, "can't lock %s", path);
        file_close(&fd);
    }
    return fd;
}

bool file_write(int fd, const void *data, size_t length)
{
    const char *next = data;
    while (length > 0) {
        ssize_t written = write(fd, next, length);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            next += written;
            length -= (size_t)written;
        }
    }
    return true;
}

bool file_read(int fd, size_t limit, struct buffer *contents)
{
    for (size_t total = 0; total <= limit;) {
        ssize_t got = read(fd, buffer_reserve(contents, BLOCK_SIZE), BLOCK_SIZE);
        if (got == 0) {
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return false;
        }
        if (got > 0) {
            buffer_resize(contents, contents->length + (size_t)got);
            total += (size_t)got;
        }
    }
    errno = EFBIG;
    return false;
}

static bool refuse_oversized(const char *name, uint64_t limit, struct error *error)
{
    return error_set(error, "%s is larger than the limit of %s", name, units_size(limit).text);
}

bool file_load(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    bool loaded = fd >= 0 && file_read(fd, limit, contents);
    file_close(&fd);
    if (!loaded && errno == EFBIG) {
        return refuse_oversized(path, limit, error);
    }
    return loaded || error_system(error, "can't read %s", path);
}

bool file_copy_range(int from, uint64_t offset, uint64_t length, int to)
{
    char block[BLOCK_SIZE];
    while (length > 0) {
        size_t wanted = length < sizeof block ? (size_t)length : sizeof block;
        ssize_t got = pread(from, block, wanted, (off_t)offset);
        if (got == 0) {
            errno = ENODATA;
        }
        if (got <= 0 || !file_write(to, block, (size_t)got)) {
            return false;
        }
        offset += (uint64_t)got;
        length -= (uint64_t)got;
    }
    return true;
}

bool file_copy_steady(int from, const struct stat *seen, const char *name, uint64_t limit, int to,
                      struct error *error)
{
    if (!S_ISREG(seen->st_mode)) {
        return error_set(error, "%s is not a file", name);
    }
    struct file_identity was = file_identify(seen);
    if (was.size > limit) {
        return refuse_oversized(name, limit, error);
    }
    struct stat status;
    if (!file_copy_range(from, 0, was.size, to) || fstat(from, &status) != 0) {
        return error_system(error, "can't copy %s", name);
    }
    return file_is_unchanged(&was, &status) || error_set(error, "%s is still being written", name);
}

bool file_compare(int one, int other, bool *same)
{
    char blocks[2][BLOCK_SIZE];
    for (off_t offset = 0;; offset += BLOCK_SIZE) {
        ssize_t length = pread(one, blocks[0], BLOCK_SIZE, offset);
        ssize_t other_length = length >= 0 ? pread(other, blocks[1], BLOCK_SIZE, offset) : -1;
        if (other_length < 0) {
            return false;
        }
        *same = length == other_length && memcmp(blocks[0], blocks[1], (size_t)length) == 0;
        if (!*same || length < BLOCK_SIZE) {
            return true;
        }
    }
}

int file_clone(int from, int folder, const char *name)
{
    struct stat status;
    if (fstat(from, &status) != 0) {
        return -1;
    }
    mode_t mode = (status.st_mode & 0666) | 0600;
    int to = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (to < 0) {
        return -1;
    }
    if (!file_copy_range(from, 0, (uint64_t)status.st_size, to)) {
        int cause = errno;
        file_close(&to);
        unlinkat(folder, name, 0);
        errno = cause;
        return -1;
    }
    /* The bytes are what counts: only root may give a file away, and some shares keep no times. */
    futimens(to, (struct timespec[]){status.st_atim, status.st_mtim});
    if (geteuid() == 0 && fchown(to, status.st_uid, status.st_gid) == 0) {
        fchmod(to, mode);
    }
    return to;
}

bool file_rename_new(int from_folder, const char *from, int to_folder, const char *to)
{
    if (renameat2(from_folder, from, to_folder, to, RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (errno != EINVAL && errno != ENOSYS) {
        return false;
    }
    /* FUSE and NFS may lack the flag. Link and unlink would leave two names after a crash. */
    struct stat status;
    if (fstatat(to_folder, to, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        errno = EEXIST;
        return false;
    }
    return errno == ENOENT && renameat2(from_folder, from, to_folder, to, 0) == 0;
}

bool file_is_remote(int fd)
{
    enum {
        GFS2_MAGIC = 0x01161970,
        LUSTRE_MAGIC = 0x0BD00BD0,
        VBOXSF_MAGIC = 0x786F4256
    };
    static const uint32_t REMOTE[] = {
        NFS_SUPER_MAGIC,  CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC, FUSE_SUPER_MAGIC,
        CEPH_SUPER_MAGIC, AFS_SUPER_MAGIC,  AFS_FS_MAGIC,     OCFS2_SUPER_MAGIC,
        V9FS_MAGIC,       GFS2_MAGIC,       LUSTRE_MAGIC,     VBOXSF_MAGIC,
    };
    struct statfs filesystem;
    if (fstatfs(fd, &filesystem) != 0) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(REMOTE); i++) {
        if ((uint32_t)filesystem.f_type == REMOTE[i]) {
            return true;
        }
    }
    return false;
}

enum file_writers file_writers(int fd)
{
    /* The kernel grants a read lease only on a file that nobody has open for writing. */
    if (fcntl(fd, F_SETLEASE, F_RDLCK) == 0) {
        fcntl(fd, F_SETLEASE, F_UNLCK);
        return FILE_WRITERS_NONE;
    }
    return errno == EAGAIN ? FILE_WRITERS_SOME : FILE_WRITERS_UNKNOWN;
}
