/* Which problem a file is for, and its verdict: for the daemon, or for a person at a terminal. */
#include "base/log.h"
#include "base/path.h"
#include "judge/calling.h"
#include "judge/programs/actions.h"
#include "judge/programs/cache.h"
#include "judge/programs/downloads.h"
#include "judge/programs/examples.h"
#include "judge/programs/feedback.h"
#include "judge/programs/gathering.h"
#include "lib/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum {
    SHOWN_SOURCE_LIMIT = 256 << 10 /* bytes of all files */
};

/* `folder` is that of the file below its student's, or "". */
static const struct set_problem *find_problem(struct problem_set problems, const char *folder,
                                              const char *name, struct pack files)
{
    const struct set_problem *found = problem_set_named(problems, folder);
    if (*folder != '\0' || problems.count == 1) {
        return *folder != '\0' ? found : problems.items;
    }
    found = problem_set_hinted(problems, name);
    const struct set_problem *inner = NULL;
    for (size_t i = 0; found == NULL && i < files.count; i++) {
        const struct set_problem *own = problem_set_hinted(problems, files.items[i].path);
        if (own != NULL && inner != NULL && own != inner) {
            return NULL;
        }
        inner = own != NULL ? own : inner;
    }
    return found != NULL ? found : inner;
}

static bool refuse_stray(struct problem_set problems, const char *folder, struct arena *arena,
                         struct error *error)
{
    if (problems.count == 0) {
        return error_set(error, "no problem has been set yet");
    }
    return *folder != '\0'
               ? error_status(error, FAULT_STUDENT,
                              "\"%s\" is no problem's name; those are %s. A program of several "
                              "files is sent as one ZIP file",
                              folder, problem_set_list(problems, arena))
               : error_status(
                     error, FAULT_STUDENT,
                     "its name doesn't tell which problem it is for; name it after one of %s",
                     problem_set_list(problems, arena));
}

static json_t *describe_sources(struct pack files, struct arena *arena)
{
    json_t *list = json_array();
    size_t room = SHOWN_SOURCE_LIMIT;
    for (const struct packed *file = files.items; file < files.items + files.count; file++) {
        bool is_shown = file->bytes.length <= room &&
                        memchr(file->bytes.data, '\0', file->bytes.length) == NULL;
        room -= is_shown ? file->bytes.length : 0;
        json_array_append_new(
            list,
            json_pack("{s:o, s:o}", "name", json_text(file->path), "text",
                      is_shown ? json_text(arena_copy(arena, file->bytes.data, file->bytes.length))
                               : json_null()));
    }
    return list;
}

static bool try_files(struct judge *judge, const struct set_problem *set, struct pack files,
                      struct answer *answer, struct error *error)
{
    struct problem problem;
    struct trial trial = {judge, .problem = &problem};
    bool good = problem_read(judge, set->name, set->files, &problem, error) &&
                ((examples_find_time_limit(judge, &problem, set->digest, error) &&
                  trial_run(&trial, files, error)) ||
                 (error->status == FAULT_PACKAGE && error_prefix(error, "problem %s", set->name)));
    if (good) {
        answer->text = feedback_result(&trial);
        answer->falls_short = trial.credit.verdict != ACCEPTED;
        feedback_describe(&trial, answer->description);
        json_object_set_new(answer->description, "sources",
                            describe_sources(trial.program.sources.files, &judge->arena));
    }
    trial_close(&trial);
    checking_close(&problem);
    return good;
}

/* The cause may quote a test, so brief feedback leaves it to the log and the report. */
static void keep_cause_from_student(const struct judge *judge, struct answer *answer,
                                    struct error *error)
{
    log_warning("broken-test", "can't judge %s: %s", json_member_text(judge->order, "path"),
                error->message);
    json_object_set_new(answer->description, "fault", json_text(error->message));
    if (!judge->reveals && answer->label.test != NULL) {
        error_set(error, "problem %s is broken: the log and the teacher's report say how",
                  answer->label.test);
    }
    error_prefix(error, "the judge's error");
}

