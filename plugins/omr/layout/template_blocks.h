/* A template's "fieldBlocks": where the boxes are, before it is known what they mean. */
#ifndef OMR_LAYOUT_TEMPLATE_BLOCKS_H
#define OMR_LAYOUT_TEMPLATE_BLOCKS_H

#include "layout/layout.h"
#include "layout/object.h"

/* One group of boxes. */
struct template_label {
    const char *name;
    const struct block *block; /* all but its role, names and ranks */
    size_t group;
    /* These are left for template_columns_read. */
    enum block_role role;
    const char *answer; /* the question or field that it is, or is part of */
    size_t rank;
};

/* The labels live in the object's arena. */
struct template_blocks {
    struct template_label *labels; /* in the file's order */
    size_t count;
    size_t box_count;
    json_t *numbers; /* each label's index, by name; the caller makes and releases it */
};

/* Reads the key's list of labels, with ranges such as "q1..10" spelled out. It may be empty. */
bool template_names_read(const struct object *object, const char *key, const char ***names,
                         size_t *count);

bool template_blocks_read(const struct object *top, struct point page,
                          struct template_blocks *blocks);

/* Gives `layout` the blocks, each split where its labels' roles differ. */
bool template_blocks_finish(const struct object *top, const struct template_blocks *blocks,
                            struct layout *layout);

#endif
