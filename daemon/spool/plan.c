#include "spool/plan.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <jansson.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const enum config_folder MIRRORS[] = {FOLDER_OUTBOX, FOLDER_DONE, FOLDER_FAILED};

/* Results that make a name taken, whichever of them its own job has. */
static const char *const USUAL[] = {RESULT_ANSWER, RESULT_ERROR, RESULT_SHEETS, RESULT_WARNINGS};

enum {
    RUN_TO_LIST = 32,   /* jobs in a row for one folder, after which a listing may pay */
    LISTED_PER_JOB = 32 /* entries that cost half as much as a job's three rare look-ups */
};

enum path_use {
    USE_INPUT = 1 << 0,
    USE_RESULT = 1 << 1,
    USE_FOLDER = 1 << 2
};

struct plan {
    struct site *site;
    json_t *booked; /* the uses that the batch has for each path, which aren't on disk yet */
    const char *missing[FOLDER_COUNT]; /* in each tree, the last folder that wasn't there */
    size_t jobs_left;
    size_t run;            /* how many items in a row have been for this folder */
    bool has_only_answers; /* of the usual results, in the outbox */

    /* The search for one item's name. */
    struct item *item;
    const char *folder;
    bool failed;
    struct error error;
};

/* Looks at `name` in the search's folder. Once a look has failed, nothing exists. */
static bool look(struct plan *plan, enum config_folder tree, const char *name, struct stat *status)
{
    struct tree *mirror = &plan->site->trees[tree];
    const char **missing = &plan->missing[tree];
    if (plan->failed || (*missing != NULL && text_equal(*missing, plan->folder))) {
        return false;
    }
    int folder = tree_enter(mirror, plan->folder, &plan->error);
    if (folder < 0) {
        plan->failed = plan->error.code != ENOENT;
        *missing = plan->failed ? NULL : plan->folder;
        return false;
    }
    if (fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0) {
        return true;
    }
    /* A name that the filesystem can't even hold isn't taken; naming_move deals with it. */
    if (errno != ENOENT && errno != EINVAL && errno != EILSEQ && errno != ENAMETOOLONG) {
        plan->failed = true;
        error_system(&plan->error, "can't use %s/%s", mirror->root, plan->folder);
    }
    return false;
}

/* Whether an earlier job of the batch is about to put `name` to one of these uses. */
static bool is_planned(const struct plan *plan, const char *name, unsigned uses)
{
    char *path = path_join(plan->folder, name);
    bool planned = (json_integer_value(json_object_get(plan->booked, path)) & uses) != 0;
    free(path);
    return planned;
}

