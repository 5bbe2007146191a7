#include "base/path.h"
#include "cli/command.h"
#include "grading/publish.h"
#include "grading/remains.h"
#include "lib/text.h"
#include "spool/spool.h"

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns it without a final slash, for the caller to free. */
static char *check_folder(const char *typed, struct error *error)
{
    char *folder = text_copy_part(typed, strlen(typed) - text_ends_with(typed, "/"));
    if (!path_is_plain(folder)) {
        error_set(error, "\"%s\" isn't a folder below the inbox, such as omr/midterm", typed);
    } else if (strchr(folder, '/') == NULL && !text_equal(folder, typed)) {
        /* It is what omr/$exam becomes when the variable isn't set. */
        error_set(error, "to forget a whole queue, name it exactly: %s", folder);
    } else {
        return folder;
    }
    free(folder);
    return NULL;
}

/* Or else root would leave a ledger and gradebooks that the daemon can't change or share. */
static bool become_owner(const char *state, struct error *error)
{
    struct stat status;
    if (stat(state, &status) != 0) {
        return error_system(error, "can't use %s", state);
    }
    if (geteuid() != 0 || status.st_uid == 0) {
        return true;
    }
    umask(~status.st_mode & ACCESSPERMS);
    const struct passwd *owner = getpwuid(status.st_uid);
    gid_t group = owner != NULL ? owner->pw_gid : status.st_gid;
    return ((owner != NULL ? initgroups(owner->pw_name, group) : setgroups(0, NULL)) == 0 &&
            setgid(group) == 0 && setuid(status.st_uid) == 0) ||
           error_system(error, "can't become the owner of %s", state);
}

/* A commit that a crash interrupted would bring files back later. This empties the journal too. */
static bool finish_commits(const struct config *config, struct error *error)
{
    if (spool_owner(config) != 0) {
        return true;
    }
    struct spool *spool = spool_open(config, error);
    if (spool == NULL) {
        return spool_owner(config) != 0;
    }
    bool good = spool_commit(spool, NULL, 0, error);
    spool_close(spool);
    return good;
}

/* Leaves `*ledger` NULL where nothing was ever graded. */
static bool open_ledger(const char *state, struct ledger **ledger, struct error *error)
{
    if (!ledger_is_in_use(state)) {
        return true;
    }
    *ledger = ledger_open(state, error);
    return *ledger != NULL && ledger_lock_outputs(*ledger, error) &&
           ledger_enter_parcels(*ledger, error);
}

static bool is_repeated(const struct trace *trace)
{
    for (const struct trace *other = trace->next; other != NULL; other = other->next) {
        if (other->kind == trace->kind && other->id == trace->id) {
            return true;
        }
    }
    return false;
}

static void list_kept(const struct erasure *erasure, const struct remains *remains,
                      const struct config *config)
{
    const char *done = config->folders[FOLDER_DONE];
    for (const struct trace *trace = erasure->traces; trace != NULL; trace = trace->next) {
        if (trace->kind == TRACE_SHARED_SCAN) {
            command_print_line("keep   %s/%s, which has other sheets too", done, trace->path);
        } else if (trace->kind == TRACE_SHARED_TABLE) {
            command_print_line("keep   %s/%s, which has other rows too", done, trace->path);
        } else if (trace->kind == TRACE_OUTSIDE_ROSTER && !is_repeated(trace)) {
            char *path = trace->path != NULL ? path_join(done, trace->path) : NULL;
            command_print_line("keep   %s and the ledger's copy, which other exams use",
                               path != NULL ? path : "the pinned roster");
            free(path);
        }
    }
    if (remains->unread_count > 0) {
        command_print_line("keep   %zu failed or damaged file%s, which may be anybody's: see %s/%s",
                           remains->unread_count, remains->unread_count == 1 ? "" : "s",
                           config->folders[FOLDER_FAILED], erasure->folder);
    }
}

static void list(const struct erasure *erasure, const struct remains *remains,
                 const struct config *config)
{
    for (size_t i = 0; i < remains->count; i++) {
        const struct remnant *remnant = &remains->items[i];
        command_print_line("erase  %s/%s%s", remnant->root, remnant->path,
                           remnant->is_folder ? "/" : "");
    }
    command_print_line("erase  %zu sheet%s in the ledger%s", erasure->sheet_count,
                       erasure->sheet_count == 1 ? "" : "s",
                       erasure->student != NULL ? ", and the student's rows and page in the grades"
                                                : "");
    list_kept(erasure, remains, config);
}

