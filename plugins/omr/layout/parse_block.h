/* Reads one item of a layout file's "blocks". */
#ifndef OMR_LAYOUT_PARSE_BLOCK_H
#define OMR_LAYOUT_PARSE_BLOCK_H

#include "layout/layout.h"
#include "layout/object.h"

/*
 * `seen` is a JSON object with the questions of the earlier blocks. This block's are added. With an
 * anchor, as in a template, a label may be empty or come twice.
 */
bool block_parse(const struct object *object, enum anchor anchor, json_t *seen,
                 struct block *block);

#endif
