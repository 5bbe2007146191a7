/* A template doesn't say which of its answers are questions. Their names and boxes tell. */
#ifndef OMR_LAYOUT_TEMPLATE_ROLES_H
#define OMR_LAYOUT_TEMPLATE_ROLES_H

#include "layout/template_blocks.h"

/* One column of OMRChecker's results: a custom label, or a label that is in none. */
struct template_column {
    const char *name;
    struct template_label **parts;
    size_t part_count;
    size_t place; /* in "outputColumns", or SIZE_MAX */
    enum block_role role;
    const char *answer; /* its name, FIELD_STUDENT or FIELD_VERSION */
};

/* Sets each role and answer. At least one column becomes a question. */
void template_roles_assign(struct template_column *columns, size_t count);

#endif
