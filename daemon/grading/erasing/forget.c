/* graderd forget. Files go first: that makes room, and the ledger still says whose they were. */
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "grading/erasing/plan.h"
#include "grading/publish.h"
#include "grading/store/erasures.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    LABEL_SIZE = 2 * PATH_MAX /* bytes at a parcel's start that are sure to hold its path */
};

struct search {
    struct erasure_plan *plan;
    size_t unread; /* failed or damaged files, which may be anybody's */
};

/* A ledger that was set aside has everybody in it. A parcel goes with the folder that it names. */
static bool add_damaged(const struct tree_item *item, void *context)
{
    struct search *search = context;
    struct doomed_files *files = &search->plan->files;
    const char *wanted = arena_format(files->arena, "%s/", search->plan->folder);
    char label[LABEL_SIZE];
    struct stat status;
    int fd = file_open_regular(item->folder_fd, item->name, &status);
    ssize_t length = fd >= 0 ? read(fd, label, sizeof label) : 0;
    bool is_inside = length > 0 && memmem(label, (size_t)length, wanted, strlen(wanted)) != NULL;
    file_close(&fd);
    if (text_starts_with(item->name, GRADER_LEDGER) ||
        (is_inside && search->plan->student == NULL)) {
        doomed_add_file(files, FOLDER_STATE,
                        arena_format(files->arena, "%s/%s", item->folder, item->name));
    } else {
        search->unread += is_inside;
    }
    return false;
}

static bool count_unread(const struct tree_item *item, void *context)
{
    struct search *search = context;
    char *path = path_join(item->folder, item->name);
    bool is_taken = doomed_includes(&search->plan->files, FOLDER_FAILED, path);
    search->unread += !is_taken && S_ISREG(item->status->st_mode);
    free(path);
    return !is_taken;
}

static void list(struct erasure_plan *plan)
{
    const char *const *roots = plan->files.roots;
    struct search search = {plan, 0};
    struct error unused;
    tree_walk(roots[FOLDER_STATE], LEDGER_DAMAGED_FOLDER, add_damaged, &search, &unused);
    if (plan->student != NULL) {
        tree_walk(roots[FOLDER_FAILED], plan->folder, count_unread, &search, &unused);
    }
    struct buffer lines = {0};
    for (const struct doomed_file *each = plan->files.items;
         each < plan->files.items + plan->files.count; each++) {
        if (strstr(each->path, "/" RECORD_FOLDER "/") == NULL) {
            text_append_printable(&lines, arena_format(plan->files.arena, "erase  %s/%s",
                                                       roots[each->root], each->path));
            buffer_append_text(&lines, each->is_folder ? "/\n" : "\n");
        }
    }
    printf("%serase  %zu sheet%s in the ledger%s\n%s", buffer_text(&lines), plan->sheet_count,
           text_plural(plan->sheet_count),
           plan->student != NULL ? ", and the student's rows and page in the grades" : "",
           buffer_text(&plan->kept));
    buffer_resize(&lines, 0);
    text_append_printable(&lines, plan->folder);
    if (search.unread > 0) {
        printf("keep   %zu failed or damaged file%s, which may be anybody's: see %s/%s\n",
               search.unread, text_plural(search.unread), roots[FOLDER_FAILED],
               buffer_text(&lines));
    }
    buffer_free(&lines);
}

static void index_around(struct ledger *ledger, const char *folder)
{
    index_exam(ledger, folder);
    index_records(ledger, folder, IN_AND_BELOW, false);
}

