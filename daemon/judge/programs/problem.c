#include "judge/programs/problem.h"

#include "base/path.h"
#include "judge/programs/gathering.h"
#include "judge/programs/scoring.h"
#include "judge/programs/yaml.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define METADATA "problem.yaml"
#define TESTLIB "testlib.h"

/* A program may compile for as long as the format's typical system lets it. Go's cache is large. */
static const struct run_limits COMPILING = {60 * SECOND, 60 * SECOND, 2048 * MEBIBYTE,
                                            256 * MEBIBYTE};
static const struct run_limits VALIDATING = {60 * SECOND, 60 * SECOND, 2048 * MEBIBYTE,
                                             8 * MEBIBYTE};
static const struct run_limits RUNNING = {.memory = 1024 * MEBIBYTE, .output = 8 * MEBIBYTE};
static const int64_t CODE_LIMIT = MEBIBYTE;

static bool contains(struct bytes bytes, const char *text)
{
    return bytes.data != NULL && memmem(bytes.data, bytes.length, text, strlen(text)) != NULL;
}

static struct bytes replace(struct bytes text, const char *old, const char *new,
                            struct arena *arena)
{
    struct buffer made = {0};
    const char *end = text.data + text.length;
    for (const char *next; (next = memmem(text.data, (size_t)(end - text.data), old, strlen(old)));
         text.data = next + strlen(old)) {
        buffer_append(&made, text.data, (size_t)(next - text.data));
        buffer_append_text(&made, new);
    }
    buffer_append(&made, text.data, (size_t)(end - text.data));
    text = (struct bytes){arena_copy(arena, made.data, made.length), made.length};
    buffer_free(&made);
    return text;
}

static void put_in_constant(struct problem *problem, const char *name, const json_t *value,
                            struct arena *arena)
{
    const char *sequence = arena_format(arena, "{{%s}}", name);
    for (size_t i = 0; json_is_string(value) && i < problem->files.count; i++) {
        struct packed *file = &problem->files.items[i];
        if ((path_below("data", file->path) == NULL || text_ends_with(file->path, ".yaml")) &&
            contains(file->bytes, sequence)) {
            file->bytes = replace(file->bytes, sequence, json_string_value(value), arena);
        }
    }
}

static void put_in_constants(struct problem *problem, json_t *constants, struct arena *arena)
{
    const char *name = NULL;
    const char *variant = NULL;
    json_t *constant = NULL;
    json_t *value = NULL;
    json_object_foreach (constants, name, constant) {
        value = json_is_object(constant) ? json_object_get(constant, "value") : constant;
        put_in_constant(problem, name, value, arena);
        put_in_constant(problem, arena_format(arena, "%s.value", name), value, arena);
        json_object_foreach (constant, variant, value) {
            put_in_constant(problem, arena_format(arena, "%s.%s", name, variant), value, arena);
        }
    }
}

static bool read_limit(const json_t *limits, const char *name, int64_t unit, int64_t *limit,
                       struct error *error)
{
    double number = (double)*limit / (double)unit;
    bool is_given = *json_member_text(limits, name) != '\0';
    if (!yaml_number(limits, name, &number, error)) {
        return false;
    }
    if (is_given && !(number > 0 && number <= 1e6)) {
        return error_set(error, "%s must be above 0, and at most 1000000", name);
    }
    *limit = llround(number * (double)unit);
    return true;
}

/* DOMjudge has two ways of its own to state it. */
static bool read_domjudge_time(struct problem *problem, struct arena *arena, struct error *error)
{
    struct bytes own = pack_find(problem->files, ".timelimit");
    struct bytes ini = pack_find(problem->files, "domjudge-problem.ini");
    const char *text = own.data != NULL
                           ? arena_copy(arena, own.data, own.length)
                           : strstr(arena_copy(arena, ini.data, ini.length), "timelimit");
    if (text == NULL) {
        return true;
    }
    text += strspn(text, "timel =\t'\"");
    json_t *limits = json_pack("{s:o}", "timelimit",
                               json_text(arena_copy(arena, text, strcspn(text, " \r\n'\""))));
    bool good = read_limit(limits, "timelimit", SECOND, &problem->limits.cpu, error);
    json_decref(limits);
    return good;
}

