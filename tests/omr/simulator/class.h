/* A whole class's exam on the project's own sheet, as a teacher would bring it. */
#ifndef SIMULATOR_CLASS_H
#define SIMULATOR_CLASS_H

#include <stdbool.h>
#include <stdint.h>

struct class_plan {
    uint64_t seed;
    int students;
    int questions;
    int versions; /* 0 for none */
    int dpi;
};

/* Writes scans.pdf, key.csv and roster.csv in a folder, or says on standard error why it can't. */
bool class_save(const struct class_plan *plan, const char *folder);

#endif
