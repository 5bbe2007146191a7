#include "judge/programs/examples.h"

#include "base/file.h"
#include "judge/programs/cache.h"
#include "judge/programs/feedback.h"
#include "judge/programs/gathering.h"
#include "judge/programs/trial.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int64_t DEFAULT_TIME = 2 * SECOND;
static const int64_t TIME_WHILE_MEASURING = 60 * SECOND;

#define ONLY(verdict) (1U << (verdict))

enum {
    CRASHES = ONLY(RUN_TIME_ERROR) | ONLY(MEMORY_LIMIT) | ONLY(OUTPUT_LIMIT),
    PARTLY = ONLY(COMPILE_ERROR + 1)
};

/* The format has no folder for memory or output, and counts those as crashes. */
static const struct label {
    const char *folder;
    unsigned verdicts;
    unsigned tolerated; /* on tests before the one that it is meant to fail */
} LABELS[] = {
    {"accepted", ONLY(ACCEPTED), 0},
    {"partially_accepted", PARTLY, 0},
    {"wrong[-_]answer", ONLY(WRONG_ANSWER), 0},
    {"time?([-_])limit?([-_]exceeded)", ONLY(TIME_LIMIT), ONLY(WRONG_ANSWER)},
    {"run?([-_]time)[-_]error", CRASHES, ONLY(WRONG_ANSWER) | ONLY(TIME_LIMIT)},
    {"memory[-_]limit?([-_]exceeded)", ONLY(MEMORY_LIMIT), 0},
    {"output[-_]limit?([-_]exceeded)", ONLY(OUTPUT_LIMIT), 0},
    {"compile?(r)[-_]error", ONLY(COMPILE_ERROR), 0},
    {"brute_force", ONLY(TIME_LIMIT) | CRASHES, 0},
    {"rejected", ONLY(WRONG_ANSWER) | ONLY(TIME_LIMIT) | CRASHES | PARTLY, 0},
};

static struct pack files_of(struct pack folder, const struct packed *example, struct arena *arena)
{
    return example->bytes.data != NULL ? (struct pack){(struct packed *)example, 1}
                                       : pack_below(folder, example->path, arena);
}

static bool has_full_marks(const struct trial *trial)
{
    return trial->credit.verdict == ACCEPTED && trial->credit.score >= trial->problem->most - 1e-6;
}

static bool measure(struct judge *judge, struct problem *problem, struct error *error)
{
    struct arena *arena = &judge->arena;
    struct pack folder = pack_below(problem->files, "submissions/accepted", arena);
    struct pack examples = gather_top(folder, arena);
    const char *failure = NULL;
    int64_t slowest = -1;
    bool good = true;
    problem->limits.cpu = TIME_WHILE_MEASURING;
    for (size_t i = 0; good && i < examples.count; i++) {
        struct trial trial = {judge, .problem = problem};
        bool is_run = trial_run(&trial, files_of(folder, &examples.items[i], arena), error);
        good = is_run || error->status == FAULT_STUDENT;
        if (is_run && trial.credit.verdict == ACCEPTED) {
            slowest = trial.slowest > slowest ? trial.slowest : slowest;
        } else if (is_run && trial.credit.verdict != COMPILE_ERROR) {
            failure = arena_format(arena, "accepted/%s gets \"%s\"", examples.items[i].path,
                                   VERDICT_NAMES[trial.credit.verdict]);
        }
        trial_close(&trial);
    }
    double steps =
        ceil((double)slowest * problem->time_multiplier / (double)problem->time_resolution);
    problem->limits.cpu =
        slowest < 0 ? DEFAULT_TIME : (int64_t)fmax(steps, 1) * problem->time_resolution;
    return good && (slowest >= 0 || failure == NULL ||
                    error_set(error,
                              "it states no time limit, and none of its accepted solutions is "
                              "accepted here: %s",
                              failure));
}