/* Other exams may be waiting too, but their troubles are the daemon's. */
static bool regrade(struct ledger *ledger, const char *folder, const struct config *config,
                    struct error *error)
{
    struct arena arena = {0};
    struct changes changes;
    bool good = ledger_list_changes(ledger, &arena, &changes, error);
    for (size_t i = 0; good && i < changes.count; i++) {
        const struct change *change = &changes.items[i];
        if (path_below(folder, change->folder) != NULL ||
            path_below(change->folder, folder) != NULL) {
            good = publish_change(ledger, change, config->folders[FOLDER_OUTBOX],
                                  config->folders[FOLDER_STATE], error);
        }
    }
    arena_free(&arena);
    return good;
}

/* The ledger goes last, since it says which files are whose: after a failure, just run it again. */
static bool erase(const struct erasure *erasure, const struct remains *remains,
                  struct ledger *ledger, const struct config *config, struct error *error)
{
    return remains_remove(remains, error) &&
           (ledger == NULL || (erasure_apply(erasure, ledger, error) &&
                               regrade(ledger, erasure->folder, config, error)));
}

static bool forget(struct erasure *erasure, struct ledger *ledger, const struct config *config,
                   bool is_confirmed, struct error *error)
{
    struct remains remains = {0};
    bool good =
        erasure_plan(erasure, ledger, error) && remains_find(&remains, erasure, config, error);
    bool is_found = erasure->student != NULL ? erasure->traces != NULL
                                             : remains.count > 0 || erasure->sheet_count > 0;
    if (good && is_found) {
        list(erasure, &remains, config);
    }
    /* Even with nothing found, since an earlier try may have stopped before its last steps. */
    good = good && (!is_confirmed || erase(erasure, &remains, ledger, config, error));
    free(remains.items);
    if (good && !is_found) {
        return erasure->student != NULL
                   ? error_set(error, "nothing is kept of student %s in %s", erasure->student,
                               erasure->folder)
                   : error_set(error, "nothing is kept of %s; name it as it is below the inbox",
                               erasure->folder);
    }
    if (good) {
        puts(is_confirmed ? "Erased." : "Nothing was erased. To erase it for good, add --yes.");
    }
    return good;
}

static int run_on(const struct config *config, const char *folder,
                  const struct arguments *arguments)
{
    const char *state = config->folders[FOLDER_STATE];
    struct erasure erasure = {.folder = folder, .student = arguments->student};
    struct ledger *ledger = NULL;
    struct error error;
    bool good = become_owner(state, &error) &&
                (!arguments->yes || finish_commits(config, &error)) &&
                open_ledger(state, &ledger, &error) &&
                forget(&erasure, ledger, config, arguments->yes, &error);
    erasure_free(&erasure);
    if (ledger != NULL) {
        ledger_close(ledger);
    }
    return good ? EXIT_OK : command_fail(&error, EXIT_REFUSED);
}

static int run(const struct arguments *arguments)
{
    struct error error;
    if (arguments->student != NULL && arguments->student[0] == '\0') {
        error_set(&error, "--student is empty");
        return command_fail(&error, EXIT_USAGE);
    }
    char *folder = check_folder(arguments->operands[arguments->operand_count - 1], &error);
    const char *root = arguments->operand_count > 1 ? arguments->operands[0] : NULL;
    struct config *config =
        folder != NULL ? config_load(arguments->config_file, root, &error) : NULL;
    int status =
        config != NULL ? run_on(config, folder, arguments) : command_fail(&error, EXIT_USAGE);
    if (config != NULL) {
        config_free(config);
    }
    free(folder);
    return status;
}

const struct command FORGET_COMMAND = {
    .name = "forget",
    .synopsis = "[ROOT] [-c FILE] FOLDER [--student NUMBER] [--yes]",
    .summary = "Erase an exam, or one student",
    .details =
        "FOLDER is as in the inbox, such as omr/midterm, and includes the folders below it. This\n"
        "lists what the outbox, done, failed and the ledger have of it, and names any scan or\n"
        "roster that has to stay because others are in it. The daemon may be running.\n"
        "\n"
        "  -c, --config FILE     read this config\n"
        "      --student NUMBER  only this student; the others' grades are written again\n"
        "      --yes             erase what is listed, for good\n",
    .flags = FLAG_CONFIG | FLAG_STUDENT | FLAG_YES,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
