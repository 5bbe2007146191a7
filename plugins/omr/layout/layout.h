/*
 * Where a form's boxes are, and what they mean. Places are in any one unit, from the upright page's
 * top left corner. A layout and all that it points to live in the arena that it was made in.
 */
#ifndef OMR_LAYOUT_LAYOUT_H
#define OMR_LAYOUT_LAYOUT_H

#include "base/image.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FIELD_STUDENT "student"
#define FIELD_VERSION "version"

/* How the names start of the fields that a guess can read, but can't tell the meaning of. */
#define FIELD_SPARE "spare"

enum {
    LAYOUT_BLOCK_LIMIT = 1000,
    LAYOUT_BOX_LIMIT = 10000,
    LAYOUT_OPTION_LIMIT = 64,
    IMPRINT_COLUMNS = 32,
    IMPRINT_ROWS = 40,
    IMPRINT_DARKEST = 15
};

enum box_shape {
    SHAPE_ELLIPSE,
    SHAPE_RECTANGLE
};

enum block_role {
    ROLE_QUESTIONS,
    ROLE_FIELD,
    ROLE_UNUSED /* boxes that are printed but not read, such as an example */
};

/*
 * A regular grid of boxes. A group is the boxes among which one is chosen: a question's options, or
 * the ten of one digit. Groups of one role and name are read as one value. The order, within a
 * value and among values, is that of the ranks, and then that of the boxes.
 */
struct block {
    enum block_role role;
    size_t group_count;
    size_t option_count;
    const char *const *names;  /* per group: "q1", or "student"; NULL if unused */
    const char *const *labels; /* per option: "A", or "0" */
    struct point origin;       /* the centre of the first group's first box */
    struct point option_step;
    struct point group_step;
    struct point size; /* of one box, over its outline */
    enum box_shape shape;
    const size_t *ranks; /* per group: its place in the order, from 1; or NULL for after those */
};

/* How much print other than boxes lies in each cell of the page. It tells which way is up. */
struct imprint {
    uint8_t ink[IMPRINT_ROWS][IMPRINT_COLUMNS]; /* 0 to IMPRINT_DARKEST */
};

/* What the corners of a layout's page are. */
enum anchor {
    ANCHOR_NONE, /* it is exact and complete, so its boxes alone are sought */
    /* With the rest it may be rough, and leave boxes out. */
    ANCHOR_PICTURE,
    ANCHOR_PAGE,   /* the paper's, or a printed border's */
    ANCHOR_MARKERS /* the middles of four markers */
};

/* Whose word a layout's numbering rests on. */
enum warrant {
    WARRANT_PERSON,
    WARRANT_PRINT, /* on another page, so each sheet must show it too */
    WARRANT_NONE
};

struct layout {
    const char *name;
    struct point page; /* its size */
    const struct block *blocks;
    size_t block_count;
    struct area name_area;         /* where the student writes a name; or empty */
    const struct imprint *imprint; /* or NULL */
    enum warrant warrant;
    bool is_proposal; /* by another sheet, for use where a page's own guess does worse */
    enum anchor anchor;
    const char *marker_file;    /* with ANCHOR_MARKERS: a plain name, beside the layout's file */
    const struct image *marker; /* its picture, once the host has given that */
};

/* Boxes are numbered block by block, group by group, and option by option. */
static inline size_t block_box_count(const struct block *block)
{
    return block->group_count * block->option_count;
}

static inline size_t layout_box_count(const struct layout *layout)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        count += block_box_count(&layout->blocks[i]);
    }
    return count;
}

/* Of the blocks that have this role. */
static inline size_t layout_count_boxes(const struct layout *layout, enum block_role role)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        count += layout->blocks[i].role == role ? block_box_count(&layout->blocks[i]) : 0;
    }
    return count;
}

static inline bool layout_has_name_area(const struct layout *layout)
{
    struct point size = area_size(layout->name_area);
    return size.x > 0 && size.y > 0;
}

/* The centre of a box. Fractions, and boxes beyond the block's edge, are allowed. */
static inline struct point block_at(const struct block *block, float group, float option)
{
    return point_step(point_step(block->origin, block->group_step, group), block->option_step,
                      option);
}

/* The centre of the box that has this number within its block. */
static inline struct point block_box_at(const struct block *block, size_t box)
{
    size_t group = box / block->option_count;
    return block_at(block, (float)group, (float)(box % block->option_count));
}

/* The centre of the box that lies opposite the origin. */
static inline struct point block_last(const struct block *block)
{
    return block_at(block, (float)block->group_count - 1, (float)block->option_count - 1);
}

static inline struct point block_middle(const struct block *block)
{
    return block_at(block, ((float)block->group_count - 1) / 2,
                    ((float)block->option_count - 1) / 2);
}

/* Whether one group's options do. */
static inline bool block_runs_down(const struct block *block)
{
    return fabsf(block->option_step.y) > fabsf(block->option_step.x);
}

#endif
