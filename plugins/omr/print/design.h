/*
 * The project's own answer sheet. A few numbers decide where every box is, and the sheet carries
 * them in a QR code. Printed sheets outlive releases, so a design's layout must never change.
 */
#ifndef OMR_PRINT_DESIGN_H
#define OMR_PRINT_DESIGN_H

#include "base/arena.h"
#include "base/problem.h"
#include "layout/layout.h"

enum paper {
    PAPER_A4,
    PAPER_LETTER
};

struct design {
    enum paper paper;
    int questions;
    int options;
    int digits;          /* of the student number; 0 for none */
    int versions;        /* 0 for none */
    const char *title;   /* read from a code, it is a short stand-in that differs between titles */
    const char *student; /* the number on a pre-identified sheet; or NULL */
    const char *student_name; /* printed on such a sheet, but not in its code; or NULL */
};

/* Whether the sheet can be printed on one side. If not, fails with GRADERD_BAD_OPTIONS. */
bool design_check(const struct design *design, struct problem *problem);

/* The layout of a checked design, in millimetres. */
const struct layout *design_layout(const struct design *design, struct arena *arena);

#endif
