/* Papers of several pages, as they are printed from a key. */
#ifndef SIMULATOR_PAPERS_H
#define SIMULATOR_PAPERS_H

#include "simulator/scene.h"

/* One student's pages of any paper, each scanned or photographed in its own way. Returns how many.
 */
size_t papers_random(uint64_t seed, bool are_photos, struct scene **scenes, struct arena *arena);

enum {
    FINAL_CHOICES = 20, /* worth 1 point each; then come 2 numbers worth 2, and the essays */
    FINAL_ESSAY_POINTS = 10,
    FINAL_FILES = 3,
    FINAL_FIRST_STUDENT = 204101,
    FINAL_LOSER = 6,   /* of page 4, counted from the first student */
    FINAL_DOUBLER = 10 /* of page 3 */
};

struct final_plan {
    uint64_t seed;
    int students;
    int pages; /* an even number; each but the first is an essay */
    int dpi;
    bool has_slips;
};

/*
 * A final in two versions, for two sections, whose leaves are shuffled and scanned on both sides.
 * Writes key.csv, roster.csv, scans-1.pdf to scans-3.pdf and, with slips, the lost page as
 * lost.pdf. Sets what each student earns by bubbles, unless `points` is NULL.
 */
bool final_save(const struct final_plan *plan, const char *folder, int *points);

#endif
