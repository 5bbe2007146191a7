/* Says what is in a scene, for a person or a script to check a reader against. */
#ifndef SIMULATOR_TRUTH_H
#define SIMULATOR_TRUTH_H

#include "simulator/scene.h"

/* The form, the hand and the scanner, in one line. */
const char *truth_summary(const struct scene *scene, struct arena *arena);

/*
 * Writes JSON with each question's and field's meant value, its case, and the pixels at its boxes'
 * centres. If it can't, it says why on standard error.
 */
bool truth_save(const struct scene *scene, const char *path, struct arena *arena);

#endif
