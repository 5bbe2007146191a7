/* What Jansson leaves to its callers. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>

/* A new JSON string, with U+FFFD for any bytes that aren't UTF-8, which Jansson would refuse. */
json_t *json_text(const char *text);

/* An object's member if that is a string, else "". */
const char *json_member_text(const json_t *object, const char *member);

#endif
