#include "spool/posting.h"

#include "base/clock.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static struct batch_name staged_name(const struct item *item)
{
    struct batch_name name;
    snprintf(name.text, sizeof name.text, ".%s", item->parcel);
    return name;
}

static bool fail(const struct site *site, struct error *error)
{
    return error_system(error, "can't write in %s/" PARCEL_FOLDER, site->trees[FOLDER_STATE].root);
}

void posting_name(struct site *site, const struct batch *batch, struct item *item)
{
    site->last_posted = clock_next_moment(site->last_posted);
    item->parcel = text_format("%016" PRIx64 "-%016" PRIx64, site->last_posted, batch->id);
}

bool posting_stage(struct site *site, const struct item *item, struct error *error)
{
    if (item->parcel == NULL) {
        return true;
    }
    int folder = tree_make(&site->trees[FOLDER_STATE], PARCEL_FOLDER, &site->changes, error);
    if (folder < 0) {
        return false;
    }
    struct parcel_label label = *item->job->label;
    label.path = item->final_path;
    int fd = openat(folder, staged_name(item).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool written = (fd >= 0 && parcel_write(fd, &label, item->job->result)) || fail(site, error);
    if (written) {
        sync_add(&site->changes, fd);
        sync_add(&site->changes, folder);
    }
    file_close(&fd);
    return written;
}

/* A parcel that is no longer staged was published before a crash, or was never written. */
static bool unstage(struct site *site, const struct item *item, bool publish, struct error *error)
{
    if (item->parcel == NULL) {
        return true;
    }
    int folder = tree_enter(&site->trees[FOLDER_STATE], PARCEL_FOLDER, error);
    if (folder < 0) {
        return error->code == ENOENT;
    }
    struct batch_name staged = staged_name(item);
    struct stat status;
    if (fstatat(folder, staged.text, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !(publish ? file_rename_new(folder, staged.text, folder, item->parcel)
                  : unlinkat(folder, staged.text, 0) == 0)) {
        return errno == ENOENT || fail(site, error);
    }
    sync_add(&site->changes, folder);
    return true;
}

bool posting_publish(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, true, error);
}

bool posting_discard(struct site *site, const struct item *item, struct error *error)
{
    return unstage(site, item, false, error);
}
