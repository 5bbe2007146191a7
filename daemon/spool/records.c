#include "spool/records.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static struct batch_name staged_name(const struct item *item)
{
    struct batch_name name;
    snprintf(name.text, sizeof name.text, ".%s", path_name(item->record));
    return name;
}

static bool fail(const struct site *site, const struct item *item, struct error *error)
{
    return error_system(error, "can't write %s/%s", site->trees[item->record_tree].root,
                        item->record);
}

bool records_stage(struct site *site, const struct item *item, struct error *error)
{
    if (item->record == NULL) {
        return true;
    }
    int folder = site_enter(site, item->record_tree, item->record, true, error);
    if (folder < 0) {
        return false;
    }
    const struct spool_job *job = item->job;
    int fd = openat(folder, staged_name(item).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0660);
    bool written =
        (fd >= 0 && job->hooks->write_record(job->context, fd)) || fail(site, item, error);
    if (written) {
        sync_add(&site->changes, fd);
        sync_add(&site->changes, folder);
    }
    file_close(&fd);
    return written;
}

/* A record that is no longer staged was published before a crash, or was never written. */
static bool unstage(struct site *site, const struct item *item, bool publish, struct error *error)
{
    if (item->record == NULL) {
        return true;
    }
    int folder = site_enter(site, item->record_tree, item->record, false, error);
    if (folder < 0) {
        return error->code == ENOENT || (!publish && error->code == EACCES);
    }
    struct batch_name staged = staged_name(item);
    struct stat status;
    if (fstatat(folder, staged.text, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !(publish ? renameat(folder, staged.text, folder, path_name(item->record)) == 0
                  : unlinkat(folder, staged.text, 0) == 0)) {
        return errno == ENOENT || fail(site, item, error);
    }
    sync_add(&site->changes, folder);
    return true;
}

bool records_publish(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, true, error);
}

bool records_discard(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, false, error);
}