/* It leaves the ledger as it is, and so needs no room on the disk. */
static bool make_plan(struct run *run, struct erasure_plan *plan, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    const char *teachers = run_find(run, ORDER_TEACHER);
    if (plan->student == NULL &&
        !(doomed_add_folder(&plan->files, plan->folder, error) &&
          (teachers == NULL || doomed_add_folder(&plan->files,
                                                 arena_format(&run->arena, "%s%s", teachers,
                                                              strchrnul(plan->folder, '/')),
                                                 error)))) {
        return false;
    }
    /* A whole folder can go without the ledger, which may have no room to be made or upgraded. */
    if (!run_open_ledger(run, true, error)) {
        bool can_wait = plan->student == NULL && error_is_shortage(error);
        if (can_wait) {
            ledger_close(ledger);
        }
        return can_wait;
    }
    ledger_spare_disk(ledger, true);
    database_begin_writing(ledger);
    index_around(ledger, plan->folder);
    erasure_plan_make(plan, ledger);
    database_roll_back(ledger);
    /* Nor need its records be readable. */
    bool good = database_end(ledger, error) || (plan->student == NULL && !ledger->is_damaged);
    ledger_spare_disk(ledger, false);
    return good;
}

static bool erase_records(struct run *run, struct erasure_plan *plan, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    database_begin_writing(ledger);
    index_around(ledger, plan->folder);
    if (plan->student == NULL) {
        folders_drop(ledger, plan->folder);
    }
    for (size_t i = 0; i < plan->erasure_count; i++) {
        record_files_add(ledger, &plan->erasures[i], NULL);
    }
    erasures_apply(ledger, plan->folder);
    ledger->has_remains = true;
    return database_end(ledger, error);
}

static bool add_compiled(const struct tree_item *item, void *context)
{
    struct doomed_files *files = context;
    doomed_add_file(files, FOLDER_STATE,
                    arena_format(files->arena, "%s/%s", item->folder, item->name));
    return false;
}

static bool erase(struct run *run, struct erasure_plan *plan, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    size_t written = 0;
    /* Nothing says whose a compiled program is, and the others' are made again when needed. */
    tree_walk(run->roots[FOLDER_STATE], CONFIG_JUDGE_CACHE "/programs", add_compiled, &plan->files,
              error);
    if (!doomed_remove(&plan->files, error) ||
        (ledger->database == NULL && !run_open_ledger(run, true, error))) {
        return false;
    }
    if (erase_records(run, plan, error) && flock(run->state_lock, LOCK_SH) == 0 &&
        publish_changes(run, plan->folder, &written, error) && ledger_scrub(ledger, error)) {
        return true;
    }
    /* The outputs have the student in them, and take the room that is needed on a full disk. */
    bool good = !ledger->is_damaged && flock(run->state_lock, LOCK_EX) == 0;
    for (size_t i = 0; good && i < plan->erasure_count; i++) {
        good = publish_withdraw(ledger, plan->erasures[i].folder, error);
    }
    ledger_spare_disk(ledger, true);
    return good && erase_records(run, plan, error) &&
           publish_changes(run, plan->folder, &written, error) && ledger_scrub(ledger, error);
}

static bool refuse(const struct erasure_plan *plan, struct error *error)
{
    if (plan->student == NULL) {
        return error_set(error, "nothing is kept of %s; name it as it is below the inbox",
                         plan->folder);
    }
    return plan->similar == NULL
               ? error_set(error, "nothing is kept of student %s in %s", plan->student,
                           plan->folder)
               : error_set(error, "nothing is kept of student %s in %s, though something is of %s",
                           plan->student, plan->folder, plan->similar);
}

bool forget_run(struct run *run, struct error *error)
{
    struct erasure_plan plan = {run->folder, run_find(run, ORDER_STUDENT),
                                .files = {.roots = run->roots, .arena = &run->arena}};
    bool is_confirmed = run_find(run, ORDER_YES) != NULL;
    bool good = make_plan(run, &plan, error);
    bool is_found = plan.files.count > 0 || plan.erasure_count > 0 || plan.sheet_count > 0;
    if (good && is_found) {
        list(&plan);
    }
    /* Even with nothing found, since an earlier try may have stopped before its last steps. */
    good =
        good && (!is_confirmed || erase(run, &plan, error)) && (is_found || refuse(&plan, error));
    if (good) {
        puts(is_confirmed ? "Erased." : "Nothing was erased. To erase it for good, add --yes.");
    }
    buffer_free(&plan.kept);
    return good;
}
