/* Has a plugin read a simulated scan, in this process, and compares its reading with the truth. */
#ifndef SIMULATOR_TRIAL_H
#define SIMULATOR_TRIAL_H

#include "simulator/scene.h"

#include <graderd/plugin.h>

#include <stdio.h>

/* What the plugin is told of the form. */
enum trial_mode {
    TRIAL_OWN,     /* nothing: the sheet describes itself */
    TRIAL_BLANK,   /* a scan of the blank */
    TRIAL_GUESSED, /* nothing. In these two, a field is compared if the plugin gives a value. */
    TRIAL_MODE_COUNT
};

extern const char *const TRIAL_MODE_NAMES[TRIAL_MODE_COUNT];

enum subject {
    SUBJECT_QUESTION,
    SUBJECT_STUDENT,
    SUBJECT_VERSION,
    SUBJECT_COUNT
};

struct score {
    size_t count;
    size_t flagged;
    size_t wrong_flagged;
    size_t wrong_unflagged;
};

/* Start with `{0}`. */
struct tally {
    size_t sheets;
    size_t rejected;
    size_t unsure;     /* sheets whose layout is in doubt; these aren't scored */
    size_t miscounted; /* sheets read with the wrong number of questions; these aren't scored */
    size_t miscounted_unflagged; /* of those, the ones with a question that isn't in doubt */
    struct score scores[SUBJECT_COUNT][FLAW_COUNT];
};

/* What the plugin said of a question or field. */
struct reported {
    const char *name;
    const char *value;
    bool doubt;
    const char *greys; /* as text */
};

/* It lives in the arena that it was run in. */
struct trial {
    enum trial_mode mode;
    struct graderd_bytes scan;
    struct graderd_bytes blank; /* a JPEG, with TRIAL_BLANK */

    const char *rejection; /* or NULL if a sheet was read */
    bool is_unsure;
    const char *side; /* such as "#7 2/6"; or NULL */
    struct reported *questions;
    size_t question_count;
    struct reported student;
    struct reported version;
};

/* The mode that goes with scene_random's seed. */
enum trial_mode trial_mode_of(uint64_t seed);

struct trial trial_run(const struct graderd_plugin *plugin, const struct scene *scene,
                       enum trial_mode mode, struct arena *arena);

/* Adds the trial to the tally. Returns what a person should look into, or NULL. */
const char *trial_judge(const struct trial *trial, const struct scene *scene, struct tally *tally,
                        struct arena *arena);

/* The sum over every case. */
struct score tally_total(const struct tally *tally, enum subject subject);

void tally_print(const struct tally *tally, const char *title, FILE *file);

#endif
