/* omr-simulate: writes simulated scans. */
#include "simulator/arguments.h"
#include "simulator/class.h"
#include "simulator/encode.h"
#include "simulator/papers.h"
#include "simulator/truth.h"

#include <getopt.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FINAL_PAGES = 8
};

static const char USAGE[] =
    "usage: omr-simulate sheet|blank SEED FILE.jpg|FILE.png\n"
    "       omr-simulate photo|own-photo SEED FILE.jpg\n"
    "       omr-simulate final SEED FOLDER [--students N] [--dpi N]\n"
    "       omr-simulate class SEED FOLDER [--students N] [--questions N] [--versions N] [--dpi "
    "N]\n"
    "\n"
    "sheet  writes a filled sheet, and its truth in FILE.json. A seed that divides by 3 gives\n"
    "       graderd's own sheet, and any other gives a foreign form.\n"
    "blank  writes the same seed's form with no marks.\n"
    "photo  is like sheet, but taken with a phone. own-photo gives graderd's sheet for any seed.\n"
    "final  writes three PDFs of shuffled eight-page papers, key.csv and roster.csv.\n"
    "class  writes scans.pdf, key.csv and roster.csv: by default 30 students, 40 questions,\n"
    "       no versions and 200 dpi.\n";

static int wrong_call(void)
{
    fputs(USAGE, stderr);
    return EXIT_WRONG_CALL;
}

static int save_sheet(const char *command, uint64_t seed, const char *path)
{
    bool is_blank = strcmp(command, "blank") == 0;
    bool is_own = strcmp(command, "own-photo") == 0;
    bool is_photo = is_own || strcmp(command, "photo") == 0;
    const char *dot = strrchr(path, '.');
    if ((!is_blank && !is_photo && strcmp(command, "sheet") != 0) || dot == NULL ||
        (strcmp(dot, ".jpg") != 0 && (is_photo || strcmp(dot, ".png") != 0))) {
        return wrong_call();
    }
    struct arena arena = {0};
    struct scene scene =
        is_photo ? scene_random_photo(seed, is_own, &arena) : scene_random(seed, &arena);
    if (is_blank) {
        scene = scene_of_blank(&scene, &arena);
    }
    if (strcmp(dot, ".png") == 0) {
        scene.quality = 0;
    } else if (scene.quality == 0) {
        scene.quality = 90;
    }
    bool saved =
        encoded_save(scene_encode(&scene, &arena), path) &&
        truth_save(&scene, arena_format(&arena, "%.*s.json", (int)(dot - path), path), &arena);
    arena_free(&arena);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool read_options(int argc, char **argv, struct class_plan *plan)
{
    static const struct option options[] = {
        {"students", required_argument, NULL, 's'},
        {"questions", required_argument, NULL, 'q'},
        {"versions", required_argument, NULL, 'v'},
        {"dpi", required_argument, NULL, 'd'},
        {0},
    };
    for (;;) {
        switch (getopt_long(argc, argv, "", options, NULL)) {
        case 's':
            plan->students = (int)argument_number(optarg, 1, 10000);
            break;
        case 'q':
            plan->questions = (int)argument_number(optarg, 1, 1000);
            break;
        case 'v':
            plan->versions = (int)argument_number(optarg, 0, 26);
            break;
        case 'd':
            plan->dpi = (int)argument_number(optarg, 50, 600);
            break;
        case -1:
            return true;
        default:
            return false;
        }
    }
}

int main(int argc, char **argv)
{
    struct class_plan plan = {.students = 30, .questions = 40, .dpi = 200};
    if (!read_options(argc, argv, &plan) || argc - optind != 3) {
        return wrong_call();
    }
    const char *command = argv[optind];
    const char *path = argv[optind + 2];
    plan.seed = (uint64_t)argument_number(argv[optind + 1], 0, LONG_MAX);
    if (strcmp(command, "final") == 0) {
        mkdir(path, 0777); /* if this matters, writing the first file says why */
        struct final_plan final = {plan.seed, plan.students, FINAL_PAGES, plan.dpi, false};
        return final_save(&final, path, NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (strcmp(command, "class") == 0) {
        mkdir(path, 0777); /* if this matters, writing the first file says why */
        return class_save(&plan, path) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return argc == 4 ? save_sheet(command, plan.seed, path) : wrong_call();
}
