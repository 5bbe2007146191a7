/* omr-evaluate: measures a plugin on simulated scans. */
#include "simulator/arguments.h"
#include "simulator/encode.h"
#include "simulator/papers.h"
#include "simulator/trial.h"
#include "simulator/truth.h"

#include <dlfcn.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <string.h>
#include <sys/stat.h>

static const char USAGE[] =
    "usage: omr-evaluate PLUGIN.so FIRST_SEED COUNT [--keep FOLDER] [--mode own|blank|guessed]\n"
    "                    [--photos | --odd] [--papers]\n"
    "\n"
    "Prints a line for each seed that is misread, rejected or much flagged, and then the totals.\n"
    "The seeds take turns: graderd's own sheet, a foreign form with its blank as the layout, and\n"
    "a foreign form with no option. The exit status is 1 if a wrong reading wasn't flagged.\n"
    "\n"
    "  --keep FOLDER  save those seeds' scans, blanks and truths\n"
    "  --mode MODE    pass over the seeds of the other modes\n"
    "  --odd          use forms that are oddly drawn or numbered, and crosses, ticks and rings\n"
    "  --papers       make each seed one student's pages of a paper that is printed from a key\n"
    "  --photos       photograph the sheets. With --mode own, every seed gives graderd's sheet\n";

struct evaluation {
    const struct graderd_plugin *plugin;
    const char *folder; /* or NULL */
    const char *mode;   /* or NULL for all */
    bool takes_photos;
    bool is_odd;
    bool has_papers;
    struct tally tallies[TRIAL_MODE_COUNT];
};

static bool keep(const char *stem, const struct scene *scene, const struct trial *trial,
                 struct arena *arena)
{
    return encoded_save(trial->scan, arena_format(arena, "%s.%s", stem, scene_extension(scene))) &&
           truth_save(scene, arena_format(arena, "%s.json", stem), arena) &&
           (trial->mode != TRIAL_BLANK ||
            encoded_save(trial->blank, arena_format(arena, "%s-blank.jpg", stem)));
}

static void try_scene(struct evaluation *evaluation, const char *name, const struct scene *scene,
                      enum trial_mode mode)
{
    struct arena arena = {0};
    struct trial trial = trial_run(evaluation->plugin, scene, mode, &arena);
    const char *findings = trial_judge(&trial, scene, &evaluation->tallies[mode], &arena);
    if (findings != NULL) {
        printf("%s %s %s [%s]\n", name, TRIAL_MODE_NAMES[mode], findings,
               truth_summary(scene, &arena));
        if (evaluation->folder != NULL &&
            !keep(arena_format(&arena, "%s/%s", evaluation->folder, name), scene, &trial, &arena)) {
            exit(EXIT_WRONG_CALL);
        }
    }
    arena_free(&arena);
}

static void try_seed(struct evaluation *evaluation, uint64_t seed)
{
    bool all_own = evaluation->takes_photos && evaluation->mode != NULL &&
                   strcmp(evaluation->mode, TRIAL_MODE_NAMES[TRIAL_OWN]) == 0;
    enum trial_mode mode = all_own ? TRIAL_OWN : trial_mode_of(seed);
    struct arena arena = {0};
    if (evaluation->has_papers) {
        struct scene *pages = NULL;
        size_t count = papers_random(seed, evaluation->takes_photos, &pages, &arena);
        for (size_t i = 0; i < count; i++) {
            try_scene(evaluation, arena_format(&arena, "%" PRIu64 "-%zu", seed, i + 1), &pages[i],
                      TRIAL_OWN);
        }
    } else if (evaluation->mode == NULL || strcmp(evaluation->mode, TRIAL_MODE_NAMES[mode]) == 0) {
        struct scene scene =
            evaluation->takes_photos
                ? scene_random_photo(seed, all_own, &arena)
                : (evaluation->is_odd ? scene_random_odd : scene_random)(seed, &arena);
        try_scene(evaluation, arena_format(&arena, "%" PRIu64, seed), &scene, mode);
    }
    arena_free(&arena);
}

static bool is_mode(const char *name)
{
    for (int mode = 0; mode < TRIAL_MODE_COUNT; mode++) {
        if (strcmp(name, TRIAL_MODE_NAMES[mode]) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_options(int argc, char **argv, struct evaluation *evaluation)
{
    static const struct option options[] = {
        {"keep", required_argument, NULL, 'k'}, {"mode", required_argument, NULL, 'm'},
        {"odd", no_argument, NULL, 'o'},        {"papers", no_argument, NULL, 'f'},
        {"photos", no_argument, NULL, 'p'},     {0},
    };
    for (int option = 0; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'k') {
            evaluation->folder = optarg;
            mkdir(optarg, 0777); /* if this matters, writing the first file says why */
        } else if (option == 'o') {
            evaluation->is_odd = true;
        } else if (option == 'f') {
            evaluation->has_papers = true;
        } else if (option == 'p') {
            evaluation->takes_photos = true;
        } else if (option == 'm' && is_mode(optarg)) {
            evaluation->mode = optarg;
        } else {
            return false;
        }
    }
    return argc - optind == 3;
}

static int print_totals(const struct evaluation *evaluation)
{
    size_t unflagged = 0;
    for (int mode = 0; mode < TRIAL_MODE_COUNT; mode++) {
        const struct tally *tally = &evaluation->tallies[mode];
        if (tally->sheets > 0) {
            tally_print(tally, TRIAL_MODE_NAMES[mode], stdout);
        }
        unflagged += tally->miscounted_unflagged;
        for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
            unflagged += tally_total(tally, subject).wrong_unflagged;
        }
    }
    return unflagged == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    struct evaluation evaluation = {0};
    if (!read_options(argc, argv, &evaluation)) {
        fputs(USAGE, stderr);
        return EXIT_WRONG_CALL;
    }
    uint64_t first = (uint64_t)argument_number(argv[optind + 1], 0, LONG_MAX);
    uint64_t count = (uint64_t)argument_number(argv[optind + 2], 1, INT_MAX);
    void *library = dlopen(argv[optind], RTLD_NOW);
    evaluation.plugin = library != NULL ? dlsym(library, "graderd_plugin_v1") : NULL;
    if (evaluation.plugin == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        return EXIT_WRONG_CALL;
    }
    /* Getting each sheet's pages from the kernel afresh would take as long as drawing on them. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (uint64_t i = 0; i < count; i++) {
        try_seed(&evaluation, first + i);
    }
    return print_totals(&evaluation);
}
