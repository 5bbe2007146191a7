/* A grid on the upright page, with the numbers that are printed before its rows. */
#ifndef OMR_LOCATE_COLUMN_H
#define OMR_LOCATE_COLUMN_H

#include "locate/stance.h"
#include "numbers/sequence.h"

#define SAME_PITCH 0.15F /* a share, with room for perspective */

/* A page whose grids are being read in one stance. */
struct reading_desk {
    const struct image *image;
    const struct grids *grids;
    const struct stance *stance;
    struct arena *arena;
    bool runs_down; /* the stance is mirrored so that the options run across, but the print isn't */
};

struct column {
    const struct grid *grid;
    struct block block;
    struct sequence numbers;
};

/* Rows and options of the upright page. Each end is one past the last. */
struct cells {
    int top;
    int bottom;
    int left;
    int right;
};

/* As grids_hold, but a very narrow grid may well be the numbers themselves. */
bool column_meets_boxes(const struct grids *grids, struct point place);

/* Nothing is read yet. */
struct column column_of(const struct reading_desk *desk, const struct grid *grid);

static inline struct cells column_cells(const struct column *column)
{
    return (struct cells){0, (int)column->block.group_count, 0, (int)column->block.option_count};
}

static inline bool column_is_questions(const struct column *column)
{
    return column->block.role == ROLE_QUESTIONS;
}

static inline int column_rows(const struct column *column)
{
    return (int)column->block.group_count;
}

static inline bool column_claims(const struct column *column, int number)
{
    int offset = number - column->numbers.first;
    return column_is_questions(column) && offset >= 0 && offset % column->numbers.step == 0 &&
           offset / column->numbers.step < column_rows(column);
}

/* For a number that it claims. */
static inline float column_evidence(const struct column *column, int number)
{
    const struct sequence *numbers = &column->numbers;
    return sequence_evidence_at(numbers, (number - numbers->first) / numbers->step, number);
}

/* Whether their boxes have the same size and pitch. */
bool column_is_like(const struct column *one, const struct column *other);

/* Another column, of these cells, which may reach beyond this one's. It keeps the sequence. */
struct column column_cut(const struct reading_desk *desk, const struct column *column,
                         struct cells cells);

struct column column_options(const struct reading_desk *desk, const struct column *column, int left,
                             int right);

/* Its like, about `offset` pixels away. */
struct column column_moved(const struct reading_desk *desk, const struct column *column,
                           struct point offset);

/* The share of its boxes that plainly are boxes. */
float column_share_plain(const struct column *column);

/* The share that show at least a trace of their outline. */
float column_share_outlined(const struct column *column);

/* Where a number would be printed before a box, given the steps to the next option and row. */
struct frame column_strip(const struct frame *box, float option_pitch, float row_pitch);

/* The same where options run down. The box's `right` leads to the next of them. */
struct frame column_strip_above(const struct frame *box, float option_pitch, float row_pitch);

#endif
