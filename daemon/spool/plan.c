#include "spool/plan.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static const enum config_folder MIRRORS[] = {FOLDER_OUTBOX, FOLDER_DONE, FOLDER_FAILED};

struct search {
    struct plan *plan;
    const struct item *item;
    const char *folder;
    bool failed;
    struct error *error;
};

/* Looks at `name` in the search's folder. Once a look has failed, nothing exists. */
static bool look(struct search *search, enum config_folder tree, const char *name,
                 struct stat *status)
{
    struct tree *mirror = &search->plan->site->trees[tree];
    char **missing = &search->plan->missing[tree];
    if (search->failed || (*missing != NULL && text_equal(*missing, search->folder))) {
        return false;
    }
    int folder = tree_enter(mirror, search->folder, search->error);
    if (folder < 0) {
        search->failed = search->error->code != ENOENT;
        text_replace(missing, search->failed ? NULL : search->folder);
        return false;
    }
    if (fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0) {
        return true;
    }
    /* A name that the filesystem can't even hold isn't taken; naming_move deals with it. */
    if (errno != ENOENT && errno != EINVAL && errno != EILSEQ && errno != ENAMETOOLONG) {
        search->failed = true;
        error_system(search->error, "can't use %s/%s", mirror->root, search->folder);
    }
    return false;
}

/* Whether an earlier job of the batch is about to put `name` to one of these uses. */
static bool is_planned(const struct search *search, const char *name, unsigned uses)
{
    char *path = path_join(search->folder, name);
    bool planned = planned_paths_have(&search->plan->planned_paths, path, uses);
    free(path);
    return planned;
}

static bool is_reserved(const struct search *search, const char *name, bool is_input)
{
    const struct spool_hooks *hooks = search->item->job->hooks;
    return hooks != NULL && hooks->reserves_name(name, is_input);
}

/* A link is left for tree_make to refuse: somebody meant the results to go through it. */
static bool folder_is_blocked(const char *name, void *context)
{
    for (size_t i = 0; i < COUNT_OF(MIRRORS); i++) {
        struct stat status;
        if (look(context, MIRRORS[i], name, &status) && !S_ISDIR(status.st_mode) &&
            !S_ISLNK(status.st_mode)) {
            return true;
        }
    }
    return is_reserved(context, name, false) || is_planned(context, name, USE_INPUT | USE_RESULT);
}

/* The input's own folder, unless an earlier file has the name of that or of one above it. */
static char *choose_folder(struct search *search)
{
    char *names = path_folder(search->item->path);
    char *folder = text_copy("");
    for (char *rest = names; rest != NULL && *rest != '\0';) {
        search->folder = folder;
        char *name = naming_choose(strsep(&rest, "/"), 0, folder_is_blocked, search);
        char *below = path_join(folder, name);
        free(name);
        free(folder);
        folder = below;
    }
    free(names);
    return folder;
}

static bool result_is_taken(struct search *search, const char *name, const char *suffix)
{
    struct stat status;
    char *file = text_format("%s.%s", name, suffix);
    bool taken = look(search, FOLDER_OUTBOX, file, &status) ||
                 is_planned(search, file, USE_RESULT | USE_FOLDER);
    free(file);
    return taken;
}

static bool name_is_taken(const char *name, void *context)
{
    static const char *const USUAL[] = {RESULT_ANSWER, RESULT_ERROR, RESULT_SHEETS,
                                        RESULT_WARNINGS};
    struct search *search = context;
    struct stat status;
    bool taken =
        is_reserved(search, name, true) || is_planned(search, name, USE_INPUT | USE_FOLDER) ||
        look(search, FOLDER_DONE, name, &status) || look(search, FOLDER_FAILED, name, &status);
    for (size_t i = 0; !taken && i < COUNT_OF(USUAL); i++) {
        taken = result_is_taken(search, name, USUAL[i]);
    }
    for (size_t i = 0; !taken && i + 1 < search->item->suffix_count; i++) {
        taken = result_is_taken(search, name, search->item->suffixes[i]);
    }
    return taken;
}

/* The answer or error comes last, so that whoever sees it finds the side files there. */
static void list_suffixes(struct item *item, const struct result *result)
{
    const struct bundle *files = &result->files;
    for (const char *next = bundle_next(files, ""); next != NULL; next = bundle_next(files, next)) {
        if (!text_equal(next, RESULT_ANSWER)) {
            batch_add_suffix(item, next);
        }
    }
    if (result->answered && result->note_count > 0) {
        batch_add_suffix(item, RESULT_WARNINGS);
    }
    batch_add_suffix(item, result->answered ? RESULT_ANSWER : RESULT_ERROR);
}

/* The folder that the last job went into, if this one comes from the same. */
static char *reuse_folder(const struct batch *batch, const char *path)
{
    if (batch->count == 0) {
        return NULL;
    }
    const struct item *last = &batch->items[batch->count - 1];
    size_t length = (size_t)(path_name(path) - path);
    bool same = path_name(last->path) == last->path + length && !strncmp(last->path, path, length);
    return same && !last->is_reread ? path_folder(last->final_path) : NULL;
}

static bool choose_path(struct plan *plan, struct item *item, struct error *error)
{
    size_t longest = 0;
    for (size_t i = 0; i < item->suffix_count; i++) {
        size_t length = 1 + strlen(item->suffixes[i]);
        longest = length > longest ? length : longest;
    }

    struct search search = {.plan = plan, .item = item, .error = error};
    char *folder = reuse_folder(plan->batch, item->path);
    if (folder == NULL) {
        folder = choose_folder(&search);
    }
    search.folder = folder;
    char *name = naming_choose(path_name(item->path), longest, name_is_taken, &search);
    item->final_path = path_join(folder, name);
    free(name);
    free(folder);
    return !search.failed;
}

bool plan_job(struct plan *plan, struct spool_job *job, struct error *error)
{
    struct item item = {
        .path = text_copy(job->path),
        .answered = job->result->answered,
        .size = job->identity.size,
        .modified = job->identity.modified,
        .is_reread = job->earlier != NULL,
        .job = job,
        .step = STEP_PLANNED,
    };
    if (job->hooks == NULL || !job->hooks->withholds_results(job->context)) {
        list_suffixes(&item, job->result);
    }
    if (item.is_reread) {
        item.final_path = text_copy(item.path);
    } else if (!choose_path(plan, &item, error)) {
        batch_free_item(&item);
        return false;
    }
    if (job->hooks != NULL) {
        item.record_tree = FOLDER_DONE;
        item.record = job->hooks->place_record(job->context, item.final_path, item.suffixes,
                                               item.suffix_count);
    }
    planned_paths_add(&plan->planned_paths, &item);
    *batch_add(plan->batch) = item;
    return true;
}

void plan_free(struct plan *plan)
{
    planned_paths_free(&plan->planned_paths);
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        text_replace(&plan->missing[i], NULL);
    }
}