bool submitting_judge(struct judge *judge, struct answer *answer, struct error *error)
{
    struct arena *arena = &judge->arena;
    const char *path = json_member_text(judge->order, "path");
    const char *folder =
        arena_take_text(arena, path_folder(strchrnul(path, '/') + (strchr(path, '/') != NULL)));
    const char *name = path_name(path);
    bool is_teachers = json_is_true(json_object_get(judge->order, "isTeachers"));
    bool is_late = is_teachers && text_starts_with(name, DOWNLOADS_LATE);
    struct problem_set problems;
    struct packed file = {.path = name + (is_late ? strlen(DOWNLOADS_LATE) : 0)};
    struct pack files = {0};
    answer->label.kind = DOCUMENT_PROGRAM;
    if (is_teachers &&
        (strchr(folder, '/') != NULL || fnmatch("*.@(in|ans|out|yaml)", name, FNM_EXTMATCH) == 0)) {
        answer->label.kind = DOCUMENT_UNUSED;
        return error_status(
            error, FAULT_STUDENT,
            "a problem is dropped as one ZIP file, at the top of the teacher's folder");
    }
    if (!setting_load(judge, &problems, error) ||
        !(pack_map(JUDGE_INPUT_FD, &file.bytes) || error_system(error, "can't read %s", name))) {
        return false;
    }
    bool is_gathered = sources_gather(judge, (struct pack){&file, 1}, &files, error);
    const char *earlier = json_member_text(judge->order, "problem");
    const struct set_problem *problem =
        find_problem(problems, problem_set_named(problems, earlier) != NULL ? earlier : folder,
                     file.path, files);
    answer->description = json_pack("{s:b, s:b, s:o}", "isLate", is_late, "hadNoChoice",
                                    problems.count == 1 && *folder == '\0', "sources",
                                    describe_sources(files, arena));
    json_object_set_new(
        answer->description, "digest",
        json_string(cache_key_of((struct pack){&(struct packed){"", file.bytes}, 1}).text));
    answer->label.test = problem != NULL ? problem->name : NULL;
    answer->label.basis = judge_setting(judge, "basis");
    for (const struct set_problem *each = problems.items; each < problems.items + problems.count;
         each++) {
        answer->label.basis ^= problem == NULL || each == problem ? each->digest : 0;
    }
    bool good = is_gathered && (problem != NULL ? try_files(judge, problem, files, answer, error)
                                                : refuse_stray(problems, folder, arena, error));
    if (!good && error->status == FAULT_PACKAGE && error->code == 0) {
        keep_cause_from_student(judge, answer, error);
    }
    return good;
}

static bool load_folder(struct judge *judge, struct problem_set *problems, struct error *error)
{
    const char *folder = json_member_text(judge->order, "folder");
    return problem_set_load(folder, &judge->arena, problems, error) &&
           (problems->count > 0 ||
            error_set(error, "%s has no problem: no tests such as 01.in and 01.ans, and no package",
                      folder));
}

bool submitting_file(struct judge *judge, struct answer *answer, struct error *error)
{
    const char *path = json_member_text(judge->order, "path");
    struct problem_set problems;
    struct pack given;
    struct pack files;
    if (!load_folder(judge, &problems, error) ||
        !gather_folder(path, PROBLEM_SET_LIMIT, &judge->arena, &given, error) ||
        !sources_gather(judge, given, &files, error)) {
        return false;
    }
    const struct set_problem *problem = find_problem(problems, "", path_name(path), files);
    answer->description = json_object();
    return problem != NULL ? try_files(judge, problem, files, answer, error)
                           : refuse_stray(problems, "", &judge->arena, error);
}

static bool verify(struct judge *judge, const struct set_problem *set, struct verification *counts,
                   struct error *error)
{
    struct problem problem;
    bool good = problem_read(judge, set->name, set->files, &problem, error);
    if (good && examples_find_time_limit(judge, &problem, set->digest, error)) {
        printf("%s: %s\n", set->name, feedback_limits(&problem, &judge->arena));
        good = examples_verify(judge, &problem, counts, error) ||
               error_prefix(error, "problem %s", set->name);
    } else if (good) {
        good = error_prefix(error, "problem %s", set->name);
    }
    checking_close(&problem);
    return good;
}

bool submitting_verify(struct judge *judge, struct answer *answer, struct error *error)
{
    struct problem_set problems;
    struct verification counts = {0};
    size_t broken = 0;
    if (!load_folder(judge, &problems, error)) {
        return false;
    }
    for (size_t i = 0; i < problems.count; i++) {
        if (!verify(judge, &problems.items[i], &counts, error)) {
            if (problems.count == 1 || error->status == FAULT_MACHINE) {
                return false;
            }
            fflush(stdout);
            log_error("error", "%s", error->message);
            broken++;
        }
    }
    answer->falls_short = counts.differed > 0;
    answer->text = arena_format(&judge->arena, "%zu agree, %zu differ, %zu skipped\n",
                                counts.agreed, counts.differed, counts.skipped);
    if (broken > 0) {
        fputs(answer->text, stdout);
        return error_set(error, "%zu problem%s couldn't be judged", broken, text_plural(broken));
    }
    return counts.agreed + counts.differed > 0 ||
           error_set(error, "there is nothing to compare: no submissions/accepted/ or the like has "
                            "a program in a "
                            "language that is offered");
}
