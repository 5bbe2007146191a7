/* A foreign form: an answer sheet as someone else might have made it. Lengths are millimetres. */
#ifndef SIMULATOR_STYLE_H
#define SIMULATOR_STYLE_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "simulator/dice.h"

#include <cairo.h>

enum lettering {
    LETTERS_INSIDE,
    LETTERS_ABOVE,
    LETTERS_NONE
};

enum drawing {
    DRAWING_CLOSED,
    DRAWING_BRACKETS,
    DRAWING_TABLE, /* whose `box` should be its `pitch` */
    DRAWING_DASHES,
    DRAWING_COUNT
};

enum counting {
    COUNTING_DOWN,
    COUNTING_ACROSS,
    COUNTING_SECTIONS, /* each column is printed from 1 */
    COUNTING_BANDS,    /* the options run down, and the columns lie across the page */
    COUNTING_UNPRINTED
};

struct style {
    struct point page;
    float margin;
    enum box_shape shape;
    struct point box;
    struct point pitch; /* from a box to the next option, and to the next question */
    float outline;
    float print_grey; /* of the boxes and their letters, from 0 for black to 1 */
    enum lettering lettering;
    enum drawing drawing;
    enum counting counting;
    int skipped; /* numbers before the first */
    bool serif;

    int questions;
    int options;
    int columns;
    int rows;           /* in every column but perhaps the last */
    int gap_every;      /* rows; 0 for no gaps */
    float gap;          /* added to the pitch there */
    float column_pitch; /* from one column of questions to the next */
    int digits;         /* of the student number; 0 for none */
    int versions;       /* 0 for none */

    bool has_example;
    bool has_stripes;
    bool has_frames;
    bool has_rules;
    bool has_timing_marks;
    bool has_corner_marks;
};

/* One whose boxes fit on its page. */
struct style style_random(struct dice *dice);

/* Draws or numbers it in one of the less usual ways, or leaves it. It stays printed and numbered.
 */
void style_make_odd(struct style *style, struct dice *dice);

const struct layout *style_layout(const struct style *style, struct arena *arena);

/* The room before a row's first box that its number takes. */
float style_number_room(const struct style *style);

/* Draws on white paper, where a unit of `canvas` is a millimetre. */
void style_draw(const struct style *style, const struct layout *layout, cairo_t *canvas);

/* Draws a page of an exam's instructions, which has no boxes. */
void style_draw_cover(struct point page, cairo_t *canvas);

#endif