static bool is_reserved(const struct plan *plan, const char *name, bool is_input)
{
    const struct spool_hooks *hooks = plan->item->job->hooks;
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
static void choose_folder(struct plan *plan)
{
    struct arena *arena = plan->item->arena;
    char *rest = arena_take_text(arena, path_folder(plan->item->path));
    plan->folder = "";
    while (rest != NULL && *rest != '\0') {
        char *name = naming_choose(strsep(&rest, "/"), 0, folder_is_blocked, plan);
        plan->folder = arena_take_text(arena, path_join(plan->folder, name));
        free(name);
    }
}

static bool has_only_answers(struct plan *plan)
{
    int folder = tree_enter(&plan->site->trees[FOLDER_OUTBOX], plan->folder, &(struct error){0});
    int own = folder >= 0 ? openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    DIR *listing = own >= 0 ? fdopendir(own) : NULL;
    if (listing == NULL) {
        file_close(&own);
        return false;
    }
    bool has_only = true;
    const struct dirent *entry = NULL;
    for (size_t left = plan->jobs_left * LISTED_PER_JOB;
         has_only && (errno = 0, entry = readdir(listing)) != NULL; left--) {
        const char *dot = strrchr(entry->d_name, '.');
        has_only = left > 0;
        for (size_t i = 1; dot != NULL && i < COUNT_OF(USUAL); i++) {
            has_only &= strcasecmp(dot + 1, USUAL[i]) != 0;
        }
    }
    has_only &= errno == 0;
    closedir(listing);
    return has_only;
}

static bool result_is_taken(struct plan *plan, const char *name, const char *suffix, bool looks)
{
    struct stat status;
    char *file = text_format("%s.%s", name, suffix);
    bool taken = (looks && look(plan, FOLDER_OUTBOX, file, &status)) ||
                 is_planned(plan, file, USE_RESULT | USE_FOLDER);
    free(file);
    return taken;
}

static bool name_is_taken(const char *name, void *context)
{
    struct plan *plan = context;
    struct stat status;
    bool taken = is_reserved(plan, name, true) || is_planned(plan, name, USE_INPUT | USE_FOLDER) ||
                 look(plan, FOLDER_DONE, name, &status) || look(plan, FOLDER_FAILED, name, &status);
    for (size_t i = 0; !taken && i < COUNT_OF(USUAL); i++) {
        taken = result_is_taken(plan, name, USUAL[i], i == 0 || !plan->has_only_answers);
    }
    for (size_t i = 0; !taken && i + 1 < plan->item->suffix_count; i++) {
        taken = result_is_taken(plan, name, plan->item->suffixes[i], true);
    }
    return taken;
}

/* The answer or error comes last, so that whoever sees it finds the side files there. */
static void list_suffixes(struct item *item, const struct result *result)
{
    const struct bundle *files = &result->files;
    for (const char *next = bundle_next(files, ""); next != NULL; next = bundle_next(files, next)) {
        if (!text_equal(next, RESULT_ANSWER) && result->member_count == 0) {
            batch_add_suffix(item, next);
        }
    }
    if (result->answered && result->note_count > 0) {
        batch_add_suffix(item, RESULT_WARNINGS);
    }
    batch_add_suffix(item, result->answered ? RESULT_ANSWER : RESULT_ERROR);
}

/* At the inbox's top they get a folder of their own, or they could reach into every queue's. */
static void list_members(struct item *item, const struct result *result)
{
    int length = (int)(path_name(item->path) - item->path);
    for (size_t i = 0; i < result->member_count; i++) {
        const char *path = result->members[i].path;
        batch_add_member(
            item, length > 0 ? arena_format(item->arena, "%.*s%s", length, item->path, path)
                             : arena_format(item->arena, "%.200s.files/%s", item->path, path));
    }
}

/* An input from the same folder as the last one goes into the same folder too. */
static bool shares_folder(const struct item *item, const struct item *last)
{
    size_t length = (size_t)(path_name(item->path) - item->path);
    return !last->is_reread && path_name(last->path) == last->path + length &&
           strncmp(last->path, item->path, length) == 0;
}

static bool choose_path(struct plan *plan, struct item *item, const struct item *last)
{
    size_t longest = 0;
    for (size_t i = 0; i < item->suffix_count; i++) {
        longest = MAX(longest, 1 + strlen(item->suffixes[i]));
    }
    plan->item = item;
    plan->failed = false;
    if (last != NULL && shares_folder(item, last)) {
        plan->folder = arena_take_text(item->arena, path_folder(last->final_path));
        plan->has_only_answers |= ++plan->run == RUN_TO_LIST && has_only_answers(plan);
    } else {
        plan->run = 0;
        plan->has_only_answers = false;
        choose_folder(plan);
    }
    char *name = naming_choose(path_name(item->path), longest, name_is_taken, plan);
    item->final_path = arena_take_text(item->arena, path_join(plan->folder, name));
    free(name);
    return !plan->failed;
}

static void book(struct plan *plan, const char *path, enum path_use use)
{
    json_int_t uses = json_integer_value(json_object_get(plan->booked, path)) | use;
    if (json_object_set_new_nocheck(plan->booked, path, json_integer(uses)) != 0) {
        memory_check(NULL);
    }
}

/* Its final path, its results' paths and the folders above them. */
static void book_paths(struct plan *plan, const struct item *item)
{
    const char *path = item->final_path;
    book(plan, path, USE_INPUT);
    for (size_t i = 0; i < item->suffix_count; i++) {
        book(plan, arena_format(item->arena, "%s.%s", path, item->suffixes[i]), USE_RESULT);
    }
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        book(plan, arena_copy(item->arena, path, (size_t)(slash - path)), USE_FOLDER);
    }
}

static void plan_job(struct plan *plan, struct batch *batch, struct spool_job *job)
{
    struct item *item = batch_add(batch);
    item->path = arena_copy_text(item->arena, job->path);
    item->answered = job->result->answered;
    item->size = job->identity.size;
    item->modified = job->identity.modified;
    item->is_reread = job->earlier != NULL;
    item->job = job;
    item->step = STEP_PLANNED;
    if (job->hooks == NULL || !job->hooks->withholds_results(job->context)) {
        list_suffixes(item, job->result);
    }
    list_members(item, job->result);
    if (item->is_reread) {
        item->final_path = item->path;
    } else if (!choose_path(plan, item, batch->count > 1 ? item - 1 : NULL)) {
        batch->count--;
        plan->has_only_answers = false; /* the next may follow an item of another folder */
        batch_hold(job, &plan->error);
        return;
    }
    if (job->hooks != NULL) {
        char *record = job->hooks->place_record(job->context, item->final_path, item->suffixes,
                                                item->suffix_count);
        item->record = arena_take_text(item->arena, record);
        item->record_tree = FOLDER_DONE;
    }
    book_paths(plan, item);
}

void plan_batch(struct site *site, struct batch *batch, struct spool_job *const *jobs, size_t count)
{
    /* Random, so that nobody who can write to the outbox can take a staged name first. */
    arc4random_buf(&batch->id, sizeof batch->id);
    struct plan plan = {.site = site, .booked = memory_check(json_object())};
    for (size_t i = 0; i < count; i++) {
        plan.jobs_left = count - i;
        if (jobs[i]->verdict == SPOOL_PENDING) {
            plan_job(&plan, batch, jobs[i]);
        }
    }
    json_decref(plan.booked);
}