bool examples_find_time_limit(struct judge *judge, struct problem *problem, int64_t digest,
                              struct error *error)
{
    struct arena *arena = &judge->arena;
    if (problem->limits.cpu != 0) {
        return true;
    }
    struct pack given = pack_below(problem->files, "submissions/accepted", arena);
    struct pack known = {0};
    if (given.count == 0) {
        problem->limits.cpu = DEFAULT_TIME;
        return true;
    }
    struct cache_key key = cache_key_of(
        (struct pack){&(struct packed){"digest", {(const char *)&digest, sizeof digest}}, 1});
    bool is_known = cache_find(judge, CACHE_LIMITS, key, &known);
    int lock = is_known ? -1 : cache_lock_limits(judge);
    bool good = true;
    if ((is_known || cache_find(judge, CACHE_LIMITS, key, &known)) && known.count == 1) {
        problem->limits.cpu = strtoll(known.items->bytes.data, NULL, 10);
    } else if ((good = measure(judge, problem, error))) {
        const char *text = arena_format(arena, "%" PRId64, problem->limits.cpu);
        cache_keep(judge, CACHE_LIMITS, key,
                   (struct pack){&(struct packed){"microseconds", {text, strlen(text)}}, 1});
    }
    file_close(&lock);
    return good;
}

static bool agrees(const struct trial *trial, const struct label *label)
{
    enum program_verdict verdict = trial->credit.verdict;
    bool is_partial = trial->problem->is_scored && !has_full_marks(trial) &&
                      (trial->credit.score > 0 || verdict == ACCEPTED);
    unsigned all =
        (is_partial ? PARTLY : 0) | (verdict != ACCEPTED || !is_partial ? ONLY(verdict) : 0);
    /* Where it scores, the whole may be accepted although some tests are failed. */
    for (size_t i = 0; (trial->runs_all || is_partial) && i < trial->problem->test_count; i++) {
        all |= ONLY(trial->outcomes[i].credit.verdict) & ~ONLY(ACCEPTED);
    }
    /* A validator may give scores that nobody can reach. */
    all |= verdict == ACCEPTED && trial->problem->validator_scores ? ONLY(ACCEPTED) : 0;
    return (all & label->verdicts) != 0;
}

static void say(const char *word, const char *path, const char *text)
{
    struct buffer line = {0};
    buffer_printf(&line, "  %-8s ", word);
    text_append_printable(&line, path);
    buffer_append_text(&line, ": ");
    text_append_printable(&line, text);
    puts(line.data);
    fflush(stdout);
    buffer_free(&line);
}

static bool verify(struct trial *trial, const struct label *label, const char *path,
                   struct pack files, struct verification *counts, struct error *error)
{
    bool is_run = trial_run(trial, files, error);
    if (is_run && label != NULL && (ONLY(trial->credit.verdict) & label->tolerated) != 0) {
        trial_close(trial);
        *trial = (struct trial){trial->judge, trial->problem, .runs_all = true};
        is_run = trial_run(trial, files, error);
    }
    if (!is_run && error->status != FAULT_STUDENT) {
        return error_prefix(error, "%s", path);
    }
    if (!is_run || label == NULL) {
        counts->skipped++;
        say("skipped", path,
            is_run
                ? arena_format(&trial->judge->arena, "its folder names no verdict; %s",
                               feedback_summary(trial))
                : arena_copy(&trial->judge->arena, error->message, strcspn(error->message, ";")));
        return true;
    }
    bool is_right = agrees(trial, label);
    (*(is_right ? &counts->agreed : &counts->differed))++;
    say(is_right ? "ok" : "DIFFERS", path, feedback_summary(trial));
    return true;
}

bool examples_verify(struct judge *judge, struct problem *problem, struct verification *counts,
                     struct error *error)
{
    struct arena *arena = &judge->arena;
    struct pack all = pack_below(problem->files, "submissions", arena);
    struct pack folders = gather_top(all, arena);
    bool good = true;
    if (pack_find(all, "submissions.yaml").data != NULL) {
        say("unread", "submissions.yaml", "only the folders' names are compared");
    }
    for (const struct packed *folder = folders.items; folder < folders.items + folders.count;
         folder++) {
        const struct label *label = NULL;
        for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
            label = fnmatch(LABELS[i].folder, folder->path, FNM_EXTMATCH) == 0 ? &LABELS[i] : label;
        }
        struct pack own = pack_below(all, folder->path, arena);
        struct pack examples = gather_top(own, arena);
        for (size_t i = 0; good && i < examples.count; i++) {
            struct trial trial = {judge, .problem = problem};
            good = verify(&trial, label,
                          arena_format(arena, "%s/%s", folder->path, examples.items[i].path),
                          files_of(own, &examples.items[i], arena), counts, error);
            trial_close(&trial);
        }
    }
    return good;
}
