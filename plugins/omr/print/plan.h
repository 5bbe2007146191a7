/*
 * Where everything goes on the project's own sheet, in millimetres. Printed sheets outlive
 * releases, so moving a box takes a new format of code, with this plan kept for the old one.
 */
#ifndef OMR_PRINT_PLAN_H
#define OMR_PRINT_PLAN_H

#include "print/design.h"

enum {
    PLAN_BAND_ROWS = 5 /* questions between two small gaps */
};

/* A block's geometry. `pitch` is the distance between neighbours, across and down. */
struct plan_grid {
    struct point origin;
    struct point pitch;
    float diameter;
};

struct plan {
    struct point page;
    struct area heading; /* from the title to the rule above the questions */
    float panel_right;   /* where the lines to write on end */
    struct area name;
    struct area code;
    int digits; /* that have bubbles */
    struct plan_grid student;
    int versions; /* that have bubbles */
    struct plan_grid version;
    struct plan_grid questions;
    int rows; /* in a full column */
    float column_pitch;
    float band_gap;
};

/* The most questions that there is room for. */
int plan_capacity(enum paper paper, int options);

/* The design must be a checked one. */
struct plan plan_make(const struct design *design);

/* The centre of a question's first bubble. `index` counts from 0. */
struct point plan_question_at(const struct plan *plan, int index);

#endif
