#include "base/sync.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static void note_failure(struct sync_set *set)
{
    /* EINVAL is how a filesystem says that it has no way to sync a folder. */
    if (set->failure == 0 && errno != EINVAL) {
        set->failure = errno;
    }
}

static void sync_members(struct sync_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        struct sync_member *member = &set->members[i];
        if ((member->whole_filesystem ? syncfs(member->fd) : fsync(member->fd)) != 0) {
            note_failure(set);
        }
        file_close(&member->fd);
    }
    set->count = 0;
}

void sync_add(struct sync_set *set, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0) {
        note_failure(set);
        return;
    }
    for (size_t i = 0; i < set->count; i++) {
        const struct sync_member *member = &set->members[i];
        if (member->device == status.st_dev &&
            (member->whole_filesystem || member->inode == status.st_ino)) {
            return;
        }
    }
    if (set->count == SYNC_SET_SIZE) {
        sync_members(set);
    }
    struct sync_member member = {
        .fd = fcntl(fd, F_DUPFD_CLOEXEC, 0),
        .device = status.st_dev,
        .inode = status.st_ino,
        /* syncfs reports success on FUSE and on shares without reaching the disk behind them. */
        .whole_filesystem = set->wholesale && !file_is_remote(fd),
    };
    if (member.fd < 0) {
        if (fsync(fd) != 0) {
            note_failure(set);
        }
        return;
    }
    if (!member.whole_filesystem && S_ISREG(status.st_mode)) {
        /* Starting all the writes first lets one journal commit serve every fsync. */
        sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
    set->members[set->count++] = member;
}

bool sync_covers(const struct sync_set *set, dev_t device)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->members[i].device == device && set->members[i].whole_filesystem) {
            return true;
        }
    }
    return false;
}

void sync_add_on(struct sync_set *set, int fd, dev_t device)
{
    if (!sync_covers(set, device)) {
        sync_add(set, fd);
    }
}

bool sync_flush(struct sync_set *set, struct error *error)
{
    sync_members(set);
    errno = set->failure;
    set->failure = 0;
    return errno == 0 || error_system(error, "can't sync to disk");
}
