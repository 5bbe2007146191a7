/* OMRChecker's template.json, as docs/layouts.md describes it. */
#ifndef OMR_LAYOUT_TEMPLATE_H
#define OMR_LAYOUT_TEMPLATE_H

#include "layout/layout.h"
#include "layout/object.h"

/* Whether the JSON is meant as a template of any version, sound or not. */
bool template_is_meant(const json_t *json);

/* Fills in all of a zeroed `layout` but its marker's picture. */
bool template_parse(const struct object *top, struct layout *layout);

#endif
