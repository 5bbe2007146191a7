/* A problem's groups and tests, with the rules by which each version of the format scores them. */
#include "base/path.h"
#include "judge/programs/checking.h"
#include "judge/programs/gathering.h"
#include "judge/programs/problem.h"
#include "judge/programs/yaml.h"
#include "lib/directory.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEGACY_SETTINGS "testdata.yaml"
#define GROUP_SETTINGS "test_group.yaml"

enum {
    TEST_COUNT_LIMIT = 10000
};

static const char KNOWN_KEYS[] =
    "@(on_reject|grading|grader_flags|accept_score|reject_score|range|max_score|score_aggregation|"
    "require_pass|args|full_feedback|hint|description|@(input|output|static)_@(validator|"
    "visualizer)_"
    "@(flags|args))";

struct reading {
    struct judge *judge;
    struct arena *arena;
    struct problem *problem;
    struct words flags;
};

static void read_options(struct reading *reading, const json_t *settings,
                         struct test_options *options)
{
    const json_t *flags = json_object_get(settings, "output_validator_args");
    flags = flags != NULL ? flags : json_object_get(settings, "output_validator_flags");
    if (flags != NULL) {
        struct words own = yaml_words(
            json_is_object(flags) ? json_object_get(flags, "flags") : flags, reading->arena);
        options->validator_flags = (struct words){0};
        words_append(&options->validator_flags, reading->flags, reading->arena);
        words_append(&options->validator_flags, own, reading->arena);
    }
    if (json_object_get(settings, "args") != NULL) {
        options->arguments = yaml_words(json_object_get(settings, "args"), reading->arena);
    }
    if (json_object_get(settings, "full_feedback") != NULL) {
        options->is_shown = strcasecmp(json_member_text(settings, "full_feedback"), "true") == 0;
    }
}

static bool read_grader_flags(struct words flags, struct rules *rules, struct error *error)
{
    static const char *const NAMES[] = {
        "worst_error", "first_error", "always_accept", "sum",           "avg",
        "min",         "max",         "no_errors",     "ignore_sample", "accept_if_any_accepted"};
    const unsigned first_score = ALWAYS_ACCEPT + 1;
    rules->verdict = WORST_ERROR;
    rules->score = SCORE_SUM;
    rules->ignores_sample = yaml_words_include(flags, "ignore_sample");
    rules->accepts_any = yaml_words_include(flags, "accept_if_any_accepted");
    for (size_t i = 0; i < flags.count; i++) {
        unsigned place = 0;
        while (place < COUNT_OF(NAMES) && !text_equal(NAMES[place], flags.items[i])) {
            place++;
        }
        if (place < first_score) {
            rules->verdict = place;
        } else if (place <= first_score + SCORE_GREATEST) {
            rules->score = place - first_score;
        } else if (place == COUNT_OF(NAMES)) {
            return error_set(error, "the grader flag \"%s\" isn't supported", flags.items[i]);
        }
    }
    return true;
}

/* What it doesn't set, a group inherits. */
static bool read_legacy_rules(const json_t *settings, struct rules *rules, struct arena *arena,
                              struct error *error)
{
    struct words range = yaml_words(json_object_get(settings, "range"), arena);
    const json_t *flags = json_object_get(settings, "grader_flags");
    if (text_equal(json_member_text(settings, "grading"), "custom")) {
        return error_set(error, "custom graders aren't supported");
    }
    if (json_object_get(settings, "on_reject") != NULL) {
        rules->goes_on = text_equal(json_member_text(settings, "on_reject"), "continue");
    }
    rules->most = range.count == 2 ? strtod(range.items[1], NULL) : rules->most;
    return (flags == NULL || read_grader_flags(yaml_words(flags, arena), rules, error)) &&
           yaml_number(settings, "accept_score", &rules->accept_score, error) &&
           yaml_number(settings, "reject_score", &rules->reject_score, error);
}

static bool read_2025_rules(const json_t *settings, struct group *group, struct arena *arena,
                            struct error *error)
{
    bool is_secret = text_equal(group->name, "secret");
    const char *mode = json_member_text(settings, "score_aggregation");
    mode = *mode != '\0'                                   ? mode
           : is_secret || strchr(group->name, '/') == NULL ? "sum"
                                                           : "pass-fail";
    struct rules *rules = &group->rules;
    *rules =
        (struct rules){.score = text_equal(mode, "sum")   ? SCORE_SUM
                                : text_equal(mode, "min") ? SCORE_LEAST
                                                          : SCORE_ALL_OR_NOTHING,
                       .ignores_sample = *group->name == '\0',
                       .most = is_secret                           ? 100
                               : text_equal(group->name, "sample") ? 0
                                                                   : INFINITY,
                       .required = yaml_words(json_object_get(settings, "require_pass"), arena)};
    rules->goes_on = rules->score != SCORE_ALL_OR_NOTHING;
    return yaml_number(settings, "max_score", &rules->most, error) &&
           (rules->goes_on || text_equal(mode, "pass-fail") ||
            error_set(error, "score_aggregation \"%s\" isn't supported", mode));
}

