/* A template's "customLabels" and "outputColumns": which labels make one answer, and the order. */
#ifndef OMR_LAYOUT_TEMPLATE_COLUMNS_H
#define OMR_LAYOUT_TEMPLATE_COLUMNS_H

#include "layout/template_blocks.h"

/* Gives every label its role, its answer and its rank. */
bool template_columns_read(const struct object *top, struct template_blocks *blocks);

#endif
