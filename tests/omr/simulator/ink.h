/* Lays ink or graphite on paper. Lengths are in millimetres. */
#ifndef SIMULATOR_INK_H
#define SIMULATOR_INK_H

#include "base/image.h"
#include "simulator/dice.h"

struct nib {
    float width;
    float darkness; /* of the heaviest mark that it can make, from 0 to 1 */
    float flow;     /* about 1 where a second stroke darkens the first, and 4 where it can't */
    float grain;    /* how much the paper's tooth shows, from 0 to 1 */
};

/* Strokes gather here until they are dried onto the paper as one mark. */
struct ink {
    struct image paper;
    float zoom; /* pixels per millimetre */
    struct nib nib;
    struct dice *dice;

    /* Private. */
    struct image wet;
    struct area touched;
    struct point position;
};

/* Borrows the paper and the dice. */
struct ink ink_open(struct image paper, float zoom, struct nib nib, struct dice *dice,
                    struct arena *arena);

void ink_move(struct ink *ink, struct point to);

/* The usual pressure is 1. */
void ink_line(struct ink *ink, struct point to, float pressure);

/* Smears the wet strokes, as an eraser does. */
void ink_smudge(struct ink *ink);

/* Puts the wet strokes on the paper, with `strength` of their darkness. */
void ink_dry(struct ink *ink, float strength);

/* Paints over the paper, print and all, wherever there are wet strokes. */
void ink_dry_as_paint(struct ink *ink, float grey, float opacity);

#endif