static bool read_limits(struct judge *judge, struct problem *problem, const json_t *limits,
                        struct error *error)
{
    const struct {
        const char *name;
        int64_t unit;
        int64_t *place;
        const char *setting; /* of the config, which overrides it */
    } all[] = {
        {"time_limit", SECOND, &problem->limits.cpu, "time"},
        {"memory", MEBIBYTE, &problem->limits.memory, "memory"},
        {"output", MEBIBYTE, &problem->limits.output, "output"},
        {"code", 1024, &problem->code_limit, ""},
        {"time_resolution", SECOND, &problem->time_resolution, ""},
        {"compilation_time", SECOND, &problem->compiling.cpu, ""},
        {"compilation_memory", MEBIBYTE, &problem->compiling.memory, ""},
        {"validation_time", SECOND, &problem->validating.cpu, ""},
        {"validation_memory", MEBIBYTE, &problem->validating.memory, ""},
        {"validation_output", MEBIBYTE, &problem->validating.output, ""},
    };
    bool good = read_domjudge_time(problem, &judge->arena, error);
    for (size_t i = 0; good && i < COUNT_OF(all); i++) {
        int64_t setting = judge_setting(judge, all[i].setting);
        good = read_limit(limits, all[i].name, all[i].unit, all[i].place, error);
        *all[i].place = setting != 0 ? setting : *all[i].place;
    }
    return good && yaml_number(limits, "time_multiplier", &problem->time_multiplier, error) &&
           yaml_number(json_object_get(limits, "time_multipliers"), "ac_to_time_limit",
                       &problem->time_multiplier, error) &&
           ((problem->time_multiplier > 0 && problem->time_multiplier <= 1000) ||
            error_set(error, "the multiplier of time must be above 0, and at most 1000"));
}

static bool read_type(struct problem *problem, const json_t *metadata, struct arena *arena,
                      struct error *error)
{
    struct words types = yaml_words(json_object_get(metadata, "type"), arena);
    struct words validation = yaml_words(json_object_get(metadata, "validation"), arena);
    for (size_t i = 0; i < types.count + validation.count; i++) {
        const char *word = i < types.count ? types.items[i] : validation.items[i - types.count];
        if (fnmatch("@(pass-fail|scoring|interactive|default|custom|score)", word, FNM_EXTMATCH) !=
            0) {
            return error_set(error, "problems of the type \"%s\" aren't supported", word);
        }
    }
    problem->is_scored = yaml_words_include(types, "scoring");
    problem->validator_scores = yaml_words_include(validation, "score");
    problem->is_interactive =
        yaml_words_include(types, "interactive") || yaml_words_include(validation, "interactive");
    const json_t *grading = json_object_get(metadata, "grading");
    grading = grading != NULL ? grading : json_object_get(metadata, "scoring");
    return !text_equal(json_member_text(grading, "objective"), "min") ||
           error_set(error, "\"objective: min\" isn't supported");
}

/* DOMjudge's and Kattis's own copies of testlib follow the format, and exit with 42. */
static bool add_validator(struct problem *problem, const char *name, struct pack sources,
                          struct arena *arena, struct error *error)
{
    bool includes_testlib = false;
    for (size_t i = 0; i < sources.count; i++) {
        includes_testlib |= !text_equal(sources.items[i].path, TESTLIB) &&
                            (contains(sources.items[i].bytes, "\"" TESTLIB "\"") ||
                             contains(sources.items[i].bytes, "<" TESTLIB ">"));
    }
    for (size_t i = 0; includes_testlib && i < problem->files.count; i++) {
        if (pack_find(sources, TESTLIB).data == NULL &&
            text_equal(path_name(problem->files.items[i].path), TESTLIB)) {
            pack_add(&sources, TESTLIB, problem->files.items[i].bytes, arena);
        }
    }
    struct bytes testlib = pack_find(sources, TESTLIB);
    bool is_testlib = includes_testlib && !contains(testlib, "OK_EXIT_CODE 42");
    problem->validators = arena_extend(arena, problem->validators, problem->validator_count,
                                       sizeof *problem->validators);
    problem->validators[problem->validator_count++] =
        (struct validator){name, sources, .is_testlib = is_testlib};
    return !(is_testlib && problem->is_interactive) ||
           error_set(error, "testlib's interactors aren't supported");
}

static bool has_code(struct pack top)
{
    bool has = false;
    for (size_t i = 0; i < top.count; i++) {
        has |= top.items[i].bytes.data != NULL && !text_ends_with(top.items[i].path, ".md");
    }
    return has;
}

