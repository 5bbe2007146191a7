/*
 * The project's own answer sheet. A few numbers decide where every box is, and the sheet carries
 * them in a QR code. Printed sheets outlive releases, so a design's layout must never change.
 */
#ifndef OMR_PRINT_DESIGN_H
#define OMR_PRINT_DESIGN_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "lib/error.h"
#include "print/words.h"

#include <graderd/plugin.h>

enum {
    DESIGN_QUESTION_LIMIT = 150,
    DESIGN_OPTION_LIMIT = 10,
    DESIGN_DIGIT_LIMIT = 12,
    DESIGN_VERSION_LIMIT = 8,
    DESIGN_STUDENT_LIMIT = 32, /* bytes: more would need a code with smaller modules */
    DESIGN_TEXT_LIMIT = 200    /* characters of a title or a name */
};

enum paper {
    PAPER_A4,
    PAPER_LETTER
};

struct design {
    enum paper paper;
    int questions;
    int options;
    int digits;          /* of the student number; 0 for none */
    int versions;        /* 0 or 1 for no choice */
    const char *title;   /* read from a code, it is a short stand-in that differs between titles */
    const char *student; /* the number on a pre-identified sheet; or NULL */
    const char *student_name;  /* printed on such a sheet, but not in its code; or NULL */
    const struct words *words; /* or NULL for English */
};

/* The design of someone who has made no other choice. */
struct design design_usual(enum paper paper, int questions);

/* Whether the sheet can be printed on one side. If not, fails with GRADERD_BAD_OPTIONS. */
bool design_check(const struct design *design, struct error *error);

/* Whether a text, or NULL, can be printed on one line. */
bool design_check_text(const char *what, const char *text, struct error *error);

/* The layout of a checked design, in millimetres. */
const struct layout *design_layout(const struct design *design, struct arena *arena);

#endif
