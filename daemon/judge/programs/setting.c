/* Setting problems: from the config's folder, or from a ZIP file that a teacher has dropped. */
#include "base/file.h"
#include "base/path.h"
#include "judge/calling.h"
#include "judge/programs/actions.h"
#include "judge/programs/checking.h"
#include "judge/programs/downloads.h"
#include "judge/programs/examples.h"
#include "judge/programs/feedback.h"
#include "judge/programs/gathering.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>

static bool add_pinned(struct judge *judge, struct problem_set *problems, struct error *error)
{
    struct bytes pack;
    return (pack_map(JUDGE_PINNED_FD, &pack) || error_system(error, "can't read the problems")) &&
           problem_set_add(problems, pack, &judge->arena, error);
}

/* A record that was restored from the ledger has lost its files, and its problems with them. */
static bool add_dropped(struct judge *judge, const char *path, struct problem_set *problems,
                        struct error *error)
{
    struct record *record = ARENA_NEW(&judge->arena, struct record, 1);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool good = (fd >= 0 || error_system(error, "can't open it")) && record_open(fd, record, error);
    struct bytes pack = record_find(record, RECORD_PACK);
    file_close(&fd);
    return (good ? pack.data == NULL || problem_set_add(problems, pack, &judge->arena, error)
                 : error->code == ENOENT) ||
           error_prefix(error, "%s", path);
}

bool setting_load(struct judge *judge, struct problem_set *problems, struct error *error)
{
    const json_t *packages = json_object_get(judge->order, "packages");
    bool good = true;
    *problems = (struct problem_set){0};
    for (size_t i = 0; good && i < json_array_size(packages); i++) {
        good = add_dropped(judge, json_string_value(json_array_get(packages, i)), problems, error);
    }
    return good && add_pinned(judge, problems, error);
}

/* With `tries`, its validators are compiled and its time limit is found. */
static bool describe(struct judge *judge, struct problem_set problems, bool tries,
                     struct answer *answer, struct error *error)
{
    struct buffer text = {0};
    json_t *list = json_array();
    bool good = true;
    for (const struct set_problem *each = problems.items;
         good && each < problems.items + problems.count; each++) {
        struct problem problem;
        good = problem_read(judge, each->name, each->files, &problem, error) &&
               (!tries ||
                (checking_prepare(judge, &problem, error) &&
                 examples_find_time_limit(judge, &problem, each->digest, error)) ||
                error_prefix(error, "problem %s", each->name));
        checking_close(&problem);
        if (good) {
            json_array_append_new(list,
                                  json_pack("{s:o, s:o, s:f, s:I}", "name", json_text(each->name),
                                            "title", json_text(problem.title), "most", problem.most,
                                            "digest", (json_int_t)each->digest));
            buffer_append_text(&text, "problem ");
            text_append_printable(&text, each->name);
            buffer_printf(&text, ": %s; %g point%s\n", feedback_limits(&problem, &judge->arena),
                          problem.most, problem.most == 1 ? "" : "s");
        }
    }
    answer->text = arena_take_text(&judge->arena, buffer_take(&text));
    answer->description = json_pack("{s:o}", "problems", list);
    return good && problem_set_write(problems, JUDGE_PACKED_FD, error);
}

bool setting_pack(struct judge *judge, struct answer *answer, struct error *error)
{
    const char *folder = json_member_text(judge->order, "folder");
    struct problem_set problems = {0};
    return (*folder == '\0' || problem_set_load(folder, &judge->arena, &problems, error)) &&
           describe(judge, problems, false, answer, error);
}

static bool take_package(struct judge *judge, struct problem_set problems, struct answer *answer,
                         struct error *error)
{
    struct problem_set pinned = {0};
    bool good =
        add_pinned(judge, &pinned, error) &&
        (json_is_true(json_object_get(judge->order, "isTeachers")) ||
         error_set(error, "students write to this queue, so problems can be set only in its "
                          "config, or in a teacher_folder"));
    for (size_t i = 0; good && i < problems.count; i++) {
        good =
            problem_set_named(pinned, problems.items[i].name) == NULL ||
            error_set(
                error,
                "this queue's config pins the problem %s, so no other of that name can be dropped",
                problems.items[i].name);
    }
    return good && describe(judge, problems, true, answer, error);
}

bool setting_unpack(struct judge *judge, struct answer *answer, struct error *error)
{
    struct arena *arena = &judge->arena;
    const char *name = path_name(json_member_text(judge->order, "path"));
    struct problem_set problems;
    struct problem_set found;
    struct bytes zip;
    struct pack files;
    struct words left_out = {0};
    answer->label.kind = DOCUMENT_PROBLEMS;
    if (!(pack_map(JUDGE_INPUT_FD, &zip) || error_system(error, "can't read %s", name)) ||
        !gather_zip(zip, PROBLEM_SET_LIMIT, arena, &files, error) ||
        !setting_load(judge, &problems, error)) {
        return false;
    }
    /* A student may have handed in tests too, so this is asked first. */
    answer->members = downloads_sort(judge, files, name, problems, &left_out);
    if (answer->members.count == 0 || left_out.count > files.count / 2 + answer->members.count) {
        answer->members.count = 0;
        const char *stem = arena_take_text(arena, document_stem(name));
        if (!problem_set_find(files, stem, arena, &found, error)) {
            return false;
        }
        if (found.count == 1 && problem_set_named(problems, stem) != NULL) {
            found.items->name = stem; /* whatever the folder in it is called */
        }
        return (found.count > 0 ||
                error_set(
                    error,
                    "it is neither a problem, with tests such as 01.in and 01.ans, nor Canvas's or "
                    "Moodle's download; a student's own ZIP file goes in their folder")) &&
               take_package(judge, found, answer, error);
    }
    for (size_t i = 0; i < left_out.count; i++) {
        words_add(&answer->warnings,
                  arena_format(arena, "%s was left out: it is no file that a student handed in",
                               left_out.items[i]),
                  arena);
    }
    answer->label.kind = DOCUMENT_ARCHIVE;
    answer->text = arena_format(
        arena, "download: %zu submission%s. Each gets a result in its student's folder.\n",
        answer->members.count, text_plural(answer->members.count));
    return true;
}