static bool find_validators(struct problem *problem, bool is_custom, struct arena *arena,
                            struct error *error)
{
    struct pack own = pack_below(problem->files, "output_validator", arena);
    struct pack several = pack_below(problem->files, "output_validators", arena);
    if (own.count > 0 && has_code(gather_top(own, arena))) {
        return add_validator(problem, "output_validator", own, arena, error);
    }
    several = own.count > 0 ? own : is_custom ? several : (struct pack){0};
    bool is_loose = several.count == 0;
    struct pack top = gather_top(is_loose ? problem->files : several, arena);
    bool good = true;
    for (const struct packed *each = top.items; good && each < top.items + top.count; each++) {
        struct pack sources = pack_below(several, each->path, arena);
        if (each->bytes.data != NULL) {
            pack_add(&sources, each->path, each->bytes, arena);
        }
        if (is_loose && fnmatch("interactor.*", each->path, 0) == 0) {
            return error_set(error, "testlib's interactors, such as %s, aren't supported",
                             each->path);
        }
        if (is_loose ? fnmatch("@(check|checker).!(h|exe|jar)", each->path, FNM_EXTMATCH) == 0
                     : fnmatch("*.@(h|hpp|md|txt)", each->path, FNM_EXTMATCH) != 0) {
            good = add_validator(problem, each->path, sources, arena, error);
        }
    }
    return good;
}

static const char *title_in(json_t *metadata, const char *name, struct arena *arena)
{
    json_t *title = json_object_get(metadata, "name");
    if (json_is_object(title)) {
        json_t *english = json_object_get(title, "en");
        title = english != NULL ? english : json_object_iter_value(json_object_iter(title));
    }
    return json_string_length(title) > 0 ? arena_copy_text(arena, json_string_value(title)) : name;
}

static bool read_metadata(struct judge *judge, struct problem *problem, json_t *metadata,
                          struct error *error)
{
    struct arena *arena = &judge->arena;
    const char *version = json_member_text(metadata, "problem_format_version");
    bool is_legacy = *version == '\0' || text_starts_with(version, "legacy");
    if (!is_legacy && fnmatch("@(2023-07|2025-09|draft)?(-draft)", version, FNM_EXTMATCH) != 0) {
        return error_set(error, "problem_format_version %s isn't supported", version);
    }
    problem->title = title_in(metadata, problem->name, arena);
    problem->format = pack_below(problem->files, "data", arena).count == 0 ? FORMAT_PLAIN
                      : is_legacy                                          ? FORMAT_LEGACY
                                                                           : FORMAT_2025;
    problem->time_multiplier = is_legacy ? 5 : 2;
    problem->languages = yaml_words(json_object_get(metadata, "languages"), arena);
    problem->languages.count *= !yaml_words_include(problem->languages, "all");
    put_in_constants(problem, json_object_get(metadata, "constants"), arena);
    const char *validation = json_member_text(metadata, "validation");
    bool is_custom = text_starts_with(validation, "custom");
    if (!read_type(problem, metadata, arena, error) ||
        !read_limits(judge, problem, json_object_get(metadata, "limits"), error)) {
        return error_prefix(error, METADATA);
    }
    if (!find_validators(problem, is_custom || *validation == '\0', arena, error)) {
        return false;
    }
    problem->validator_scores |= !is_legacy && problem->is_scored && problem->validator_count > 0;
    return problem->validator_count > 0 || !(is_custom || problem->is_interactive) ||
           error_set(error, METADATA " asks for an output validator, and there is none");
}

bool problem_read(struct judge *judge, const char *name, struct pack files, struct problem *problem,
                  struct error *error)
{
    struct arena *arena = &judge->arena;
    *problem = (struct problem){name,
                                .files = pack_below(files, "", arena),
                                .limits = RUNNING,
                                .compiling = COMPILING,
                                .validating = VALIDATING,
                                .code_limit = CODE_LIMIT,
                                .time_resolution = SECOND};
    json_t *metadata = yaml_read(files, METADATA, error);
    bool good =
        metadata != NULL && read_metadata(judge, problem, metadata, error) &&
        (pack_below(files, "static_validator", arena).count == 0 ||
         error_set(error, "static validators aren't supported")) &&
        test_data_read(judge, problem,
                       yaml_words(json_object_get(metadata, "validator_flags"), arena), error);
    json_decref(metadata);
    problem->most = good ? scoring_most(problem) : 0;
    good = good && ((isfinite(problem->most) && problem->most > 0) ||
                    error_set(error, "a score with no upper bound, or one of 0, isn't supported; "
                                     "give the data a range or a max_score"));
    return good || error_prefix(error, "problem %s", name);
}
