#include "spool/results.h"

#include "base/path.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct batch_name staged_name(const struct item *item, size_t suffix)
{
    struct batch_name name;
    snprintf(name.text, sizeof name.text, TREE_STAGED_PREFIX "%s.%zu", item->claim_name, suffix);
    return name;
}

static bool fail(const struct site *site, const struct item *item, size_t suffix,
                 struct error *error)
{
    return error_system(error, "can't write %s/%s.%s", site->trees[FOLDER_OUTBOX].root,
                        item->final_path, item->suffixes[suffix]);
}

static bool write_contents(const struct item *item, const char *suffix, int fd)
{
    const struct result *result = item->job->result;
    if (!text_equal(suffix, RESULT_ERROR) && !text_equal(suffix, RESULT_WARNINGS)) {
        return bundle_write(&result->files, suffix, fd);
    }
    struct buffer text = {0};
    result_describe(result, path_name(item->final_path), &text);
    bool written = file_write(fd, text.data, text.length);
    buffer_free(&text);
    return written;
}

static bool stage_file(struct site *site, const struct item *item, size_t suffix,
                       struct error *error)
{
    int folder = site_enter(site, FOLDER_OUTBOX, item->final_path, true, error);
    if (folder < 0) {
        return false;
    }
    struct batch_name name = staged_name(item, suffix);
    int fd = openat(folder, name.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0) {
        return fail(site, item, suffix, error);
    }
    bool written = write_contents(item, item->suffixes[suffix], fd);
    if (written) {
        site_note(site, FOLDER_OUTBOX, fd);
    } else {
        fail(site, item, suffix, error);
        unlinkat(folder, name.text, 0);
    }
    file_close(&fd);
    site_note(site, FOLDER_OUTBOX, folder);
    return written;
}

bool results_stage(struct site *site, const struct item *item, struct error *error)
{
    for (size_t i = 0; i < item->suffix_count; i++) {
        if (!stage_file(site, item, i, error)) {
            return false;
        }
    }
    return true;
}

static bool publish_file(struct site *site, const struct item *item, struct error *error)
{
    int folder = site_enter(site, FOLDER_OUTBOX, item->final_path, false, error);
    if (folder < 0) {
        return false;
    }
    struct batch_name staged = staged_name(item, item->published);
    char *ending = text_format(".%s", item->suffixes[item->published]);
    const char *input = path_name(item->final_path);
    /* Only an input that is solved again has its results replaced. */
    char *name = item->is_reread ? text_format("%s%s", input, ending)
                                 : naming_move(folder, staged.text, folder, input, ending);
    bool published =
        (item->is_reread ? renameat(folder, staged.text, folder, name) == 0 : name != NULL) ||
        fail(site, item, item->published, error);
    site_note(site, FOLDER_OUTBOX, folder);
    free(name);
    free(ending);
    return published;
}

/* A consumer that empties the outbox can take a staged file, or its whole folder, along. */
static bool stage_again(struct site *site, const struct item *item, struct error *error)
{
    tree_close(&site->trees[FOLDER_OUTBOX]);
    return stage_file(site, item, item->published, error) && sync_flush(&site->changes, error);
}

bool results_publish(struct site *site, struct item *item, struct error *error)
{
    for (; item->published < item->suffix_count; item->published++) {
        if (publish_file(site, item, error)) {
            continue;
        }
        if (error->code != ENOENT) {
            return false;
        }
        /* After a restart, a file that is no longer staged was published before it. */
        if (item->job != NULL &&
            !(stage_again(site, item, error) && publish_file(site, item, error))) {
            return false;
        }
    }
    return true;
}

bool results_discard(struct site *site, const struct item *item, struct error *error)
{
    for (size_t i = 0; i < item->suffix_count; i++) {
        if (!site_unstage(site, FOLDER_OUTBOX, item, staged_name(item, i).text, error)) {
            return false;
        }
    }
    return true;
}