static json_t *read_settings(struct pack files, const char *name, struct error *error)
{
    json_t *settings = yaml_read(files, name, error);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (settings, key, value) {
        if (fnmatch(KNOWN_KEYS, key, FNM_EXTMATCH) != 0) {
            error_set(error, "%s has \"%s\", which isn't supported", name, key);
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

static struct group_member *add_member(struct group *group, struct arena *arena)
{
    group->members = arena_extend(arena, group->members, group->count, sizeof *group->members);
    return &group->members[group->count++];
}

/* One folder's files, by name. */
struct folder {
    const char *path; /* from the data's top */
    struct pack files;
    struct directory names;
};

static struct bytes find_beside(struct reading *reading, const struct folder *folder,
                                const char *stem, const char *extension)
{
    const char *name = arena_format(reading->arena, "%s.%s", stem, extension);
    const struct listing *found = directory_find(&folder->names, name);
    while (found != NULL && strcasecmp(found->name, name) != 0) {
        found = found->next;
    }
    const struct listing *exact = directory_find_exactly(&folder->names, name);
    found = exact != NULL ? exact : found;
    return found != NULL ? ((const struct packed *)found->item)->bytes : (struct bytes){0};
}

static bool read_test(struct reading *reading, struct group *group, const struct folder *folder,
                      const char *stem, struct error *error)
{
    struct arena *arena = reading->arena;
    struct problem *problem = reading->problem;
    struct test *test = ARENA_NEW(arena, struct test, 1);
    const char *files = arena_format(arena, "%s.files", stem);
    *test = (struct test){arena_take_text(arena, path_join(folder->path, stem)),
                          problem->test_count, find_beside(reading, folder, stem, "in"),
                          find_beside(reading, folder, stem, "ans"), .options = group->options};
    if (test->answer.data == NULL && problem->format == FORMAT_PLAIN) {
        test->answer = find_beside(reading, folder, stem, "out");
    }
    if (directory_find_exactly(&folder->names, files) != NULL) {
        test->files = pack_below(folder->files, files, arena);
    }
    test->options.is_shown |=
        problem->format == FORMAT_PLAIN && path_below("sample", test->name) != NULL;
    const char *own = arena_format(arena, "%s.yaml", stem);
    json_t *settings = directory_find_exactly(&folder->names, own) != NULL
                           ? read_settings(folder->files, own, error)
                           : json_object();
    read_options(reading, settings, &test->options);
    bool good = settings != NULL;
    json_decref(settings);
    add_member(group, arena)->test = test;
    problem->tests =
        arena_extend(arena, problem->tests, problem->test_count, sizeof(struct test *));
    problem->tests[problem->test_count++] = test;
    if (test->answer.data == NULL && json_object_get(reading->judge->settings, "plugin") == NULL) {
        test->answer.data = "";
        good = good && (problem->is_interactive ||
                        error_set(error, "%s.in has no .ans beside it, and no plugin gives one",
                                  test->name));
    }
    return good &&
           (problem->validator_count > 0 ||
            checking_read_flags(test->options.validator_flags, &(struct comparison){0}, error)) &&
           (problem->test_count <= TEST_COUNT_LIMIT ||
            error_set(error, "it has more than the limit of %d tests", TEST_COUNT_LIMIT));
}

static bool read_group(struct reading *reading, struct group *group, struct pack files,
                       struct error *error);
static bool read_folder(struct reading *reading, struct group *group, const char *path,
                        struct pack files, struct error *error);

static bool read_subfolder(struct reading *reading, struct group *group, const char *path,
                           struct pack files, struct error *error)
{
    enum problem_format format = reading->problem->format;
    bool is_top = strchr(path, '/') == NULL;
    bool is_data = format == FORMAT_PLAIN
                       ? fnmatch("@(sample|secret|tests)*", path, FNM_EXTMATCH) == 0
                       : !is_top || fnmatch("@(sample|secret)", path, FNM_EXTMATCH) == 0;
    if (!is_data || text_ends_with(path, ".files")) {
        return true;
    }
    if (format == FORMAT_PLAIN ||
        (format == FORMAT_2025 && !is_top && pack_find(files, GROUP_SETTINGS).data == NULL &&
         pack_find(files, LEGACY_SETTINGS).data == NULL)) {
        return read_folder(reading, group, path, files, error);
    }
    struct group *inner = ARENA_NEW(reading->arena, struct group, 1);
    *inner = (struct group){path, group->rules, .options = group->options};
    inner->rules.ignores_sample = false;
    inner->options.is_shown |= text_equal(path, "sample");
    bool good = read_group(reading, inner, files, error);
    if (inner->count > 0) {
        add_member(group, reading->arena)->group = inner;
    }
    return good;
}

static int compare_naturally(const void *one, const void *other)
{
    return strverscmp(((const struct packed *)one)->path, ((const struct packed *)other)->path);
}

static bool read_folder(struct reading *reading, struct group *group, const char *path,
                        struct pack files, struct error *error)
{
    struct arena *arena = reading->arena;
    struct folder folder = {path, files, {.arena = arena}};
    struct pack top = gather_top(files, arena);
    if (reading->problem->format == FORMAT_PLAIN) {
        qsort(top.items, top.count, sizeof *top.items, compare_naturally);
    }
    for (size_t i = 0; i < top.count; i++) {
        directory_add(&folder.names, top.items[i].path, &top.items[i]);
    }
    bool good = true;
    for (const struct packed *each = top.items; good && each < top.items + top.count; each++) {
        const char *dot = strrchr(each->path, '.');
        const char *stem =
            arena_copy(arena, each->path, dot != NULL ? (size_t)(dot - each->path) : 0);
        if (each->bytes.data == NULL) {
            good =
                read_subfolder(reading, group, arena_take_text(arena, path_join(path, each->path)),
                               pack_below(files, each->path, arena), error);
        } else if (dot != NULL && strcasecmp(dot, ".in") == 0) {
            good = read_test(reading, group, &folder, stem, error);
        } else if (dot != NULL && strcasecmp(dot, ".ans") == 0 &&
                   find_beside(reading, &folder, stem, "in").data == NULL) {
            good = error_set(error, "%s has no .in beside it",
                             arena_take_text(arena, path_join(path, each->path)));
        }
    }
    directory_close(&folder.names);
    return good;
}

static bool read_group(struct reading *reading, struct group *group, struct pack files,
                       struct error *error)
{
    struct problem *problem = reading->problem;
    struct rules *rules = &group->rules;
    const char *name =
        pack_find(files, GROUP_SETTINGS).data != NULL ? GROUP_SETTINGS : LEGACY_SETTINGS;
    json_t *settings = read_settings(files, name, error);
    bool is_2025 = problem->format == FORMAT_2025 && problem->is_scored;
    bool good =
        settings != NULL && (is_2025 ? read_2025_rules(settings, group, reading->arena, error)
                                     : read_legacy_rules(settings, rules, reading->arena, error));
    read_options(reading, settings, &group->options);
    json_decref(settings);
    if (!good) {
        return error_prefix(error, "in data/%s", group->name);
    }
    good = read_folder(reading, group, group->name, files, error);
    if (is_2025) {
        rules->accept_score = rules->most / (rules->score == SCORE_SUM ? (double)group->count : 1);
    }
    return good;
}

/* Drafts of the 2025 format went on scoring as the legacy one does. */
static bool has_legacy_rules(struct pack data)
{
    bool has = false;
    for (size_t i = 0; !has && i < data.count; i++) {
        json_t *settings = text_equal(path_name(data.items[i].path), LEGACY_SETTINGS)
                               ? yaml_read((struct pack){&data.items[i], 1}, data.items[i].path,
                                           &(struct error){0})
                               : NULL;
        has = json_object_get(settings, "grader_flags") != NULL ||
              json_object_get(settings, "accept_score") != NULL ||
              json_object_get(settings, "range") != NULL;
        json_decref(settings);
    }
    return has;
}

bool test_data_read(struct judge *judge, struct problem *problem, struct words flags,
                    struct error *error)
{
    struct reading reading = {judge, &judge->arena, problem, flags};
    bool is_plain = problem->format == FORMAT_PLAIN;
    struct pack data =
        is_plain ? problem->files : pack_below(problem->files, "data", reading.arena);
    problem->format = !is_plain && has_legacy_rules(data) ? FORMAT_LEGACY : problem->format;
    /* A plain folder gives a point for each test, as a queue with `tests` does. */
    problem->is_scored |= is_plain && pack_find(data, "problem.yaml").data == NULL;
    problem->data = (struct group){"",
                                   {.goes_on = is_plain, .accept_score = 1, .most = INFINITY},
                                   .options.validator_flags = flags};
    return read_group(&reading, &problem->data, data, error) &&
           (problem->test_count > 0 ||
            error_set(error, "it has no tests, which are named like %s01.in and 01.ans",
                      is_plain ? "" : "data/secret/"));
}
